package script

import (
	"fmt"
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
