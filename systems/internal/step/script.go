package step

import (
	"math/bits"

	"github.com/anime/anime/components"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
	"github.com/anime/anime/systems/internal/scene"
)

// scriptPass counts a block's waits down, and runs the VM for those that end.
type scriptPass struct {
	scene.Tables
	generation               *outbox.Generation
	changes                  *changes
	outbox                   *outbox.Box
	children, lights, events quota
	meter                    meter

	block *store.Columns
	// beingBorn says that the rows in the VM are new children. runOf then has the index of each one's outbox.Run.
	beingBorn bool
	runOf     [ecs.ColumnRows]uint32
	due       []uint16
	dueRows   kernel.RowList
	// heard lists the signals that the worker's sprites have heard in this round.
	heard []heardSignal
	// inCause says that the VM is running the blocks of hits and arrivals. causes is made when it first does.
	inCause bool
	causes  *causeScratch

	// queues gather the rows that are to enter the VM, by op. used has a bit for each that holds any.
	queues [program.Queues]queue
	used   uint64

	// The VM's scratch space. operands, unit and rng are by place in the cohort, and the others by row.
	operands, unit *ecs.Column4
	rng            [cohortRows]uint32
	directions     [ecs.ColumnRows]affine.Vec
	trails         [ecs.ColumnRows]trailScratch
	// childCredit is how many more of a row's commands count as starting work because it has started children.
	childCredit [ecs.ColumnRows]int64
	// These are nil until ensureApplier is called.
	applier *applier
	scratch *cohortScratch
}

// ensureApplier returns the applier. It is large, and so is made only for a world whose scripts need one.
func (p *scriptPass) ensureApplier() *applier {
	if p.applier == nil {
		p.applier, p.scratch = &applier{Tables: p.Tables, applierScratch: new(applierScratch)}, new(cohortScratch)
	}
	return p.applier
}

// A queue holds rows that are at one op.
type queue struct {
	pc           uint32
	onParentAxes bool
	count        uint8
	rows         [cohortRows]uint16
}

// countDown takes a tick from a block's waits, and lists the rows that are due. It runs well before runDue, so that their cursors
// have time to arrive from memory.
func (p *scriptPass) countDown(rows store.Span) {
	var due kernel.RowSet
	if rows.Traits.Has(program.Lands) {
		kernel.CountdownOrLand(rows.N, rows.Ints(&rows.Wait), rows.Positions(), rows.Extra(store.Floor), &due)
	} else {
		kernel.Countdown(rows.N, rows.Ints(&rows.Wait), &due)
	}
	p.due = due.List(rows.N, &p.dueRows)
	if rows.First > 0 {
		for i := range p.due {
			p.due[i] += uint16(rows.First)
		}
	}
	rows.PrefetchCursors(p.due)
}

// runDue runs the rows that are due. Most waits end in another wait or in the end of the script, and neither needs the VM.
func (p *scriptPass) runDue(rows *store.Span) {
	p.block, p.beingBorn = rows.Columns, false
	if rows.Traits.Has(program.HasCauses) {
		p.runCauses(rows)
	}
	c, ops := rows.Core, p.Program.Ops
	for _, r := range p.due[:playOn(c, ops, p.due)] {
		row := int(r)
		switch cursor := c.Cursor(row); {
		case c.Ticks(row)|cursor.Laps != 0:
			p.interrupt(row)
		case ops[cursor.PC].Code == program.End:
			p.changes.ended = append(p.changes.ended, r)
		default:
			p.enqueue(r, cursor.PC)
		}
	}
	p.runQueues()
}

// playOn starts the next wait of the rows that need nothing else. It moves the others to the front of
// due, and returns how many they are. It doesn't branch on which is which, since that is unpredictable.
func playOn(c *store.Core, ops []program.Op, due []uint16) (others int) {
	for _, row := range due {
		cursor, wait := c.Cursor(int(row)), c.Wait[row]
		next, played := ops[cursor.PC].Wait, uint32(1)
		if wait/components.OneTick|cursor.Laps != 0 {
			next = 0
		}
		if next == 0 {
			next, played = wait, 0
		}
		c.Wait[row], cursor.PC, due[others] = next, cursor.PC+played, row
		others += int(1 - played)
	}
	return others
}

// interrupt serves a row that is due though its wait isn't over: it has finished a lap, or is below its floor.
func (p *scriptPass) interrupt(row int) {
	c, cursor := p.block, p.block.Cursor(row)
	if c.Ticks(row) == 0 {
		cursor.Laps--
		c.SetWait(row, c.Delta(row), components.LapTicks)
	}
	if wait := p.Program.WaitOf(c, row); wait.Jump != 0 && c.BelowFloor(row) {
		p.enqueue(uint16(row), wait.Target(cursor.PC))
	}
}

// runNewborn gives a block's new rows their starting state, and runs their first commands.
func (p *scriptPass) runNewborn(j *outbox.NewRows, rows *store.Span) {
	p.block, p.beingBorn = rows.Columns, true
	p.block.Job = 0
	for index := j.FirstRun; ; index = p.generation.Runs[index].Next {
		r := &p.generation.Runs[index]
		b := r.Birth
		r.Fill(rows, p.Program, &p.Program.Animations[b.Animation].Start)
		if b.Adjusted {
			r.Adjust(p.block)
		}
		// A tinted child's colour may be outside its own range.
		p.changes.colored = p.changes.colored || p.Program.Animations[b.Animation].Tint
		for row, end := r.Row, r.Row+r.Count; row < end; {
			q := p.queueFor(b.Script.PC, b.OnParentAxes)
			count := int(q.count)
			for ; count < cohortRows && row < end; count++ {
				q.rows[count], p.runOf[row] = uint16(row), uint32(index)
				row++
			}
			q.count = uint8(count)
		}
		if index == j.LastRun {
			break
		}
	}
	p.runQueues()
}

func (p *scriptPass) enqueue(row uint16, pc uint32) {
	q := p.queueFor(pc, false)
	q.rows[q.count%cohortRows] = row
	q.count++
}

// queueFor returns a queue for an op, with room for a row. Ops share queues, so it may first have to run the rows that wait for
// another op.
func (p *scriptPass) queueFor(pc uint32, onParentAxes bool) *queue {
	slot := p.Program.Ops[pc].Queue % program.Queues
	q := &p.queues[slot]
	if q.count == cohortRows || q.count > 0 && (q.pc != pc || q.onParentAxes != onParentAxes) {
		p.runQueue(q)
	}
	q.pc, q.onParentAxes = pc, onParentAxes
	p.used |= 1 << slot
	return q
}

func (p *scriptPass) runQueue(q *queue) {
	var v vm
	v.scriptPass, v.c, v.rows, v.onParentAxes = p, p.block, q.rows[:q.count], q.onParentAxes
	v.animationIndex = p.Program.Ops[q.pc].Animation
	v.animation = &p.Program.Animations[v.animationIndex]
	q.count = 0
	if v.c.Traits.Has(program.Trails) {
		v.openTrails()
	}
	v.run(q.pc)
}

func (p *scriptPass) runQueues() {
	for ; p.used != 0; p.used &= p.used - 1 {
		p.runQueue(&p.queues[bits.TrailingZeros64(p.used)])
	}
}
