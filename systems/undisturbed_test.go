package systems_test

import (
	"fmt"
	"hash"
	"hash/fnv"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/dev/enginetest"
	"github.com/anime/anime/systems"
)

// A witness is a world, and a digest of everything that the simulation has told its game, in order.
type witness struct {
	player
	world *anime.World
	told  hash.Hash64
	// disturb, unless nil, is called wherever a game could draw or save.
	disturb func()
}

// Sweep makes the witness a collider, which is a floor.
func (w *witness) Sweep(moves *collide.Moves) {
	for i := range moves.Len() {
		from, to := moves.At(i)
		_, _ = w.told.Write(enginetest.AppendBits(nil, from[0], from[1], to[0], to[1]))
	}
	collide.Plane(mgl32.Vec3{0, -1, 0}, mgl32.Vec3{0, 1, 0}).Sweep(moves)
}

func newWitness(t *testing.T, seed uint64, config anime.Config) *witness {
	w := &witness{player: player{random: *rand.NewPCG(seed, 3), matrix: enginetest.At(0, 0, 0)}, world: anime.NewWorld(config), told: fnv.New64a()}
	enginetest.Must(t, w.world.BindTexture(1, image.Rect(0, 0, 32, 16)))
	w.world.SetCollider(w)
	w.world.AddSystem(func(b systems.Batch) {
		for i := range b.Transforms {
			_, _ = w.told.Write(enginetest.AppendBits(nil, b.Transforms[i].Position[:]...))
		}
		if w.disturb != nil && len(b.Transforms)%5 == 0 {
			enginetest.Quads(w.world, anime.View{Cull: true})
		}
	})
	return w
}

func (w *witness) play(t *testing.T, libraries []*anime.Library, calls int) {
	for range calls {
		w.call(t, w.world, libraries)
		for _, e := range w.world.Events() {
			_, _ = fmt.Fprint(w.told, e.Number, e.Position, slices.Index(w.handles[:], e.Handle))
		}
		if w.disturb != nil {
			w.disturb()
		}
	}
}

func TestDrawingCullingAndSavingChangeNothing(t *testing.T) {
	libraries := everyCallLibraries(t)
	var lost anime.Stats
	for seed := range uint64(9) {
		config := anime.Config{MaxSprites: []int{40, 400, 4000}[seed%3], MaxWork: 17_000, YDown: seed%4 == 0}
		quiet, busy := newWitness(t, seed, config), newWitness(t, seed, config)
		random := rand.New(rand.NewPCG(seed, 4))
		var saved anime.Snapshot
		busy.disturb = func() {
			switch w := busy.world; random.IntN(8) {
			case 0:
				enginetest.Quads(w, anime.View{FirstPerson: true, Areas: 1, SortByY: true})
			case 1, 2:
				enginetest.Quads(w, anime.View{View: enginetest.At(random.Float32()*60-30, 0, 0), Projection: mgl32.Ortho(-5, 5, -5, 5, -9, 9), Cull: true})
			case 3:
				w.Lights()
				busy.handles[random.IntN(len(busy.handles))].Bounds()
			case 4:
				enginetest.Must(t, w.Save(&saved))
			case 5:
				// Running ahead and rolling back leaves no trace either.
				enginetest.Must(t, w.Save(&saved))
				player, told := busy.player, busy.told
				busy.told = fnv.New64a()
				for range 4 {
					busy.call(t, w, libraries)
				}
				enginetest.Must(t, w.Restore(&saved))
				busy.player, busy.told = player, told
			}
		}
		// The quiet world is drawn only at the very end.
		for round := range 20 {
			quiet.play(t, libraries, 40)
			busy.play(t, libraries, 40)
			if quiet.told.Sum64() != busy.told.Sum64() {
				t.Fatalf("seed %d: by round %d, the events or what the system and the collider saw differ", seed, round)
			}
		}
		if quiet.observe(quiet.world) != busy.observe(busy.world) || enginetest.Hash(quiet.world) != enginetest.Hash(busy.world) {
			t.Fatalf("seed %d: the last picture, the lights or the sprites differ", seed)
		}
		stats := quiet.world.Stats()
		lost.Displaced, lost.DroppedEvents, lost.Dropped = lost.Displaced+stats.Displaced, lost.DroppedEvents+stats.DroppedEvents, lost.Dropped+stats.Dropped
	}
	if lost.Displaced == 0 || lost.DroppedEvents == 0 || lost.Dropped == 0 {
		t.Errorf("too little happened: %+v", lost)
	}
}

