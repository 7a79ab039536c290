package syntax

import "math"

// never is the work of a path that doesn't exist. Adding to it leaves it unchanged, and max prefers any other value.
var never = math.Inf(-1)

// work holds the most commands and births that one tick can cause in a run of commands, for each way in and out. A tick
// comes in at the top, or wakes from a wait inside. It then stops inside, goes out at the bottom, or lands, which leaves
// the enclosing loop.
type work struct {
	topToStop, topToBottom, topToLanding    float64
	wakeToStop, wakeToBottom, wakeToLanding float64
}

func straight(amount float64) work { return work{never, amount, never, never, never, never} }

func (w work) then(next work) work {
	if w.topToBottom == never && w.wakeToBottom == never {
		return w
	}
	return work{
		topToStop:     max(w.topToStop, w.topToBottom+next.topToStop),
		topToBottom:   w.topToBottom + next.topToBottom,
		topToLanding:  max(w.topToLanding, w.topToBottom+next.topToLanding),
		wakeToStop:    max(w.wakeToStop, w.wakeToBottom+next.topToStop, next.wakeToStop),
		wakeToBottom:  max(w.wakeToBottom+next.topToBottom, next.wakeToBottom),
		wakeToLanding: max(w.wakeToLanding, w.wakeToBottom+next.topToLanding, next.wakeToLanding),
	}
}

// repeated is the work of a loop that runs w from 1 to n times.
func (w work) repeated(n int) work {
	optional := w
	optional.topToBottom = max(0, w.topToBottom)
	for n--; n > 0; n >>= 1 {
		if n&1 == 1 {
			w = w.then(optional)
		}
		optional = optional.then(optional)
	}
	w.topToBottom, w.topToLanding = max(w.topToBottom, w.topToLanding), never
	w.wakeToBottom, w.wakeToLanding = max(w.wakeToBottom, w.wakeToLanding), never
	return w
}

func (w work) most() float64 { return max(w.topToStop, w.topToBottom, w.wakeToStop, w.wakeToBottom) }

// checkWork refuses a script that could spend too long in one tick, and returns the most work that its first tick can do.
func (c *checker) checkWork(a *Animation, s Script) float64 {
	// On one tick a sprite runs at most one block for a bounce, one for an arrival and one for a signal.
	var bounce, arrival, signal float64
	listens := false
	for command := range s.All {
		listens = listens || command.Op == OpUntil
		if !command.RunsOnCause() {
			continue
		}
		switch most := c.runWork(a, *command.Block, straight(0)).most(); command.Op {
		case OpBounce:
			bounce = max(bounce, most)
		case OpUntil:
			signal = max(signal, most)
		default:
			arrival = max(arrival, most)
		}
	}
	total, afterSignal := straight(0), 0.0
	for i := 0; i < len(s); i = s.After(i) {
		total = total.then(c.commandWork(a, s, i))
		if listens {
			// A signal can cut any tick short, and start it afresh after the loop that it ends.
			afterSignal = signal + total.most()
		}
		if total.most()+bounce+arrival+afterSignal > MaxTickWork {
			c.report.Add(a.File, s[i].Pos, "too much work: one tick could run more than %d commands and births, the children's first ticks included", MaxTickWork)
			return 0 // Its parents need not be blamed as well.
		}
	}
	return max(total.topToStop, total.topToBottom) + afterSignal
}

// runWork returns the work of w and then all of s.
func (c *checker) runWork(a *Animation, s Script, w work) work {
	for i := 0; i < len(s); i = s.After(i) {
		w = w.then(c.commandWork(a, s, i))
	}
	return w
}

func (c *checker) commandWork(a *Animation, s Script, i int) work {
	command, w := &s[i], straight(1)
	switch command.Op {
	case OpWait:
		w.topToStop, w.topToBottom, w.wakeToBottom = 1, never, 0
	case OpEnd, OpRestart:
		w.topToStop, w.topToBottom = 1, never
	case OpChild:
		costliest := 0.0
		for id := range c.started(a, command) {
			costliest = max(costliest, c.state(id).firstTick)
		}
		_, most := command.Births()
		w.topToBottom += most * (1 + costliest)
	case OpChance:
		block := c.runWork(a, *command.Block, w)
		w.topToStop, w.topToBottom = block.topToStop, max(1, block.topToBottom)
	case OpLoop:
		body, iteration := s.Body(i), straight(0)
		if body.Arrives() {
			iteration.topToLanding = 0
		}
		iteration = c.runWork(a, body, iteration).then(straight(1))
		if body.Holds(func(c *Command) bool { return c.Op == OpUntil }) {
			iteration.wakeToLanding = max(iteration.wakeToLanding, 0)
		}
		return w.then(iteration.repeated(c.iterations(a, command, body, iteration)))
	default:
		if command.Lands() {
			w.topToLanding = 1
		}
	}
	return w
}

// iterations returns how many iterations of a loop one tick can run, wholly or in part. It refuses the loop if there is no
// limit.
func (c *checker) iterations(a *Animation, loop *Command, body Script, iteration work) int {
	limit := math.MaxInt
	if iteration.topToBottom == never {
		limit = 2
	} else if landings, bounded := body.Landings(); bounded && body.Waits() {
		limit = landings + 2
	}
	switch {
	case loop.Form != Forever:
		return min(limit, int(loop.Args[0].Hi))
	case !body.Waits():
		c.report.Add(a.File, loop.Pos, "this forever-loop has no wait, so its tick would never end: put a wait in it")
	case limit == math.MaxInt && body.Has((*Command).Arrives):
		c.report.Add(a.File, loop.Pos, "this forever-loop could go round with no wait of its own, because a land or a pull can jump out of the inner loop: put a wait outside that loop")
	case limit == math.MaxInt:
		c.report.Add(a.File, loop.Pos, "this forever-loop could go round with no wait, because a floor 0 can skip the inner loop's wait each time: put a wait outside that loop")
	default:
		return limit
	}
	return 1
}
