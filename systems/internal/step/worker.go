package step

import (
	"slices"
	"sync/atomic"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
	"github.com/anime/anime/systems/internal/scene"
)

// A worker holds the passes that one goroutine takes a block through, and what they leave for each other.
type worker struct {
	script      scriptPass
	blockOps    blockOpPass
	physics     physicsPass
	colorScale  colorScalePass
	fade        fadePass
	rows        store.Span
	deltas      scene.DeltaReader
	changes     changes
	outbox      outbox.Box
	partitioner store.Partitioner
}

// changes are what the VM has done to a block that later passes must know.
type changes struct {
	// moved is how far each row has moved and turned so far on this tick, besides at birth. It is zero between blocks.
	moved *ecs.Column4
	// colored says that a colour may be out of range.
	colored bool
	// cutColor and cutAlpha are the rows whose colour or alpha a C has set.
	cutColor, cutAlpha kernel.RowSet
	// ended lists the rows that are to be removed.
	ended []uint16
}

func newWorker(t scene.Tables, g *outbox.Generation) *worker {
	w := new(worker)
	w.changes = changes{moved: new(ecs.Column4), ended: make([]uint16, 0, ecs.ColumnRows)}
	w.deltas = scene.NewDeltaReader(&t.Program.Deltas, &w.rows)
	w.script = scriptPass{Tables: t, generation: g, changes: &w.changes, outbox: &w.outbox, operands: new(ecs.Column4), unit: new(ecs.Column4)}
	w.blockOps = blockOpPass{deltas: &w.deltas, changes: &w.changes}
	w.physics = physicsPass{deltas: &w.deltas, effects: t.Effects, moved: w.changes.moved}
	w.colorScale = colorScalePass{deltas: &w.deltas, changes: &w.changes}
	w.fade.Tables, w.fade.deltas = t, &w.deltas
	return w
}

func (w *worker) advance(blocks []*store.Block) {
	at := func(i int) *store.Block { return blocks[min(i, len(blocks)-1)] }
	for i, b := range blocks {
		if i == 0 {
			w.script.countDown(store.NewSpan(b, at(1)))
		}
		w.rows = store.NewSpan(b, at(i+1))
		firstLight := len(w.outbox.Lights)
		w.colorScale.remember(&w.rows)
		w.script.runDue(&w.rows)
		store.PrefetchRemoval(b, w.changes.ended)
		w.move()
		if i+1 < len(blocks) {
			w.script.countDown(store.NewSpan(blocks[i+1], at(i+2)))
		}
		w.finish(b, firstLight)
	}
}

// advanceMixed is advance for blocks in which some rows may sit the round out.
func (w *worker) advanceMixed(blocks []*store.Block) {
	for i, b := range blocks {
		first := w.partitioner.Partition(b, w.script.Effects.Clocks.Roster.SitsOut)
		if first == b.Len {
			continue
		}
		w.rows = store.NewTail(b, first, blocks[min(i+1, len(blocks)-1)], first)
		firstLight := len(w.outbox.Lights)
		w.script.countDown(w.rows)
		w.colorScale.remember(&w.rows)
		w.script.runDue(&w.rows)
		w.move()
		w.finish(b, firstLight)
	}
}

func (w *worker) runBirths(j, next *outbox.NewRows) {
	w.rows = store.NewTail(j.Block, j.First, next.Block, next.First)
	firstLight := len(w.outbox.Lights)
	w.script.runNewborn(j, &w.rows)
	w.move()
	w.finish(j.Block, firstLight)
}

// move runs the block ops, and then the physics.
func (w *worker) move() {
	if w.rows.HasBlockOps() {
		if w.blockOps.applier == nil {
			w.blockOps.applier, w.blockOps.blockOpScratch = w.script.ensureApplier(), new(blockOpScratch)
		}
		w.blockOps.run(&w.rows)
	}
	w.physics.run(&w.rows)
}

// finish runs the passes that follow physics. The outbox's lights from firstLight on are these rows'.
func (w *worker) finish(b *store.Block, firstLight int) {
	w.colorScale.run(&w.rows)
	w.deltas.AdvanceRNG()
	if w.rows.Traits.Has(program.Crossfades) {
		w.fade.run(&w.rows)
	}
	if w.rows.Traits.Has(program.CountsTicks) {
		lived := w.rows.TicksLived()[w.rows.First:][:w.rows.N]
		for i := range lived {
			lived[i]++
		}
		if w.rows.Traits.Has(program.InRibbon) {
			for i, slot := range w.rows.Effect[w.rows.First:][:w.rows.N] {
				if shared := &w.script.Effects.At(slot).RibbonTicks; atomic.LoadUint32(shared) < lived[i] {
					atomic.StoreUint32(shared, lived[i])
				}
			}
		}
	}
	for i := firstLight; i < len(w.outbox.Lights); i++ {
		completeLight(&w.outbox.Lights[i], &b.Columns)
	}
	if len(w.changes.ended) > 0 {
		w.remove(b)
	}
	w.script.meter.checked = false
}

// remove takes the ended rows out of a block. It starts from the last, so that no row is moved twice.
func (w *worker) remove(b *store.Block) {
	ended := w.changes.ended
	w.changes.ended = ended[:0]
	if !slices.IsSorted(ended) {
		slices.Sort(ended)
	}
	if w.script.meter.checked {
		w.postponeRemoval(b, ended)
		return
	}
	effects := &b.Columns.Effect
	current := outbox.EffectCount{Effect: effects[ended[len(ended)-1]]}
	for i := len(ended) - 1; i >= 0; i-- {
		if effect := effects[ended[i]]; effect != current.Effect {
			w.outbox.Deaths = append(w.outbox.Deaths, current)
			current = outbox.EffectCount{Effect: effect}
		}
		current.Count++
		store.Remove(b, int(ended[i]))
	}
	w.outbox.Deaths = append(w.outbox.Deaths, current)
}
