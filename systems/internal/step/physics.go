package step

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// physicsPass applies each row's delta to its speed and position, and then moves it by its speed.
type physicsPass struct {
	deltas  *scene.DeltaReader
	effects *running.Set
	moved   *ecs.Column4
	// paced takes the speed times the pace. It is made when a sprite first has one.
	paced *ecs.Column4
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
		if traits.Has(program.Floored) {
			p.liftOntoFloors(rows)
		}
		kernel.StartMove(n, rows.Extra(store.Surface), position, moved)
	}

	velocity := speed
	if traits.Has(program.Paced) {
		velocity = p.pace(rows)
	}
	switch {
	case traits.Has(program.Floored):
		if kernel.MoveOverFloor(n, position, velocity, rows.Motions(), moved, rows.Extra(store.Floor)); traits.Has(program.Paced) {
			p.takeBounces(rows)
		}
	case traits.Has(program.TracksMotion):
		kernel.MoveTracked(n, position, velocity, rows.Motions(), moved)
	default:
		kernel.Move(n, position, speed)
	}
	if traits.Has(program.Windblown) && p.effects.Wind != (affine.Vec{}) {
		p.drift(rows)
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

// liftOntoFloors makes the lift that kernel.MoveOverFloor would make later. It is a jump, and so must come before the start of
// the move that is swept.
func (p *physicsPass) liftOntoFloors(rows *store.Span) {
	heights, levels, moved := &rows.Position[1], &rows.Optional[store.Floor][store.FloorLevel], &p.moved[1]
	for row := rows.First; row < rows.First+rows.N; row++ {
		if heights[row] < levels[row] && *rows.FloorState(row)&program.FloorBounces != 0 {
			heights[row], moved[row] = levels[row], min(moved[row]+(levels[row]-heights[row]), 0)
		}
	}
}

// pace returns each row's speed times its pace.
func (p *physicsPass) pace(rows *store.Span) kernel.Columns {
	if p.paced == nil {
		p.paced = new(ecs.Column4)
	}
	paced := kernel.From(p.paced, 0)
	kernel.Pace(rows.N, paced, rows.Speeds(), rows.Extra(store.Traveller).Lane(store.Pace))
	return paced
}

// takeBounces passes on to each row's speed what the floor has done to its paced speed.
func (p *physicsPass) takeBounces(rows *store.Span) {
	for i := range rows.N {
		row := rows.First + i
		if pace := rows.Optional[store.Traveller][store.Pace][row]; *rows.FloorState(row)&program.FloorTouched != 0 && pace != 0 {
			rows.Speed[1][row] = affine.Tame(p.paced[1][i] / pace)
		}
	}
}

// drift moves the rows with the wind.
func (p *physicsPass) drift(rows *store.Span) {
	wind := p.effects.Wind
	if !rows.Is(store.Local) {
		kernel.Drift(rows.N, rows.Positions(), rows.Motions(), rows.Extra(store.Traveller).Lane(store.WindShare), &kernel.Lanes{wind.X, wind.Y, wind.Z})
		return
	}
	for row := rows.First; row < rows.First+rows.N; row++ {
		if row == rows.First || rows.Effect[row] != rows.Effect[row-1] {
			toLocal := p.effects.At(rows.Effect[row]).ToLocal()
			wind = toLocal.Vector(p.effects.Wind)
		}
		by := wind.Scaled(rows.Optional[store.Traveller][store.WindShare][row])
		rows.Position.AddVec(row, by)
		rows.Motion().AddVec(row, by)
	}
}
