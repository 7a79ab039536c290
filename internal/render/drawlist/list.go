// Package drawlist is what one Collect hands to a renderer: packed sprites, their drawing
// order and materials, and the camera they were collected for.
//
// Everything that depends on the language (raise, stretch, facing velocity, tint and
// pixel snapping) is already worked into the instances, so a renderer only builds quads.
// Data that only some materials need goes in a slice of its own beside the instances, as Planes does.
package drawlist

import (
	"github.com/anime/anime/internal/asset/material"
)

// Contents is one collected picture.
type Contents struct {
	// Order lists the indexes of Instances from back to front. It is empty if every sprite only adds light, since any order then gives the same picture.
	Instances []Instance
	Order     []uint32
	Planes    []Plane
	Knots     []Knot
	// Scales holds a factor for the material's Soft, for the instance at the same index. It may be shorter than Instances,
	// or empty, and the remaining instances have a factor of 1. The entry of an instance that isn't soft may hold anything.
	Scales []float32
	// Ages holds the age of the instance at the same index. It may be shorter than Instances, or empty, but reaches every
	// instance whose material's Shading.UsesAge. The entry of any other may hold anything. All the instances of a strip have one age.
	Ages []Age
	// Materials and Sheets list everything that the world can show now, whether or not this picture draws it.
	// Their elements never change: a world that needs to change one makes a new slice.
	Materials []material.Material
	Sheets    []material.Sheet
	// Only the first Subtracting of Instances may have a blend mode that Combines, or a shader of the game's.
	Subtracting int
	Camera      Camera
	Lighting    Lighting
	// Groups divide the whole drawing order, by rising Layer and then Down. If there are several, Order is never empty.
	Groups    []Group
	SortedByY bool
	// DownSign is 1 if the projection has y pointing down the screen, and otherwise -1.
	DownSign float32
	// DownSlack is how far rounding may have moved a group's Down from what the game computes for the same point.
	DownSlack float32
	// FlipY converts the instances, planes, knots and camera to the game's coordinates.
	FlipY FlipY

	notPlainCount int
	quads         *quadIndex
	fills         uint64
}

// SetNotPlainCount says that only the first count of Instances may be anything but a plain blended quad:
// a ribbon, a mesh, or a solid or distorting sprite. Call it each time that the list is filled, even with 0,
// because it also discards the previous picture's index of quads.
func (c *Contents) SetNotPlainCount(count int) {
	c.notPlainCount, c.fills = count, c.fills+1
	if count == 0 {
		return
	}
	if c.quads == nil {
		c.quads = new(quadIndex)
	}
	c.quads.ready.Store(false)
}

// Fills returns how many times the list has been filled, so that a renderer can tell whether it is still the same picture.
func (c *Contents) Fills() uint64 { return c.fills }

// NotPlainCount returns the count that SetNotPlainCount was given.
func (c *Contents) NotPlainCount() int { return c.notPlainCount }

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

// MaterialOf returns an instance's material, and that material's sheet.
func (c *Contents) MaterialOf(in *Instance) (*material.Material, *material.Sheet) {
	m := &c.Materials[in.Material]
	return m, &c.Sheets[m.Sheet]
}

// Resize returns s at length n, and doesn't keep its contents. It grows with room to spare, so that a count which varies a little doesn't allocate.
func Resize[T Instance | Plane | Knot | Age | uint32 | float32](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}
