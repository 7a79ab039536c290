package mesh

import (
	"slices"

	"github.com/anime/anime/internal/affine"
)

// An earClipper triangulates polygons, reusing its memory.
type earClipper struct {
	ring []ringNode
	// reflex lists the corners that aren't convex. Only they can spoil an ear.
	reflex    []int
	triangles [][3]int
	// work counts the corners looked at, over all polygons.
	work int
}

// A ringNode is a corner of what is left of the polygon, projected onto a plane.
type ringNode struct {
	x, y           float64
	previous, next int
	convex         bool
}

// triangulate returns len(points)-2 triangles, wound as the polygon is. They are valid until the next call. It returns
// false once maxClipWork is spent.
func (c *earClipper) triangulate(points []affine.Vec, normal affine.Vec) ([][3]int, bool) {
	c.project(points, normal)
	c.triangles = slices.Grow(c.triangles[:0], len(points))
	at, misses := 1, 0
	for left := len(points); left > 3; {
		if c.work++; c.work > maxClipWork {
			return nil, false
		}
		node := c.ring[at]
		// A polygon that crosses itself or has no area may have no ear at all.
		if misses == left || c.isEar(at) {
			c.clip(at)
			left, misses = left-1, 0
		} else {
			misses++
		}
		at = node.next
	}
	c.triangles = append(c.triangles, [3]int{c.ring[at].previous, at, c.ring[at].next})
	return c.triangles, true
}

// project flattens the polygon onto a plane, wound anticlockwise. It only drops an axis, which is exact, so corners that
// are in line stay in line.
func (c *earClipper) project(points []affine.Vec, normal affine.Vec) {
	across, up := planeAxes(normal)
	n := len(points)
	c.ring, c.reflex = slices.Grow(c.ring[:0], n), slices.Grow(c.reflex[:0], n)
	for i, p := range points {
		c.ring = append(c.ring, ringNode{x: float64(p.Dot(across)), y: float64(p.Dot(up)), previous: (i + n - 1) % n, next: (i + 1) % n})
	}
	for i := range c.ring {
		if c.ring[i].convex = c.turnsLeft(i); !c.ring[i].convex {
			c.reflex = append(c.reflex, i)
		}
	}
}

// planeAxes returns right and up as seen from the axis that is nearest to normal.
func planeAxes(normal affine.Vec) (right, up affine.Vec) {
	x, y, z := max(normal.X, -normal.X), max(normal.Y, -normal.Y), max(normal.Z, -normal.Z)
	sign := func(v float32) float32 {
		if v < 0 {
			return -1
		}
		return 1
	}
	switch {
	case z >= x && z >= y:
		return affine.Vec{X: sign(normal.Z)}, affine.Vec{Y: 1}
	case x >= y:
		return affine.Vec{Z: -sign(normal.X)}, affine.Vec{Y: 1}
	}
	return affine.Vec{X: 1}, affine.Vec{Z: -sign(normal.Y)}
}

// side is positive if p is to the left of the line from a to b.
func side(a, b, p *ringNode) float64 {
	return float64((b.x-a.x)*(p.y-a.y)) - float64((b.y-a.y)*(p.x-a.x))
}

func (n *ringNode) meets(other *ringNode) bool { return n.x == other.x && n.y == other.y }

func (c *earClipper) turnsLeft(at int) bool {
	node := &c.ring[at]
	return side(&c.ring[node.previous], node, &c.ring[node.next]) > 0
}

func (c *earClipper) isEar(at int) bool {
	tip := &c.ring[at]
	from, to := &c.ring[tip.previous], &c.ring[tip.next]
	if !tip.convex {
		// A repeated corner, or a spike with no width, can be removed without changing the shape.
		return tip.meets(from) || tip.meets(to) || from.meets(to)
	}
	for _, i := range c.reflex {
		c.work++
		p := &c.ring[i]
		inside := side(to, from, p) >= 0 && side(from, tip, p) >= 0 && side(tip, to, p) >= 0
		// The bridge to a hole visits its two corners twice.
		if inside && !p.meets(from) && !p.meets(tip) && !p.meets(to) {
			return false
		}
	}
	return true
}

func (c *earClipper) clip(at int) {
	from, to := c.ring[at].previous, c.ring[at].next
	c.triangles = append(c.triangles, [3]int{from, at, to})
	c.ring[from].next, c.ring[to].previous = to, from
	c.setConvex(at, true)
	c.setConvex(from, c.turnsLeft(from))
	c.setConvex(to, c.turnsLeft(to))
}

func (c *earClipper) setConvex(at int, convex bool) {
	if c.ring[at].convex == convex {
		return
	}
	c.ring[at].convex = convex
	if !convex {
		c.reflex = append(c.reflex, at)
		return
	}
	i := slices.Index(c.reflex, at)
	c.work += i
	c.reflex[i] = c.reflex[len(c.reflex)-1]
	c.reflex = c.reflex[:len(c.reflex)-1]
}
