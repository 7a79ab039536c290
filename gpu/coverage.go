package gpu

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/render/drawlist"
)

const gridSide = 64

// A coverage records roughly which parts of the viewport some sprites touch. It is a coarse grid with a bit for each cell.
type coverage struct {
	rows [gridSide]uint64
	// A point's column in the grid is x / w, and its row is y / w.
	x, y, w clipRow
}

// A clipRow gives one clip coordinate of a point.
type clipRow struct {
	axis           affine.Vec
	offset, length float32
}

func newClipRow(row mgl32.Vec4) clipRow {
	return clipRow{*affine.At(&row), row.W(), row.Vec3().Len()}
}

// over returns the coordinate's range over a sphere.
func (r *clipRow) over(centre affine.Vec, radius float32) (low, high float32) {
	middle, spread := r.axis.Dot(centre)+r.offset, radius*r.length
	return middle - spread, middle + spread
}

func (c *coverage) setCamera(camera *drawlist.Camera) {
	x, y, _, w := camera.ViewProjection.Rows()
	c.x, c.y, c.w = newClipRow(x.Add(w).Mul(gridSide/2)), newClipRow(y.Add(w).Mul(gridSide/2)), newClipRow(w)
}

func (c *coverage) clear() { clear(c.rows[:]) }

func (c *coverage) add(contents *drawlist.Contents, in *drawlist.Instance, m *material.Material) {
	columns, rows := c.cells(*affine.At(&in.Position), reachOf(contents, in, m))
	for i := range rows {
		rows[i] |= columns
	}
}

func (c *coverage) meets(contents *drawlist.Contents, in *drawlist.Instance, m *material.Material) bool {
	columns, rows := c.cells(*affine.At(&in.Position), reachOf(contents, in, m))
	var taken uint64
	for _, row := range rows {
		taken |= row
	}
	return taken&columns != 0
}

// clearFor returns how many sprites at the start of order neither cover nor darken a marked cell.
func (c *coverage) clearFor(contents *drawlist.Contents, order []uint32) int {
	var materials [64]uint16
	for first := 0; first < len(order); first += len(materials) {
		// Reading the materials in a tight loop of their own lets the cache misses overlap.
		some := order[first:min(first+len(materials), len(order))]
		for i, index := range some {
			materials[i] = contents.Instances[index].Material
		}
		for i, index := range some {
			if m := &contents.Materials[materials[i]]; m.Blend.Covers() && c.meets(contents, &contents.Instances[index], m) {
				return first + i
			}
		}
	}
	return len(order)
}

// cells returns a set of cells that includes all those that a sphere touches, as a mask of columns and a slice of rows.
func (c *coverage) cells(centre affine.Vec, radius float32) (columns uint64, rows []uint64) {
	nearest, farthest := c.w.over(centre, radius)
	if farthest <= 0 {
		return 0, nil
	}
	if !(nearest > 0) {
		return math.MaxUint64, c.rows[:]
	}
	// A coordinate below 0 is off the grid whatever it is divided by.
	most, least := 1/nearest, 1/farthest
	left, right := c.x.over(centre, radius)
	bottom, top := c.y.over(centre, radius)
	from := cellAt(bottom * least)
	return uint64(1)<<cellAt(right*most+1) - uint64(1)<<cellAt(left*least), c.rows[from:max(cellAt(top*most+1), from)]
}

func cellAt(cell float32) uint {
	switch {
	case cell >= gridSide:
		return gridSide
	case cell > 0:
		return uint(int32(cell))
	default:
		return 0
	}
}

// reachOf returns an upper bound on how far from its position an instance draws.
// It adds to Material.Reach what only the draw list knows: a ribbon's next knot, and a sheared plane.
func reachOf(contents *drawlist.Contents, in *drawlist.Instance, m *material.Material) float32 {
	width, height := affine.Abs(in.Size[0]), affine.Abs(in.Size[1])
	across, down := 1+affine.Abs(m.Pivot[0]), 1+affine.Abs(m.Pivot[1])
	switch {
	case m.Ribbon && !contents.HasSegment(in):
		return 0
	case m.Ribbon:
		return contents.SegmentReach(in)
	case m.Oriented && m.Mesh == nil:
		// Material.Reach assumes axes of length 1 at right angles, which a plane's needn't be.
		plane := contents.PlaneOf(in)
		right, up := affine.At(&plane.Right), affine.At(&plane.Up)
		return (width*across*root(right.Dot(*right)) + height*down*root(up.Dot(*up))) / 2
	default:
		return m.Reach(width, height)
	}
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }
