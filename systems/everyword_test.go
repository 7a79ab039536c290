package systems_test

import (
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/dev/alloctest"
	"github.com/anime/anime/internal/dev/enginetest"
)

// A windyGame plays EveryWord, and can give it each input that it takes.
type windyGame struct {
	*anime.World
	t       *testing.T
	hand    hand
	handles []anime.Handle
}

func newWindyGame(t *testing.T, h hand) *windyGame {
	g := &windyGame{World: anime.NewWorld(anime.Config{YDown: h < 0, Workers: 1}), t: t, hand: h}
	g.SetCollider(collide.Plane(h.vec(0, -1, 0), h.vec(0, 1, 0)))
	effect, mirrored := enginetest.FirstEffect(t, enginetest.EveryWord), h.matrix(mgl32.HomogRotate3DZ(0.3).Mul4(mgl32.Scale3D(-1.5, 1.5, 1.5)))
	for _, options := range []anime.SpawnOptions{{Position: h.vec(1, 0.5, 0)}, {Matrix: &mirrored}} {
		g.handles = append(g.handles, g.Spawn(effect, options))
	}
	return g
}

var teams = []color.Color{color.White, color.NRGBA{R: 9, G: 200, B: 90, A: 99}}

// steer gives the inputs for one stretch of ticks.
func (g *windyGame) steer(stretch int) {
	x, h := float32(stretch%5), g.handles[stretch%2]
	g.SetWind(g.hand.vec(0.01*x, 0.02, -0.01))
	g.SetParam("breadth", x)
	enginetest.Must(g.t, h.SetVector("area", mgl32.Vec3{x, 1, 2}))
	enginetest.Must(g.t, h.SetColor("team", teams[stretch/2%2]))
	enginetest.Must(g.t, h.Signal("pop"))
}

// play runs stretches of a fifth of a second, each in some updates, and returns their events in y-up terms.
func (g *windyGame) play(from, to, updates int) (events []anime.Event) {
	for stretch := from; stretch < to; stretch++ {
		g.steer(stretch)
		for range updates {
			g.Update(time.Second / 5 / time.Duration(updates))
			for _, e := range g.Events() {
				events = append(events, anime.Event{Number: e.Number, Position: g.hand.of(e.Position), Normal: g.hand.of(e.Normal), Speed: g.hand.of(e.Speed)})
			}
		}
	}
	return events
}

func TestEveryWordPlaysAlikeAtAnyFrameRateAndYDown(t *testing.T) {
	want := newWindyGame(t, 1)
	wantEvents := want.play(0, 5, 12)
	for number := 1; number <= 4; number++ {
		if !slices.ContainsFunc(wantEvents, func(e anime.Event) bool { return e.Number == number }) {
			t.Errorf("the block with event %d never ran", number)
		}
	}
	for _, c := range []struct {
		hand    hand
		updates int
	}{{1, 1}, {1, 5}, {1, 29}, {-1, 12}} {
		g := newWindyGame(t, c.hand)
		if events := g.play(0, 5, c.updates); !slices.Equal(events, wantEvents) || !slices.Equal(enginetest.State(g.World), enginetest.State(want.World)) {
			t.Errorf("%+v: there are %d sprites and %d events, which differ from the %d and %d wanted", c, g.Len(), len(events), want.Len(), len(wantEvents))
		}
	}
}

func TestEveryWordIsMirroredExactlyInAYDownWorld(t *testing.T) {
	effect := enginetest.FirstEffect(t, strings.NewReplacer("tex 1", `tex "builtin:smoke"`, "tex 2", `tex "builtin:glow"`, "7000/s", "700/s").Replace(enginetest.EveryWord))
	for way := range 3 {
		up, down := playAs(t, 1, effect, way), playAs(t, -1, effect, way)
		if !slices.Equal(up.quads, down.quads) || !slices.Equal(up.points, down.points) || len(up.quads) == 0 {
			t.Errorf("started in way %d, the %d quads or the %d points differ", way, len(up.quads), len(up.points))
		}
	}
}

