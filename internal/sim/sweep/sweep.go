// Package sweep holds a batch of moves, as the engine hands it to a collider.
package sweep

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
)

// Legs are straight moves in the world, one for each of N rows. Those that aren't in Open go nowhere.
type Legs struct {
	N    int
	Open kernel.RowSet
	// A hit cuts To short, and sets Normal, which is otherwise zero.
	From, To, Normal *ecs.Column4
	AnyHit           bool

	// open lists Open, once someone has asked.
	open []uint16
	list kernel.RowList
}

// Reset follows a change to Open.
func (l *Legs) Reset() { l.open, l.AnyHit = nil, false }

// Rows returns those that are open.
func (l *Legs) Rows() []uint16 {
	if l.open == nil {
		l.open = l.Open.List(l.N, &l.list)
	}
	return l.open
}

// Hit cuts a leg short. The normal has length 1.
func (l *Legs) Hit(row int, point, normal affine.Vec) {
	l.To.SetVec(row, point)
	l.Normal.SetVec(row, normal)
	l.AnyHit = true
}

// Sealed hides Legs from the public type that is defined as one.
type Sealed struct{ legs Legs }

// Legs returns what it holds.
func (s *Sealed) Legs() *Legs { return &s.legs }

// Pure is embedded by the colliders that several goroutines may ask at once, and that never call the game.
type Pure struct{}

func (Pure) pure() {}

// PureCollider is the interface of those.
type PureCollider interface{ pure() }
