package analysis

import "github.com/anime/anime/internal/lang/syntax"

// work bounds the commands that a sprite and its descendants run in one tick.
type work struct {
	// first is the bound for the tick of the sprite's birth, and later is the bound for any other tick.
	first, later float64
	// likely is an estimate of later, for warnings. Where children may live for ever, it counts only one tick's births of
	// them.
	likely float64
	// excessFirst and excessLikely estimate the parts of first and likely that a world takes from its spare by default.
	excessFirst, excessLikely float64
}

// These are the default rule on work, as package host defines it for the engine.
const (
	// WorkPerSprite is what each sprite may run in a tick.
	WorkPerSprite = 32
	// WorkPerBirth is what it may also run on its first, beyond the commands that come before its first loop.
	WorkPerBirth = 96
	// WorkPerChild is what it may also run for each @.
	WorkPerChild = 32
	// SpareWork is what a whole world may run beyond those allowances.
	SpareWork = 1 << 20
	// MostStartingWork is the most that WorkPerBirth and WorkPerChild allow an effect in all.
	MostStartingWork = 32 << 20
)

func (w work) plus(v work) work {
	return work{w.first + v.first, w.later + v.later, w.likely + v.likely, w.excessFirst + v.excessFirst, w.excessLikely + v.excessLikely}
}

func (w work) or(v work) work {
	return work{max(w.first, v.first), max(w.later, v.later), max(w.likely, v.likely), max(w.excessFirst, v.excessFirst), max(w.excessLikely, v.excessLikely)}
}

// work returns the bounds for a whole script. It splits the script at its top-level waits, since no tick runs more than
// one of the stretches between them.
func (w *scriptWalk) work(s syntax.Script, whole repetition, causes []cause) (total work) {
	var stretch, longest float64
	// These leave out the commands that the allowances for a birth and for an @ pay for.
	var unpaidFirst, unpaidStretch, unpaidLongest float64
	looped := false
	// mayBeFirst says that the sprite can reach this command on its first tick, and mayBeLater that it can on a later
	// tick.
	mayBeFirst, mayBeLater := true, whole.iterations > 1
	if mayBeLater {
		// The script restarts, and an EL's jump back to the top counts as a command of the following tick.
		stretch = 1
	}
	for i := 0; i < len(s); i = s.After(i) {
		own, starts, children := w.commandWork(s, i, []repetition{whole})
		unpaid := own - WorkPerChild*starts
		looped = looped || s[i].Op == syntax.OpLoop
		waits := s[i:s.After(i)].Waits()
		if mayBeFirst {
			total.first += own + children.first
			total.excessFirst += children.excessFirst
			if looped {
				unpaidFirst += unpaid
			}
		}
		if mayBeLater || waits && s[i].Op == syntax.OpLoop {
			stretch += own + children.first
			longest = max(longest, stretch)
			unpaidStretch += unpaid
			unpaidLongest = max(unpaidLongest, unpaidStretch)
			total.excessLikely += children.excessFirst
		}
		total.later, total.likely = total.later+children.later, total.likely+children.likely
		total.excessLikely += children.excessLikely
		if s[i].Op == syntax.OpWait {
			mayBeFirst, stretch, unpaidStretch = false, 0, 0
		}
		mayBeLater = mayBeLater || waits
	}
	// A cause block may run on top of any stretch.
	for _, c := range causes {
		own, starts, children := w.sequenceWork(c.block, c.around)
		// Leaving the block counts as a command.
		own++
		unpaid := max(own-WorkPerChild*starts, 0)
		if c.onEntry {
			total.first, total.excessFirst, unpaidFirst = total.first+own+children.first, total.excessFirst+children.excessFirst, unpaidFirst+unpaid
		}
		longest, unpaidLongest = longest+own+children.first, unpaidLongest+unpaid
		total.later, total.likely = total.later+children.later, total.likely+children.likely
		total.excessLikely += children.excessFirst + children.excessLikely
	}
	total.later, total.likely = total.later+longest, total.likely+longest
	total.excessFirst += max(unpaidFirst-WorkPerBirth-WorkPerSprite, 0)
	total.excessLikely += max(unpaidLongest-WorkPerSprite, 0)
	return total
}

// commandWork returns the most commands that the command or loop at i runs in one tick, how many of those are an @, and the work
// of the children that it starts. children.first covers those born on that tick, and children.later the older ones.
func (w *scriptWalk) commandWork(s syntax.Script, i int, around []repetition) (own, starts float64, children work) {
	c := &s[i]
	own = runsWithin(1, around)
	switch c.Op {
	case syntax.OpRestart:
		// An EL counts twice: once for its wait, and once for its jump.
		own *= 2
	case syntax.OpChild:
		child := w.child(c)
		_, count := c.Births()
		older, likelyOlder := runsWithin(child.longest, around), own
		if child.longest < infinity {
			likelyOlder = older
		}
		born, likelyAlive := started(c, own), started(c, likelyOlder)
		children = work{
			first: times(born, child.work.first), later: times(started(c, older), child.work.later), likely: times(likelyAlive, child.work.likely),
			excessFirst: times(born, child.work.excessFirst), excessLikely: times(likelyAlive, child.work.excessLikely),
		}
		starts = times(min(count, 1), own)
	case syntax.OpLoop:
		body := s.Body(i)
		around = append(around, repetitionOf(c, body, w.bodyTiming(body), around))
		var inside float64
		inside, starts, children = w.sequenceWork(body, around)
		// The loop's closing bracket is a command too.
		own += inside + runsWithin(1, around)
	case syntax.OpChance:
		var inside float64
		inside, starts, children = w.sequenceWork(*c.Block, around)
		own += inside
	default:
	}
	return own, starts, children
}

// sequenceWork is commandWork, for commands that run one after another.
func (w *scriptWalk) sequenceWork(s syntax.Script, around []repetition) (own, starts float64, children work) {
	for i := 0; i < len(s); i = s.After(i) {
		commands, inner, born := w.commandWork(s, i, around)
		own, starts, children = own+commands, starts+inner, children.plus(born)
	}
	return own, starts, children
}
