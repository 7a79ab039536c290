// Package bench measures the engine, and compares it with the plain interpreter in internal/dev/plain.
// The command in bench/ratios runs the benchmarks and prints the comparisons.
package bench

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/plain"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/render/drawlist"
)

// A workload is a source file of effects, and the rate at which a game starts them.
type workload struct {
	source string
	// perTick is how many effects are started on every tick, cycling through the file's animations.
	// If it is 0, the first animation is started once.
	perTick int
	// updated says that the game calls Update, rather than Step.
	updated bool
}

func readWorkload(tb testing.TB, name string, perTick int) workload {
	tb.Helper()
	source, err := os.ReadFile("workloads/" + name + ".anime")
	if err != nil {
		tb.Fatal(err)
	}
	return workload{source: string(source), perTick: perTick}
}

func fountain(tb testing.TB) workload { return readWorkload(tb, "fountain", 0) }
func jitter(tb testing.TB) workload   { return readWorkload(tb, "jitter", 0) }
func crowd(tb testing.TB) workload    { return readWorkload(tb, "crowd", 400) }

func (w workload) with(tb testing.TB, old, replacement string) workload {
	tb.Helper()
	if !strings.Contains(w.source, old) {
		tb.Fatalf("the workload has no %q", old)
	}
	w.source = strings.ReplaceAll(w.source, old, replacement)
	return w
}

// varied repeats the workload's animations until there are count of them. Each copy has slightly
// different operands, so that no two copies compile to the same deltas. Lifetimes are unchanged.
func (w workload) varied(count int) workload {
	animations := strings.Split(w.source, "\nanime ")[1:]
	operand := regexp.MustCompile(`[VZMGS]-?\d+`)
	var source strings.Builder
	for i := range count {
		text := operand.ReplaceAllString(animations[i%len(animations)], fmt.Sprintf("${0}.%03d", i))
		source.WriteString("anime v" + strconv.Itoa(i) + text + "\n")
	}
	w.source = source.String()
	return w
}

func (w workload) files() fstest.MapFS { return fstest.MapFS{"w.anime": {Data: []byte(w.source)}} }

var view = anime.View{
	View:       mgl32.LookAtV(mgl32.Vec3{3000, 2000, 6000}, mgl32.Vec3{0, 800, 0}, mgl32.Vec3{0, 1, 0}),
	Projection: mgl32.Perspective(1, 16.0/9, 10, 100_000),
}

// A scene is a workload that is running, either in the engine or in the plain interpreter.
type scene struct {
	// step starts the tick's effects and runs the tick.
	step, collect func()
	live, drawn   func() int
	// moveOwners, unless nil, is the game's own work before each step. It is never timed.
	moveOwners func()
}

// warmTicks is how many ticks a scene runs before it is measured. It is longer than any sprite's
// life in the workloads, so the scene has reached its steady state.
const warmTicks = 200

// host stands in for the game. It returns a function that starts one tick's effects, each at a different position.
func (w workload) host(animations int, spawn func(animation int, at mgl32.Vec3)) func() {
	if w.perTick == 0 {
		spawn(0, mgl32.Vec3{})
	}
	started, animation := 0, 0
	return func() {
		for range w.perTick {
			spawn(animation, mgl32.Vec3{float32(started & 127 * 50), 0, float32(started >> 7 & 127 * 50)})
			started, animation = started+1, animation+1
			if animation == animations {
				animation = 0
			}
		}
	}
}

func (w workload) effects(tb testing.TB) []*anime.Effect {
	tb.Helper()
	library, err := anime.Load(w.files(), "w.anime")
	if err != nil {
		tb.Fatal(err)
	}
	return lookUp(tb, library, library.Names())
}

func lookUp(tb testing.TB, library *anime.Library, names []string) []*anime.Effect {
	tb.Helper()
	var effects []*anime.Effect
	for _, name := range names {
		effect, err := library.Effect(name)
		if err != nil {
			tb.Fatal(err)
		}
		effects = append(effects, effect)
	}
	return effects
}

func (w workload) inEngine(tb testing.TB, world *anime.World) scene {
	tb.Helper()
	effects := w.effects(tb)
	start := w.host(len(effects), func(animation int, at mgl32.Vec3) {
		world.Spawn(effects[animation], anime.SpawnOptions{Position: at})
	})
	step := func() { start(); world.Step() }
	if w.updated {
		step = func() { start(); world.Update(time.Second / 60) }
	}
	var frame anime.Frame
	return scene{
		step:    step,
		collect: func() { world.Collect(&frame, view) },
		live:    world.Len, drawn: frame.Len,
	}.warmed()
}

func (w workload) inPlain(tb testing.TB) scene {
	tb.Helper()
	animations, err := load.Files(w.files(), "w.anime")
	if err != nil {
		tb.Fatal(err)
	}
	world, matrix, seed := plain.NewWorld(animations), mgl32.Ident4(), uint64(0)
	start := w.host(len(animations), func(animation int, at mgl32.Vec3) {
		matrix[12], matrix[13], matrix[14] = at[0], at[1], at[2]
		seed++
		world.Spawn(animation, &matrix, seed)
	})
	var out, spare []drawlist.Instance
	depth := drawlist.NewCamera(view.View, view.Projection).Depth.Vec3()
	return scene{
		step:    func() { start(); world.Step() },
		collect: func() { out, spare = world.Collect(out, spare, depth, 0) },
		live:    world.Len, drawn: func() int { return len(out) },
	}.warmed()
}

func (s scene) warmed() scene {
	for range warmTicks {
		s.step()
	}
	s.collect()
	s.collect()
	return s
}

func newWorld(workers int) *anime.World {
	return anime.NewWorld(anime.Config{Seed: 1, Workers: workers})
}

// The comparison is fair only if the engine and the plain interpreter both draw the intended number of sprites.
func TestBothSidesCarryTheWorkload(t *testing.T) {
	for name, c := range map[string]struct {
		workload
		sprites float64
	}{
		"fountain": {fountain(t), 100_000}, "jitter": {jitter(t), 100_000},
		"crowd": {crowd(t), 10_000}, "varied": {crowd(t).varied(500), 10_000},
	} {
		for side, s := range map[string]scene{"engine": c.inEngine(t, newWorld(1)), "plain": c.inPlain(t)} {
			if ratio := float64(s.drawn()) / c.sprites; ratio < 0.95 || ratio > 1.05 {
				t.Errorf("%s in %s draws %d sprites, want about %v", name, side, s.drawn(), c.sprites)
			}
		}
	}
}
