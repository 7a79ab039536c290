package systems_test

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/dev/alloctest"
	"github.com/anime/anime/systems"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// A player makes every kind of call at random. Its state is what a game would save beside its snapshot.
type player struct {
	random  rand.PCG
	handles [12]anime.Handle
	matrix  mgl32.Mat4
	target  mgl32.Vec3
	library int
}

const everyCall = shifting + `
param p 0.5
anime burst { range 15 script { (9 @drop,0..40$p @tail N2 W2) (50 N4) } }
anime lamp { range 9 tex "builtin:glow" size 1 amb alpha script { (L F1..2$near @lamp:1,3 W1) } script { B0.1 (9 V-9 Z0..0.1 W1) } }
anime hog { script { W3 (9000 N1) } }
anime fields { trail script { S0.1,0,0 (L Y9 @card @streak @rock @haze @edge @mote,2 @gaps:1,3 W1..2) } }
anime card { tex 1 rect 0,0,16,16 texdev 2,2 n_anime 3 size 1 v 99 amb sub mode 1 facing ground align pivot 0.2,-1 crossfade soft 0.3 glow 2 layer 1
    pre_script { pos 0,1,0 speed 0,0.1,0 scr_num 1 s_anim 1 } script { EE } script { (6 An N3 W3) } }
anime streak { tex 1 size 0.3 amb add facing velocity stretch 2 raise 0.2 filter nearest wrap flat tint inherit 0.5 script { B0.3 (12 V30 !bounce 0.5 W1) } }
anime rock { mesh "builtin:cube" size 0.3 solid amb add facing tumble script { R0,9 (15 G0,-0.05,0 !land W1) @mote } }
anime haze { tex 1 size 1 distort 0.01 facing eye attach script { W7 } }
anime edge { tex 1 size 0.3 amb alpha facing ribbon align attach script { W2..12 } }
anime mote { tex 1 size 0.2 amb half facing upright script { !ball 1 (3..9 ~Z1 W1) @gaps } }
anime gaps { tex 1 size 0.2 amb quarter facing ribbon tile 0.3 script { W30 } script { W1..2 } }`

func everyCallLibraries(t *testing.T) (libraries []*anime.Library) {
	for edit := range 3 {
		libraries = append(libraries, enginetest.CompileText(t, fmt.Sprintf("anime added { tex %d size 1 script { (%d Z1 W2) } }", edit, 9+edit)+everyCall+
			fmt.Sprintf(`anime edited { tex "builtin:spark" size 1 script { (L M%d,0,0 !turn 1 @drop W2) } }`, edit)))
	}
	return libraries
}

func (p *player) call(t *testing.T, w *anime.World, libraries []*anime.Library) {
	r := rand.New(&p.random)
	point := func() mgl32.Vec3 { return mgl32.Vec3{r.Float32()*60 - 30, r.Float32(), 0} }
	effect := func() *anime.Effect {
		return enginetest.LookUp(t, libraries[p.library], []string{"main", "burst", "lamp", "hog", "edited", "drop", "tail", "fields"}[r.IntN(8)])
	}
	switch h := &p.handles[r.IntN(len(p.handles))]; r.IntN(22) {
	case 0, 1, 2:
		h.Stop()
		options := []anime.SpawnOptions{{Position: point()}, {Matrix: &p.matrix, Target: &p.target}, {Position: point(), Prewarm: 9 * enginetest.Tick, Range: 20}, {Direction: point()}}[r.IntN(4)]
		options.Priority, options.Layer = r.IntN(3)-1, r.IntN(2)
		*h = w.Spawn(effect(), options)
	case 3:
		h.Kill()
	case 4:
		h.SetPaused(r.IntN(3) == 0)
	case 5:
		h.SetHidden(r.IntN(3) == 0)
		h.SetTint(point().Vec4(1))
	case 6, 7:
		h.SetSpeed([]float32{0, 0.3, 1, 1, 2.5, enginetest.NaN}[r.IntN(6)])
	case 8:
		h.Move(enginetest.At(point()[0], 1, 0))
	case 9:
		h.Teleport(enginetest.At(point()[0], 1, 0))
	case 10, 11:
		w.SetViewers([]mgl32.Vec3{point(), point()}[:r.IntN(3)]...)
	case 12:
		w.Shift(point().Mul(0.1))
	case 13:
		// A full world may refuse.
		_ = h.Emit(effect(), point(), point())
	case 14:
		enginetest.Must(t, h.SetParam("p", r.Float32()))
		w.SetParam("p", r.Float32())
	case 15:
		p.matrix, p.target = enginetest.At(point()[0], 0, 0), point()
	case 16:
		if r.IntN(4) == 0 {
			p.library = r.IntN(len(libraries))
			enginetest.Must(t, w.Reload(libraries[p.library]))
		} else if r.IntN(20) == 0 {
			w.Clear()
		}
	case 17:
		w.Step()
	default:
		w.Update(enginetest.Tick * time.Duration(r.IntN(9)) / 3)
	}
}

