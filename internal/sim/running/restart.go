package running

import (
	"slices"
	"sort"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/reuse"
)

// Restarts lists the effects that are to start again: after a Reload, or once they have their first usable matrix.
type Restarts struct {
	set  *Set
	list []restart
	// waitForTick says that none of them can be carried out before a tick, which saves checking them all on each prewarm.
	waitForTick bool
}

func (rs *Restarts) copyFrom(o *Restarts) {
	rs.list, rs.waitForTick = reuse.Copy(rs.list, o.list), o.waitForTick
}

func (rs *Restarts) add(r restart) { rs.list, rs.waitForTick = append(rs.list, r), false }

// A restart waits for the effect's next tick, so that the old sprites are drawn until there are new ones.
type restart struct {
	entity ecs.Entity
	// link and animation are the new definition. If link is nil, the effect keeps the definition that it has.
	link      *link.Link
	animation uint32
}

// Reload lists for a restart each effect that a library defines differently under the same name.
func (rs *Restarts) Reload(l *link.Link) {
	byName := make(map[string]uint32, len(l.Library.Animations))
	for i := range l.Library.Animations {
		if a := &l.Library.Animations[i]; !a.Unlisted {
			byName[a.Name] = uint32(i)
		}
	}
	redefined := func(fx *Effect) (uint32, bool) {
		animation, defined := byName[fx.Link.Library.Animations[fx.Animation].Name]
		return animation, defined && !fx.Killed && !fx.Stopped
	}
	rs.drop(func(r restart, fx *Effect) bool {
		_, superseded := redefined(fx)
		return superseded && r.link != nil
	})
	for slot, fx := range rs.set.slots.All {
		if animation, ok := redefined(fx); ok {
			rs.set.Params.accept(slot, fx, l)
			if fx.Link.Library.Facts.Fingerprint(int(fx.Animation)) == l.Library.Facts.Fingerprint(int(animation)) {
				continue
			}
			rs.set.prepareFor(slot, fx, l)
			rs.add(restart{rs.set.slots.Entity(slot), l, animation})
		}
	}
	// Effects restart in the order in which they first started.
	sort.SliceStable(rs.list, func(i, j int) bool { return rs.list[i].entity.Compare(rs.list[j].entity) < 0 })
}

// drop takes off the list each restart for which done returns true, and each whose effect has ended.
func (rs *Restarts) drop(done func(restart, *Effect) bool) {
	rs.list = slices.DeleteFunc(rs.list, func(r restart) bool {
		fx := rs.set.Alive(r.entity)
		return fx == nil || done(r, fx)
	})
}

// Run carries out the restarts that leave no gap in the picture. If a tick is about to run, those are the restarts of all effects
// that aren't paused. Otherwise they are those of the effects that prewarm. It reports whether any effect changed libraries.
func (rs *Restarts) Run(ticking bool) (relinked bool) {
	if len(rs.list) == 0 || rs.waitForTick && !ticking {
		return false
	}
	rs.waitForTick = !ticking
	rs.drop(func(r restart, fx *Effect) bool {
		if fx.Stopped && !fx.Pending && r.link != nil {
			return true
		}
		// One that is waiting for its first tick is in the picture too, through its stand-ins.
		if (!fx.Pending || fx.Prewarm == 0) && !fx.Dormant() && (fx.Paused() || !ticking && fx.Prewarm == 0) {
			return false
		}
		if r.link != nil {
			fx.redefine(r.link, r.animation)
			relinked = true
			if fx.unborn == 0 {
				rs.set.Params.acceptNoOthers(r.entity.Index(), fx)
			}
		}
		fx.Purge = true
		rs.set.Visibility.setFlag(r.entity.Index(), Unplaced, fx.mover.unplaced)
		if !fx.Dormant() {
			rs.set.queue(r.entity, fx)
		}
		rs.set.markChanged(r.entity, fx)
		rs.set.Sleep.enrol(r.entity, fx, 0)
		return true
	})
	return relinked
}

func (fx *Effect) redefine(l *link.Link, animation uint32) {
	fx.Link, fx.Animation = l, animation
	if fx.hasStart && checkStart(&l.Library.Animations[animation], &fx.start) != nil {
		fx.hasStart = false
	}
}
