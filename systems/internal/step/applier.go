package step

import (
	"fmt"
	"math/bits"

	"github.com/anime/anime/components"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// An applier runs the commands that don't fold into a delta, using kernels. The block-op pass has it work on a block's own
// columns, and the VM has it work on a copy of a cohort's.
type applier struct {
	scene.Tables
	subject
	targetReader scene.TargetReader
	curves       *curveReader
	*applierScratch
}

// A subject is the sprites that a command is applied to. Only the columns that the command uses need be set.
type subject struct {
	c *store.Columns
	// rows has each sprite's row in c.
	rows []uint16
	flat bool
	// opening is nil unless they are running their opening on their parents' axes.
	opening *scriptPass

	position, speed, moved, color, size, scale, anchor, contact, slots kernel.Columns
	// kept is the register that the command's Keep has filled.
	image, pace, kept kernel.Columns
}

type applierScratch struct {
	// progress is what kernel.Progress wrote for the command.
	progress ecs.Column4
	// These hold what a command's first kernel leaves for the next.
	first, second ecs.Column4
	ticks         ecs.IntColumn
}

// lanesOf yields the lanes that have a bit in mask.
func lanesOf(mask uint8) func(func(uintptr) bool) {
	return func(yield func(uintptr) bool) {
		for ; mask != 0 && yield(uintptr(bits.TrailingZeros8(mask))); mask &= mask - 1 {
		}
	}
}

// apply runs a command. If the command changes several lanes separately, mask says which of them it changes.
func (a *applier) apply(code program.Code, mask uint8, by kernel.Operand) {
	n, progress := len(a.rows), kernel.From(&a.progress, 0)
	switch code {
	case program.Move:
		for lane := range lanesOf(mask) {
			kernel.MoveLane(n, a.position.Lane(lane), a.moved.Lane(lane), a.scale, progress, by.Lane(lane))
		}
	case program.Rotate:
		kernel.MoveLane(n, a.position.Lane(components.AngleLane), a.moved.Lane(components.AngleLane), store.Ones(), progress, by)
	case program.Place:
		for lane := range lanesOf(mask) {
			kernel.PlaceLane(n, a.position.Lane(lane), a.moved.Lane(lane), a.anchor.Lane(lane), a.scale, progress, by.Lane(lane))
		}
	case program.Speed:
		a.arrive(a.speed, a.scale, mask, by)
	case program.Scale:
		kernel.ScaleLane(n, a.size, progress, by)
		kernel.ScaleLane(n, a.size.Lane(1), progress, by.Lane(1))
	case program.SetColor:
		a.arrive(a.color, store.Ones(), mask, by)
	case program.Hue:
		kernel.TurnHue(n, a.color, progress, by)
	case program.SetContact:
		a.arrive(a.contact, store.Ones(), mask, by)
	case program.Drag:
		kernel.Damp(n, a.speed, progress, by)
	case program.Orbit:
		a.orbit(by)
	case program.Turn:
		from, toward := program.OrbitAxes(a.flat)
		kernel.Shears(n, kernel.From(&a.first, 0), progress, by)
		kernel.TurnPair(n, a.speed.Lane(uintptr(from)), a.speed.Lane(uintptr(toward)), kernel.From(&a.first, 0), progress)
	case program.Aim:
		kernel.Aim(n, a.position, a.moved, a.headings(), progress)
	case program.Noise:
		a.noise(by)
	case program.Pull:
		kernel.Pull(n, a.speed, a.position, a.targets(), a.scale, progress, by)
		if mask != 0 {
			a.arrive(a.contact, store.Ones(), mask, by)
		}
	case program.Toward:
		kernel.Toward(n, a.position, a.moved, a.targets(), progress, by)
	case program.SetSize:
		a.arrive(a.size, store.Ones(), mask, by)
	case program.Pace:
		a.arrive(a.pace, store.Ones(), 1, by)
	case program.Brake:
		kernel.Brake(n, a.speed, a.scale, progress, by)
	case program.Limit:
		kernel.Limit(n, a.speed, a.scale, progress, by)
	case program.Swirl:
		from, toward := program.OrbitAxes(a.flat)
		i, j := uintptr(from), uintptr(toward)
		kernel.Swirl(n, a.speed.Lane(i), a.speed.Lane(j), a.position.Lane(i), a.position.Lane(j), a.anchor.Lane(i), a.anchor.Lane(j), a.scale, progress, by)
	case program.Wheel:
		turn := kernel.From(&a.first, 0)
		kernel.TurnOf(n, turn, progress, by)
		kernel.TurnAbout(n, a.position, a.moved, a.anchor, turn)
		for axis := range 3 {
			clear(a.second[axis][:kernel.RoundUp(n)])
		}
		kernel.TurnAbout(n, a.speed, kernel.From(&a.second, 0), kernel.From(nowhere, 0), turn)
	case program.SpreadFrame:
		a.spreadFrame(by)
	default:
		panic(fmt.Sprintf("step: op %d has no kernel", code))
	}
}

// nowhere is the origin in every row.
var nowhere = new(ecs.Column4)

// arrive moves some lanes toward the operand, by the share that this pass of the loop covers.
func (a *applier) arrive(to, scale kernel.Columns, mask uint8, by kernel.Operand) {
	for lane := range lanesOf(mask) {
		kernel.ArriveLane(len(a.rows), to.Lane(lane), scale, kernel.From(&a.progress, 0), by.Lane(lane))
	}
}

func (a *applier) orbit(by kernel.Operand) {
	n, shears := len(a.rows), kernel.Expanded(&a.first)
	kernel.Shears(n, kernel.From(&a.first, 0), kernel.From(&a.progress, 0), by)
	if a.flat {
		kernel.OrbitZ(n, a.position, a.speed, a.moved, a.anchor, shears)
	} else {
		kernel.OrbitY(n, a.position, a.speed, a.moved, a.anchor, shears)
	}
}
