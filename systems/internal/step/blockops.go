package step

import (
	"math/bits"

	"github.com/anime/anime/components"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// blockOpPass runs a block's [program.BlockOps], which are the commands of each row's loop that its delta couldn't fold.
type blockOpPass struct {
	applier *applier
	deltas  *scene.DeltaReader
	changes *changes
	// slots has each row's ticks left in its wait, and its place in the block ops' tables.
	slots kernel.Columns
	// ops are those of the block, or if it mixes scripts, of any one of them.
	ops *program.BlockOps
	// records is nil unless the block mixes scripts. It is then the link.LoopTable's Operands, from the next op's place in a record on.
	records []program.Lanes
	*blockOpScratch
}

type blockOpScratch struct {
	// loops has the kernel loop that each row is in, as kernel.Phases wrote it.
	loops           ecs.IntColumn
	drawn, operands ecs.Column4
	// table is a copy of one block op's table, to which the parameters that are the same for all rows have been added.
	table program.BlockOpTable
	// mixed is nil until some block has mixed scripts.
	mixed *mixedScratch
}

func (p *blockOpPass) run(rows *store.Span) {
	p.slots, p.ops, p.records = rows.Ints(&rows.Wait), rows.BlockOps, nil
	if p.ops == nil || !p.ops.ByDelta {
		var appearance kernel.Operand
		if p.ops == nil {
			appearance = p.findRecords(rows)
		} else {
			appearance = p.deltas.FixedField(program.AppearanceField)
		}
		var inLoop kernel.RowSet
		kernel.Phases(rows.N, kernel.At(&p.loops[0]), p.slots, &inLoop, appearance)
		if inLoop.Count(rows.N) == 0 {
			return
		}
		p.slots = kernel.At(&p.loops[0])
	}
	p.setSubject(rows)
	for i := range p.ops.List {
		p.runOp(&p.ops.List[i], rows)
	}
}

// baseLane is the first lane of a program.BlockOpTable's Base.
const baseLane = 4

type tableKernel func(n int, x, scale, waits, count, pick0, pick1, pick2, pick3 kernel.Columns, limits *kernel.Lanes, table kernel.Operand)

// These kernels are indexed by the number of lanes that they change.
var (
	adders         = [...]tableKernel{1: kernel.Add1, kernel.Add2, kernel.Add3, kernel.Add4}
	partAdders     = [...]tableKernel{1: kernel.AddPart1, kernel.AddPart2, kernel.AddPart3, kernel.AddPart4}
	arrivers       = [...]tableKernel{1: kernel.Arrive1, kernel.Arrive2, kernel.Arrive3, kernel.Arrive4}
	pickedArrivers = [...]tableKernel{1: kernel.ArrivePicked1, kernel.ArrivePicked2, kernel.ArrivePicked3, kernel.ArrivePicked4}
)

// These hold the least and the greatest value of each lane. The third element is padding, so that a kernel can read four lanes
// starting from any of them.
var (
	anyNumber = [3]kernel.Lanes{{-affine.Most, -affine.Most, -affine.Most, -affine.Most}, {affine.Most, affine.Most, affine.Most, affine.Most}}
	anyColor  = [3]kernel.Lanes{{}, {255, 255, 255, 128}}
)

func (p *blockOpPass) runOp(op *program.BlockOp, rows *store.Span) {
	n, loops, count := rows.N, p.slots, store.Ones()
	if op.Spread {
		count = rows.RegisterColumn(op.Count)
	}
	var picks [8]kernel.Columns
	for lane := range picks {
		picks[lane] = store.Zeros()
	}
	var table *program.BlockOpTable
	var byLoop kernel.Operand
	varies := op.Varies
	if p.records != nil {
		byLoop = p.lookUp(op, rows, &picks)
	} else {
		table, varies = p.pick(op, rows, &picks)
		byLoop = kernel.Paged(&table.Curve, loops)
	}

	if op.Code == program.ScaleAlong || op.Code == program.ColorAlong {
		p.along(op, rows, byLoop)
		return
	}
	if op.ReadsCurves {
		varies = true
		p.pickByCurves(op, rows, byLoop, &picks)
	}

	kernels, x, scale, limits := &adders, rows.Colors(), store.Ones(), &anyNumber
	if op.Spread {
		kernels = &partAdders
	}
	if op.Code == program.SetColor || op.Code == program.SetSize {
		if kernels = &arrivers; varies {
			kernels = &pickedArrivers
		}
	}
	switch op.Code {
	case program.Gravity:
		x, scale = rows.Speeds(), rows.Scales()
	case program.Size, program.SetSize:
		x = rows.Sizes()
	case program.AddColor, program.SetColor:
		if op.ClampsColor {
			limits = &anyColor
		} else {
			p.changes.colored = true
		}
	default:
		if progress := kernel.From(&p.applier.progress, 0); isForce(op.Code) && op.Lanes == 0 {
			kernel.Activate(n, progress, byLoop)
		} else {
			kernel.Progress(n, progress, loops, components.DeltaBits, count, byLoop)
		}
		p.changes.colored = p.changes.colored || op.Code == program.Hue
		operands := byLoop.Lane(baseLane)
		if varies {
			for lane := range p.operands {
				kernel.PickLane(n, kernel.At(&p.operands[lane][0]), picks[lane], byLoop.Lane(uintptr(lane)))
			}
			operands = kernel.Expanded(&p.operands)
		}
		if op.Code == program.SpreadFrame {
			p.applier.image, p.applier.kept = rows.Ints(&rows.Image), rows.RegisterColumn(op.Kept)
		}
		p.applier.apply(op.Code, op.Lanes, operands)
		return
	}
	if op.Lanes == 0 {
		return
	}
	first, end := bits.TrailingZeros8(op.Lanes), bits.Len8(op.Lanes)
	from, operands := picks[first:], byLoop
	if first > 0 && p.records == nil {
		operands = kernel.Paged(&p.shifted(table, first).Curve, loops)
	}
	kernels[end-first](n, x.Lane(uintptr(first)), scale, loops, count, from[0], from[1], from[2], from[3],
		kernel.Records(&limits[0][first]), operands)
	if op.Code == program.SetColor && !op.Spread && rows.KeepsColor() {
		kernel.CutColor(n, rows.Ints(&rows.PreviousColor), rows.Colors(), channelBits(op.Lanes), byLoop)
	}
}

func isForce(code program.Code) bool {
	return code == program.Pull || code == program.Noise || code == program.Drag || code == program.Brake || code == program.Limit || code == program.Swirl
}

// shifted returns a table whose operands start at a later lane.
func (p *blockOpPass) shifted(table *program.BlockOpTable, first int) *program.BlockOpTable {
	p.table.Curve = table.Curve
	copy(p.table.Base[:], table.Base[first:])
	copy(p.table.Gain[:], table.Gain[first:])
	return &p.table
}

func (p *blockOpPass) setSubject(rows *store.Span) {
	s := &p.applier.subject
	s.c, s.rows, s.flat, s.opening = rows.Columns, scene.EveryRow[rows.First:][:rows.N], p.ops.Flat, nil
	s.position, s.speed, s.moved = rows.Positions(), rows.Speeds(), kernel.From(p.changes.moved, rows.First)
	s.color, s.size, s.scale = rows.Colors(), rows.Sizes(), rows.Scales()
	if p.ops.ReadsTarget || rows.Is(store.Local) {
		s.slots = rows.Indices(&rows.Effect)
	}
	if rows.Optional[store.Anchor] != nil {
		s.anchor = rows.Extra(store.Anchor)
	}
	if rows.Optional[store.Contact] != nil {
		s.contact = rows.Extra(store.Contact)
	}
	if rows.Traits.Has(program.Paced) {
		s.pace = rows.Extra(store.Traveller).Lane(store.Pace)
	}
}

// pick finds the column that picks each of a block op's operands. It returns the table to use with those columns, and whether the
// operands differ from row to row.
func (p *blockOpPass) pick(op *program.BlockOp, rows *store.Span, picks *[8]kernel.Columns) (table *program.BlockOpTable, varies bool) {
	if !op.Varies {
		return &op.Table, false
	}
	p.table = op.Table
	for lane := range op.Picks {
		switch pick, drawn := &op.Picks[lane], &p.drawn[lane]; {
		case op.RandomLanes>>lane&1 != 0:
			picks[lane] = kernel.At(&drawn[0])
			kernel.DrawLane(rows.N, picks[lane], rows.Ints(&rows.RNG), kernel.Paged(&op.Randoms[lane], p.slots))
		case pick.Source == program.FromRegister:
			picks[lane] = rows.RegisterColumn(pick.Register)
		case pick.Source == program.Unpicked || pick.Source == program.FromCurve:
			continue
		case lane > 0 && *pick == op.Picks[lane-1] && picks[lane-1] != store.Zeros():
			picks[lane] = picks[lane-1]
		default:
			value, alike := p.applier.ReadParam(&pick.Param, rows.Effect[rows.First:][:rows.N], drawn)
			if !alike {
				picks[lane] = kernel.At(&drawn[0])
				break
			}
			for loop, gain := range p.table.Gain[lane] {
				p.table.Base[lane][loop] += float32(gain * value)
			}
			continue
		}
		varies = true
	}
	return &p.table, varies
}
