package collect_test

import (
	"cmp"
	"image"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// inView returns the quads that no one plane of the view cuts off, in order.
func inView(w *anime.World, view anime.View) []anime.Quad {
	var frame anime.Frame
	w.Collect(&frame, view)
	var kept []anime.Quad
	for i := range frame.Len() {
		q, outside := frame.Quad(i), 0b111111
		for _, corner := range q.Corners {
			clip, planes := frame.ViewProjection().Mul4x1(corner.Vec4(1)), 0
			for plane := range 6 {
				if clip[plane/2]*float32(1-plane%2*2) > clip[3] {
					planes |= 1 << plane
				}
			}
			outside &= planes
		}
		if outside == 0 {
			kept = append(kept, q)
		}
	}
	return kept
}

// sortAdded orders each run of quads that only add light, since those may come in any order.
func sortAdded(all []anime.Quad) []anime.Quad {
	for rest := all; len(rest) > 0; {
		n := slices.IndexFunc(rest, func(q anime.Quad) bool { return q.Blend != anime.BlendAdd && q.Blend != anime.BlendQuarter })
		if n < 0 {
			n = len(rest)
		}
		slices.SortFunc(rest[:n], func(a, b anime.Quad) int {
			byPlace := slices.Compare(slices.Concat(a.Corners[0][:], a.Corners[3][:], a.Color[:]), slices.Concat(b.Corners[0][:], b.Corners[3][:], b.Color[:]))
			return cmp.Or(byPlace, a.Source.Min.Y-b.Source.Min.Y, a.Source.Max.Y-b.Source.Max.Y)
		})
		rest = rest[min(n+1, len(rest)):]
	}
	return all
}

const farReaching = `
anime giant { tex "builtin:glow" size 9,1 pivot 1,-1 script { R0,9 (L Z-0.5 W1 Z0.5 W1) } }
anime streaks { script { (L @streak W3) } }
anime streak { tex "builtin:glow" size 0.1 facing velocity stretch 9 raise 5 attach script { B1 W2 } }
anime jumper { tex "builtin:glow" size 0.2 script { (L M9,0,0 W1 M-9,0,0 W1) } }
anime whip { script { (L M0,0,9 Y100 @lash W1 M0,0,-9 @lash W1) } }
anime lash { tex "builtin:glow" size 3 facing ribbon script { W3 } }`

func TestCullingLeavesThePictureTheSame(t *testing.T) {
	gallery, err := anime.Load(os.DirFS("../../../effects"), "*.anime")
	enginetest.Must(t, err)
	var effects []*anime.Effect
	for _, name := range []string{"campfire", "rain", "missiles", "beam", "slash", "sparks", "decals", "portal"} {
		effects = append(effects, enginetest.LookUp(t, gallery, name))
	}
	for _, name := range []string{"giant", "streaks", "jumper", "whip"} {
		effects = append(effects, enginetest.LookUp(t, enginetest.CompileText(t, farReaching), name))
	}
	w, random := anime.NewWorld(anime.Config{}), rand.New(rand.NewPCG(3, 4))
	place := func() mgl32.Mat4 {
		return enginetest.At(random.Float32()*120-60, 0, random.Float32()*120-60).Mul4(mgl32.HomogRotate3DY(float32(random.IntN(3)))).Mul4(mgl32.Scale3D(1, float32(1+random.IntN(2)), 1))
	}
	handles := make([]anime.Handle, 36)
	culled, all := 0, 0
	for frame := range 240 {
		i := frame % len(handles)
		if !handles[i].Alive() {
			matrix := place()
			handles[i] = w.Spawn(effects[i%len(effects)], anime.SpawnOptions{Matrix: &matrix, Prewarm: 20 * enginetest.Tick})
		}
		w.Update(enginetest.Tick * time.Duration(1+random.IntN(5)) / 3)
		switch h := handles[random.IntN(len(handles))]; random.IntN(8) {
		case 3:
			h.SetTint(mgl32.Vec4{1, random.Float32(), 0.5, 1})
		case 0:
			h.Move(place())
		case 1:
			h.SetSpeed(random.Float32() * 2)
		case 2:
			h.SetPaused(random.IntN(2) == 0)
		}
		turn := mgl32.HomogRotate3DY(float32(frame) / 25).Mul4(enginetest.At(0, -3, 0))
		views := []anime.View{
			{View: turn, Projection: mgl32.Perspective(0.5, 1, 1, 50)},
			{View: turn, Projection: mgl32.Ortho(-9, 9, -6, 6, -99, 99), PixelSnap: image.Pt(18, 12), Tilt: 0.5, SortByY: true},
			{View: turn, Projection: mgl32.Frustum(-0.1, 0.4, -0.3, 0.1, 1, 50)},
			{View: turn, Projection: mgl32.Ortho(-3, 15, -6, 6, -99, 99)},
		}
		view := views[frame/30%len(views)]
		want := sortAdded(inView(w, view))
		all += w.Stats().Drawn
		view.Cull = true
		if got := sortAdded(inView(w, view)); !slices.Equal(got, want) {
			t.Fatalf("frame %d: %d quads are in view, want %d, or they differ", frame, len(got), len(want))
		}
		culled += w.Stats().Drawn
	}
	if culled == 0 || culled > all/2 {
		t.Errorf("%d of %d sprites were kept", culled, all)
	}
}

func TestEachViewOfASplitScreenCullsForItself(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	for _, x := range []float32{0, 100, 200} {
		w.Spawn(enginetest.Dot(t, "W999"), anime.SpawnOptions{Position: enginetest.Along(x)})
	}
	for frame := range 60 {
		w.Step()
		for _, x := range []float32{0, float32(100 + frame/30*100)} {
			if seen := enginetest.Quads(w, anime.View{View: enginetest.At(-x, 0, 0), Cull: true}); len(seen) != 1 || enginetest.Centre(seen[0]) != enginetest.Along(x) {
				t.Fatalf("frame %d: the view at %v has %v", frame, x, seen)
			}
		}
	}
	if all := enginetest.Quads(w, anime.View{}); len(all) != 3 {
		t.Errorf("%d sprites without culling", len(all))
	}
}

func TestBoundsAreTheSameHoweverOftenTheyAreAskedFor(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	var handles []anime.Handle
	for i := range 30 {
		handles = append(handles, w.Spawn(enginetest.FirstEffect(t, `anime a { script { (L @b,9 W1) } } anime b { attach tex 1 size 1 script { B1 W9 } }`), anime.SpawnOptions{Position: enginetest.Along(float32(99 * i))}))
	}
	enginetest.Steps(w, 12)
	var boxes [][2]mgl32.Vec3
	for i, h := range handles {
		h.SetPaused(i%3 == 0)
		h.Move(enginetest.At(float32(99*i), 50, 0))
		lo, hi, _ := h.Bounds()
		boxes = append(boxes, [2]mgl32.Vec3{lo, hi})
	}
	for i, h := range slices.Backward(handles) {
		if lo, hi, ok := h.Bounds(); !ok || [2]mgl32.Vec3{lo, hi} != boxes[i] || (lo[1] > 30) != (i%3 != 0) {
			t.Errorf("%d: %v to %v, and before %v", i, lo, hi, boxes[i])
		}
	}
}

func TestCullingIsAsTightAfterARestoreThatUndoesAShift(t *testing.T) {
	w := anime.NewWorld(anime.Config{})
	for i := range 10 {
		w.Spawn(enginetest.Dot(t, "W999"), anime.SpawnOptions{Position: enginetest.Along(float32(100 * i))})
	}
	w.Step()
	var saved anime.Snapshot
	enginetest.Must(t, w.Save(&saved))
	w.Shift(enginetest.Along(-1000))
	enginetest.Quads(w, anime.View{Cull: true})
	enginetest.Must(t, w.Restore(&saved))
	if drawn := len(enginetest.Quads(w, anime.View{Cull: true})); drawn != 1 {
		t.Errorf("%d are drawn, want 1", drawn)
	}
}
