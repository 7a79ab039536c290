package running

import (
	"github.com/anime/anime/internal/sim/reuse"
)

// A Copy is a set as it once was. It points into that set, and so can only be restored to it.
type Copy struct {
	set      Set
	extras   []extrasCopy
	settings []Setting
}

type extrasCopy struct {
	home  *Extras
	value Extras
}

// Save copies the set.
func (s *Set) Save(to *Copy) {
	to.set.copyFrom(s)
	to.extras = to.extras[:0]
	for _, x := range s.allExtras {
		if x.inUse {
			to.extras = append(to.extras, extrasCopy{x, *x})
		}
	}
	to.settings = s.Params.save(to.settings)
}

// Restore makes the set as it was for a copy.
func (s *Set) Restore(from *Copy) {
	s.peak = max(s.peak, effectWeight*s.Slots(), len(from.set.Emissions.list))
	s.copyFrom(&from.set)
	// Release may have dropped some of the saved Extras from allExtras, so the list is made anew.
	s.spareExtras = s.spareExtras[:0]
	for _, x := range s.allExtras {
		x.inUse = false
	}
	for i := range from.extras {
		saved := &from.extras[i]
		*saved.home = saved.value
	}
	for _, x := range s.allExtras {
		if !x.inUse {
			*x, s.spareExtras = Extras{}, append(s.spareExtras, x)
		}
	}
	s.allExtras = append(s.allExtras[:0], s.spareExtras...)
	for i := range from.extras {
		s.allExtras = append(s.allExtras, from.extras[i].home)
	}
	s.Params.restore(from.settings)
}

// copyFrom leaves out the extras and the parameters' settings, because other things point to those.
func (s *Set) copyFrom(o *Set) {
	s.slots.CopyFrom(&o.slots)
	s.counts = o.counts
	s.Pending, s.Warming, s.Changed = reuse.Copy(s.Pending, o.Pending), reuse.Copy(s.Warming, o.Warming), reuse.Copy(s.Changed, o.Changed)
	s.emptied, s.lingering = reuse.Copy(s.emptied, o.emptied), reuse.Copy(s.lingering, o.lingering)
	s.Movers.copyFrom(&o.Movers)
	s.Clocks.copyFrom(&o.Clocks)
	s.Signals.copyFrom(&o.Signals)
	s.Targets.copyFrom(&o.Targets)
	s.Visibility.copyFrom(&o.Visibility)
	s.Budget.copyFrom(&o.Budget)
	s.Sleep.copyFrom(&o.Sleep)
	s.Waking.copyFrom(&o.Waking)
	s.Restarts.copyFrom(&o.Restarts)
	s.Emissions.copyFrom(&o.Emissions)
	s.Endings.copyFrom(&o.Endings)
	s.Draining.copyFrom(&o.Draining)
}