// ownersOfEvents returns which of some effects raised each of the last update's events.
func ownersOfEvents(w *anime.World, handles []anime.Handle) (owners []int) {
	for _, e := range w.Events() {
		owners = append(owners, slices.Index(handles, e.Handle))
	}
	return owners
}

func TestEventsComeOldestSpriteFirstWhateverWasDrawn(t *testing.T) {
	for _, view := range []*anime.View{nil, {}, {Cull: true}} {
		w, effect := anime.NewWorld(anime.Config{}), enginetest.FirstEffect(t, `anime a { script { W3 N1 @b } } anime b { script { W9 } }`)
		var handles []anime.Handle
		for range 4 {
			handles = append(handles, w.Spawn(effect, anime.SpawnOptions{}))
		}
		w.Step()
		handles[0].Kill()
		if handles[1].SetPaused(true); view != nil {
			enginetest.Quads(w, *view)
		}
		handles[1].SetPaused(false)
		enginetest.Steps(w, 3)
		if got := ownersOfEvents(w, handles); !slices.Equal(got, []int{1, 2, 3}) {
			t.Errorf("with the view %v, the events are of %v", view, got)
		}
	}
}

func TestAFloodKeepsTheSameWhateverWasDrawn(t *testing.T) {
	effect := enginetest.FirstEffect(t, `anime a { script { @b,9 } } anime b { script { B1 W2 (4000 N1 @c) } } anime c { script { B1 W9 } }`)
	flood := func(draws bool) ([]int, uint64) {
		w := anime.NewWorld(anime.Config{MaxSprites: 500})
		var handles []anime.Handle
		for range 5 {
			handles = append(handles, w.Spawn(effect, anime.SpawnOptions{}))
		}
		w.Step()
		if handles[0].SetPaused(true); draws {
			enginetest.Quads(w, anime.View{Cull: true})
		}
		handles[0].SetPaused(false)
		enginetest.Steps(w, 2)
		if stats := w.Stats(); stats.Dropped < 1<<16 || stats.DroppedEvents < 1<<16 {
			t.Fatalf("that is no flood: %+v", stats)
		}
		return ownersOfEvents(w, handles), enginetest.Hash(w)
	}
	wantOwners, want := flood(false)
	if owners, got := flood(true); got != want || !slices.Equal(owners, wantOwners) {
		t.Error("drawing changed the survivors or the events")
	}
}

func TestANewEffectNeverContinuesAKilledOnesRibbon(t *testing.T) {
	library := enginetest.CompileText(t, `anime host { script { W99 } } anime band { tex "builtin:band" size 1 facing ribbon tile 0.7 script { W99 } }`)
	lay := func(w *anime.World) anime.Handle {
		h := w.Spawn(enginetest.EffectAt(library, 0), anime.SpawnOptions{})
		for i := range 3 {
			enginetest.Must(t, h.Emit(enginetest.EffectAt(library, 1), enginetest.Along(float32(i)), mgl32.Vec3{}))
			w.Step()
		}
		return h
	}
	fresh, used := anime.NewWorld(anime.Config{}), anime.NewWorld(anime.Config{})
	lay(fresh)
	lay(used).Kill()
	used.Step()
	lay(used)
	if got, want := enginetest.Quads(used, anime.View{}), enginetest.Quads(fresh, anime.View{}); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("the ribbon is %v, and in a new world %v", got, want)
	}
}

func TestCollectIgnoresANilFrame(t *testing.T) {
	w, _ := enginetest.Play(t, enginetest.Busy, anime.SpawnOptions{}, 3)
	if w.Collect(nil, anime.View{}); w.Stats().Drawn != 0 {
		t.Errorf("%d sprites were drawn into no frame", w.Stats().Drawn)
	}
}
