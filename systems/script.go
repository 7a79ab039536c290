package systems

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/anime/anime/internal/kernel"
	"github.com/anime/anime/internal/program"
)

// stepScripts is the script pass. Most waits end in another wait or in the end of the
// script, and neither needs the VM.
func (w *worker) stepScripts(c *columns, rows int) {
	ops := w.engine.program.Ops
	dueRows := w.due[:kernel.Countdown(c.waits[:], w.due[:], rows)]
	kernel.PrefetchRows(unsafe.Pointer(&c.vms), unsafe.Sizeof(c.vms[0]), dueRows)
	w.columns, w.delivering = c, false
	for _, row := range dueRows {
		cursor := c.cursor(int(row))
		switch op := &ops[cursor.PC]; op.Code {
		case program.Play:
			cursor.PC++
			c.refs[row], c.waits[row] = op.A, uint16(op.B)
		case program.End:
			w.ended = append(w.ended, row)
		default:
			q := w.queueFor(cursor.PC, false)
			q.rows[q.count%cohortRows] = row
			q.count++
		}
	}
	w.runQueues()
}

// A queue gathers the rows that are to enter the VM at one op.
type queue struct {
	pc     uint32
	turned bool
	count  uint8
	rows   [cohortRows]uint16
}

type queues struct {
	all [64]queue
	// used has a bit for each queue that holds rows.
	used uint64
}

// queueFor returns a queue with room for a row. Ops share queues, so it may first run another's.
func (w *worker) queueFor(pc uint32, turned bool) *queue {
	slot := pc % uint32(len(w.queues.all))
	q := &w.queues.all[slot]
	if q.count == cohortRows || q.count > 0 && (q.pc != pc || q.turned != turned) {
		w.runQueue(q)
	}
	q.pc, q.turned = pc, turned
	w.queues.used |= 1 << slot
	return q
}

func (w *worker) runQueue(q *queue) {
	var v vm
	v.worker, v.c, v.rows, v.turned = w, w.columns, q.rows[:q.count], q.turned
	v.animation = &w.engine.program.Animations[w.engine.program.Ops[q.pc].Animation]
	if q.count = 0; v.animation.ReadsMotion {
		for _, row := range v.rows {
			w.lastSpeeds[row] = *v.c.speed(int(row))
		}
	}
	v.run(q.pc)
}

func (w *worker) runQueues() {
	for ; w.queues.used != 0; w.queues.used &= w.queues.used - 1 {
		w.runQueue(&w.queues.all[bits.TrailingZeros64(w.queues.used)])
	}
}

// loss is a number of sprites that one effect has lost.
type loss struct {
	effect uint32
	count  int32
}

// removeEnded removes the rows that the VM ended, last first, so that none is moved twice.
func (w *worker) removeEnded(b *block) {
	if !slices.IsSorted(w.ended) {
		slices.Sort(w.ended)
	}
	kernel.PrefetchRows(unsafe.Pointer(&b.Columns.effects), unsafe.Sizeof(b.Columns.effects[0]), w.ended)
	current := loss{}
	for i := len(w.ended) - 1; i >= 0; i-- {
		row := int(w.ended[i])
		if effect := b.Columns.effects[row]; effect != current.effect {
			if current.count > 0 {
				w.losses = append(w.losses, current)
			}
			current = loss{effect: effect}
		}
		current.count++
		removeRow(b, row)
	}
	if current.count > 0 {
		w.losses = append(w.losses, current)
	}
	w.ended = w.ended[:0]
}
