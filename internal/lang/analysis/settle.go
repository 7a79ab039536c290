package analysis

import "github.com/anime/anime/internal/lang/syntax"

// Settles estimates how many ticks a script that never ends takes to reach its steady appearance. That is the time for its
// endless loop to run once, and for the children that it starts to die or settle in turn. The result may be Endless.
func (z *Analyzer) Settles(id syntax.ScriptID) int64 {
	return saturate(z.summary(summaryKey{id: id}).settles)
}

// Trail estimates how many ticks a script's children can last, with their own. A child that never ends counts until it has settled.
func (z *Analyzer) Trail(id syntax.ScriptID) int64 {
	return saturate(z.summary(summaryKey{id: id}).trail)
}

func (w *scriptWalk) trail(s syntax.Script) (ticks float64) {
	for c := range s.All {
		if c.Op != syntax.OpChild {
			continue
		}
		child := w.child(c)
		if ticks = max(ticks, child.settles); child.longest < infinity {
			ticks = max(ticks, child.longest)
		}
	}
	return ticks
}

func (w *scriptWalk) settles(s syntax.Script) float64 {
	var own, children float64
	endless := false
	for i := 0; i < len(s) && !endless; i = s.After(i) {
		t := w.commandTiming(s, i)
		if endless = t.lingers; endless {
			t = w.bodyTiming(s.Body(i))
		}
		if ticks := t.through.or(t.restart).or(t.end).hi; ticks < infinity {
			own += ticks
		}
		endless = endless || !t.through.possible
	}
	// The script doesn't say how long a sprite takes to land, so a typical time stands in.
	if s.Has(func(c *syntax.Command) bool {
		return c.Lands() || c.Arrives() || c.Op == syntax.OpBounce && c.Block != nil
	}) && endless {
		own += unknownFall
	}
	for c := range s.All {
		if c.Op == syntax.OpChild {
			children = max(children, w.child(c).settles)
		}
	}
	return own + children
}

const unknownFall = 180
