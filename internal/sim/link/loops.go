package link

import (
	"math"

	"github.com/anime/anime/internal/sim/program"
)

// A LoopTable has the operands of every kernel loop of one archetype, for a block that mixes scripts.
type LoopTable struct {
	// Shapes are the block ops of any one of the scripts. Only their shapes may be read.
	Shapes *program.BlockOps
	// Curves has each op's curve by kernel loop, which is the same in all the scripts.
	Curves []program.PageField
	// Operands has a record for each kernel loop, which program.BlockOps.AppendRecord lays out. The first is all zero, and is for
	// the rows that are in no kernel loop. Each delta's program.LoopRecordLane says where its loop's record starts.
	Operands []program.Lanes
}

// addLoops records the kernel loops of the ops from first on.
func (p *Program) addLoops(first uint32) {
	for pc := first; int(pc) < len(p.Ops); pc++ {
		op := &p.Ops[pc]
		appearance := &p.Deltas.Fields[program.AppearanceField][op.Delta]
		loop := int(appearance[program.KernelLoopLane])
		if loop == 0 || math.Float32bits(appearance[program.LoopRecordLane]) != 0 {
			continue
		}
		a := &p.Animations[op.Animation]
		script := &a.Scripts[a.ScriptAt(pc)]
		table := p.loopTables[script.Archetype.Shapes]
		if table == nil {
			table = &LoopTable{Shapes: script.BlockOps, Curves: make([]program.PageField, len(script.BlockOps.List)), Operands: make([]program.Lanes, len(script.BlockOps.AppendRecord(nil, 0)))}
			p.loopTables[script.Archetype.Shapes] = table
		}
		slot := loop
		if script.BlockOps.ByDelta {
			slot = int(op.Delta % program.PageSize)
		}
		for i := range table.Curves {
			for lane, curve := range &script.BlockOps.List[i].Table.Curve {
				table.Curves[i][lane][loop] = curve[slot]
			}
		}
		appearance[program.LoopRecordLane] = math.Float32frombits(uint32(len(table.Operands)))
		table.Operands = script.BlockOps.AppendRecord(table.Operands, slot)
	}
}

// LoopTableOf returns the table of an archetype that has block ops.
func (p *Program) LoopTableOf(a *program.Archetype) *LoopTable { return p.loopTables[a.Shapes] }
