package bench

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

var torch = workload{source: `
anime torch { range 1500 script { (L @flame,2 F300 W1) } }
anime flame { tex "builtin:glow" size 40 amb add script { O0..9 S0,2..4,0 (50 G0,0.1,0 Z-0.5 V-1,-2,-3 W1) } }`}

const perTick = "ns/tick"

// ticking returns a function that runs one whole tick and returns its duration. Like a game, it sets
// the viewer, steps, collects a frame and reads the lights.
func ticking(world *anime.World, viewer func() mgl32.Vec3) func() time.Duration {
	var frame anime.Frame
	return func() time.Duration {
		start := time.Now()
		world.SetViewers(viewer())
		world.Step()
		world.Collect(&frame, view)
		world.Lights()
		return time.Since(start)
	}
}

// torchlit returns a world with all torches in total, and a function that times one tick of it.
// The viewer walks round the origin, and only inRange of the torches are near enough to be awake.
// Those are spawned at even intervals among the sleeping ones, so that their records aren't adjacent.
func torchlit(tb testing.TB, inRange, all int) (*anime.World, func() time.Duration) {
	world, effect := newWorld(1), torch.effects(tb)[0]
	for i := range all {
		distance := 2000 + 300*math.Sqrt(float64(i))
		if every := all / inRange; i%every == 0 && i/every < inRange {
			distance = float64(1000 * i / all)
		}
		sin, cos := math.Sincos(float64(i) * 2.4)
		world.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{float32(distance * cos), 0, float32(distance * sin)}})
	}
	angle := 0.0
	tick := ticking(world, func() mgl32.Vec3 {
		angle += 0.02
		return mgl32.Vec3{float32(400 * math.Cos(angle)), 0, float32(400 * math.Sin(angle))}
	})
	for range warmTicks {
		tick()
	}
	return world, tick
}

func once(name string, tick func() time.Duration) contender {
	return contender{name, func() (time.Duration, int) { return tick(), 1 }}
}

func BenchmarkSleepers(b *testing.B) {
	_, alone := torchlit(b, 30, 30)
	_, level := torchlit(b, 30, 2000)
	_, vast := torchlit(b, 30, 100_000)
	race(b, perTick, once("alone", alone), once("level", level), once("vast", vast))
}

// BenchmarkWaking repeatedly teleports a viewer into range of 60 of 2,000 sleeping torches, and times
// each of the next 30 ticks. It takes the median of each tick over the repeats, and reports the slowest
// as a multiple of the last, which is steady. It also reports how many ticks the torches take to wake.
func BenchmarkWaking(b *testing.B) {
	world, _ := torchlit(b, 60, 2000)
	var viewer mgl32.Vec3
	tick := ticking(world, func() mgl32.Vec3 { return viewer })
	var times [30][]time.Duration
	woken := 0
	for b.Loop() {
		viewer[1] = 9000
		tick()
		viewer[1] = 0
		for i := range times {
			if times[i] = append(times[i], tick()); len(world.Lights()) < 60 {
				woken = max(woken, i+2)
			}
		}
	}
	var medians []time.Duration
	for _, t := range times {
		slices.Sort(t)
		medians = append(medians, t[len(t)/2])
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(slices.Max(medians))/float64(medians[len(medians)-1]), "worst/steady")
	b.ReportMetric(float64(woken), "ticks")
}

