package syntax

// MaxKept is the most numbers that a script may need each of its sprites to remember between ticks.
const MaxKept = 128

// KeptByDistance is how many numbers a sprite remembers for each @ that has a distance.
const KeptByDistance = 7

// DiceUsed returns a bit for each die that s reads.
func (s Script) DiceUsed() (dice uint8) {
	for i := range s {
		for _, arg := range s[i].Args {
			if die, ok := arg.Pick.Die(); ok {
				dice |= 1 << die
			}
		}
	}
	return dice
}

// Spreads reports whether s holds a ~ outside any loop of its own.
func (s Script) Spreads() bool { return s.Holds(func(c *Command) bool { return c.Ease != AtOnce }) }

// kept bounds the numbers that a sprite remembers: its dice, what each @ carries over between ticks, and the operands of
// the ~ commands in the loops that it is in.
func (s Script) kept() int {
	n := Dice + s.keptByLoops()
	for i := range s {
		switch c := &s[i]; {
		case c.ByDistance():
			n += KeptByDistance
		case c.KeepsFraction():
			n++
		}
	}
	return n
}

func (s Script) keptByLoops() int {
	own, inner := bit(s.Spreads()), 0
	for i := 0; i < len(s); i = s.After(i) {
		switch c := &s[i]; {
		case c.Op == OpLoop:
			inner = max(inner, s.Body(i).keptByLoops())
		case c.Ease == AtOnce:
		case c.Form == Random:
			own += len(vector)
		default:
			for _, arg := range c.Args {
				own += bit(!arg.Fixed())
			}
		}
	}
	return own + inner
}
