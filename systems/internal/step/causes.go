package step

import (
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
)

// This file runs the blocks that have a cause: a hit, an arrival or a signal. They come first in a sprite's tick, whether or not
// its wait is over, so a loop that has them still folds.

type causeScratch struct {
	list kernel.RowList
	// loops keeps the counts of the loops that a row is in, since the loops of its block use the same ones.
	loops [ecs.ColumnRows][4]uint16
}

// A heardSignal is to stop waiting when the round is over. Until then, other sprites of the effect may hear it too.
type heardSignal struct {
	slot   uint32
	signal *running.Setting
}

// runCauses runs the blocks of the last tick's hits and arrivals, and queues the rows that hear a signal. It takes those rows, and
// any that a block has ended, out of the list of due ones.
func (p *scriptPass) runCauses(rows *store.Span) {
	if p.causes == nil {
		p.causes = new(causeScratch)
	}
	var found, taken kernel.RowSet
	due := rows.Wholes(store.Causes, store.DueBlock)
	kernel.Differ(rows.N, kernel.At(&due[rows.First]), &found, 0)
	marked := found.List(rows.N, &p.causes.list)
	for i := range marked {
		marked[i] += uint16(rows.First)
	}
	p.runBlocks(marked)
	for _, row := range p.changes.ended {
		taken.Add(int(row))
	}
	if rows.Traits.Has(program.Listens) && p.Effects.Signals.AnyWaiting() {
		for row := rows.First; row < rows.First+rows.N; row++ {
			if p.EffectOf(p.block, row).Signalled && !taken.Has(row) && due[row]&store.LeavingLoop == 0 && p.listenInWait(row) {
				taken.Add(row)
			}
		}
	}
	for _, row := range marked {
		due[row] = 0
	}
	if taken != (kernel.RowSet{}) {
		p.due = slices.DeleteFunc(p.due, func(row uint16) bool { return taken.Has(int(row)) })
	}
}

// runBlocks runs the store.DueBlock of some rows, and leaves those that live on in the waits that they were in.
func (p *scriptPass) runBlocks(rows []uint16) {
	c, due := p.block, p.block.Wholes(store.Causes, store.DueBlock)
	p.inCause = true
	for _, row := range rows {
		p.causes.loops[row] = c.Cursor(int(row)).Loops
		if block := due[row] &^ (store.AfterHit | store.LeavingLoop); block != 0 {
			p.enqueue(row, p.Program.AnimationOf(c, int(row)).Scripts[0].PC+block)
		}
	}
	p.runQueues()
	p.inCause = false
	for _, row := range rows {
		c.Cursor(int(row)).Loops = p.causes.loops[row]
	}
}

// listenInWait queues a row for the block of a signal that one of the loops around its wait hears, and reports whether there was one.
func (p *scriptPass) listenInWait(row int) bool {
	pc := p.block.Cursor(row).PC
	// An effect's first sprite is in no wait before its first tick.
	if p.Program.Ops[pc].Code == program.Begin {
		return false
	}
	back := p.Program.ExitsOf(p.block, row).Listen
	if back == 0 {
		return false
	}
	target, heard := p.hear(row, pc-1+uint32(back), false)
	if heard {
		p.enqueue(uint16(row), target)
	}
	return heard
}

// hear has a row hear one of its effect's waiting signals, and returns where it goes on. It asks the Listen op at pc, and those
// before it of the same loop and, unless innermost is set, of the loops further out. The one that is first in the text wins.
func (p *scriptPass) hear(row int, pc uint32, innermost bool) (target uint32, heard bool) {
	slot, heardOn := p.block.Effect[row], &p.block.Wholes(store.Causes, store.HeardOn)[row]
	now := p.Effects.Clocks.TickOf(p.Effects.At(slot)) + 1
	if *heardOn == now {
		return 0, false
	}
	var signal *running.Setting
	var earliest float32
	for op := &p.Program.Ops[pc]; ; {
		o := &p.Program.Operands[op.Operands]
		if waiting := p.Effects.Signals.Waiting(slot, &o.Picks[0].Param); waiting != nil && (signal == nil || o.Lanes[0].Base < earliest) {
			signal, earliest, target = waiting, o.Lanes[0].Base, op.Target(pc+1)
		}
		pc -= op.Ticks
		last := op.Ticks == 0
		if op = &p.Program.Ops[pc]; last || innermost && op.Has(program.LastListen) {
			break
		}
	}
	if signal == nil {
		return 0, false
	}
	*heardOn = now
	if entry := (heardSignal{slot, signal}); len(p.heard) == 0 || p.heard[len(p.heard)-1] != entry {
		p.heard = append(p.heard, entry)
	}
	return target, true
}

// listenOnEntry sends the rows that hear a signal as they enter a loop to its block, and reports whether no row is left. pc is the
// loop's last Listen op.
func (v *vm) listenOnEntry(pc uint32) bool {
	if !v.Effects.Signals.AnyWaiting() {
		return false
	}
	for i := 0; i < len(v.rows); {
		target, heard := v.hear(int(v.rows[i]), pc, true)
		if !heard {
			i++
			continue
		}
		if v.branch(1<<i, target) {
			v.interpret(target)
			return true
		}
	}
	return len(v.rows) == 0
}

// EndSignals ends a round. The signals that were heard in it stop waiting, if they are consumed, as they are except by a rehearsal.
func (p *Pass) EndSignals(consumed bool) {
	for _, w := range p.workers {
		for _, h := range w.script.heard {
			if consumed {
				p.Effects.Signals.Heard(h.slot, h.signal)
			}
		}
		w.script.heard = w.script.heard[:0]
	}
}
