//go:build linux || darwin

package ebitenanime

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
)

// BenchmarkLighting times Collect and Draw together on the game's goroutine, as the kinds of light take turns.
func BenchmarkLighting(b *testing.B) {
	outdoors := anime.Lighting{Ambient: mgl32.Vec3{0.3, 0.3, 0.4}, Sun: mgl32.Vec3{1, 0.9, 0.7}, SunDirection: mgl32.Vec3{1, -1, 1}, FogDensity: 0.001}
	withLamps, random := outdoors, rand.New(rand.NewPCG(1, 2))
	for range 64 {
		at := mgl32.Vec3{random.Float32() * sceneWidth, random.Float32() * sceneHeight}
		withLamps.Lights = append(withLamps.Lights, anime.Light{Position: at, Radius: 100, Color: mgl32.Vec3{1, 0.5, 0.2}})
	}
	lightings := map[string]*anime.Lighting{"none": nil, "FogAndSun": &outdoors, "64Lamps": &withLamps}
	litCrowd := func(b *testing.B) *anime.World { return crowdWith(b, "lit 1") }
	for name, scene := range map[string]func(*testing.B) *anime.World{"crowd": crowd, "litCrowd": litCrowd, "gallery": gallery} {
		b.Run(name, func(b *testing.B) {
			dst := ebiten.NewImage(sceneWidth, sceneHeight)
			world, view, frame := scene(b), View(dst, ebiten.GeoM{}), new(anime.Frame)
			view.Tilt = 0.6
			world.Collect(frame, view)
			r, times := settled(b, frame, dst), map[string][]time.Duration{}
			for b.Loop() {
				for name, lighting := range lightings {
					view.Lighting = lighting
					times[name] = append(times[name], cpuTimeOf(b, func() {
						world.Collect(frame, view)
						r.Draw(dst, frame)
					}))
					dst.At(0, 0)
				}
			}
			median := func(name string) float64 { return float64(slices.Sorted(slices.Values(times[name]))[b.N/2]) }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median("none")/float64(frame.Len()), "none-ns/quad")
			b.ReportMetric(median("FogAndSun")/median("none"), "FogAndSun/none")
			b.ReportMetric(median("64Lamps")/median("none"), "64Lamps/none")
		})
	}
}
