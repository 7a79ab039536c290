package plain

import (
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
)

// A listener is an until: the signal that it listens for, the loop that it ends, and the place of its block, or 0.
type listener struct {
	name  string
	loop  *loop
	block int32
}

func listens(c *syntax.Command) bool { return c.Op == syntax.OpUntil }

// causes is what a sprite keeps for the blocks that run on a hit, an arrival or a signal.
type causes struct {
	// due is the place of the block that the last tick's move has made due, or 0.
	due int32
	// dueToHit says that it is a hit's, and inHit that the block which is running is.
	dueToHit, inHit bool
	// heardOn is the last tick on which the sprite heard a signal.
	heardOn int
	// A block's loops may be as deep as those that the sprite is waiting in, so the counts of those are put aside, and so is
	// whether it is leaving one.
	leaving bool
	loops   [syntax.MaxLoopDepth]uint16
	passes  [syntax.MaxLoopDepth]float64
}

// Signal gives the effect a signal, which waits until some sprite hears it.
func (fx *Effect) Signal(name string) {
	if !slices.Contains(fx.signals, name) {
		fx.signals = append(fx.signals, name)
	}
}

// A heardSignal is one to clear at the end of the tick.
type heardSignal struct {
	effect *Effect
	name   string
}

func (w *World) clearHeard() {
	for _, h := range w.heard {
		h.effect.signals = slices.DeleteFunc(h.effect.signals, func(name string) bool { return name == h.name })
	}
	w.heard = w.heard[:0]
}

// nextCause returns where a sprite goes on at the start of a tick, or after a block: in another block, in its wait, or in its
// script.
func (w *World) nextCause(s *sprite) int32 {
	c := s.steering.causes
	block := c.due
	c.due, c.inHit = 0, block != 0 && c.dueToHit
	if block == 0 && s.pc > 0 && !s.leaving {
		block = w.hear(s, s.script.around[s.pc-1]...)
	}
	switch {
	case block != 0:
		return s.enterBlock(block)
	case s.wait > 0:
		return s.script.resume
	}
	return s.pc
}

func (s *sprite) enterBlock(block int32) int32 {
	c := s.steering.causes
	c.loops, c.passes, c.leaving, s.leaving = s.loops, s.steering.passes, s.leaving, false
	return block
}

func (s *sprite) leaveBlock() {
	c := s.steering.causes
	s.loops, s.steering.passes, s.leaving = c.loops, c.passes, c.leaving
}

// hear sends a sprite out of one of some loops, if a signal is waiting that ends it. It returns the place of the block to run
// first, or 0.
func (w *World) hear(s *sprite, loops ...*loop) int32 {
	if s.steering.causes.heardOn == w.now {
		return 0
	}
	for _, l := range s.script.listeners {
		if slices.Contains(loops, l.loop) && slices.Contains(s.effect.signals, l.name) {
			w.heard = append(w.heard, heardSignal{s.effect, l.name})
			s.steering.causes.heardOn, s.pc, s.wait, s.leaving = w.now, l.loop.end, 0, true
			return l.block
		}
	}
	return 0
}

// hearOnEntry returns where a sprite goes on that has just entered a loop, whose body starts at pc.
func (w *World) hearOnEntry(s *sprite, l *loop, pc int32) int32 {
	before := s.steering.causes.heardOn
	switch block := w.hear(s, l); {
	case block != 0:
		return s.enterBlock(block)
	case s.steering.causes.heardOn != before:
		return l.end
	}
	return pc
}

// event returns what an N gives the game.
func (s *sprite) event(number float32) Signal {
	e := Signal{Position: s.worldPosition(), Value: number}
	if s.caused && s.steering.causes.inHit {
		e.Normal, e.Speed = s.steering.normal, s.steering.cutShort
	}
	return e
}