// row returns a scene of 1,000 effects along a line, each with 100 sprites, and their handles.
// The camera pans to and fro, with a tenth of the effects in view. It runs under Update, half-way between ticks.
func row(tb testing.TB, w workload, cull bool) (scene, []anime.Handle) {
	world, effect := newWorld(1), w.effects(tb)[0]
	var handles []anime.Handle
	for i := range 1000 {
		handles = append(handles, world.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{float32(i * 337 % 1000 * 100), 0, float32(i % 7 * 50)}}))
	}
	var frame anime.Frame
	angle := 0.0
	world.Update(time.Second / 120)
	s := scene{live: world.Len, drawn: world.Len, step: func() { world.Update(time.Second / 60) }, collect: func() {
		angle += 0.001
		x := float32(50_000 + 20_000*math.Sin(angle))
		world.Collect(&frame, anime.View{View: mgl32.Translate3D(-x, 0, -10_000), Projection: mgl32.Perspective(0.927, 1, 10, 100_000), Cull: cull})
	}}.warmed()
	for range 30 {
		s.step()
		s.collect()
	}
	if drawn := frame.Len(); cull && (drawn < 9500 || drawn > 11_500) || !cull && drawn != 100_000 {
		tb.Fatalf("%d sprites are drawn", drawn)
	}
	return s, handles
}

func BenchmarkCull(b *testing.B) {
	var contenders []contender
	for name, w := range map[string]workload{"fire": torch, "smoke": torch.with(b, "amb add", "amb alpha")} {
		all, _ := row(b, w, false)
		culled, _ := row(b, w, true)
		contenders = append(contenders, all.collecting(name), culled.collecting(name+"Culled"), all.whole(name+"Tick"), culled.whole(name+"CulledTick"))
	}
	race(b, perSprite, contenders...)
}

// BenchmarkBounds shows whether Handle.Bounds gets slower as a world grows from 10 effects to 1,000.
// It changes each effect between the calls, as a game might. Each effect has 100 sprites.
func BenchmarkBounds(b *testing.B) {
	among := func(name string, count int) contender {
		s, handles := row(b, torch, false)
		for _, h := range handles[count:] {
			h.Kill()
		}
		return contender{name, func() (time.Duration, int) {
			s.step()
			start := time.Now()
			for i, h := range handles[:count] {
				h.Bounds()
				h.SetHidden(i%2 == 0)
			}
			return time.Since(start), count * 100
		}}
	}
	race(b, perSprite, among("few", 10), among("many", 1000))
}

// rollingBack returns contenders that time a Save, a Restore and, for comparison, a whole tick.
// An untimed tick runs before each Save and Restore, so that the world has changed.
func rollingBack(tb testing.TB, name string, world *anime.World, s scene) []contender {
	var snapshot anime.Snapshot
	timed := func(call func(*anime.Snapshot) error) (time.Duration, int) {
		s.step()
		start := time.Now()
		if err := call(&snapshot); err != nil {
			tb.Fatal(err)
		}
		return time.Since(start), world.Len()
	}
	return []contender{
		{name + "Save", func() (time.Duration, int) { return timed(world.Save) }},
		{name + "Restore", func() (time.Duration, int) { return timed(world.Restore) }},
		s.whole(name),
	}
}

func BenchmarkSnapshot(b *testing.B) {
	mixed, plain := newWorld(1), newWorld(1)
	race(b, perSprite, slices.Concat(rollingBack(b, "gallery", mixed, gallery(b, 10).inWorld(mixed)), rollingBack(b, "fountain", plain, fountain(b).inEngine(b, plain)))...)
}

// BenchmarkSpeeds compares 1,000 torches at the world's speed with all at half speed, just the first at half speed, and each at its own.
func BenchmarkSpeeds(b *testing.B) {
	at := func(name string, speed func(i int) float32) contender {
		s, handles := row(b, torch, false)
		for i, h := range handles {
			h.SetSpeed(speed(i))
		}
		return s.warmed().whole(name).inRuns(2)
	}
	single := func(i int) float32 { return float32(min(i+1, 2)) / 2 }
	race(b, perSprite, at("usual", func(int) float32 { return 1 }), at("slow", func(int) float32 { return 0.5 }), at("single", single),
		at("mixed", func(i int) float32 { return 0.5 + float32(i)/1000 }))
}

func TestOnlyTheTorchesInRangeBurn(t *testing.T) {
	for _, all := range []int{30, 2000} {
		if world, _ := torchlit(t, 30, all); world.Len() != 30*101 || world.Stats().Effects != all {
			t.Errorf("%+v", world.Stats())
		}
	}
}
