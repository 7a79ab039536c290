package collect_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// slowMotions are the ways to let a tenth of a tick pass for an effect.
var slowMotions = map[string]func(*anime.World, anime.Handle){
	"a short dt":          func(w *anime.World, _ anime.Handle) { w.Update(enginetest.Tick / 10) },
	"SetSpeed and Step":   func(w *anime.World, h anime.Handle) { h.SetSpeed(0.1); w.Step() },
	"SetSpeed and Update": func(w *anime.World, h anime.Handle) { h.SetSpeed(0.1); w.Update(enginetest.Tick) },
}

func tailOf(t *testing.T, w *anime.World) knot {
	t.Helper()
	return stripsOf(t, w)[0][0]
}

// wantTailToMove checks how far along X a strip's tail moves on each of some frames.
func wantTailToMove(t *testing.T, w *anime.World, by float32, frames int, advance func()) {
	t.Helper()
	for frame := range frames {
		before := tailOf(t, w).Position[0]
		advance()
		if moved := tailOf(t, w).Position[0] - before; mgl32.Abs(moved-by) > 2e-3 {
			t.Fatalf("on frame %d the tail moved by %v from %v, want %v", frame, moved, before, by)
		}
	}
}

func TestARibbonsTailMovesAsEvenlyAsItsHead(t *testing.T) {
	lives := []string{
		"W8", "(8 Z-0.1 W1)", "(8 ~!scale 0 ~V0,-128 W1)", "(8 H9 W1)", "(4 H9 W2)", "W7 Z1 W1", "(6 ~Z1 W1) (2 ~<Z-1 W1)",
		"(3 (2 H9 W1) W1) V-1", "W4 (2 (2 H9 W1))", "W40",
	}
	for _, parent := range []string{"script { S1,0,0 (L @r W1) }", "trail script { S1,0,0 (L @r,4 W1) }", "script { S1,0,0 (L @r W3) }", "script { S1,0,0 (L @r/0.5 W1) }"} {
		for _, life := range lives {
			for name, advance := range slowMotions {
				t.Run(fmt.Sprint(parent, life, name), func(t *testing.T) {
					w, h := enginetest.Play(t, "anime a { "+parent+" }"+ribbon("r", "script { "+life+" }"), anime.SpawnOptions{}, 50)
					for range 20 {
						advance(w, h)
					}
					wantTailToMove(t, w, 0.1, 70, func() { advance(w, h) })
				})
			}
		}
	}
}

func TestATailMovesEvenlyAtASpeedThatDoesNotDivideATick(t *testing.T) {
	w, h := enginetest.Play(t, "anime a { script { S1,0,0 (L @r W1) } }"+ribbon("r", "script { W8 }"), anime.SpawnOptions{}, 20)
	h.SetSpeed(0.3)
	w.Update(9 * enginetest.Tick)
	wantTailToMove(t, w, 0.15, 60, func() { w.Update(enginetest.Tick / 2) })
}

func TestUnderStepATailMovesOnEveryTick(t *testing.T) {
	for _, wait := range []string{"1", "4"} {
		w, _ := enginetest.Play(t, "anime a { script { S1,0,0 (L @r W"+wait+") } }"+ribbon("r", "script { W12 }"), anime.SpawnOptions{}, 20)
		wantTailToMove(t, w, 1, 12, w.Step)
	}
}

// From its start, through a pause, until it has drained, the tail never goes back or jumps (after a pause it may hurry), and the strip has no length when it goes.
func TestATailNeverJumps(t *testing.T) {
	for parent, life := range map[string]string{
		"script { S1,0,0 (L @r W1) }":         "W8",
		"script { S1,0,0 (L @r W3) }":         "(9 ~V-99 W1)",
		"trail script { S1,0,0 (L @r,4 W1) }": "W8",
		"script { S1,0,0 (L @r/1.5 W1) }":     "W8",
	} {
		w, h := enginetest.Play(t, "anime a { "+parent+" }"+ribbon("r", "script { "+life+" }"), anime.SpawnOptions{}, 3)
		tail, length := tailOf(t, w).Position[0], float32(0)
		for frame := 0; ; frame++ {
			paused := frame >= 129 && frame < 300
			if h.SetPaused(paused); frame == 500 {
				h.Stop()
			}
			w.Update(enginetest.Tick / 10)
			all := stripsOf(t, w)
			if len(all) == 0 {
				break
			}
			now := all[0][0].Position[0]
			if now < tail-1e-3 || now > tail+0.301 || paused && now != tail {
				t.Fatalf("%s: on frame %d the tail went from %v to %v", parent, frame, tail, now)
			}
			tail, length = now, all[0][len(all[0])-1].Position[0]-now
		}
		if length > 0.11 || tail < 30 {
			t.Errorf("%s: the strip vanished at %v, while it was %v long", parent, tail, length)
		}
	}
}

