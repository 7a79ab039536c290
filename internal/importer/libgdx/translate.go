package libgdx

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/anime/anime/internal/importer/art"
	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// A translator writes one emitter.
type translator struct {
	*Emitter
	document *script.Document
	sheet    art.Sheet
	// order is its place in the drawing order, or 0 if that doesn't matter.
	order int
	// reached is the share of its curves that a particle gets through. All the emitter's kinds share it, and so their curves.
	reached float64
	// streams says that most particles come from the emission, and not in bursts. behind makes up for the lead of those.
	streams bool
	behind  float64
}

// mostPlannedTicks keeps an import quick.
const mostPlannedTicks = 2_000_000

// Translate writes the effect into a document.
func Translate(emitters []*Emitter, d *script.Document, images *art.Store) error {
	var root *script.Animation
	if len(emitters) > 1 {
		root = d.Add(d.Name)
	}
	covers := slices.ContainsFunc(emitters, func(e *Emitter) bool { return !e.Additive })
	written, planned := 0, 0
	for i, e := range emitters {
		t := translator{Emitter: e, document: d}
		if d.TooLong(e.Duration.Low.Mean() / 1000) {
			endless := *e
			endless.Continuous, endless.Duration.Low = true, value.Exactly(10_000)
			for _, v := range []*Value{&endless.Emission, &endless.Life, &endless.LifeOffset, &endless.Width, &endless.Height} {
				v.Timeline = Timeline{[]float64{0}, []float64{v.Timeline.At(0)}}
			}
			t.Emitter = &endless
		}
		plan := t.plan(d)
		if planned += len(plan.births.Ticks); planned > mostPlannedTicks {
			return errors.New("its emitters' durations and lives add up to hours, which is too long to work out")
		}
		if plan.births.Peak < 0.5 {
			d.Warn("the emitter %s is left out, because its count or its life is 0", syntax.Quote(e.Name))
			continue
		}
		name := d.Name
		if root != nil {
			name += "_" + partName(e.Name, d.Name, i)
		}
		animation := d.Add(name)
		if root != nil {
			animation.Field("attach")
			root.Line("emit %s", animation.Name)
		}
		if covers {
			t.order = written
		}
		if err := t.findImages(images); err != nil {
			return err
		}
		t.emitter(animation, plan)
		written++
	}
	if written == 0 {
		return errors.New("every emitter's count or life is 0, so no particle is ever seen")
	}
	return nil
}

func partName(name, effect string, index int) string {
	if name = script.Identifier(name); name == "" || name == "untitled" || name == effect {
		return strconv.Itoa(index + 1)
	}
	return strings.TrimPrefix(name, effect+"_")
}

func (t *translator) findImages(images *art.Store) error {
	names := t.Images
	if t.SpriteMode == "single" {
		names = names[:min(len(names), 1)]
	}
	pictures, err := images.Named(names...)
	if err != nil {
		return err
	}
	if t.SpriteMode == "single" {
		pictures = pictures[:min(len(pictures), 1)]
	}
	for i, picture := range pictures {
		if t.Premultiplied {
			pictures[i] = picture.Unmultiplied()
		}
	}
	// A scale is measured against the image that a particle starts with, and later frames keep their sizes beside that one.
	fit := art.KeepSize
	if t.SpriteMode == "random" && t.YScale.Active {
		fit = art.Fill
	} else if t.SpriteMode == "random" {
		fit = art.SameWidth
	}
	t.sheet, err = images.Sheet(pictures, fit)
	return err
}

func (t *translator) emitter(animation *script.Animation, plan *plan) {
	d := t.document
	e := script.Emitter{Document: d, Animation: animation, Delay: script.TicksOf(t.Delay.Low.Times(1.0 / 1000))}
	// A delay ends on the first tick after it.
	e.Delay.Min = min(e.Delay.Min+1, e.Delay.Max)
	if mean := t.Duration.Low.Mean(); mean > 0 {
		e.Stretch = t.Duration.Low.Times(1/mean).Within(0, 2)
	}
	if rate := t.Emission.track().Integral().At(1); !t.Continuous && !plan.limited && rate.Mean() > 0 {
		e.Gain = rate.Times(1/rate.Mean()).Within(0, 2)
	} else {
		t.warnOfSharedDraw("its rate", "the mean stands in", rate)
	}

	t.streams = t.MinCount < plan.births.Peak/2
	longest := script.Ticks{}
	for _, b := range plan.broods {
		if b != nil {
			life, _ := d.Lifetime(b.remaining(), -0.5)
			if life.Mean() > longest.Mean() {
				longest = life
			}
			t.reached = max(t.reached, life.Reached(b.remaining(), t.streams))
		}
	}
	if t.streams {
		t.behind = longest.Behind(script.WholeStepLead)
	}
	var family []*script.Particle
	for _, b := range plan.broods {
		if b != nil {
			family = append(family, t.particle(b))
		}
	}
	if len(family) > 1 {
		family[1].Comment = "The particles change over the emitter's duration, so each stage of it has its own kind."
	}
	names := d.AddFamily(animation.Name+"_particle", family)
	e.Groups = make([][]script.Child, len(plan.broods))
	for i, b := range plan.broods {
		if b != nil {
			e.Groups[i], names = []script.Child{{Name: names[0], Weight: 1}}, names[1:]
		}
	}
	e.Write(&plan.births)
}

// sharedPick returns the die for a value that libGDX draws once for a whole cycle. An effect has a die of its own, and
// a cycle has none, so each particle of a continuous emitter draws for itself.
func (t *translator) sharedPick(what string, v Value, drawn value.Range) string {
	switch {
	case v.Independent || drawn.Fixed():
		return ""
	case t.Continuous:
		t.warnOfSharedDraw(what, "each particle draws its own", drawn)
		return ""
	}
	return "$0"
}

// warnOfSharedDraw warns that a draw for each cycle is lost, unless the cycles are so short or so alike that it can't be seen.
func (t *translator) warnOfSharedDraw(what, instead string, drawn value.Range) {
	brief := t.Continuous && t.Duration.Low.Mean() <= 0.25*t.Life.track().Integral().At(1).Mean()
	if !brief && drawn.Width() > 0.2*math.Abs(drawn.Mean()) {
		t.document.Warn("the emitter %s draws %s once a cycle, and here %s", syntax.Quote(t.Name), what, instead)
	}
}