// observe covers all that a game can read.
func (p *player) observe(w *anime.World) uint64 {
	sum := fnv.New64a()
	_, picture := pictureHash(w, anime.View{View: enginetest.At(0, 0, -50), Projection: mgl32.Perspective(2, 1, 1, 99)})
	_, _ = fmt.Fprint(sum, picture, w.Stats())
	for _, e := range w.Events() {
		_, _ = fmt.Fprint(sum, e.Number, e.Position, slices.Index(p.handles[:], e.Handle))
	}
	for _, h := range p.handles {
		lo, hi, ok := h.Bounds()
		_, _ = fmt.Fprint(sum, h.Alive(), h.Err(), lo, hi, ok)
	}
	return sum.Sum64()
}

func TestWhatFollowsARestoreRepeats(t *testing.T) {
	libraries := everyCallLibraries(t)
	var total anime.Stats
	for seed := range uint64(12) {
		budget := []int{40, 400, 4000}[seed%3]
		w, p := anime.NewWorld(anime.Config{MaxSprites: budget, MaxWork: 17_000, YDown: seed%4 == 0}), &player{random: *rand.NewPCG(seed, 1), matrix: enginetest.At(0, 0, 0)}
		w.SetCollider(collide.Plane(mgl32.Vec3{0, -1, 0}, mgl32.Vec3{0, 1, 0}))
		var saved anime.Snapshot
		for round := range 12 {
			enginetest.Must(t, w.Save(&saved))
			before := *p
			// It also draws, which it doesn't when it runs again.
			var want []uint64
			for i := range 90 {
				p.call(t, w, libraries)
				enginetest.Quads(w, anime.View{View: enginetest.At(float32(i/30*20-20), 0, 0), Cull: true})
				if i%30 == 29 {
					want = append(want, p.observe(w))
				}
				if stats, stored := w.Stats(), len(enginetest.State(w)); stats.Live > budget || stored > budget || stats.Asleep > stats.Effects {
					t.Fatalf("seed %d: %+v, and %d are stored", seed, stats, stored)
				}
			}
			later := p.handles
			enginetest.Must(t, w.Restore(&saved))
			*p = before
			for i := range 90 {
				p.call(t, w, libraries)
				if i%30 == 29 && p.observe(w) != want[i/30] {
					t.Fatalf("seed %d, round %d: it differs by call %d", seed, round, i)
				}
			}
			for _, h := range later {
				if !slices.Contains(before.handles[:], h) && h.Alive() {
					t.Fatalf("seed %d, round %d: a later handle is alive", seed, round)
				}
			}
			total.Asleep += w.Stats().Asleep
		}
		total.Displaced, total.Overworked = total.Displaced+w.Stats().Displaced, total.Overworked+w.Stats().Overworked
		if w.Clear(); w.Len() != 0 || w.Stats().Asleep != 0 || len(enginetest.State(w)) != 0 {
			t.Fatalf("seed %d: %+v after Clear", seed, w.Stats())
		}
	}
	if total.Asleep == 0 || total.Displaced == 0 || total.Overworked == 0 {
		t.Errorf("too little happened: %+v", total)
	}
}

