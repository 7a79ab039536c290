package drawlist

import (
	"image"
	"math"

	"github.com/anime/anime/internal/affine"
)

// A PixelGrid moves instances onto the whole pixels of a viewport.
//
// A place on screen is the sum of where the world's origin is, and how far the sprite is from that. The two are rounded separately.
// A camera that glides changes only the first, so all sprites take each step of a pixel together.
type PixelGrid struct {
	camera      *Camera
	right, up   affine.Vec
	x, y        pixelAxis
	determinant float64
	// separate is false for a perspective camera that looks at the world aslant. Each sprite then crosses the screen at a
	// speed of its own, and rounding twice would only make it tremble.
	separate bool
}

// A pixelAxis measures pixels from the left of the viewport, or from its top. All but middle must be divided by a point's w.
type pixelAxis struct {
	// perUnit is the pixels in one unit along each of the world's axes, and right and up are those along the camera's.
	perUnit   [3]float64
	right, up float64
	// The world's origin is origin from the middle of the viewport.
	origin, middle float64
}

func newPixelAxis(c *Camera, row int, half float64) (a pixelAxis) {
	for i := range a.perUnit {
		a.perUnit[i] = float64(c.ViewProjection[row+4*i]) * half
	}
	a.origin, a.middle = float64(c.ViewProjection[row+12])*half, math.Abs(half)
	a.right, a.up = a.along(*affine.At(&c.Right)), a.along(*affine.At(&c.Up))
	return a
}

func (a *pixelAxis) along(v affine.Vec) float64 {
	return float64(a.perUnit[0]*float64(v.X)) + float64(a.perUnit[1]*float64(v.Y)) + float64(a.perUnit[2]*float64(v.Z))
}

// NewPixelGrid returns the grid of a viewport of a size in pixels.
func NewPixelGrid(c *Camera, size image.Point) PixelGrid {
	g := PixelGrid{camera: c, right: *affine.At(&c.Right), up: *affine.At(&c.Up)}
	g.x, g.y = newPixelAxis(c, 0, float64(size.X)/2), newPixelAxis(c, 1, -float64(size.Y)/2)
	g.determinant = float64(g.x.right*g.y.up) - float64(g.x.up*g.y.right)
	x, y, z := affine.Abs(c.Depth[0]), affine.Abs(c.Depth[1]), affine.Abs(c.Depth[2])
	g.separate = !c.Perspective || x+y+z-max(x, y, z) < 1e-6
	return g
}

// toWhole returns what to add to a number of pixels to round it. The bias keeps rounding error from tipping one that lies on a half.
func toWhole(pixels float64) float64 { return math.Floor(pixels+0.501) - pixels }

// Snap moves an instance that faces the camera so that, if it isn't turned, its top left corner lies on a whole pixel. pivot is
// its material's. If the instance is attached to a point that moves, owner is that point, and the two step together.
func (g *PixelGrid) Snap(in *Instance, pivot [2]float32, owner *affine.Vec) {
	p := affine.At(&in.Position)
	w := g.wOf(*p)
	if w <= 0 {
		return
	}
	shrink := 1 / w
	move := func(a *pixelAxis) float64 {
		across, down := float64(float64(in.Size[0])*a.right), float64(float64(in.Size[1])*a.up)
		toEdge := float64((math.Abs(across) + math.Abs(down) + float64(float64(pivot[0])*across) + float64(float64(pivot[1])*down)) / 2)
		origin, edge := float64(a.origin*shrink)+a.middle, float64((a.along(*p)-toEdge)*shrink)
		switch {
		case !g.separate:
			return toWhole(origin + edge)
		case owner == nil:
			return toWhole(origin) + toWhole(edge)
		}
		ownerAt := float64(a.along(*owner) * shrink)
		return toWhole(origin) + toWhole(ownerAt) + toWhole(edge-ownerAt)
	}
	g.move(p, move(&g.x), move(&g.y), w)
}

// Shift moves an instance that can't lie on whole pixels by only the rounding of the camera, so that it keeps its place among those that do.
func (g *PixelGrid) Shift(in *Instance) {
	p := affine.At(&in.Position)
	if w := g.wOf(*p); w > 0 && g.separate {
		shrink := 1 / w
		g.move(p, toWhole(float64(g.x.origin*shrink)+g.x.middle), toWhole(float64(g.y.origin*shrink)+g.y.middle), w)
	}
}

func (g *PixelGrid) wOf(p affine.Vec) float64 {
	return float64(g.camera.row(3).Dot(p) + g.camera.ViewProjection[15])
}

// move moves a point by some pixels, within the plane of the camera's Right and Up. In a Planar view those may be turned on screen.
func (g *PixelGrid) move(p *affine.Vec, x, y, w float64) {
	if g.determinant == 0 {
		return
	}
	scale := w / g.determinant
	right, up := (float64(x*g.y.up)-float64(y*g.x.up))*scale, (float64(y*g.x.right)-float64(x*g.y.right))*scale
	*p = p.Along(g.right, float32(right)).Along(g.up, float32(up))
}
