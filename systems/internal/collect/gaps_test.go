package collect_test

import (
	"slices"
	"testing"
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
	"github.com/anime/anime/internal/render/drawlist"
)

// Each strip has two lasting sprites, and then 64 that die at once. A knot for each would make 20 million.
func TestManyStripsThatAreMostlyGapsNeedFewKnots(t *testing.T) {
	const strips, source = 300_000, `
		anime a { script { (60 @b,5000 W1) } }
		anime b { script { O9 @r M1,0,0 @r @r:1,64 } }
		anime r { tex "builtin:band" size 1 facing ribbon script { W999 } script { EE } }`
	world, _ := enginetest.Play(t, source, anime.SpawnOptions{}, 61)
	frame, geometry := new(anime.Frame), new(anime.Geometry)
	world.Collect(frame, anime.View{})
	// A strip has a knot for each sprite, one for its head, and a separator.
	if knots := len(enginetest.ContentsOf(frame).Knots); knots != 1+4*strips || frame.Len() != drawlist.Pieces*strips {
		t.Fatalf("%d knots and %d quads, for %d strips", knots, frame.Len(), strips)
	}
	for first := 0; first < frame.Len(); first += 1000 {
		frame.Geometry(geometry, first, first+1000)
		for i := 0; i < len(geometry.Corners); i += 4 * drawlist.Pieces {
			oldest, newest := geometry.Corners[i+2].Position, geometry.Corners[i+4*(drawlist.Pieces-1)].Position
			if length := newest.Sub(oldest).Len(); !(length > 0.999 && length < 1.001) {
				t.Fatalf("the segment at quad %d runs from %v to %v", first+i/4, oldest, newest)
			}
		}
	}
}

func TestAFloodOfStripsGivesItsMemoryBack(t *testing.T) {
	library := enginetest.CompileText(t, `
		anime flood { script { (40 @b,5000) } }
		anime b { script { @r W2 } }
		anime whip { script { S1,0,0 (L @r W1) } }
		anime r { tex "builtin:band" size 1 facing ribbon script { W5 } }`)
	for name, calm := range map[string]func(*anime.World){
		"Clear":      func(w *anime.World) { w.Clear() },
		"calm ticks": func(w *anime.World) { enginetest.Steps(w, 310) },
	} {
		w, before := anime.NewWorld(anime.Config{Workers: 1}), enginetest.LiveHeap()
		w.Spawn(enginetest.LookUp(t, library, "flood"), anime.SpawnOptions{})
		whip := w.Spawn(enginetest.LookUp(t, library, "whip"), anime.SpawnOptions{})
		w.Step()
		w.Collect(new(anime.Frame), anime.View{})
		calm(w)
		if held, strips := enginetest.LiveHeap()-before, len(stripsOf(t, w)); held > 8<<20 || whip.Alive() != (strips == 1) {
			t.Errorf("after %s, %d bytes are held and %d strips are drawn", name, held, strips)
		}
	}
}

func TestClosingGapsDoesNotChangeARibbonBetweenTicks(t *testing.T) {
	corners := func(dying string) []anime.Corner {
		world, _ := enginetest.Play(t, `
			anime a { script { (L M1,0,0 @r `+dying+` W1) } }
			anime r { tex "builtin:band" size 1 facing ribbon script { W999 } script { EE } }`, anime.SpawnOptions{}, 5)
		world.Update(25 * time.Millisecond)
		frame, geometry := new(anime.Frame), new(anime.Geometry)
		world.Collect(frame, anime.View{})
		frame.Geometry(geometry, 0, frame.Len())
		return geometry.Corners
	}
	if got, want := corners("@r:1,99"), corners(""); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("with gaps the corners are %v, and without them %v", got, want)
	}
}

func TestACountOfZeroEndsAStrip(t *testing.T) {
	matrix := enginetest.At(0, 0, 0)
	w, h := enginetest.Play(t, `
		param skid 1
		anime tyre { script { (L @mark,0..1$skid W1) } }
		anime mark { tex "builtin:band" size 1 facing ribbon script { W999 } }`, anime.SpawnOptions{Matrix: &matrix}, 0)
	for x := range 30 {
		matrix[12] = float32(x)
		skid := float32(1)
		if x > 5 && x < 25 {
			skid = 0
		}
		enginetest.Must(t, h.SetParam("skid", skid))
		w.Step()
		var marked float32
		for _, q := range enginetest.Quads(w, anime.View{}) {
			if at := enginetest.Centre(q)[0]; at > 5 && at < 25 {
				t.Fatalf("with the tyre at %d, the gap is marked at %v", x, at)
			}
			marked += enginetest.Height(q)
		}
		if want := float32(min(x, 5) + max(x-25, 0)); marked < want-0.01 || marked > want+0.01 {
			t.Fatalf("with the tyre at %d, the marks are %v long", x, marked)
		}
	}
}
