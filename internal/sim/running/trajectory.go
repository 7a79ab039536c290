package running

import (
	"slices"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/store"
)

// This file takes movers from frame to frame. A mover has four frames. An update starts in one and ends in the drawn frame, and its
// ticks are spread between those two, so that a trail is even at any frame rate. The other two are the frames of the last tick and
// of the one before it.

// A trajectory is how far a mover has come. Every tick reads it, so it is kept to half a cache line.
type trajectory struct {
	// from is the origin at the start of the update, and is valid only while the mover is underway.
	// before is the origin on the tick before the last.
	from, before affine.Vec
	// moving says that the mover has yet to come to rest. listed says that its slot is in Movers.moving, where it may outlast the effect.
	moving, listed bool
	// underway says that the mover has been given a new frame to reach by the end of this update, and turned that the frame has new axes.
	underway, turned bool
	// turning says that its four frames may not all have the same axes.
	turning bool
}

// A turn has the axes that go with a trajectory's from and before. The frames' own origins mean nothing. from is valid only if the trajectory has turned.
type turn struct{ from, before affine.Frame }

// jumpTo puts all of a mover's frames in one place.
func (m *mover) jumpTo(frame *affine.Frame) {
	ms, t := m.movers, m.trajectory()
	ms.drawn[m.slot].Set(frame)
	ms.tick[m.slot].Frame, ms.turns[m.slot].before, t.before = *frame, *frame, frame.Origin
	t.underway, t.turned, t.turning, m.velocity = false, false, false, velocityFilter{}
}

// setOut must be called before a mover's drawn frame is changed by anything but a jump. It returns that frame.
func (ms *Movers) setOut(slot uint32, t *trajectory) *kernel.Frame {
	drawn := &ms.drawn[slot]
	if !t.underway {
		t.from, t.underway = drawn.Origin, true
	}
	if t.moving = true; !t.listed {
		t.listed, ms.moving = true, append(ms.moving, slot)
	}
	return drawn
}

// beginTurn must also be called if the change is to the axes.
func (ms *Movers) beginTurn(slot uint32, t *trajectory) {
	if !t.turned {
		ms.turns[slot].from, t.turned, t.turning = ms.drawn[slot].Frame, true, true
	}
}

// startFrame returns the frame in which a mover began the current update.
func (ms *Movers) startFrame(slot uint32) affine.Frame {
	t, frame := &ms.trajectories[slot], ms.drawn[slot].Frame
	if t.turned {
		frame = ms.turns[slot].from
	}
	if t.underway {
		frame.Origin = t.from
	}
	return frame
}

// Advance moves the frames of the effects that run in a round. fraction is how far through its update the round's tick is.
func (ms *Movers) Advance(round store.Round, fraction float32) {
	for _, slot := range ms.moving {
		t := &ms.trajectories[slot]
		if !t.moving {
			continue
		}
		fx := ms.set.At(slot)
		if !round.Runs(fx.State) {
			continue
		}
		now, drawn := &ms.tick[slot].Frame, &ms.drawn[slot].Frame
		origin := drawn.Origin
		if t.before = now.Origin; t.underway {
			origin = t.from.Towards(origin, fraction)
		}
		if t.turning {
			axes := &ms.turns[slot]
			if axes.before = *now; t.turned {
				now.SetAxesBetween(&axes.from, drawn, fraction)
			} else {
				*now = *drawn
			}
		}
		// A fast effect spreads the move over the ticks of its own that are left.
		if fx.State&store.Retimed != 0 && fx.clock.rounds > 1 {
			share := 1 / float32(fx.clock.rounds)
			if origin = t.before.Towards(origin, share); t.turning {
				now.SetAxesBetween(&ms.turns[slot].before, now, share)
			}
		}
		if now.Origin = origin; fx.seeks {
			ms.set.Targets.setOrigin(slot, origin)
		}
	}
}

// Finish ends an update, and takes movers that have come to rest off the list.
func (ms *Movers) Finish() {
	kept := ms.moving[:0]
	for _, slot := range ms.moving {
		t := &ms.trajectories[slot]
		if t.turning && !t.turned {
			drawn := &ms.drawn[slot].Frame
			t.turning = !sameAxes(&ms.tick[slot].Frame, drawn) || !sameAxes(&ms.turns[slot].before, drawn)
		}
		t.moving = t.moving && (t.underway || t.turning || !ms.atRest(slot))
		if t.listed = t.moving; t.listed {
			kept = append(kept, slot)
		}
		t.underway, t.turned = false, false
	}
	ms.moving = kept
}

func sameAxes(a, b *affine.Frame) bool { return a.Axes == b.Axes && a.Scale == b.Scale }

// atRest reports whether a mover's ticks have caught up with its drawn origin, and its children no longer inherit a speed.
func (ms *Movers) atRest(slot uint32) bool {
	origin := ms.drawn[slot].Origin
	return ms.trajectories[slot].before == origin && ms.tick[slot].Origin == origin && ms.set.At(slot).mover.velocity.untilRest <= 0
}

// dropEnded takes the slots whose effects have ended off the moving list, without waiting for Finish.
func (ms *Movers) dropEnded() {
	ms.moving = slices.DeleteFunc(ms.moving, func(slot uint32) bool {
		t := &ms.trajectories[slot]
		t.listed = t.moving
		return !t.listed
	})
}
