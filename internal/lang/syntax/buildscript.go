package syntax

// A scriptBuilder is the part of a builder that puts a script's commands together. Whatever the faults, the script has
// balanced loops and operands in range, so that the later checks can still run.
type scriptBuilder struct {
	// script is the script or the block that is being filled.
	script    Script
	scriptPos Pos
	// nests starts with one for the script itself, and then has one for each open loop or block.
	nests []nest
	// dropped counts the open loops and blocks that were refused. Their commands go straight into script.
	dropped int
	// unsure says that a command is unknown, so that nothing can be said of how long a pass lasts.
	unsure bool
	// timed says that the command being built has an operand in seconds.
	timed bool
}

// A nest is a loop or a block that has yet to close.
type nest struct {
	surroundings
	// start is the index of its command, in outer if it is a block.
	start int
	outer Script
	pos   Pos
	// ticks says that it is an over or a forever, and timed that its count is in seconds.
	ticks, timed bool
	// rate is where the first rate inside it stands that no waiting loop has yet answered for.
	rate Pos
	// firstPlay, unless 0, is the index at which the loop's own first play starts, if the animation crossfades.
	firstPlay int
}

func (b *builder) beginScript(pos Pos, length int) {
	b.scriptBuilder = scriptBuilder{scriptPos: pos, nests: append(b.nests[:0], nest{})}
	if length > 0 {
		b.script = make(Script, 0, length)
	}
}

func (b *builder) endScript() Script {
	if rate := b.nests[0].rate; rate.Line > 0 && !b.unsure {
		b.fail(rate, "a rate needs a loop to run in: write forever { … } or over 1s { … } around it")
	}
	if kept := b.script.kept(); kept > MaxKept {
		b.fail(b.scriptPos, "this script's sprites would each keep %d numbers, and the limit is %d: it needs fewer ranges after ~, "+
			"fewer alongs, or fewer emits with a rate, a $ count or a distance", kept, MaxKept)
	}
	return b.script
}

func (b *builder) innermost() *nest { return &b.nests[len(b.nests)-1] }

func (b *builder) append(a *Action, pos Pos) {
	b.script = append(b.script, Command{b.actions.share(a), b.ownPos(pos)})
}

// harmless returns an action to stand in for a refused one.
func harmless(op Op) Action {
	a := Action{Op: op, N: uint8(op.Spec().required)}
	if op == OpLoop || op == OpFloor || op == OpWait {
		a.Args[0] = exactly(1)
	}
	return a
}

func (b *builder) command(ph *phrase) {
	if b.replaced {
		return
	}
	if ph.spelling == asPlay && !ph.unknown && !ph.opens {
		wait := harmless(OpWait)
		wait.Ease = ph.ease
		if why := b.innermost().refusal(ph, &wait); why != "" && b.dropped == 0 {
			b.fail(ph.pos, "%s", why)
		} else if !ph.refused && b.play(ph) {
			return
		}
		ph.unknown = true
	}
	var a Action
	usable := !ph.unknown
	resolved := usable && !ph.refused && b.action(&a, ph)
	if usable && !resolved {
		a, b.timed = harmless(ph.op), false
		a.N += uint8(bit(ph.op == OpPull && ph.opens))
		usable = ph.op != OpChild && (ph.opens || ph.op != OpLoop)
	}
	if usable && b.dropped == 0 && (ph.opens || resolved) {
		if why := b.innermost().refusal(ph, &a); why != "" {
			b.fail(ph.pos, "%s", why)
			a.Ease, usable = AtOnce, !ph.opens
		}
	}
	switch {
	case ph.opens && usable && b.dropped == 0 && ph.op.Spec().block != noBlock:
		b.open(ph, &a)
	case ph.opens || ph.unknown:
		// It may have been meant to wait, and a loop around it shouldn't be blamed for lacking a wait.
		b.dropped, b.unsure = b.dropped+bit(ph.opens), true
		wait := harmless(OpWait)
		b.append(&wait, ph.pos)
	case usable && ph.op != OpChance:
		if n := b.innermost(); a.Form == Rate && n.rate.Line == 0 {
			n.rate = ph.pos
		}
		b.append(&a, ph.pos)
	}
}

func (b *builder) open(ph *phrase, a *Action) {
	n := nest{surroundings: b.innermost().inside(ph, a), start: len(b.script), pos: ph.pos, ticks: ph.spelling == asTickLoop, timed: b.timed}
	b.append(a, ph.pos)
	if a.Op != OpLoop {
		n.outer, b.script = b.script, nil
	}
	b.nests = append(b.nests, n)
}

func (b *builder) endBlock(pos Pos, forgotten bool) {
	if b.replaced {
		return
	}
	if b.dropped > 0 {
		b.dropped--
		return
	}
	n := b.innermost()
	b.nests = b.nests[:len(b.nests)-1]
	if n.outer == nil {
		b.endLoop(n, pos, forgotten)
	} else {
		block, owner := b.script, *n.outer[n.start].Action
		owner.Block = &block
		b.script, n.outer[n.start].Action = n.outer, &owner
	}
	if outer := b.innermost(); outer.rate.Line == 0 {
		outer.rate = n.rate
	}
}

func (b *builder) endLoop(n *nest, pos Pos, forgotten bool) {
	if n.firstPlay > 0 && !b.unsure {
		b.joinPasses(n)
	}
	if n.ticks {
		wait := Action{Op: OpWait, N: 1, Args: [4]Operand{exactly(1)}}
		b.append(&wait, pos)
	}
	opening := *b.script[n.start].Action
	if forgotten {
		opening, b.unsure = harmless(OpLoop), true
	}
	if body := b.script[n.start+1:]; (n.timed || n.rate.Line > 0) && !b.unsure {
		if n.timed && !body.lastsOneTick() {
			b.fail(n.pos, "a time suits only a loop whose passes last one tick each, such as over: give this one a number of passes")
		}
		if n.rate.Line > 0 && body.Waits() {
			if !body.lastsOneTick() {
				b.fail(n.rate, "a rate must run on every tick, so its loop must be an over or a forever, or have one wait 1 and no other")
			}
			n.rate = Pos{}
		}
	}
	opening.Link = int32(len(b.script) - n.start)
	b.script[n.start].Action = b.actions.share(&opening)
	b.append(&Action{Op: OpEndLoop, Link: opening.Link}, pos)
}

// lastsOneTick reports whether the only wait in s is one of a single tick, at its top level.
func (s Script) lastsOneTick() bool {
	waits := 0
	for c := range s.All {
		waits += bit(c.Does(Waits))
	}
	return waits == 1 && s.Holds(func(c *Command) bool { return c.Op == OpWait && c.Form == Plain && c.Args[0].Hi <= 1 })
}