func TestEveryCallIsSafeFromASystem(t *testing.T) {
	libraries := everyCallLibraries(t)
	for seed := range uint64(6) {
		w, p := anime.NewWorld(anime.Config{MaxSprites: 300, MaxWork: 17_000}), &player{random: *rand.NewPCG(seed, 2), matrix: enginetest.At(0, 0, 0)}
		calls := 0
		w.AddSystem(func(b systems.Batch) {
			if calls++; calls%7 == 0 {
				p.call(t, w, libraries)
				w.HandleOf(b, 0).Bounds()
				b.Kill(0)
			}
			if calls%50 == 0 {
				enginetest.Quads(w, anime.View{Cull: true})
			}
		})
		for range 1000 {
			p.call(t, w, libraries)
		}
		if w.Clear(); w.Stats().Live != 0 || w.Stats().Effects != 0 || len(enginetest.State(w)) != 0 || calls < 1000 {
			t.Errorf("seed %d: %+v after %d calls", seed, w.Stats(), calls)
		}
	}
}

func TestARestoreKeepsSystemsAddedSince(t *testing.T) {
	w, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{}, 30)
	var saved anime.Snapshot
	enginetest.Must(t, w.Save(&saved))
	want, seen := enginetest.State(w), 0
	w.AddSystemFor("spark", func(b systems.Batch) { seen += len(b.Transforms) })
	w.AddSystem(func(systems.Batch) {})
	w.Update(3 * enginetest.Tick)
	enginetest.Must(t, w.Restore(&saved))
	if !slices.Equal(enginetest.State(w), want) {
		t.Fatal("the sprites differ")
	}
	seen = 0
	if w.Step(); seen != len(enginetest.Named(w, "spark")) {
		t.Errorf("the system saw %d of %d", seen, len(enginetest.Named(w, "spark")))
	}
}

func TestABadRestoreChangesNothing(t *testing.T) {
	w, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{}, 3)
	var own, foreign anime.Snapshot
	enginetest.Must(t, w.Save(&own))
	enginetest.Must(t, anime.NewWorld(anime.Config{}).Save(&foreign))
	var inside [2]error
	w.AddSystem(func(systems.Batch) { inside = [2]error{w.Restore(&own), w.Save(&own)} })
	w.Step()
	want := enginetest.State(w)
	for i, c := range []struct {
		err  error
		want string
	}{
		{w.Restore(new(anime.Snapshot)), "anime: nothing has been saved in the snapshot"}, {w.Restore(&foreign), "anime: the snapshot is of another world"},
		{w.Restore(nil), "anime: the snapshot is nil"}, {w.Save(nil), "anime: the snapshot is nil"},
		{inside[0], "anime: a system, a collider or a Follow can't save or restore its world"},
		{inside[1], "anime: a system, a collider or a Follow can't save or restore its world"},
	} {
		if c.err == nil || c.err.Error() != c.want || !slices.Equal(enginetest.State(w), want) {
			t.Errorf("%d: got %v", i, c.err)
		}
	}
}

func TestRollingBackAllocatesNothing(t *testing.T) {
	effect := enginetest.FirstEffect(t, shifting)
	count := alloctest.Count(func() func() {
		w, matrix := anime.NewWorld(anime.Config{Workers: 1}), enginetest.At(1, 0, 0)
		w.Spawn(effect, anime.SpawnOptions{Matrix: &matrix})
		enginetest.Steps(w, 60)
		var saved anime.Snapshot
		return func() {
			enginetest.Must(t, w.Save(&saved))
			w.Spawn(effect, anime.SpawnOptions{Direction: enginetest.Along(1)})
			enginetest.Steps(w, 8)
			enginetest.Must(t, w.Restore(&saved))
		}
	})
	if count != 0 {
		t.Errorf("%d allocations", count)
	}
}

func TestARestoreUndoesTheFirstUpdate(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { script { (L V-9 F1 W1) } }`, anime.SpawnOptions{}, 1)
	var saved anime.Snapshot
	enginetest.Must(t, w.Save(&saved))
	var colors [2]mgl32.Vec3
	for i := range colors {
		w.Step()
		w.Update(enginetest.Tick / 3)
		colors[i] = w.Lights()[0].Color
		enginetest.Must(t, w.Restore(&saved))
	}
	if colors[0] != colors[1] {
		t.Errorf("the light was %v, and then %v", colors[0], colors[1])
	}
}
