package systems_test

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/dev/plain"
	"github.com/anime/anime/internal/dev/proptest"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/systems"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// A duel runs one effect in the engine and in the plain interpreter.
type duel struct {
	world  *anime.World
	handle anime.Handle
	oracle *plain.World
	effect *plain.Effect
}

// newDuel starts a library's first animation. The engine follows matrix.
func newDuel(library *anime.Library, matrix *mgl32.Mat4, seed uint64) *duel {
	d := &duel{world: anime.NewWorld(anime.Config{}), oracle: plain.NewWorld(enginetest.AnimationsOf(library))}
	d.oracle.Watch = true
	d.handle = d.world.Spawn(enginetest.EffectAt(library, 0), anime.SpawnOptions{Matrix: matrix, Seed: seed})
	d.effect = d.oracle.Spawn(0, matrix, seed)
	return d
}

func (d *duel) stop() {
	d.handle.Stop()
	d.effect.Stopped = true
}

func (d *duel) step() {
	d.world.Step()
	d.oracle.Step()
}

func (d *duel) compare(t enginetest.Reporter, tick int) {
	compareSprites(t, tick, enginetest.State(d.world), enginetest.Sorted(d.oracle.Inspect))
	compareSignals(t, tick, d.world, d.oracle)
	compareHeights(t, tick, d.world, d.oracle)
	if d.world.Len() != d.oracle.Len() || d.handle.Alive() != (d.oracle.Len() > 0) {
		t.Fatalf("tick %d: Len %d, Alive %v; want %d sprites", tick, d.world.Len(), d.handle.Alive(), d.oracle.Len())
	}
}

// room is a floor, a wall and a slope.
var room = []plain.Plane{
	{Point: mgl32.Vec3{0, -24.37, 0}, Normal: mgl32.Vec3{0, 1, 0}},
	{Point: mgl32.Vec3{31.19, 0, 0}, Normal: mgl32.Vec3{-1, 0, 0}},
	{Point: mgl32.Vec3{-20.3, -20, 0}, Normal: mgl32.Vec3{3, 4, 1}.Normalize()},
}

func roomCollider() collide.Collider {
	var planes []collide.Collider
	for _, plane := range room {
		planes = append(planes, collide.Plane(plane.Point, plane.Normal))
	}
	return collide.All(planes...)
}

// steer gives the effect a world to meet, and returns what changes its parameters and target now and then.
func (d *duel) steer(t *rapid.T) func() {
	d.world.SetCollider(roomCollider())
	d.oracle.Planes, d.effect.Params = room, map[string]float32{}
	w := &scriptWriter{t: t}
	return func() {
		switch w.between(0, 11) {
		case 1:
			name, value := w.pick("a", "b"), float32(w.between(0, 8))/8
			d.effect.Params[name] = value
			if err := d.handle.SetParam(name, value); err != nil {
				t.Fatal(err)
			}
		case 0:
			d.effect.Target = &mgl32.Vec3{float32(w.between(-40, 40)) + 0.3, float32(w.between(-40, 40)), 7.7}
			d.handle.SetTarget(*d.effect.Target)
		}
	}
}

