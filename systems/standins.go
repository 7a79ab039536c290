package systems

import (
	"math"

	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// A frame rarely falls on a tick, so without help a sprite could miss the frame that it was started in, or every frame. The
// help is a stand-in: a copy of a newborn sprite that is only drawn, as it was at birth, and only until the next update.
// Nothing in the simulation reads one, so a world runs the same ticks at any frame rate. docs/timing.md has the rules.

// dropStandIns begins an update that will run so many ticks. A paused effect keeps its stand-ins until it sleeps, so that its picture stays frozen.
func (e *Engine) dropStandIns(ticks int) {
	if !e.Effects.AnyStandIns {
		return
	}
	frozen := func(fx *running.Effect) bool {
		return !fx.Killed && !fx.Dormant() && (fx.Pause || fx.Paused() && ticks == 0)
	}
	e.Effects.AnyStandIns = removeStandIns(&e.tables, func(c *store.Columns, row int) bool { return !frozen(e.tables.EffectOf(c, row)) })
	e.Effects.AnyStandIns = e.signals.DropStandIns(frozen) || e.Effects.AnyStandIns
	e.Effects.ReleaseLingering()
}

// removeStandIns removes the stand-ins that pass a test, and reports whether any are left.
func removeStandIns(t *scene.Tables, test func(c *store.Columns, row int) bool) (anyLeft bool) {
	for b := range t.Sprites.Blocks {
		if !b.Columns.Is(store.StandIn) {
			continue
		}
		for row := b.Len - 1; row >= 0; row-- {
			if test(&b.Columns, row) {
				store.Remove(b, row)
			}
		}
		anyLeft = anyLeft || b.Len > 0
	}
	t.Sprites.TidyStandIns()
	return anyLeft
}

// rehearse makes stand-ins for the effects and the emissions that are waiting for a tick. It runs their first
// tick with all other sprites set aside, and then undoes all that the simulation could notice.
func (e *Engine) rehearse() {
	if len(e.Effects.Pending) == 0 && !e.Effects.Emissions.Any() {
		return
	}
	stats, serial := e.Effects.Stats, e.spawn.NextSerial()
	e.sprites.Isolate()
	e.Effects.Tick++
	if !e.runRehearsal() {
		e.sprites.Clear()
		e.signals.Discard()
	}
	e.step.EndSignals(false)
	e.signals.PublishStandIns()
	e.Effects.Tick--
	e.sprites.Rejoin(store.StandIn)
	e.spawn.Rewind(serial)
	e.Effects.Stats, e.Effects.AnyStandIns = stats, true
}

// runRehearsal reports false if the tick was a flood or too much work. What to cut is then left to the real tick.
func (e *Engine) runRehearsal() bool {
	e.spawn.RehearseRoots()
	outboxes, _ := e.step.Advance(0)
	e.spawn.RehearseEmissions(&outboxes[len(outboxes)-1])
	for {
		overworked := e.step.EndRehearsedGeneration()
		children, lights, _ := e.step.Refused()
		e.highWater.hold(outboxes)
		e.signals.Gather(outboxes, false)
		abandon := overworked || children+lights > 0
		born := e.spawn.Rehearse(outboxes, abandon)
		if born == 0 {
			return !abandon
		}
		outboxes = e.step.RunBirths(born)
	}
}

// unseenKeeper makes stand-ins for the sprites that are born and die within one update, which no frame would otherwise show.
type unseenKeeper struct {
	scene.Tables
	// latest has, for each source that has stand-ins, the first serial number of the last round that gave it any.
	// settle raises that above every serial number if the source is in the picture already.
	latest map[source]uint32
	// since is the first serial number of the earliest such round.
	since uint32
	// shortest has the least program.Script.Shortest of each archetype, as of a revision of the program.
	shortest []uint16
	revision uint64
	// longest is the longest such life of any sprite that has been copied.
	longest int
}

// A source is one script of one effect. If an update has started a sprite of it that is still alive, the
// source is in the picture already, and showing its dead as well would make a steady glow brighter.
type source struct{ slot, script uint32 }

// eachBrief calls visit for each drawn sprite from a serial number on whose script may last only so many ticks.
func (k *unseenKeeper) eachBrief(first uint32, ticks int, visit func(c *store.Columns, row int, from source)) {
	for b := range k.Sprites.Blocks {
		c := &b.Columns
		if !c.Traits.Has(program.Drawn) || c.Is(store.StandIn|store.Waking) || int(k.shortest[c.ArchetypeID]) > ticks {
			continue
		}
		for row, serial := range c.Serial[:b.Len] {
			if serial < first {
				continue
			}
			if script := k.Program.ScriptOf(c, row); int(script.Shortest) <= ticks {
				visit(c, row, source{c.Effect[row], script.PC})
			}
		}
	}
}

// keep follows a round whose births were numbered from firstNew. It copies those that may not outlive so many more rounds.
func (k *unseenKeeper) keep(firstNew uint32, roundsLeft int) {
	if roundsLeft <= 0 {
		return
	}
	k.findShortest()
	k.eachBrief(firstNew, roundsLeft, func(c *store.Columns, row int, from source) {
		if len(k.latest) == 0 {
			k.since, k.longest = firstNew, 0
		}
		k.latest[from], k.longest = firstNew, max(k.longest, roundsLeft)
		k.Sprites.Move(c, row, c.State|store.StandIn)
		k.Effects.AnyStandIns, k.Effects.Unsettled, k.Effects.At(from.slot).Lingers = true, true, true
	})
}

// settle ends an update. It leaves only the latest stand-ins of each source that has nothing else to show.
func (k *unseenKeeper) settle() {
	if len(k.latest) == 0 {
		return
	}
	k.findShortest()
	k.eachBrief(k.since, k.longest, func(_ *store.Columns, _ int, from source) {
		if _, copied := k.latest[from]; copied {
			k.latest[from] = math.MaxUint32
		}
	})
	removeStandIns(&k.Tables, func(c *store.Columns, row int) bool {
		// The stand-ins that a paused effect has kept from earlier updates have no entry, and so stay.
		return c.Serial[row] < k.latest[source{c.Effect[row], k.Program.ScriptOf(c, row).PC}]
	})
	clear(k.latest)
	k.Effects.Unsettled = false
}

func (k *unseenKeeper) findShortest() {
	if k.revision == k.Program.Revision {
		return
	}
	k.revision, k.shortest = k.Program.Revision, k.shortest[:0]
	for i, binding := range k.Program.Bindings {
		for script, ids := range binding.Archetypes {
			for _, id := range [...]uint32{ids.Shared, ids.Crowd} {
				k.shortest = reuse.Cover(k.shortest, id, math.MaxUint16)
				k.shortest[id] = min(k.shortest[id], k.Program.Animations[i].Scripts[script].Shortest)
			}
		}
	}
}
