package running

import "github.com/anime/anime/internal/sim/link"

// Uses calls visit for each animation that an effect plays, is to restart on, or has been given by Emit.
func (s *Set) Uses(visit func(link.Use)) {
	for _, fx := range s.slots.All {
		visit(link.Use{Link: &fx.Link, Animation: &fx.Animation, MaySleep: fx.hasRange, Ended: fx.Killed})
	}
	for i := range s.Restarts.list {
		if r := &s.Restarts.list[i]; r.link != nil && s.Alive(r.entity) != nil {
			// The new definition may give it a range.
			visit(link.Use{Link: &r.link, Animation: &r.animation, MaySleep: true})
		}
	}
	for i := range s.Emissions.list {
		if e := &s.Emissions.list[i]; s.Alive(e.Effect) != nil {
			visit(link.Use{Link: &e.Link, Animation: &e.Animation})
		}
	}
}
