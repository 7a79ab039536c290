// Package sweep holds a batch of moves, as the engine hands it to a collider.
package sweep

import (
	"math"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
)

// Legs are straight moves in the world, one for each of N rows. A move that bounces has several legs, which are swept in turn.
// Only the rows in Open have a leg to sweep.
type Legs struct {
	N    int
	Open kernel.RowSet
	// A collider that finds a hit moves To back to it and sets Normal, which is otherwise zero.
	From, To, Normal *ecs.Column4
	AnyHit           bool
	// Remote is 0 for legs in the world's coordinates. For legs in a shape's own, it is the size of the coordinates of the shape's
	// origin in the world, in the shape's units. Rounding errors grow with it.
	Remote float64
	// Radius has each sprite's radius, and Widest is the greatest. They are nil and 0 if the sprites are points. With a radius,
	// a hit is where the sprite's centre stops.
	Radius *ecs.Column
	Widest float32

	// open is the rows of Open as a list. It is made when Rows is first called.
	open []uint16
	list kernel.RowList
	// inner is made when Inner is first called.
	inner *innerLegs
}

type innerLegs struct {
	sealed           Sealed
	from, to, normal ecs.Column4
	radius           ecs.Column
}

// Reset must be called after Open has changed.
func (l *Legs) Reset() { l.open, l.AnyHit = nil, false }

// Rows returns those that are open.
func (l *Legs) Rows() []uint16 {
	if l.open == nil {
		l.open = l.Open.List(l.N, &l.list)
	}
	return l.open
}

// Hit cuts a leg short at a point of a surface. The normal has length 1.
func (l *Legs) Hit(row int, point, normal affine.Vec) {
	l.To.SetVec(row, point)
	l.Normal.SetVec(row, normal)
	l.Normal[sunkLane][row], l.AnyHit = toTheCentre, true
}

// sunkLane is the lane of Normal that has a hit's depth. toTheCentre stands for the whole radius, which spares Hit a branch that
// would stop it from being inlined.
const (
	sunkLane    = 3
	toTheCentre = -1
)

// HitSunk is Hit for a sprite with a radius. With its centre at the point, it reaches into the solid by depth, which is usually 0.
func (l *Legs) HitSunk(row int, point, normal affine.Vec, depth float32) {
	l.Hit(row, point, normal)
	l.Normal[sunkLane][row] = depth
}

// Sunk returns how far a sprite with a radius reaches into the solid at its hit.
func (l *Legs) Sunk(row int) float32 {
	if depth := l.Normal[sunkLane][row]; depth != toTheCentre {
		return depth
	}
	return l.Radius[row]
}

// Inner returns a second batch of as many rows, none of them open, in which to sweep the same legs as a solid sees them.
// It is the same batch every time, and its sprites are points.
func (l *Legs) Inner() *Sealed {
	if l.inner == nil {
		l.inner = new(innerLegs)
	}
	in := l.inner
	legs := &in.sealed.legs
	legs.N, legs.Open, legs.From, legs.To, legs.Normal = l.N, kernel.RowSet{}, &in.from, &in.to, &in.normal
	legs.Remote, legs.Radius, legs.Widest = 0, nil, 0
	for axis := range 3 {
		clear(in.from[axis][:l.N])
		clear(in.to[axis][:l.N])
		clear(in.normal[axis][:l.N])
	}
	legs.Reset()
	return &in.sealed
}

// ScaledInner is Inner, but its sprites keep their radii, multiplied by a scale.
func (l *Legs) ScaledInner(scale float32) *Sealed {
	sealed := l.Inner()
	if l.Radius != nil {
		legs := sealed.Legs()
		legs.Radius, legs.Widest = &l.inner.radius, affine.Tame(l.Widest*scale)
		for row, radius := range l.Radius[:l.N] {
			legs.Radius[row] = affine.Tame(radius * scale)
		}
	}
	return sealed
}

// Add opens a row of a batch that Inner has just returned, unless its leg has no length.
func (l *Legs) Add(row int, from, to affine.Vec) {
	if from != to {
		l.From.SetVec(row, from)
		l.To.SetVec(row, to)
		l.Open.Add(row)
	}
}

// Sealed hides Legs from games: collide.Moves is defined as a Sealed, and so has none of its methods.
type Sealed struct{ legs Legs }

// Legs returns what it holds.
func (s *Sealed) Legs() *Legs { return &s.legs }

// Pure is embedded by the colliders that several goroutines may ask at once, and that never call the game.
type Pure struct{}

func (Pure) pure() {}

// PureCollider is satisfied by the colliders that embed Pure.
type PureCollider interface{ pure() }

// Within returns the rows whose legs overlap the range from lo to hi on one axis. It works on sign bits, since a branch
// would be mispredicted.
func Within(rows []uint16, list *kernel.RowList, from, to *ecs.Column, lo, hi float32) []uint16 {
	count := 0
	for _, row := range rows {
		start, end := from[row], to[row]
		outside := math.Float32bits(start-lo)&math.Float32bits(end-lo) | math.Float32bits(hi-start)&math.Float32bits(hi-end)
		list[count] = row
		count += int(^outside >> 31)
	}
	return list[:count]
}
