package analysis

import "github.com/anime/anime/internal/lang/syntax"

// work bounds the commands that a sprite and its descendants run in one tick.
type work struct {
	// first is the bound for the tick of the sprite's birth, and later is the bound for any other tick.
	first, later float64
	// likely is an estimate of later, for warnings. Where children may live for ever, it counts only one tick's births of
	// them.
	likely float64
}

func (w work) or(v work) work {
	return work{max(w.first, v.first), max(w.later, v.later), max(w.likely, v.likely)}
}

// work returns the bounds for a whole script. It splits the script at its top-level waits, since no tick runs more than
// one of the stretches between them.
func (w *scriptWalk) work(s syntax.Script, whole repetition) (total work) {
	var stretch, longest float64
	// mayBeFirst says that the sprite can reach this command on its first tick, and mayBeLater that it can on a later
	// tick.
	mayBeFirst, mayBeLater := true, whole.iterations > 1
	if mayBeLater {
		// The script restarts, and an EL's jump back to the top counts as a command of the following tick.
		stretch = 1
	}
	for i := 0; i < len(s); i = s.After(i) {
		own, children := w.commandWork(s, i, []repetition{whole})
		waits := s[i:s.After(i)].Waits()
		if mayBeFirst {
			total.first += own + children.first
		}
		if mayBeLater || waits && s[i].Op == syntax.OpLoop {
			stretch += own + children.first
			longest = max(longest, stretch)
		}
		total.later, total.likely = total.later+children.later, total.likely+children.likely
		if s[i].Op == syntax.OpWait {
			mayBeFirst, stretch = false, 0
		}
		mayBeLater = mayBeLater || waits
	}
	total.later, total.likely = total.later+longest, total.likely+longest
	return total
}

// commandWork returns the most commands that the command or loop at i runs in one tick, and the work of the children that
// it starts. children.first covers those born on that tick, and children.later the older ones.
func (w *scriptWalk) commandWork(s syntax.Script, i int, around []repetition) (own float64, children work) {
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
		children = work{times(times(count, own), child.work.first), times(times(count, older), child.work.later), times(times(count, likelyOlder), child.work.likely)}
	case syntax.OpLoop:
		body := s.Body(i)
		around = append(around, repetitionOf(c, body, w.bodyTiming(body), around))
		// The loop's closing bracket is a command too.
		own += runsWithin(1, around)
		for j := 0; j < len(body); j = body.After(j) {
			commands, started := w.commandWork(body, j, around)
			own, children = own+commands, work{children.first + started.first, children.later + started.later, children.likely + started.likely}
		}
	default:
	}
	return own, children
}
