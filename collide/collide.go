// Package collide describes the solid world that sprites hit when a script uses bounce or !land. Pass a [Collider] to
// World.SetCollider in package anime. Make one with [Plane], [Box], [Sphere], [HeightField] or [Tiles], combine several
// with [All], or write your own that asks your physics engine.
//
// To move one, set another in its new place. The world sees that it has moved, and it pushes the sprites that it meets.
// [Placed] does the same for a collider of your own.
//
// This package's colliders are solid only from the outside, so a sprite that starts inside one is free to leave. If one is
// given a number that isn't finite, or that is over 1e9, it is never hit.
package collide

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/nilcheck"
	"github.com/anime/anime/internal/sim/sweep"
)

// A Collider finds where sprites' moves hit something solid.
type Collider interface {
	// Sweep calls [Moves.Hit] for each move that enters something solid. A collider that the game wrote is called on the
	// goroutine that called Update, up to three times a tick for each batch of sprites, or eight while a collider
	// moves. It must not keep moves after it returns.
	Sweep(moves *Moves)
}

// Moves are a batch of straight moves, in world coordinates. The zero value is empty, and so is a nil pointer.
//
// There is one for each sprite, or seven for a sprite that has a radius: the move of its centre, and six short ones that feel
// for the surfaces around it. A collider treats them all alike.
type Moves sweep.Sealed

func (m *Moves) legs() *sweep.Legs {
	if m == nil {
		return new(sweep.Legs)
	}
	return (*sweep.Sealed)(m).Legs()
}

// Len returns the number of moves.
func (m *Moves) Len() int {
	legs := m.legs()
	if legs.Radius != nil {
		return len(rays) * len(legs.Rows())
	}
	return len(legs.Rows())
}

// feeler returns the row and the ray that are move i of sprites with a radius, or false if there is no such move.
func (m *Moves) feeler(i int) (row, ray int, exists bool) {
	if i < 0 || i >= m.Len() {
		return 0, 0, false
	}
	rows := m.legs().Rows()
	return int(rows[i%len(rows)]), i / len(rows), true
}

// At returns the ends of move i, for i from 0 to Len()-1, and zeros for any other i. Once a move has
// a hit, it ends at that hit, so a collider with several parts finds the nearest by asking each in turn.
func (m *Moves) At(i int) (from, to mgl32.Vec3) {
	legs := m.legs()
	rows := legs.Rows()
	if i < 0 || i >= len(rows) {
		// The moves of the centres come first.
		if row, ray, exists := m.feeler(i); exists {
			start, end := rayOf(legs, row, ray)
			return start.Array(), end.Array()
		}
		return from, to
	}
	row := int(rows[i])
	return legs.From.Vec(row).Array(), legs.To.Vec(row).Array()
}

// Hit says that move i meets a surface at point. The normal points out of the solid, and may have any length.
// A hit is ignored if it is further along than one before, if the move isn't heading into the surface,
// or if any of its numbers isn't finite or is over 1e9.
func (m *Moves) Hit(i int, point, normal mgl32.Vec3) {
	legs := m.legs()
	if legs.Radius != nil {
		if row, ray, exists := m.feeler(i); exists && usable(point, normal) {
			feel(legs, row, ray, affine.At(&point).Tamed(), affine.At(&normal).Unit().Tamed())
		}
		return
	}
	rows := legs.Rows()
	if i < 0 || i >= len(rows) || !usable(point, normal) {
		return
	}
	row, at, out := int(rows[i]), affine.At(&point).Tamed(), affine.At(&normal).Unit().Tamed()
	from, to := legs.From.Vec(row), legs.To.Vec(row)
	way := to.Sub(from)
	further := legs.Normal.Vec(row) != affine.Vec{} && at.Sub(to).Dot(way) >= 0
	if way.Dot(out) < 0 && !further {
		legs.Hit(row, at, out)
	}
}

func usable(a, b mgl32.Vec3) bool { return affine.Usable(a[0], a[1], a[2], b[0], b[1], b[2]) }

type all []Collider

func (a all) Sweep(moves *Moves) {
	for _, collider := range a {
		collider.Sweep(moves)
	}
}

func (a all) Members() sweep.Members[Collider] { return sweep.Members[Collider]{List: a} }

type allPure struct {
	sweep.Pure
	all
}

// All combines colliders into one, in which each move stops at its nearest hit.
// It leaves out any that is nil, including a nil pointer or a nil function of the game's own type.
func All(colliders ...Collider) Collider {
	parts := all(slices.DeleteFunc(slices.Clone(colliders), nilcheck.IsNil))
	for _, part := range parts {
		if _, pure := part.(sweep.PureCollider); !pure {
			return &parts
		}
	}
	return &allPure{all: parts}
}
