package step

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// physicsPass applies each row's delta to its speed and position, and then moves it by its speed.
type physicsPass struct {
	deltas *scene.DeltaReader
	moved  *ecs.Column4
}

func (p *physicsPass) run(rows *store.Span) {
	n, traits := rows.N, rows.Traits
	position, speed, moved := rows.Positions(), rows.Speeds(), kernel.From(p.moved, rows.First)

	switch {
	case traits.Has(program.OrbitsY):
		kernel.OrbitY(n, position, speed, moved, rows.Extra(store.Anchor), p.deltas.FixedField(program.OrbitField))
	case traits.Has(program.OrbitsZ):
		kernel.OrbitZ(n, position, speed, moved, rows.Extra(store.Anchor), p.deltas.FixedField(program.OrbitField))
	}
	switch {
	case traits.Has(program.Drags):
		kernel.Drag(n, speed, rows.Scales(), p.deltas.FixedField(program.SpeedField))
	case traits.Has(program.Accelerates):
		kernel.Accelerate(n, speed, rows.Scales(), p.deltas.FixedField(program.SpeedField))
	case traits.Has(program.Falls):
		kernel.Fall(n, speed, rows.Scales(), p.deltas.FixedField(program.SpeedField))
	}
	if rows.RandomLanes[program.SpeedField] != 0 {
		kernel.Jostle(n, speed, rows.Scales(), rows.Ints(&rows.RNG), p.deltas.Randoms(program.SpeedField))
	}
	if traits.Has(program.Shifts) {
		kernel.Shift(n, position, moved, rows.Scales(), p.deltas.Field(program.MoveField))
	}
	if traits.Has(program.DeltaSetsFloor) {
		kernel.SetFloor(n, rows.Extra(store.Floor), rows.Scales(), p.deltas.Field(program.FloorField))
	}
	if traits.Has(program.Collides) {
		kernel.StartMove(n, rows.Extra(store.Surface), position, moved)
	}

	switch {
	case traits.Has(program.Floored):
		kernel.MoveOverFloor(n, position, speed, rows.Motions(), moved, rows.Extra(store.Floor))
	case traits.Has(program.TracksMotion):
		kernel.MoveTracked(n, position, speed, rows.Motions(), moved)
	default:
		kernel.Move(n, position, speed)
	}
	switch {
	case !traits.Has(program.Turns):
	case traits.Has(program.TracksMotion):
		kernel.TurnTracked(n, position, speed, rows.Motions(), moved)
	default:
		kernel.Turn(n, position, speed)
	}
	if traits.Has(program.Trails) {
		ageTrails(rows)
	}
}
