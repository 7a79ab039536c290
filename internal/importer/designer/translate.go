package designer

import (
	"errors"
	"fmt"
	"math"

	"github.com/anime/anime/internal/importer/art"
	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// A translator writes one effect.
type translator struct {
	*Config
	document *script.Document
	sheet    art.Sheet
	blend    blend
	// up is 1 if the file's +Y is up on screen, and -1 if it is down.
	up float64
}

// Translate writes the effect into a document. flipY reverses the direction that the file's Y is taken to have.
func Translate(c *Config, d *script.Document, images *art.Store, flipY bool) error {
	t := translator{Config: c, document: d, up: 1}
	if (c.Player == Starling) != flipY {
		t.up = -1
	}
	if c.Player != Cocos {
		d.Note("The file was read with Y %s. If it plays upside down, import it %s -flip-y.",
			map[float64]string{1: "up", -1: "down"}[t.up], map[bool]string{false: "with", true: "without"}[flipY])
	}
	life, seen := t.lifetime()
	switch kind := c.Number("emitterType"); {
	case c.Number("maxParticles") < 1 && c.err == nil:
		return errors.New("maxParticles is 0, so it never starts a particle")
	case kind != gravityType && kind != radiusType:
		return fmt.Errorf("emitterType is %v, and only 0 (gravity) and 1 (radius) exist", kind)
	case seen == 0 && c.err == nil:
		return errors.New("particleLifespan is under a tick, so no particle is ever seen")
	}
	t.blend = t.chooseBlend()
	if err := t.findImage(images); err != nil {
		return err
	}

	emitter := script.Emitter{Document: d, Animation: d.Add(d.Name)}
	emitter.Groups = [][]script.Child{t.particles(life)}
	emitter.Write(t.births(life, seen))
	return c.err
}

// The values of emitterType.
const (
	gravityType = 0
	radiusType  = 1
)

// keepStart, as an end size or an end radius, keeps the one that the particle starts with.
const keepStart = -1

// streams reports whether the emitter lasts longer than one burst.
func (t *translator) streams() bool {
	return t.Number("duration") < 0 || t.Number("duration") > 1.0/script.TicksPerSecond
}

// reached returns the share of its changes that a particle lives to show.
func (t *translator) reached(p *script.Particle) float64 {
	streamed := 0.0
	if t.streams() {
		streamed = 1
	}
	return p.Life.Timing(t.varied("particleLifespan"), streamed).Reached()
}

func (t *translator) meanLife() float64 {
	if t.Player == Starling {
		return max(t.Number("particleLifespan"), 0.01)
	}
	return t.Number("particleLifespan")
}

func (t *translator) lifetime() (ticks script.Ticks, seen float64) {
	life := value.Around(t.meanLife(), t.Number("particleLifespanVariance"))
	if t.Player != Starling {
		return t.document.Lifetime(life, script.WholeStepLife)
	}
	// Starling drops a particle that has no life, and draws the rest at both ends of theirs.
	born := life.Clamped(0, math.Inf(1))[0]
	ticks, _ = t.document.Lifetime(born.Range, 1)
	return ticks, born.Weight
}

// births works out what the emitter starts, given its rate and the room in its pool.
func (t *translator) births(life script.Ticks, seen float64) *script.Births {
	most, duration := math.Floor(t.Number("maxParticles")), t.Number("duration")
	rate, held, due := most/max(t.meanLife(), 1e-9), life.Held(), 0.0
	if t.Player == Starling {
		rate, held, due = max(most-1, 1)/t.meanLife(), life, 1
	}
	// Cocos Creator stores a rate of its own.
	if stored := t.Number("emissionRate"); stored > 0 {
		rate = stored
	}
	b := &script.Births{Endless: duration == -1 || duration < 0 && t.Player == Starling, Periods: []int{int(held.Mean())}}
	ticks := int(max(duration*script.TicksPerSecond, 0)) + 1
	if t.document.TooLong(duration) || b.Endless {
		b.Endless, ticks = true, script.Horizon(held.Max)
	}
	// With one life there is no chance in it, and in a small pool each whole particle shows.
	exact := most <= 30 && t.Number("particleLifespanVariance") == 0 && t.Player != Starling
	if exact {
		held.Min = int(min(math.Ceil(t.meanLife()*script.TicksPerSecond-0.01), float64(life.Min+1)))
		held.Max = held.Min
		wait := int(min(script.TicksPerSecond/rate, syntax.MaxOperand))
		b.Periods = []int{held.Min, held.Min + wait - 1, held.Min + wait}
	}
	var pool script.Pool
	counts, since := make([]float64, ticks), 0
	for tick := range counts {
		room := max(most-pool.Live, 0)
		if t.Player == Starling {
			due += rate / script.TicksPerSecond
		} else {
			// The clock runs only while there is room, and what is overdue is made up.
			due += rate / script.TicksPerSecond * min(room, 1)
		}
		count := min(due, room)
		if !exact {
			counts[tick] = count * seen
		} else if count = math.Floor(count + 1e-6); count > 0 {
			script.LeadUpTo(counts[since:tick+1], count)
		}
		if count > 0 || room < 0.5 {
			since = tick + 1
		}
		if due -= count; t.Player == Starling {
			due = 0
		}
		pool.Add(count*seen, held)
		pool.Step()
	}
	// An endless emitter's last ticks may lead up to a birth that wasn't reached.
	if exact && b.Endless && since > ticks/2 {
		counts = counts[:since]
	}
	for _, count := range counts {
		b.Ticks = append(b.Ticks, script.Birth{Count: count})
	}
	b.Peak = pool.Peak
	return b
}

// particles adds the particle's animation. An end that is clamped, or a spiral's pace, can't be drawn from one range, and
// then there is a variant for each case.
func (t *translator) particles(life script.Ticks) []script.Child {
	var family []*script.Particle
	var children []script.Child
	for _, band := range t.lifeBands(life) {
		for _, endSize := range t.endSizes() {
			for _, endAlpha := range t.endAlphas() {
				p := t.document.NewParticle(script.TicksOf(band.Times(1.0 / script.TicksPerSecond)))
				t.motion(p)
				t.appearance(p, endSize.Range, endAlpha.Range)
				if len(family) == 1 {
					p.Comment = "One range can't give the ends that the original draws, so each case is a kind of particle."
				}
				family = append(family, p)
				children = append(children, script.Child{Weight: band.Weight * endSize.Weight * endAlpha.Weight})
			}
		}
	}
	for i, name := range t.document.AddFamily(t.document.Name+"_particle", family) {
		children[i].Name = name
	}
	return children
}