func TestEveryWordRepeatsAfterARestore(t *testing.T) {
	g := newWindyGame(t, 1)
	g.play(0, 3, 5)
	g.steer(4)
	var saved anime.Snapshot
	enginetest.Must(t, g.Save(&saved))
	run := func() ([]anime.Event, uint64) {
		enginetest.Steps(g.World, 3)
		return g.play(5, 8, 5), enginetest.Hash(g.World)
	}
	wantEvents, want := run()
	g.SetDensity(0.3)
	enginetest.Reload(t, g.World, enginetest.Edited(enginetest.EveryWord))
	g.play(1, 3, 5)
	enginetest.Must(t, g.Restore(&saved))
	if events, got := run(); got != want || !slices.Equal(events, wantEvents) {
		t.Errorf("got the hash %x and %d events, want %x and %d", got, len(events), want, len(wantEvents))
	}
}

func TestEveryWordPlaysOnThroughAReloadThatLeavesItAlone(t *testing.T) {
	g, want := newWindyGame(t, 1), newWindyGame(t, 1)
	g.play(0, 2, 12)
	enginetest.Reload(t, g.World, `curve first { 0:1 1:0 } anime new { script { over 9 { scale along first until abort } } }`+enginetest.EveryWord)
	// The world cuts its old libraries down within 128 ticks.
	g.play(2, 15, 12)
	if want.play(0, 15, 12); !slices.Equal(enginetest.State(g.World), enginetest.State(want.World)) {
		t.Errorf("the %d sprites differ from the %d wanted", g.Len(), want.Len())
	}
}

func TestEveryWordIsUnchangedByAShift(t *testing.T) {
	g, want, offset := newWindyGame(t, 1), newWindyGame(t, 1), mgl32.Vec3{4, 0, -8}
	for _, game := range []*windyGame{g, want} {
		game.handles[1].Kill()
		game.play(0, 2, 12)
	}
	g.Shift(offset)
	enginetest.Steps(g.World, 3)
	enginetest.Steps(want.World, 3)
	got, unshifted := enginetest.State(g.World), enginetest.State(want.World)
	if len(got) != len(unshifted) {
		t.Fatalf("there are %d sprites, want %d", len(got), len(unshifted))
	}
	for i, s := range unshifted {
		enginetest.WantNear(t, s.Name, mgl32.Vec3(got[i].Position).Sub(offset), s.Position)
		enginetest.WantNear(t, s.Name+"'s motion", got[i].Motion, s.Motion)
	}
}

func TestEveryWordDrainsWhenStopped(t *testing.T) {
	g := newWindyGame(t, 1)
	g.play(0, 3, 12)
	enginetest.WantOrdinaryNumbers(t, g.World)
	for _, h := range g.handles {
		h.Stop()
	}
	if enginetest.Steps(g.World, 50); g.Stats().Effects != 0 {
		t.Errorf("got %+v", g.Stats())
	}
}

func TestEveryWordAllocatesNothingInASteadyFrame(t *testing.T) {
	child := enginetest.FirstEffect(t, "anime shard { tex 1 size 1 script { wait 9 } }")
	count := alloctest.Count(func() func() {
		g, frame, stretch := newWindyGame(t, 1), new(anime.Frame), 0
		g.SetDensity(0.5)
		run := func() {
			for range 20 {
				stretch++
				g.steer(stretch)
				enginetest.Must(t, g.handles[0].EmitWith(child, anime.EmitOptions{Color: teams[1], Scale: 2}))
				g.Update(enginetest.Tick * 4 / 3)
				g.Collect(frame, enginetest.Perspective)
				g.Events()
			}
		}
		for range 30 {
			run()
		}
		return run
	})
	if count != 0 {
		t.Errorf("20 frames allocate %d times", count)
	}
}
