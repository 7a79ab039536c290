package gpu

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// smokeField returns a world with 100 plumes on a 3 m grid, which keep about so many sprites alive.
func smokeField(b *testing.B, sprites int, fields, color string) *anime.World {
	library := load(b, fmt.Sprintf(`anime plume { script { (L @puff,%d W1) } }
		anime puff { tex "builtin:smoke" texdev 8,4 size 0.5 %s script { color %s Ar O0.3 B0.02,0..30 (100 V0,-1 Z0.01 W1) } }`, sprites/10_000, fields, color))
	effect, err := library.Effect("plume")
	check(b, err)
	world := anime.NewWorld(anime.Config{Workers: 1})
	for i := range 100 {
		world.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{float32(i%10) - 4.5, 0, -float32(i / 10)}.Mul(3)})
	}
	for range 120 {
		world.Update(time.Second / 55)
	}
	return world
}

// BenchmarkShading gives the processor's time for Collect and Draw with each kind of shading, as a multiple of the time with none.
// The driver is told to skip the shading, and the cases take turns.
func BenchmarkShading(b *testing.B) {
	day := anime.Lighting{Ambient: mgl32.Vec3{0.3, 0.3, 0.4}, Sun: mgl32.Vec3{1, 0.9, 0.8}, SunDirection: mgl32.Vec3{1, 2, 1}, FogEnd: 60}
	night := day
	for i := range 64 {
		night.Lights = append(night.Lights, anime.Light{Position: mgl32.Vec3{float32(i%8) - 3.5, 0.3, -float32(i / 8)}.Mul(3.75), Radius: 5, Color: mgl32.Vec3{1, 0.5, 0.2}})
	}
	const whole, masked = "100,110,120", `erode 0.1 mask { tex "builtin:noise" scroll 0,0.01 }`
	for _, sprites := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(sprites), func(b *testing.B) {
			s := newRig(b, galleryWidth, galleryHeight)
			defer skipShading()()
			cases := []struct {
				name     string
				world    *anime.World
				lighting *anime.Lighting
				times    []time.Duration
			}{
				{name: "plain", world: smokeField(b, sprites, "", whole)},
				{name: "sun+fog", world: smokeField(b, sprites, "lit 1", whole), lighting: &day},
				{name: "64lamps", world: smokeField(b, sprites, "lit 1", whole), lighting: &night},
				{name: "scroll+erode", world: smokeField(b, sprites, masked, whole)},
				{name: "hex", world: smokeField(b, sprites, "", `"#c8dcf0"`)},
			}
			frame, view := new(anime.Frame), anime.View{View: mgl32.Translate3D(0, -3, -8), Projection: mgl32.Perspective(1, 16.0/9, 0.1, 200)}
			for b.Loop() {
				for i := range cases {
					c := &cases[i]
					view.Lighting = c.lighting
					for repeat := range 5 {
						began := time.Now()
						c.world.Collect(frame, view)
						s.draw(frame)
						// The first brings the world into the cache, and its materials to the renderer.
						if repeat > 0 {
							c.times = append(c.times, time.Since(began))
						}
					}
					if calls := s.renderer.Stats().DrawCalls; calls != 1 {
						b.Fatalf("%s takes %d draw calls", c.name, calls)
					}
				}
			}
			// Other work on the machine can only lengthen a time, so this takes the end of the fastest tenth.
			typical := func(i int) float64 {
				return float64(slices.Sorted(slices.Values(cases[i].times))[len(cases[i].times)/10])
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(typical(0)/1e3, "plain-µs")
			for i := 1; i < len(cases); i++ {
				b.ReportMetric(typical(i)/typical(0), cases[i].name+"-ratio")
			}
		})
	}
}
