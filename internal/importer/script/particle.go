package script

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// A Particle is a drawn animation that is being written: some opening commands, and then one loop that lasts its life.
type Particle struct {
	Animation
	Document *Document
	Life     Ticks
	// LifePick is the die that picks its life, if one does.
	LifePick string

	body []string
	dice int
}

// NewParticle starts a particle. It joins the document as one of a family: see [Document.AddFamily].
func (d *Document) NewParticle(life Ticks) *Particle {
	return &Particle{Document: d, Life: life}
}

// Each adds a command that runs on each tick of the life. Line adds one that runs at birth.
func (p *Particle) Each(format string, args ...any) {
	p.body = append(p.body, fmt.Sprintf(format, args...))
}

// Die returns a die that nothing else uses, if r needs one. Once all are taken, they are shared.
func (p *Particle) Die(r value.Range) string {
	if r.Fixed() {
		return ""
	}
	p.dice++
	return "$" + strconv.Itoa((p.dice-1)%(syntax.Dice-1)+1)
}

// Held spells a range that is drawn once for the particle's whole life.
func (p *Particle) Held(r value.Range, unit string) string { return Picked(r.Sorted(), unit, p.Die(r)) }

// ByLife spells a number that depends on the life, in seconds, that the particle has drawn. A die can only pick along a
// line, so it is the line that fits best.
func (p *Particle) ByLife(of func(life float64) float64, unit string) string {
	line := p.lineByLife(of)
	return Picked(line, unit, p.LifePick)
}

func (p *Particle) lineByLife(of func(life float64) float64) value.Range {
	lives := p.Life.Range().Times(1.0 / TicksPerSecond)
	if p.LifePick == "" {
		p.LifePick = p.Die(lives)
	}
	mean := value.Curve(func(u float64) float64 { return of(lives.At(u)) }).Integral(1)
	rise := value.Curve(func(u float64) float64 { return of(lives.At(u)) * 12 * (u - 0.5) }).Integral(1)
	return value.Range{From: mean - rise/2, To: mean + rise/2}
}

// script returns all the lines of the script.
func (p *Particle) script() []string {
	life := p.Life.Spell(p.LifePick)
	if len(p.body) == 0 {
		return append(slices.Clone(p.lines), "wait "+life)
	}
	if len(p.body) == 1 && !strings.Contains(p.body[0], "//") {
		return append(slices.Clone(p.lines), "over "+life+" "+block(p.body))
	}
	return slices.Concat(p.lines, []string{"over " + life + " {"}, p.body, []string{"}"})
}

// longLife is the number of ticks from which one more or less can't be seen.
const longLife = 58

// Held returns for how long a particle keeps its place in the pool, in an engine that starts particles before it removes
// the dead. That is a tick more than it is seen, which Lifetime has already left in a long life.
func (t Ticks) Held() Ticks {
	if t.Mean() > longLife {
		return t
	}
	return Ticks{t.Min + 1, t.Max + 1}
}

// Reached returns the share of a curve that a particle should get through, if its life in the original is so many seconds.
// An engine that takes whole steps never shows a curve's end. This one shows it on the last tick, and draws a stream's
// sprites half a tick ahead. In all but a short life that can't be seen, and the share is 1.
func (t Ticks) Reached(life value.Range, stream bool) float64 {
	// More of the particles on screen have a long life than a short one.
	typical := t.Mean() + t.Range().Deviation()*t.Range().Deviation()/t.Mean()
	unseen := min(max(life.Within(0, math.Inf(1)).Mean()*TicksPerSecond-t.Mean(), 0), 1)
	if stream {
		unseen += 0.6
	}
	if unseen < 0.028*typical {
		return 1
	}
	return typical / (typical + unseen)
}

// Lifetime rounds a range of lives, in seconds, to the ticks for which a particle is seen. An engine may show it for extra
// ticks more than its life. seen is the share of particles that last long enough to be seen at all.
func (d *Document) Lifetime(life value.Range, extra float64) (ticks Ticks, seen float64) {
	exact := life.Sorted().Times(TicksPerSecond).Plus(extra)
	if exact.Max() > syntax.MaxOperand {
		d.Warn("a life is cut to %d ticks, the most that a loop counts", syntax.MaxOperand)
		exact = exact.Within(math.Inf(-1), syntax.MaxOperand)
	}
	switch {
	case exact.Max() <= 0.5:
		return Ticks{1, 1}, 0
	case exact.Fixed():
		seen = 1
	default:
		seen = (exact.To - max(exact.From, 0.5)) / exact.Width()
		exact.From = max(exact.From, 0.5)
	}
	// In a long life half a tick can't be seen, and the source keeps the author's round numbers.
	if round := TicksOf(exact.Plus(-extra).Times(1.0 / TicksPerSecond)); exact.Mean() > longLife ||
		extra == 0 && math.Abs(round.Mean()-exact.Mean()) < 0.015*exact.Mean() {
		return round, seen
	}
	if exact.Fixed() && extra < 0 {
		// An engine that takes whole steps shows every particle of one life for the same number of them.
		n := max(int(math.Ceil(exact.From-0.51)), 1)
		return Ticks{n, n}, seen
	}
	ends := int(math.Round(exact.From + exact.To))
	ticks.Min = max(min(int(math.Round(exact.From+min(exact.Width(), 0.5))), ends/2), 1)
	ticks.Max = max(ends-ticks.Min, ticks.Min)
	if exact.Fixed() && exact.Mean() > 14 {
		ticks = TicksOf(exact.Times(1.0 / TicksPerSecond))
	}
	return ticks, seen
}
