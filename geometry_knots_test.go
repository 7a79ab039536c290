package anime

import (
	"testing"
	"testing/fstest"

	"github.com/anime/anime/internal/render/drawlist"
)

// Each strip has two lasting sprites, and then 64 that die at once. Those once kept a knot each: 20 million in all.
func TestManyStripsThatAreMostlyGapsNeedFewKnots(t *testing.T) {
	const strips, source = 300_000, `
		anime a { script { (60 @b,5000 W1) } }
		anime b { script { O9 @r M1,0,0 @r @r:1,64 } }
		anime r { tex "builtin:band" size 1 facing ribbon script { W999 } script { EE } }`
	library, err := Load(fstest.MapFS{"a.anime": {Data: []byte(source)}}, "a.anime")
	if err != nil {
		t.Fatal(err)
	}
	effect, err := library.Effect("a")
	if err != nil {
		t.Fatal(err)
	}
	world, frame, geometry := NewWorld(Config{}), new(Frame), new(Geometry)
	world.Spawn(effect, SpawnOptions{})
	for range 61 {
		world.Step()
	}
	world.Collect(frame, View{})
	// A strip has a knot for each sprite, one for its head, and a separator.
	if knots := len(frame.contents().Knots); knots != 1+4*strips || frame.Len() != drawlist.Pieces*strips {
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
