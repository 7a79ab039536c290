package step

import (
	"math"
	"math/bits"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// This file finds the operands of block ops for a block that mixes scripts, by looking each row's up in a link.LoopTable.

type mixedScratch struct {
	// appearance has the place of each row's record, in its program.LoopRecordLane.
	appearance ecs.Column4
	// table is a program.BlockOpTable with a value for each row. Its gains are stale unless the op varies, when they multiply only zeros.
	table  [3]ecs.Column4
	random ecs.Column4
	// curves are the link.LoopTable's, from the next op's on.
	curves []program.PageField
}

// findRecords returns each row's program.AppearanceField.
func (p *blockOpPass) findRecords(rows *store.Span) kernel.Operand {
	if p.mixed == nil {
		p.mixed = new(mixedScratch)
	}
	table := p.applier.Program.LoopTableOf(&rows.Archetype)
	p.ops, p.records, p.mixed.curves = table.Shapes, table.Operands, table.Curves
	kernel.Lookup(rows.N, kernel.From(&p.mixed.appearance, 0), rows.Indices(&rows.Wait), &p.applier.Program.Deltas.Fields[program.AppearanceField][0], program.MaxDeltas-1)
	return kernel.Expanded(&p.mixed.appearance)
}

// lookUp does the work of pick for the next op, and returns its table. As shifted does, it starts the operands of an op
// that has a kernel of its own at the first lane that the op changes.
func (p *blockOpPass) lookUp(op *program.BlockOp, rows *store.Span, picks *[8]kernel.Columns) kernel.Operand {
	m := p.mixed
	fetch := func(into kernel.Columns, part int) {
		kernel.Lookup(rows.N, into, kernel.At(&m.appearance[program.LoopRecordLane][0]), &p.records[part], math.MaxUint32)
	}
	first := uintptr(0)
	if hasOwnKernel(op.Code) && op.Lanes != 0 {
		first = uintptr(bits.TrailingZeros8(op.Lanes))
	}
	// The parts are looked up last first, because one that is shifted spills into the part before.
	table := kernel.From(&m.table[0], 0)
	if op.Varies {
		fetch(table.Lane(2*baseLane-first), 1)
	}
	fetch(table.Lane(baseLane-first), 0)
	kernel.Expand(rows.N, table, kernel.Paged(&m.curves[0], p.slots))
	p.records, m.curves = p.records[2:], m.curves[1:]
	for lane := range op.Picks {
		switch pick, drawn := &op.Picks[lane], &p.drawn[lane]; {
		case op.RandomLanes>>lane&1 != 0:
			fetch(kernel.From(&m.random, 0), 0)
			picks[lane], p.records = kernel.At(&drawn[0]), p.records[1:]
			kernel.DrawLane(rows.N, picks[lane], rows.Ints(&rows.RNG), kernel.Expanded(&m.random))
		case pick.Source == program.FromRegister:
			picks[lane] = rows.RegisterColumn(pick.Register)
		case pick.Source == program.FromParam:
			picks[lane] = kernel.At(&drawn[0])
			if value, alike := p.applier.ReadParam(&pick.Param, rows.Effect[rows.First:][:rows.N], drawn); alike {
				kernel.Fill(rows.N, picks[lane], math.Float32bits(value))
			}
		}
	}
	return kernel.Expanded(&m.table[0])
}

func hasOwnKernel(code program.Code) bool {
	return code == program.Gravity || code == program.Size || code == program.AddColor || code == program.SetColor || code == program.SetSize
}
