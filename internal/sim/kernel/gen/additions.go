package main

import (
	"fmt"

	"github.com/anime/anime/components"
)

// These are the first lanes of the three parts of a block op's table: its easing curve, and the base and gain of its operands.
const (
	tableCurve = 4 * iota
	tableBase
	tableGain
)

// additionKernels run the commonest block ops. The other block ops read their progress and their operands from columns that
// earlier kernels filled. These work both out as they go, because as many columns as its name says would overflow the L1 cache.
func additionKernels() (kernels []*kernel) {
	const picked = " Each lane's operand is picked by a column of its own,\nand the result is held between the two entries of limits."
	for lanes := 1; lanes <= 4; lanes++ {
		kernels = append(kernels,
			define(fmt.Sprint("Add", lanes), "adds a block op's operands to as many columns as its name says."+picked, addition(lanes, false)),
			define(fmt.Sprint("AddPart", lanes), "is like Add, for a command that ~ spreads over the iterations of its loop.", addition(lanes, true)))
	}
	for lanes := 1; lanes <= 4; lanes++ {
		kernels = append(kernels,
			define(fmt.Sprint("Arrive", lanes), "moves as many columns as its name says toward a block op's operands, by this iteration's share of the way.\nIt reads no scale, picks or limits.", arrival(lanes, false)),
			define(fmt.Sprint("ArrivePicked", lanes), "is like Arrive, but also reads the picks.", arrival(lanes, true)))
	}
	return kernels
}

// A tableOp holds the parameters that every addition kernel takes, whether or not it reads them.
type tableOp struct {
	x, scale, waits, count, limits, table *param
	picks                                 [4]*param
}

func newTableOp(k *kernel) tableOp {
	s := tableOp{x: k.columns("x"), scale: k.columns("scale"), waits: k.scratch("waits"), count: k.columns("count")}
	for lane := range s.picks {
		s.picks[lane] = k.columns(fmt.Sprint("pick", lane))
	}
	s.limits, s.table = k.table("limits"), k.operand("table")
	return s
}

func (s *tableOp) operand(lane int) Float {
	return s.table.float(tableBase + lane).plus(s.table.float(tableGain + lane).times(s.picks[lane].float(0)))
}

func (s *tableOp) toDo() (before, after Float) {
	return toDo(s.waits.int(0).right(components.DeltaBits).toFloat(), s.count.float(0), s.table)
}

func addition(lanes int, spread bool) func(*kernel) {
	return func(k *kernel) {
		s := newTableOp(k)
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
		s := newTableOp(k)
		before, after := s.toDo()
		// A row that is in another kernel loop has operands of 0, and keeps its whole distance from them, so it doesn't move.
		kept := before.positive().choose(after.over(before), k.number(1))
		for lane := range lanes {
			to := s.table.float(tableBase + lane)
			if picked {
				to = s.operand(lane)
			}
			// The result is measured from the operand, so that the last iteration arrives exactly.
			s.x.set(lane, towards(to, s.x.float(lane), kept))
		}
	}
}