func TestATailSlidesWhenOtherSpritesAreHidden(t *testing.T) {
	for _, hidden := range []int{1, 9} {
		w := anime.NewWorld(anime.Config{})
		effect := enginetest.FirstEffect(t, "anime a { script { S1,0,0 (L @r W1) } }"+ribbon("r", "script { W8 }"))
		for i := range 10 {
			w.Spawn(effect, anime.SpawnOptions{Position: enginetest.Along(float32(100 * i))}).SetHidden(i < hidden)
		}
		w.Update(14 * enginetest.Tick)
		wantTailToMove(t, w, 0.1, 30, func() { w.Update(enginetest.Tick / 10) })
	}
}

func TestATailKeepsItsWidthAndColour(t *testing.T) {
	w, _ := enginetest.Play(t, "anime a { script { S1,0,0 (L @r W1) } }"+ribbon("r", "script { (8 Z-0.125 V0,-16 W1) }"), anime.SpawnOptions{}, 0)
	w.Update(14 * enginetest.Tick)
	for range 30 {
		w.Update(enginetest.Tick / 10)
		if tail := tailOf(t, w); mgl32.Abs(tail.Size[0]-0.125) > 1e-3 || tail.Color[3] < 15 || tail.Color[3] > 17 {
			t.Fatalf("the tail is %+v", tail)
		}
	}
}

func TestAStripThatIsLaidWholeKeepsItsTail(t *testing.T) {
	for _, c := range []struct{ wait, life string }{{"W1", "W1"}, {"W3", "W3"}, {"W1", "W2"}, {"W3", "W5"}, {"W99", "W4"}} {
		w, h := enginetest.Play(t, "anime a { script { (L P0,0,0 @r (4 M2,0,0 @r) "+c.wait+") } }"+ribbon("r", "script { "+c.life+" }"), anime.SpawnOptions{}, 1)
		for frame := range 80 {
			h.SetPaused(frame > 60)
			w.Update(time.Second / 600)
			for _, strip := range stripsOf(t, w) {
				if strip[0].Position[0] != 0 {
					t.Fatalf("%+v: on frame %d the beam starts at %v", c, frame, strip[0].Position)
				}
			}
		}
	}
}

func TestTheImageSlidesSmoothlyAlongARibbon(t *testing.T) {
	for _, parent := range []string{"script { S1,0,0 (L @r W1) }", "script { (L M1,0,0 @r W1) }", "trail script { (L M1,0,0 @r,4 W1) }", "script { S1,0,0 (L @r W2) }"} {
		for _, fields := range []string{"script { W8 }", "script { W60 }", "tile 4 script { W8 }"} {
			w, _ := enginetest.Play(t, "anime a { "+parent+" }"+ribbon("r", fields), anime.SpawnOptions{}, 70)
			var pinned float32
			for frame := range 70 {
				w.Update(enginetest.Tick / 10)
				strip := stripsOf(t, w)[0]
				tail, head := strip[0].Position[0], strip[len(strip)-1].Position[0]
				if frame == 0 {
					pinned = strip[0].Along - tail/4
				}
				for _, k := range strip {
					off := k.Along - (k.Position[0]-tail)/(head-tail)
					if fields[0] == 't' {
						off = k.Along - k.Position[0]/4 - pinned
						off -= mgl32.Round(off, 0)
					}
					if mgl32.Abs(off) > 1e-4 {
						t.Fatalf("%s, %s: on frame %d the image is off by %v at %v", parent, fields, frame, off, k.Position)
					}
				}
			}
		}
	}
}
