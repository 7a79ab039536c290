package libgdx

import (
	"errors"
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
	// behind is the negative seconds that make up for the lead of a stream's particles, in their motion.
	behind float64
}

// mostPlannedTicks keeps an import quick.
const mostPlannedTicks = 3_000_000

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
		if planned += plan.work; planned > mostPlannedTicks {
			return errors.New("its emitters' durations and lives add up to hours, which is too long to work out")
		}
		if plan.mean.births.Peak < 0.5 {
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
