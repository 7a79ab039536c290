package main

import (
	"fmt"

	"github.com/anime/anime/components"
)

// The lanes of a program.BlockOpTable.
const (
	tableCurve = 4 * iota
	tableBase
	tableGain
)

// additionKernels are the commonest stages. They work out their progress and their operands
// as they go, where the others read columns of them, since all those columns would overflow the first cache.
func additionKernels() (kernels []*kernel) {
	const picked = " Each lane's operand is picked by a column of its own,\nand the result is held between the two entries of limits."
	for lanes := 1; lanes <= 4; lanes++ {
		kernels = append(kernels,
			define(fmt.Sprint("Add", lanes), "adds a stage's operands to so many columns."+picked, addition(lanes, false)),
			define(fmt.Sprint("AddPart", lanes), "is Add for a stage that is spread.", addition(lanes, true)))
	}
	for lanes := 3; lanes <= 4; lanes++ {
		kernels = append(kernels,
			define(fmt.Sprint("Arrive", lanes), "takes so many columns a pass's share of the way to a stage's operands. It reads no scale, picks or limits.", arrival(lanes, false)),
			define(fmt.Sprint("ArrivePicked", lanes), "is Arrive that reads the picks.", arrival(lanes, true)))
	}
	return kernels
}

// A tableStage is the parameters that all of those have, whether they read them or not.
type tableStage struct {
	x, scale, phases, count, limits, table *param
	picks                                  [4]*param
}

func newTableStage(k *kernel) tableStage {
	s := tableStage{x: k.columns("x"), scale: k.columns("scale"), phases: k.scratch("waits"), count: k.columns("count")}
	for lane := range s.picks {
		s.picks[lane] = k.columns(fmt.Sprint("pick", lane))
	}
	s.limits, s.table = k.table("limits"), k.operand("table")
	return s
}

func (s *tableStage) operand(lane int) Float {
	return s.table.float(tableBase + lane).plus(s.table.float(tableGain + lane).times(s.picks[lane].float(0)))
}

func (s *tableStage) toDo() (before, after Float) {
	return toDo(s.phases.int(0).right(components.DeltaBits).toFloat(), s.count.float(0), s.table)
}

func addition(lanes int, spread bool) func(*kernel) {
	return func(k *kernel) {
		s := newTableStage(k)
		on, weight := s.table.float(tableCurve+3).positive(), s.scale.float(0)
		if spread {
			before, after := s.toDo()
			on, weight = before.positive(), weight.times(before.minus(after))
		}
		for lane := range lanes {
			old := s.x.float(lane)
			sum := old.plus(s.operand(lane).times(weight))
			s.x.set(lane, on.choose(sum.max(s.limits.uniform(0, lane)).min(s.limits.uniform(1, lane)), old))
		}
	}
}

func arrival(lanes int, picked bool) func(*kernel) {
	return func(k *kernel) {
		s := newTableStage(k)
		before, after := s.toDo()
		// A row in another phase has operands of 0, and keeps all of its distance from those.
		kept := before.positive().choose(after.over(before), k.number(1))
		for lane := range lanes {
			to := s.table.float(tableBase + lane)
			if picked {
				to = s.operand(lane)
			}
			// Measured from the operand, the last pass arrives exactly.
			s.x.set(lane, towards(to, s.x.float(lane), kept))
		}
	}
}
