package drawlist

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
)

// farIndex is the first whole number that a float32 can't hold.
// The tests that use it touch only the end of their long slices, so those take up hardly any memory.
const farIndex = 1<<24 + 1

func expanded(c *Contents, quads int) []Corner {
	var e Expander
	e.Use(c.Materials)
	corners := make([]Corner, 4*quads)
	e.Expand(c, 0, make([]Face, quads), corners)
	return corners
}

func TestAFarPlaneIsFound(t *testing.T) {
	c := &Contents{Materials: []material.Material{{Oriented: true}}, Instances: []Instance{{Size: [2]float32{2, 4}}}, Planes: make([]Plane, farIndex+1)}
	c.Planes[farIndex] = Plane{Right: mgl32.Vec4{1}, Up: mgl32.Vec4{2: 1}}
	c.Instances[0].SetIndex(farIndex)
	var corners [4]mgl32.Vec3
	c.Corners(&c.Instances[0], &corners)
	if got, want := expanded(c, 1)[0].Position, (mgl32.Vec3{-1, 0, 2}); got != want || corners[0] != want {
		t.Errorf("the top left corner is %v, and expanded %v, want %v", corners[0], got, want)
	}
}

func TestAFarKnotIsFound(t *testing.T) {
	size := [2]float32{2, 2}
	c := &Contents{
		Camera: NewCamera(mgl32.Ident4(), mgl32.Ortho(-9, 9, -9, 9, -9, 9)), Materials: []material.Material{{Ribbon: true}},
		Instances: []Instance{{Size: size}, {Position: mgl32.Vec3{0, 8}, Size: size}}, Knots: make([]Knot, farIndex+3),
	}
	copy(c.Knots[farIndex-1:], []Knot{{Instance: Separator}, {Instance: 0}, {Instance: 1, Along: 1}, {Instance: Separator}})
	c.Instances[0].SetIndex(farIndex)
	c.Instances[1].SetIndex(farIndex + 1)
	if c.SetNotPlainCount(2); len(c.Quads()) != Pieces {
		t.Fatalf("%d quads", len(c.Quads()))
	}
	if got, want := expanded(c, Pieces)[4*(Pieces-1)].Position, (mgl32.Vec3{-1, 8}); got != want {
		t.Errorf("the last piece's top left corner is %v, want %v", got, want)
	}
}
