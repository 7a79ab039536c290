// Package drawlist is what one Collect hands to a renderer: packed sprites, their drawing
// order and materials, and the camera they were collected for.
//
// Everything that depends on the language (raise, stretch, velocity facing, tint,
// pixel snap) is already worked into the instances, so a renderer only builds quads.
// What only some materials need goes in a stream of its own, as Planes do.
package drawlist

import (
	"github.com/anime/anime/internal/asset/material"
)

// Contents is one collected picture.
type Contents struct {
	// Instances are in no order that matters. Order indexes them back to front, or is empty if they only add light.
	Instances []Instance
	Order     []uint32
	Planes    []Plane
	Knots     []Knot
	// Scales multiplies the material's Soft, for the instance at the same index. It may be shorter than
	// Instances, or empty, and the rest have 1. Where the material isn't soft it may hold anything.
	Scales []float32
	// Materials and Sheets are all that the world can show now, drawn or not.
	// The elements never change: a world that changes one makes a new slice.
	Materials []material.Material
	Sheets    []material.Sheet
	// Subtracting is how many of Instances, from the first, may have the blend mode material.Sub.
	Subtracting int
	Camera      Camera
	// Groups cut the whole order into runs, by rising Layer and then Down. If there are several, Order is never empty.
	Groups    []Group
	SortedByY bool
	// DownSign is 1 if the projection has y pointing down the screen, and otherwise -1.
	DownSign float32
	// DownSlack is how far rounding may have put a Down from the game's own sum for the same point.
	DownSlack float32
	// FlipY converts the instances, planes, knots and camera to the game's coordinates.
	FlipY FlipY

	special int
	quads   *quadIndex
}

// SetSpecial says how many of Instances, from the first, may have a material that is Special.
// Call it each time that the list is filled, with 0 too: it also forgets the last picture's quads.
func (c *Contents) SetSpecial(count int) {
	c.special = count
	if count == 0 {
		return
	}
	if c.quads == nil {
		c.quads = new(quadIndex)
	}
	c.quads.ready.Store(false)
}

// Special returns the count that SetSpecial was given.
func (c *Contents) Special() int { return c.special }

// List hides Contents from the public Frame type, which is defined as a List:
// packages of this module reach it with (*drawlist.List)(frame).Contents().
type List struct{ contents Contents }

// Contents returns what the list holds.
func (l *List) Contents() *Contents { return &l.contents }

// At returns the instance to draw i-th.
func (c *Contents) At(i int) *Instance {
	if len(c.Order) > 0 {
		i = int(c.Order[i])
	}
	return &c.Instances[i]
}

// Look returns an instance's material and sheet.
func (c *Contents) Look(in *Instance) (*material.Material, *material.Sheet) {
	m := &c.Materials[in.Material]
	return m, &c.Sheets[m.Sheet]
}

// Resize returns s at length n, with any contents. It grows with room to spare, so that a count which wanders doesn't allocate.
func Resize[T Instance | Plane | Knot | uint32 | float32](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}
