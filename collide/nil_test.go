package collide

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

type wrapper struct{ inner Collider }

func (w *wrapper) Sweep(moves *Moves) { w.inner.Sweep(moves) }

type sweepFunc func(*Moves)

func (f sweepFunc) Sweep(moves *Moves) { f(moves) }

func TestAllLeavesOutEveryKindOfNil(t *testing.T) {
	floor := Plane(vec{}, vec{0, 1, 0})
	for name, none := range map[string]Collider{"interface": nil, "pointer": (*wrapper)(nil), "function": sweepFunc(nil)} {
		if point, normal := cast(All(none, floor, All(none)), vec{0, 1, 0}, vec{0, -1, 0}); point != (vec{}) || normal != (vec{0, 1, 0}) {
			t.Errorf("beside a nil %s, the floor is hit at %v with the normal %v", name, point, normal)
		}
	}
}

func TestCollidersOfZerosAreNeverHit(t *testing.T) {
	for name, c := range map[string]Collider{
		"All": All(), "Plane": Plane(vec{}, vec{}), "Sphere": Sphere(vec{}, 0),
		"HeightField": HeightField(vec{}, 0, 0, nil), "HeightField with no heights": HeightField(vec{}, 1, 2, nil),
		"Tiles": Tiles(mgl32.Vec2{}, 0, 0, 0, nil), "Tiles with no map": Tiles(mgl32.Vec2{}, 1, 2, 2, nil),
	} {
		if point, normal := cast(c, vec{0, 1, 0}, vec{0, -1, 0}); point != (vec{0, -1, 0}) || normal != (vec{}) {
			t.Errorf("%s is hit at %v with the normal %v", name, point, normal)
		}
	}
}

func TestNilAndZeroMovesAreEmpty(t *testing.T) {
	every := All(
		Plane(vec{}, vec{0, 1, 0}), Box(vec{}, vec{}), Sphere(vec{}, 1), HeightField(vec{}, 1, 2, make([]float32, 4)),
		Tiles(mgl32.Vec2{}, 1, 2, 2, func(int, int) bool { return true }),
	)
	for _, moves := range []*Moves{nil, new(Moves)} {
		every.Sweep(moves)
		moves.Hit(0, vec{}, vec{0, 1, 0})
		if from, to := moves.At(0); moves.Len() != 0 || from != (vec{}) || to != (vec{}) {
			t.Errorf("there are %d moves, and the first is from %v to %v", moves.Len(), from, to)
		}
	}
}

func TestAMoveOutOfRangeIsZero(t *testing.T) {
	b := newBatch([2]vec{{1, 2, 3}, {4, 5, 6}})
	for _, i := range []int{-1, 1} {
		if from, to := b.At(i); from != (vec{}) || to != (vec{}) {
			t.Errorf("move %d is from %v to %v", i, from, to)
		}
	}
}
