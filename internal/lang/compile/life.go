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
		switch c := &s[i]; c.Op {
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
			case body.Lands() || body.Arrives():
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
