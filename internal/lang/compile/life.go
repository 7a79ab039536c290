package compile

import (
	"math"

	"github.com/anime/anime/internal/lang/syntax"
)

// shortestLife returns a program.Script's Shortest.
func shortestLife(s syntax.Script) uint16 {
	ticks, _ := fewestTicks(s)
	return uint16(min(ticks, math.MaxUint16))
}

// fewestTicks returns the fewest ticks that some commands can wait, and whether the script may end among them.
func fewestTicks(s syntax.Script) (ticks float64, ends bool) {
	for i := 0; i < len(s); i = s.After(i) {
		c := &s[i]
		if c.Block != nil && c.Block.Has(func(c *syntax.Command) bool { return c.Op == syntax.OpEnd }) {
			return ticks, true
		}
		switch c.Op {
		case syntax.OpEnd:
			return ticks, true
		case syntax.OpRestart:
			return math.MaxUint16, true
		case syntax.OpWait:
			ticks += fewestCount(c)
		case syntax.OpLoop:
			body := s.Body(i)
			pass, ends := fewestTicks(body)
			switch {
			case body.Lands() || endsAbruptly(body):
				if ends {
					return ticks, true
				}
			case ends:
				return ticks + pass, true
			default:
				ticks += float64(pass * fewestCount(c))
			}
		default:
		}
	}
	return ticks, false
}

// fewestCount returns the least count that a wait or a loop can have.
func fewestCount(c *syntax.Command) float64 {
	switch c.Form {
	case syntax.Forever:
		return math.MaxUint16
	case syntax.Random:
		return 1
	default:
		return max(math.Floor(float64(c.Args[0].Lo)), 1)
	}
}

// mostTicks returns a number of ticks that some commands wait no longer than. It may be infinite.
func mostTicks(s syntax.Script) (ticks float64) {
	for i := 0; i < len(s); i = s.After(i) {
		switch c := &s[i]; {
		case c.Op == syntax.OpRestart || c.Form == syntax.Forever:
			return math.Inf(1)
		case c.Op == syntax.OpWait && c.N == 0:
			ticks += syntax.LongestBareWait
		case c.Op == syntax.OpWait:
			ticks += max(float64(c.Args[0].Hi), 1)
		case c.Op == syntax.OpLoop:
			ticks += float64(mostTicks(s.Body(i)) * max(float64(c.Args[0].Hi), 1))
		}
	}
	return ticks
}
