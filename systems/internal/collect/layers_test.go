package collect_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/dev/alloctest"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// shownAs returns each quad's red, by which these tests number their sprites.
func shownAs(frame *anime.Frame) (reds []int) {
	for i := range frame.Len() {
		reds = append(reds, int(frame.Quad(i).Color[0]*128+0.5))
	}
	return reds
}

func numbered(t *testing.T, number int, fields string) *anime.Effect {
	return enginetest.FirstEffect(t, fmt.Sprintf(`anime a { tex "builtin:glow" size 1 %s script { C%d,0,0 (L W1) } }`, fields, number))
}

func TestOrderIsByLayerThenYThenDepthThenAge(t *testing.T) {
	w := anime.NewWorld(anime.Config{YDown: true})
	for _, s := range []struct {
		number int
		fields string
		layer  int
		y, z   float32
	}{
		{7, "layer 1 amb add", 0, -99, -9}, {8, "layer -1", 3, 0, 0}, {6, "amb add", 0, 20, -5}, {4, "", 0, 10, 1}, {5, "layer 2", -2, 10, 1},
		{3, "", 0, 10, -1}, {2, "", 0, -10, 9}, {1, "amb add", -1e9, 500, 0},
	} {
		w.Spawn(numbered(t, s.number, s.fields), anime.SpawnOptions{Layer: s.layer, Position: mgl32.Vec3{0, s.y, s.z}})
		w.Step()
	}
	var frame anime.Frame
	view := anime.View2D(100, 100)
	w.Collect(&frame, view)
	if got, want := shownAs(&frame), []int{1, 6, 3, 4, 5, 2, 7, 8}; !slices.Equal(got, want) {
		t.Errorf("by layer: %v, want %v", got, want)
	}
	for layer, want := range map[int]int{math.MinInt: 0, -1e9: 0, -1: 1, 0: 1, 1: 6, 2: 7, 3: 8, math.MaxInt: 8} {
		if got := frame.Search(layer, 15); got != want {
			t.Errorf("by layer: Search(%d) is %d, want %d", layer, got, want)
		}
	}
	view.SortByY = true
	w.Collect(&frame, view)
	if got, want := shownAs(&frame), []int{1, 2, 3, 4, 5, 6, 7, 8}; !slices.Equal(got, want) {
		t.Errorf("by y: %v, want %v", got, want)
	}
	for y, want := range map[float32]int{float32(math.Inf(-1)): 1, -10: 1, 0: 2, 10: 2, 10.00001: 5, 20: 5, float32(math.Inf(1)): 6, float32(math.NaN()): 1} {
		if got := frame.Search(0, y); got != want {
			t.Errorf("by y: Search(0, %v) is %d, want %d", y, got, want)
		}
	}
	again := func() { w.Collect(&frame, view); frame.Search(0, 0) }
	if allocations := alloctest.Count(func() func() { return again }); allocations != 0 {
		t.Errorf("collecting again made %d allocations", allocations)
	}
	enginetest.WantCause(t, w.Spawn(numbered(t, 0, ""), anime.SpawnOptions{Layer: 2e9}).Err(), "Layer is over a billion")
}

func TestSearchWithoutLayers(t *testing.T) {
	var frame anime.Frame
	if got := frame.Search(1, 0); got != 0 {
		t.Errorf("in the zero frame: %d", got)
	}
	w, h := enginetest.Play(t, `anime a { script { (L @b W1) } } anime b { tex "builtin:band" size 1 facing ribbon script { S1,0,0 W9 } }`, anime.SpawnOptions{}, 5)
	w.Collect(&frame, anime.View{})
	if before, after := frame.Search(0, 9), frame.Search(1, 0); before != 0 || after != frame.Len() || after == 0 {
		t.Errorf("of %d quads, %d are before layer 0 and %d before layer 1", frame.Len(), before, after)
	}
	h.SetHidden(true)
	for _, view := range []anime.View{{}, {SortByY: true}} {
		if w.Collect(&frame, view); frame.Search(1, 0) != 0 {
			t.Errorf("with nothing shown: %d", frame.Search(1, 0))
		}
	}
}

func TestLowerIsOnTheScreen(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	moved := enginetest.At(0, 0, 0)
	w.Spawn(numbered(t, 1, ""), anime.SpawnOptions{Position: mgl32.Vec3{5, 10, 0}})
	w.Spawn(numbered(t, 2, ""), anime.SpawnOptions{Matrix: &moved})
	w.Spawn(numbered(t, 3, ""), anime.SpawnOptions{Position: mgl32.Vec3{0, 30, 50}})
	w.Step()
	moved = enginetest.At(9, 20, 0)
	w.Step()
	down := anime.View2D(100, 100).Projection
	for name, c := range map[string]struct {
		view anime.View
		want []int
	}{
		"y-up":    {anime.View{}, []int{3, 2, 1}},
		"y-down":  {anime.View{Projection: down}, []int{1, 2, 3}},
		"flipped": {anime.View{View: mgl32.Scale3D(1, -1, 1), Projection: down}, []int{3, 2, 1}},
		"turned":  {anime.View{View: mgl32.HomogRotate3DZ(math.Pi / 2), Projection: down}, []int{3, 1, 2}},
		"tilted":  {anime.View{Tilt: 0.5}, []int{2, 1, 3}},
	} {
		var frame anime.Frame
		c.view.SortByY = true
		if w.Collect(&frame, c.view); !slices.Equal(shownAs(&frame), c.want) {
			t.Errorf("%s: %v, want %v", name, shownAs(&frame), c.want)
		}
	}
}

