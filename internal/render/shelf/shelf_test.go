package shelf

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"github.com/anime/anime/internal/dev/proptest"
)

func TestRectanglesStayOnTheirLayersAndApart(t *testing.T) {
	proptest.Seed(t, 200)
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(1, 4096).Draw(t, "side")
		length := rapid.IntRange(1, side)
		p := NewPacker(side)
		taken := map[int][]image.Rectangle{}
		for range rapid.IntRange(1, 60).Draw(t, "count") {
			size := image.Pt(length.Draw(t, "width"), length.Draw(t, "height"))
			at := p.Place(size)
			area := image.Rectangle{Max: size}.Add(at.Point)
			if !area.In(image.Rect(0, 0, side, side)) || at.Layer >= p.Layers() {
				t.Fatalf("%v on layer %d of %d", area, at.Layer, p.Layers())
			}
			for _, other := range taken[at.Layer] {
				if other.Overlaps(area) {
					t.Fatalf("%v overlaps %v", area, other)
				}
			}
			taken[at.Layer] = append(taken[at.Layer], area)
		}
		if len(taken) != p.Layers() {
			t.Fatalf("%d of %d layers are used", len(taken), p.Layers())
		}
	})
}

func TestTheChoiceOfShelf(t *testing.T) {
	p := NewPacker(100)
	for _, step := range []struct {
		why  string
		size image.Point
		want Spot
	}{
		{"the first layer", image.Pt(10, 60), Spot{image.Pt(0, 0), 0}},
		{"over half the shelf's height", image.Pt(10, 31), Spot{image.Pt(10, 0), 0}},
		{"half its height", image.Pt(10, 30), Spot{image.Pt(0, 60), 0}},
		{"the last of the layer's height", image.Pt(100, 10), Spot{image.Pt(0, 90), 0}},
		{"a tall shelf sooner than a new layer", image.Pt(80, 5), Spot{image.Pt(20, 0), 0}},
		{"too wide for what is left", image.Pt(91, 5), Spot{image.Pt(0, 0), 1}},
		{"back to the first layer", image.Pt(90, 30), Spot{image.Pt(10, 60), 0}},
	} {
		if got := p.Place(step.size); got != step.want {
			t.Fatalf("%s: got %v on layer %d, want %v on layer %d", step.why, got.Point, got.Layer, step.want.Point, step.want.Layer)
		}
	}
}

func TestFits(t *testing.T) {
	p := NewPacker(8)
	for size, want := range map[image.Point]bool{{8, 8}: true, {9, 1}: false, {1, 9}: false} {
		if got := p.Fits(size); got != want {
			t.Errorf("%v: got %v", size, got)
		}
	}
	if new(Packer).Fits(image.Pt(1, 1)) {
		t.Error("a pixel fits the zero Packer")
	}
}

func TestSqueezeKeepsToOneLayerUntilItIsEnlarged(t *testing.T) {
	p, size := NewPacker(8), image.Pt(8, 8)
	if at, placed := p.TryPlace(size); !placed || at != (Spot{}) {
		t.Errorf("the first is at %v, %v", at, placed)
	}
	if at, placed := p.TryPlace(size); placed || p.Layers() != 1 {
		t.Errorf("one too many is at %v, of %d layers", at, p.Layers())
	}
	p.Enlarge(16)
	if at, placed := p.TryPlace(size); !placed || at != (Spot{Point: image.Pt(8, 0)}) {
		t.Errorf("once there is room it is at %v, %v", at, placed)
	}
}
