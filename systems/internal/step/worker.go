package step

import (
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
	"github.com/anime/anime/systems/internal/scene"
)

// A worker is one worker's passes, and what they leave for each other within a block.
type worker struct {
	script     scriptPass
	blockOps   blockOpPass
	physics    physicsPass
	colorScale colorScalePass
	fade       fadePass
	rows       store.Span
	deltas     scene.DeltaReader
	changes    changes
	outbox     outbox.Box
}

// changes are what the VM has done to a block that later passes must know.
type changes struct {
	// moved is how far each row has moved and turned so far on this tick, besides at birth. It is zero between blocks.
	moved *ecs.Column4
	// colored says that a colour may be out of range.
	colored bool
	// cutColor and cutAlpha have been set by a C.
	cutColor, cutAlpha kernel.RowSet
	// ended are to be removed.
	ended []uint16
}

func newWorker(t scene.Tables, g *outbox.Generation) *worker {
	s := new(worker)
	s.changes = changes{moved: new(ecs.Column4), ended: make([]uint16, 0, ecs.ColumnRows)}
	s.deltas = scene.NewDeltaReader(&t.Program.Deltas, &s.rows)
	s.script = scriptPass{Tables: t, generation: g, changes: &s.changes, outbox: &s.outbox, operands: new(ecs.Column4), unit: new(ecs.Column4)}
	s.blockOps = blockOpPass{deltas: &s.deltas, changes: &s.changes}
	s.physics = physicsPass{deltas: &s.deltas, moved: s.changes.moved}
	s.colorScale = colorScalePass{deltas: &s.deltas, changes: &s.changes}
	s.fade.Tables, s.fade.deltas = t, &s.deltas
	return s
}

func (s *worker) advance(blocks []*store.Block) {
	at := func(i int) *store.Block { return blocks[min(i, len(blocks)-1)] }
	for i, b := range blocks {
		if i == 0 {
			s.script.countDown(b, at(1))
		}
		s.rows = store.NewSpan(b, at(i+1))
		firstLight := len(s.outbox.Lights)
		s.colorScale.remember(&s.rows)
		s.script.runDue(&b.Columns)
		store.PrefetchRemoval(b, s.changes.ended)
		s.move()
		if i+1 < len(blocks) {
			s.script.countDown(blocks[i+1], at(i+2))
		}
		s.finish(b, firstLight)
	}
}

func (s *worker) runBirths(j, next *outbox.NewRows) {
	s.rows = store.NewTail(j.Block, j.First, next.Block, next.First)
	firstLight := len(s.outbox.Lights)
	s.script.runNewborn(j, &s.rows)
	s.move()
	s.finish(j.Block, firstLight)
}

// move runs the passes from the script's to the sprites' moves.
func (s *worker) move() {
	if s.rows.BlockOps != nil {
		if s.blockOps.applier == nil {
			s.blockOps.applier, s.blockOps.blockOpScratch = s.script.ensureApplier(), new(blockOpScratch)
		}
		s.blockOps.run(&s.rows)
	}
	s.physics.run(&s.rows)
}

// finish runs the passes that follow physics. The outbox's lights from firstLight on are these rows'.
func (s *worker) finish(b *store.Block, firstLight int) {
	s.colorScale.run(&s.rows)
	s.deltas.AdvanceRNG()
	if s.rows.Traits.Has(program.Crossfades) {
		s.fade.run(&s.rows)
	}
	for i := firstLight; i < len(s.outbox.Lights); i++ {
		completeLight(&s.outbox.Lights[i], &b.Columns)
	}
	if len(s.changes.ended) > 0 {
		s.remove(b)
	}
}

// remove goes last row first, so that none is moved twice.
func (s *worker) remove(b *store.Block) {
	ended := s.changes.ended
	s.changes.ended = ended[:0]
	if !slices.IsSorted(ended) {
		slices.Sort(ended)
	}
	effects := &b.Columns.Effect
	current := outbox.EffectCount{Effect: effects[ended[len(ended)-1]]}
	for i := len(ended) - 1; i >= 0; i-- {
		if effect := effects[ended[i]]; effect != current.Effect {
			s.outbox.Deaths = append(s.outbox.Deaths, current)
			current = outbox.EffectCount{Effect: effect}
		}
		current.Count++
		store.Remove(b, int(ended[i]))
	}
	s.outbox.Deaths = append(s.outbox.Deaths, current)
}
