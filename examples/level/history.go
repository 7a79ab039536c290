package main

import "github.com/anime/anime"

const (
	saveEvery = 15 // ticks
	saves     = 24
)

// A history can take a level back to any of its last few seconds. It saves now and
// then, and reaches the ticks between by running them again, as rollback netcode does.
type history struct {
	// Both are ring buffers, in which the tick decides the index.
	saved  [saves]save
	steers [saves * saveEvery]float32
	// oldest is the first tick that can be reached.
	oldest int
}

type save struct {
	world  anime.Snapshot
	walker walker
}

// forward runs a tick, and remembers it.
func (h *history) forward(l *level, steer float32) error {
	tick := l.walker.tick
	if tick%saveEvery == 0 {
		s := &h.saved[tick/saveEvery%saves]
		if err := l.world.Save(&s.world); err != nil {
			return err
		}
		s.walker, h.oldest = l.walker, max(h.oldest, tick-(saves-1)*saveEvery)
	}
	h.steers[tick%len(h.steers)] = steer
	l.step(steer)
	return nil
}

// back undoes so many ticks, or as many as it can.
func (h *history) back(l *level, ticks int) error {
	tick := max(l.walker.tick-ticks, h.oldest)
	if tick == l.walker.tick {
		return nil
	}
	s := &h.saved[tick/saveEvery%saves]
	if err := l.world.Restore(&s.world); err != nil {
		return err
	}
	for l.walker = s.walker; l.walker.tick < tick; {
		l.step(h.steers[l.walker.tick%len(h.steers)])
	}
	return nil
}