// prompt returns what gives signals, and changes the wind and the wider parameters, now and then.
func (d *duel) prompt(t *rapid.T) func() {
	d.effect.Vectors = map[string][4]float32{}
	w := &scriptWriter{t: t}
	number := func() float32 { return float32(w.between(-24, 24)) / 2 }
	level := func() uint8 { return uint8(w.between(0, 255)) }
	return func() {
		var err error
		switch w.between(0, 19) {
		case 1, 2, 3:
			// A script need not listen for both.
			if name := w.pick(generatedSignals...); d.handle.Signal(name) == nil {
				d.effect.Signal(name)
			}
		case 4, 5:
			d.oracle.Wind = mgl32.Vec3{number(), number(), number()}.Mul(0.125)
			d.world.SetWind(d.oracle.Wind)
		case 6:
			name, value := w.pick("wide", "few"), number()
			d.effect.Params[name], err = value, d.handle.SetParam(name, value)
		case 7:
			area := mgl32.Vec3{number(), number(), number()}
			d.effect.Vectors["area"], err = area.Vec4(0), d.handle.SetVector("area", area)
		case 8:
			name, c := w.pick("team", "glass"), color.NRGBA{R: level(), G: level(), B: level(), A: level()}
			d.effect.Vectors[name] = mgl32.Vec4{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}.Mul(128.0 / 255)
			err = d.handle.SetColor(name, c)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

// breakSome has systems break every sprite's loop now and then, and returns what does so to the oracle's.
func (d *duel) breakSome(library *anime.Library) func() {
	var names []string
	for _, a := range enginetest.AnimationsOf(library) {
		if !slices.Contains(names, a.Name) {
			names = append(names, a.Name)
		}
	}
	tick := 0
	due := func() bool { return tick%5 == 2 }
	for _, name := range names {
		d.world.AddSystemFor(name, func(batch systems.Batch) {
			for i := range batch.Transforms {
				if due() {
					batch.Break(i)
				}
			}
		})
	}
	return func() {
		if due() {
			d.oracle.Break()
		}
		tick++
	}
}

func TestEngineAgreesWithPlainInterpreter(t *testing.T) {
	t.Run("letters", func(t *testing.T) { compareGenerated(t, 1500, onlyLetters) })
	t.Run("steering", func(t *testing.T) { compareGenerated(t, 2000, withSteering) })
	t.Run("words", func(t *testing.T) { compareGenerated(t, 1500, withWords) })
}

// loadGenerated returns nil for the one refusal that the generator doesn't steer round: a loop whose waits can be jumped over.
func loadGenerated(t *rapid.T, source string) *anime.Library {
	library, err := anime.Load(fstest.MapFS{"a.anime": {Data: []byte(source)}}, "a.anime")
	if err != nil && !strings.Contains(err.Error(), "could go round") {
		t.Fatalf("%v\n%s", err, source)
	}
	return library
}

func compareGenerated(t *testing.T, checks int, uses vocabulary) {
	proptest.Seed(t, checks)
	runs, fragile, compared := 0, 0, 0
	rapid.Check(t, func(t *rapid.T) {
		source := generatedSource(t, uses)
		library := loadGenerated(t, source)
		if library == nil {
			return
		}
		t.Log(source)
		matrix, seed := generatedMatrix(t), rapid.Uint64Min(1).Draw(t, "seed")
		stopAt, moveAt := rapid.IntRange(0, 60).Draw(t, "stop"), rapid.IntRange(1, 60).Draw(t, "move")
		t.Log(matrix[:], "stop", stopAt, "move", moveAt)

		runs++
		d := newDuel(library, &matrix, seed)
		steer, prompt, after := func() {}, func() {}, func() {}
		if uses >= withSteering {
			steer = d.steer(t)
		}
		if uses >= withWords {
			prompt = d.prompt(t)
		}
		if rapid.IntRange(0, 3).Draw(t, "break") == 3 {
			after = d.breakSome(library)
		}
		for tick := 0; tick < 40 && d.oracle.Len() > 0 && d.oracle.Len() < 500; tick++ {
			if tick == stopAt {
				d.stop()
			}
			if tick >= moveAt && tick < moveAt+3 {
				matrix = generatedMatrix(t)
				d.oracle.Move(d.effect, matrix)
			}
			steer()
			prompt()
			d.step()
			after()
			if d.oracle.Fragile {
				fragile++
				return
			}
			d.compare(t, tick)
			compared += d.oracle.Len()
		}
	})
	t.Logf("%d sprites were compared in %d runs, of which %d were cut short", compared, runs, fragile)
	if !t.Failed() && (compared < 20_000 || fragile > runs/10 && uses == onlyLetters || fragile > runs/2) {
		t.Error("too little was compared")
	}
}

func TestNoGeneratedScriptPassesItsProvedWorkOrSprites(t *testing.T) {
	proptest.Seed(t, 1000)
	rapid.Check(t, func(t *rapid.T) {
		source := generatedSource(t, rapid.SampledFrom([]vocabulary{withSteering, withWords}).Draw(t, "vocabulary"))
		library, err := anime.Load(fstest.MapFS{"a.anime": {Data: []byte(source)}}, "a.anime")
		if err != nil {
			t.Skip(err)
		}
		for index := range library.Names() {
			effect := enginetest.EffectAt(library, index)
			info := effect.Info()
			w := anime.NewWorld(anime.Config{MaxWork: info.MaxWork, MaxSprites: 300})
			h := w.Spawn(effect, anime.SpawnOptions{})
			w.SetCollider(roomCollider())
			for tick := range 20 {
				// A script need not listen for either.
				_ = h.Signal(generatedSignals[tick/3%2])
				if enginetest.Steps(w, 1+tick%2); int64(w.Len()) > info.MaxSprites {
					t.Fatalf("%d sprites, with a bound of %d\n%s", w.Len(), info.MaxSprites, source)
				}
			}
			h.Stop()
			if enginetest.Steps(w, 5); w.Stats().Overworked > 0 {
				t.Fatalf("%v, with a limit of %d\n%s", h.Err(), info.MaxWork, source)
			}
		}
	})
}

// Generated scripts are short, so these have the waits that a narrow counter would get wrong.
func TestLongWaitsAgreeWithPlainInterpreter(t *testing.T) {
	for _, script := range []string{
		"W4095 N1 W4096 N2 W4097 N3 W1",
		"V-9 W5000 V-9 W4100..4200 N1 Wr9000 N2 W1",
		"(4097 M1,0,0 W1) N1 (4200..4300 Z1 W1) N2 W1",
		"(5000 W1 M0..1,0,0) N1 W1",
		"(2 (4100 M1,0,0 W1) W4100) N1 W1",
		"(L M1,0,0 W1) N1 W4100",
		"(L W4100 N1) W1",
		"P0,4500.5,0 S0,-1,0 (L K0 W1) N1 W2",
		"P0,4500.5,0 S0,-1,0 (5000 K0 W1) N1 W2",
		"P0,4500.5,0 S0,-1,0 (4200 K0 W1) N1 W400",
		"P0,4500.5,0 S0,-1,0 (4400..4600 M0..1,0,0 K0 W1) N1 W200",
		"P0,4500.5,0 S0,-1,0 (L K0 W4200) N1 W2",
		"P0,4500.5,0 S0,-1,0 (2 K0.5 W4200) N1 W2",
		"S0,1,0 (L K0 W1) N1 (L M1,0,0 K0 W1) N2 W2",
		"S0,1,0 (L N1 W700 K0 N2) N3 W2",
		"S0,1,0 (L Z1 K0 V-1 W1) (3 (L K0 W2) N1) (9 K0 W1) N2 W1",
	} {
		library := enginetest.CompileText(t, `anime many { script { @dot,6 } } anime dot { tex "builtin:glow" size 1 script { `+script+` } }`)
		for _, stopAt := range []int{10, 4096, 4150, 9000} {
			t.Run(fmt.Sprint(script, " stopped at ", stopAt), func(t *testing.T) {
				matrix := mgl32.Ident4()
				d := newDuel(library, &matrix, 1)
				for tick := 0; d.oracle.Len()+d.world.Len() > 0; tick++ {
					if tick == stopAt {
						d.stop()
					}
					d.step()
					if tick%256 == 0 || len(d.oracle.Events)+len(d.world.Events()) > 0 || d.oracle.Len() != d.world.Len() {
						d.compare(t, tick)
					}
				}
			})
		}
	}
}

// agree allows for rounding, which differs because the engine folds commands together.
func agree(a, b []float32) bool {
	var size float32
	for _, x := range b {
		size = max(size, mgl32.Abs(x))
	}
	return enginetest.Within(a, b, 0.03+size*1e-3)
}

func compareSprites(t enginetest.Reporter, tick int, got, want []program.SpriteState) {
	if len(got) != len(want) {
		t.Fatalf("tick %d: %d sprites, want %d", tick, len(got), len(want))
	}
	for i, g := range got {
		w := want[i]
		if g.Name != w.Name || g.RNG != w.RNG || g.Frame != w.Frame || g.Amb != w.Amb ||
			!agree(slices.Concat(g.Position[:], g.Speed[:], g.Motion[:]), slices.Concat(w.Position[:], w.Speed[:], w.Motion[:])) ||
			!agree(g.Color[:], w.Color[:]) || !agree(g.Size[:], w.Size[:]) || mgl32.Abs(g.Spin-w.Spin) > 0.01 ||
			math.Abs(math.Remainder(float64(g.Angle-w.Angle), 360)) > 0.05 {
			t.Fatalf("tick %d:\n got %+v\nwant %+v", tick, g, w)
		}
	}
}

// compareHeights checks where sprites are drawn, which alone shows the floor of a K0.
func compareHeights(t enginetest.Reporter, tick int, world *anime.World, oracle *plain.World) {
	var frame anime.Frame
	world.Collect(&frame, anime.View{})
	var got []float32
	for _, in := range enginetest.ContentsOf(&frame).Instances {
		got = append(got, in.Position.Y())
	}
	want := oracle.Heights()
	slices.Sort(got)
	if slices.Sort(want); !agree(got, want) {
		t.Fatalf("tick %d: drawn at heights %v, want %v", tick, got, want)
	}
}

func compareSignals(t enginetest.Reporter, tick int, world *anime.World, oracle *plain.World) {
	var lights, events []plain.Signal
	for _, l := range world.Lights() {
		lights = append(lights, plain.Signal{Position: l.Position, Value: l.Radius, Color: l.Color.Mul(128)})
	}
	for _, e := range world.Events() {
		events = append(events, plain.Signal{Position: e.Position, Value: float32(e.Number), Normal: e.Normal, Speed: e.Speed})
	}
	for _, pair := range [][2][]plain.Signal{{lights, oracle.Lights}, {events, oracle.Events}} {
		got, want := slices.Clone(pair[0]), pair[1]
		for _, w := range want {
			// Several may agree, and taking any but the nearest could leave another without its own.
			distance := func(g plain.Signal) float32 {
				return g.Position.Sub(w.Position).Len() + g.Color.Sub(w.Color).Len() + mgl32.Abs(g.Value-w.Value) + g.Speed.Sub(w.Speed).Len()
			}
			slices.SortFunc(got, func(a, b plain.Signal) int { return cmp.Compare(distance(a), distance(b)) })
			i := slices.IndexFunc(got, func(g plain.Signal) bool {
				return agree(g.Position[:], w.Position[:]) && agree(g.Color[:], w.Color[:]) && mgl32.Abs(g.Value-w.Value) < 0.01 &&
					agree(g.Normal[:], w.Normal[:]) && agree(g.Speed[:], w.Speed[:])
			})
			if i < 0 {
				t.Fatalf("tick %d: no signal like %v in %v", tick, w, got)
			}
			got = slices.Delete(got, i, i+1)
		}
		if len(got) > 0 {
			t.Fatalf("tick %d: extra signals %v", tick, got)
		}
	}
}