func TestAnActorStaysBehindTheEffectAtItsFeet(t *testing.T) {
	const x, y = 5123.25, -7456.5
	w, frame := anime.NewWorld(anime.Config{YDown: true}), new(anime.Frame)
	w.Spawn(numbered(t, 1, ""), anime.SpawnOptions{Position: mgl32.Vec3{x, y, 0}})
	w.Step()
	for turn := 0.0; turn < 7; turn += 0.01 {
		// The game's camera has 64 bits.
		sin, cos := math.Sincos(turn)
		sin, cos = 3*sin, 3*cos
		left, top := 320-cos*(x+20)+sin*y, 180-sin*(x+20)-cos*y
		view := anime.View2D(640, 360)
		view.SortByY, view.View = true, mgl32.Mat4{float32(cos), float32(sin), 4: float32(-sin), float32(cos), 10: 1, 12: float32(left), float32(top), 0, 1}
		w.Collect(frame, view)
		if feet := float32(sin*x + cos*y + top); frame.Search(0, feet) != 0 || frame.Search(0, feet+0.1) != 1 {
			t.Fatalf("turned by %v: %d quads are before it, and %d a little lower", turn, frame.Search(0, feet), frame.Search(0, feet+0.1))
		}
	}
}

// blanks returns how many of a frame's quads only stand for a mesh.
func blanks(frame *anime.Frame) (count int) {
	contents := enginetest.ContentsOf(frame)
	for _, quad := range contents.Quads() {
		if contents.Materials[contents.Instances[quad.Instance].Material].Mesh != nil {
			count++
		}
	}
	return count
}

// Each sprite's red is its effect's place in the order by y, and its green its animation's layer.
func TestSearchCutsABusyFrameCleanly(t *testing.T) {
	effect := enginetest.FirstEffect(t, `
		anime a { script { (L @dust,9 @tail @rock @eye @haze W1) } }
		anime dust { tex "builtin:glow" size 1 amb add           script { C128,0,0 B1..3 W1..30 } }
		anime tail { tex "builtin:band" size 1 layer 1 facing ribbon tile 2 script { C128,1,0 S3,1,0 W1..9 } }
		anime eye  { tex "builtin:glow" size 1 layer 2 mode 1 soft 1 script { C128,2,0 B1 W9 } }
		anime rock { mesh "builtin:rock" size 1 layer 1 script { C128,1,0 W9 } }
		anime haze { tex "builtin:haze" size 1 layer 3 distort 0.1 script { W9 } }`)
	const count = 60
	w, chance := anime.NewWorld(anime.Config{YDown: true, Workers: 3}), rand.New(rand.NewPCG(1, 2))
	var handles []anime.Handle
	for _, i := range chance.Perm(count) {
		tint := mgl32.Vec4{float32(i) / 128, 1, 1, 1}
		handles = append(handles, w.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{0, float32(i), 0}, Layer: i % 3, Tint: tint, Owner: uint64(1 + i%2)}))
	}
	var frame anime.Frame
	for update := range 30 {
		w.Update(23 * time.Millisecond)
		handles[chance.IntN(count)].SetHidden(true)
		handles[chance.IntN(count)].SetPaused(true)
		handles[chance.IntN(count)].Stop()
		view := anime.View2D(100, 100)
		view.FirstPerson, view.Owner = update%2 == 0, 1
		w.Collect(&frame, view)
		unsorted := frame.Len() - blanks(&frame)
		view.SortByY = true
		w.Collect(&frame, view)
		var keys [][2]int
		contents := enginetest.ContentsOf(&frame)
		for _, quad := range contents.Quads() {
			color := contents.Instances[quad.Instance].Color
			keys = append(keys, [2]int{int(color[1]) + int(color[0])%3, int(color[0])})
		}
		compare := func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) }
		if len(keys) == 0 || len(keys)-blanks(&frame) != unsorted || !slices.IsSortedFunc(keys, compare) {
			t.Fatalf("update %d: %d quads of %d, in the order %v", update, len(keys), unsorted, slices.Compact(keys))
		}
		for i := range 7 * count {
			place := [2]int{i / count, i % count}
			if want, _ := slices.BinarySearchFunc(keys, place, compare); frame.Search(place[0], float32(place[1])) != want {
				t.Fatalf("update %d: Search at %v is %d, want %d", update, place, frame.Search(place[0], float32(place[1])), want)
			}
		}
	}
}

func TestALeftBehindSpriteKeepsTheYOfItsBirth(t *testing.T) {
	view := anime.View{Projection: mgl32.Ortho(0, 200, 200, 0, -9, 9), SortByY: true}
	for _, firstY := range []float32{50, 20} {
		matrix, w := enginetest.At(0, firstY, 0), anime.NewWorld(anime.Config{YDown: true})
		w.Spawn(enginetest.FirstEffect(t, `
			anime runner { tex "builtin:glow" size 1 script { C1 W5 @dust W99 } }
			anime dust { tex "builtin:glow" size 1 script { C2 W5 @mote W99 } }
			anime mote { tex "builtin:glow" size 1 script { C3 W99 } }`), anime.SpawnOptions{Matrix: &matrix})
		w.Step()
		matrix[13] = 50
		enginetest.Steps(w, 6)
		matrix[13] = 90
		enginetest.Steps(w, 9)
		var frame anime.Frame
		w.Collect(&frame, view)
		if got := shownAs(&frame); !slices.Equal(got, []int{2, 3, 1}) || frame.Search(0, 40) != 0 || frame.Search(0, 60) != 2 {
			t.Errorf("from y = %v: %v are drawn, %d of them before an actor at 60", firstY, got, frame.Search(0, 60))
		}
	}
}
