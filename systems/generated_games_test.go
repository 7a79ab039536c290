package systems_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/dev/enginetest"
	"github.com/anime/anime/internal/dev/proptest"
)

// This file plays generated scripts in games that differ in ways which must not change what happens.

// A generatedGame starts two copies of an effect in the room, the second a little later, and steers them by the tick.
type generatedGame struct {
	*anime.World
	effect  *anime.Effect
	hand    hand
	matrix  mgl32.Mat4
	handles [2]anime.Handle
}

func newGeneratedGame(effect *anime.Effect, matrix mgl32.Mat4, h hand) *generatedGame {
	g := &generatedGame{World: anime.NewWorld(anime.Config{YDown: h < 0}), effect: effect, hand: h, matrix: h.matrix(matrix)}
	var planes []collide.Collider
	for _, plane := range room {
		planes = append(planes, collide.Plane(h.of(plane.Point), h.of(plane.Normal)))
	}
	g.SetCollider(collide.All(planes...))
	return g
}

func (g *generatedGame) steer(tick int) {
	if tick == 0 || tick == 5 {
		g.handles[tick/5] = g.Spawn(g.effect, anime.SpawnOptions{Matrix: &g.matrix, Seed: uint64(1 + tick)})
	}
	g.SetWind(g.hand.vec(float32(tick%3), -0.5, 0))
	if tick%4 == 1 {
		// A script need not listen for either.
		_ = g.handles[tick/4%2].Signal(generatedSignals[tick/8%2])
	}
	if tick == 18 {
		g.handles[0].Stop()
	}
}

// compareGames gives test a plain game, and what makes another like it.
func compareGames(t *testing.T, checks int, test func(t *rapid.T, plain *generatedGame, another func(hand) *generatedGame)) {
	proptest.Seed(t, checks)
	rapid.Check(t, func(t *rapid.T) {
		source, matrix := generatedSource(t, withWords), generatedMatrix(t)
		if library := loadGenerated(t, source); library != nil {
			t.Log(source, matrix[:])
			another := func(h hand) *generatedGame { return newGeneratedGame(enginetest.EffectAt(library, 0), matrix, h) }
			test(t, another(1), another)
		}
	})
}

func TestGeneratedScriptsAreUnchangedByFramesRollbackAndYDown(t *testing.T) {
	compareGames(t, 300, func(t *rapid.T, plain *generatedGame, another func(hand) *generatedGame) {
		g := another(-1)
		var saved anime.Snapshot
		for tick := 0; tick < 24 && plain.Len() < 500; tick++ {
			plain.steer(tick)
			plain.Step()
			g.steer(tick)
			if tick > 0 {
				// This frame comes before the tick is due, so it only rehearses what has just been started.
				g.Update(enginetest.Tick / 8)
				enginetest.Quads(g.World, enginetest.Perspective)
			}
			if handles := g.handles; tick%6 == 5 {
				if err := g.Save(&saved); err != nil {
					t.Fatal(err)
				}
				g.SetDensity(0.5)
				for _, other := range []int{1, 13, 5} {
					g.steer(other)
					g.Step()
				}
				if g.handles = handles; g.Restore(&saved) != nil {
					t.Fatal("it can't be restored")
				}
			}
			g.Update(enginetest.Tick * time.Duration(8-min(tick, 1)) / 8)
			if got, want := enginetest.State(g.World), enginetest.State(plain.World); !slices.Equal(got, want) || len(g.Events()) != len(plain.Events()) {
				t.Fatalf("tick %d:\n%+v\nwant\n%+v", tick, got, want)
			}
		}
	})
}

func TestDensityLeavesTheRestOfAGeneratedScriptAlone(t *testing.T) {
	games, thinned := 0, 0
	compareGames(t, 300, func(t *rapid.T, plain *generatedGame, another func(hand) *generatedGame) {
		g := another(1)
		g.SetDensity(0.4)
		games++
		for tick := 0; tick < 24 && plain.Len() < 500; tick++ {
			for _, game := range []*generatedGame{plain, g} {
				game.steer(tick)
				game.Step()
			}
			all := enginetest.State(plain.World)
			for _, s := range enginetest.State(g.World) {
				if !slices.Contains(all, s) {
					t.Fatalf("tick %d: a full world lacks %+v", tick, s)
				}
			}
			if len(g.Events()) != len(plain.Events()) || len(g.Lights()) != len(plain.Lights()) {
				t.Fatalf("tick %d: %d events and %d lights, want %d and %d", tick, len(g.Events()), len(g.Lights()), len(plain.Events()), len(plain.Lights()))
			}
			thinned += plain.Len() - g.Len()
		}
	})
	if thinned <= 2*games {
		t.Errorf("only %d sprites were thinned out in %d games", thinned, games)
	}
}

// A small budget, sleep, pauses and speeds all take parents and listeners away at awkward moments.
func TestGeneratedScriptsKeepToTheBudgetUnderAnyCalls(t *testing.T) {
	compareGames(t, 200, func(t *rapid.T, plain *generatedGame, _ func(hand) *generatedGame) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "calls"), 0))
		w, point := anime.NewWorld(anime.Config{MaxSprites: 60}), func() mgl32.Vec3 { return mgl32.Vec3{r.Float32() * 30, r.Float32(), 0} }
		w.SetCollider(roomCollider())
		var handles [3]anime.Handle
		for range 150 {
			switch h := &handles[r.IntN(len(handles))]; r.IntN(14) {
			case 0, 1:
				h.Kill()
				*h = w.Spawn(plain.effect, anime.SpawnOptions{Position: point(), Range: 12, Prewarm: time.Duration(r.IntN(3)) * enginetest.Tick, Priority: r.IntN(2)})
			case 2:
				h.SetPaused(r.IntN(3) == 0)
			case 3:
				h.SetSpeed([]float32{0.3, 1, 2.5}[r.IntN(3)])
			case 4:
				h.Move(enginetest.At(point().Elem()).Mul4(mgl32.HomogRotate3DZ(r.Float32())))
			case 5:
				w.SetViewers(point())
			case 6:
				w.Shift(point().Mul(0.1))
			case 7:
				// A full world may refuse.
				_ = h.EmitWith(plain.effect, anime.EmitOptions{Position: point(), Speed: point().Mul(0.1), Scale: 2})
			case 8:
				_ = h.Signal(generatedSignals[r.IntN(2)])
			default:
				w.Update(enginetest.Tick * time.Duration(r.IntN(9)) / 3)
				enginetest.Quads(w, enginetest.Perspective)
			}
			if stored := len(enginetest.State(w)); w.Len() > 60 || stored > 60 {
				t.Fatalf("%+v, and %d are stored", w.Stats(), stored)
			}
		}
		w.Clear()
		if w.Step(); w.Len() != 0 || len(enginetest.State(w)) != 0 {
			t.Fatalf("after a Clear: %+v", w.Stats())
		}
	})
}
