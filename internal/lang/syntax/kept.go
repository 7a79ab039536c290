package syntax

// MaxKept is the most numbers that a script may need each of its sprites to remember between ticks.
const MaxKept = 128

// KeptByDistance is how many numbers a sprite remembers for each @ that has a distance.
const KeptByDistance = 7

// DiceUsed returns a bit for each die that s reads.
func (s Script) DiceUsed() (dice uint8) {
	for c := range s.All {
		for _, arg := range c.Args {
			if die, ok := arg.Pick.Die(); ok {
				dice |= 1 << die
			}
		}
	}
	return dice
}

// Spreads reports whether s holds a ~ outside any loop of its own.
func (s Script) Spreads() bool { return s.Holds(func(c *Command) bool { return c.Ease != AtOnce }) }

// kept bounds the numbers that a sprite remembers: its dice, what each @ carries over between ticks, and
// what the ~ and along commands need in the loops that it is in.
func (s Script) kept() int {
	own, inner := s.keptByLoops()
	n, byCause := Dice+own+inner, 0
	for c := range s.All {
		// A block that runs on a cause interrupts whatever loops the sprite is in.
		if c.RunsOnCause() {
			_, loops := c.Block.keptByLoops()
			byCause = max(byCause, loops)
		}
		switch {
		case c.ByDistance():
			n += KeptByDistance
		case c.KeepsFraction():
			n++
		}
	}
	return n + byCause
}

// keptByLoops returns how many numbers the commands at the top level of s need, and the most that any loop in s does.
func (s Script) keptByLoops() (own, inner int) {
	for i := 0; i < len(s); i = s.After(i) {
		switch c := &s[i]; {
		case c.Op == OpLoop:
			body, nested := s.Body(i).keptByLoops()
			inner = max(inner, bit(s.Body(i).CountsPasses())+body+nested)
		case c.Op == OpChance:
			_, nested := c.Block.keptByLoops()
			inner = max(inner, nested)
		case c.Op == OpScaleAlong:
			own += 2
		case c.Op == OpAlphaAlong:
			own++
		case c.Op == OpColorAlong:
			own += 4
		case c.Ease == AtOnce:
		case c.Form == Random:
			own += len(vector)
		default:
			own += bit(c.Op == OpFrame)
			for _, arg := range c.Args {
				own += bit(!arg.Fixed())
			}
		}
	}
	return own, inner
}
