package designer

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/anime/anime/internal/importer/art"
	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
)

func (t *translator) findImage(images *art.Store) error {
	name := t.Text("textureFileName")
	pictures, err := t.embeddedImage(images, art.BaseName(name))
	switch {
	case err != nil:
		return err
	case pictures == nil && name == "":
		pictures, err = images.Named()
	case pictures == nil:
		pictures, err = images.Named(name)
	}
	if err != nil {
		return err
	}
	pictures = pictures[:min(len(pictures), 1)]
	if t.sheet, err = images.Sheet(pictures, art.KeepSize); err != nil || len(pictures) == 0 || !t.blend.alphaTwice {
		return err
	}
	mask, err := images.AlphaMask(pictures[0])
	if mask != "" {
		t.sheet.Fields = append(t.sheet.Fields, `mask { tex "`+mask+`" }  // the players apply the image's alpha twice`)
	}
	return err
}

// embeddedImage returns nothing if the file holds no image, or a damaged one.
func (t *translator) embeddedImage(images *art.Store, name string) ([]*art.Picture, error) {
	encoded := t.Text("textureImageData")
	if encoded == "" || placeholder.MatchString(encoded) {
		return nil, nil
	}
	if name == "" {
		name = t.document.Name
	}
	data, err := art.Unpack(encoded)
	var picture *art.Picture
	if err == nil {
		picture, err = images.Decode(art.File{Name: name, Data: data})
	}
	switch {
	case errors.Is(err, art.ErrTooLarge):
		return nil, fmt.Errorf("the embedded image: %w", err)
	case err != nil:
		t.document.Warn("missing image: the embedded one is left out, because %v", err)
		return nil, nil
	}
	return []*art.Picture{picture}, nil
}

func (t *translator) appearance(p *script.Particle, endSize, endAlpha value.Range) {
	for _, field := range t.sheet.Fields {
		p.Field("%s", field)
	}
	aspect := 1.0
	if t.Player == Starling {
		aspect = t.sheet.Aspect()
	}
	start := t.varied("startParticleSize")
	p.SizeAtBirth(start.Clamped(0, math.Inf(1)), aspect)
	if !t.keepsSize() {
		born := value.Merge(start.Clamped(0, math.Inf(1)))
		p.SizeAtDeath(t.short(p, born, endSize, (born.Mean()+endSize.Mean())/2).Within(0, math.Inf(1)), aspect)
	}
	if t.blend.amb != "" {
		p.Field("amb %s", t.blend.amb)
	}
	// The editor's particles circle the emitter wherever it goes.
	if t.Number("emitterType") == radiusType {
		p.Field("attach")
	}
	t.color(p)
	if t.blend.ignoresAlpha {
		return
	}
	alpha := t.channel("start", "Alpha").Clamped(0, 1)
	if text := script.Range(alpha[0].Range); text != "1" {
		p.Line("alpha %s", text)
	}
	p.Otherwise(alpha, func(r value.Range) string { return "alpha " + script.Range(r) })
	if !t.constant("Alpha") {
		p.Each("%salpha %s", t.alphaEasing(endAlpha), script.Range(t.short(p, value.Merge(alpha), endAlpha, 1).Within(0, 1)))
	}
}

// short moves an end back toward its start by what a particle doesn't live to show, if that is a share of scale that can be seen.
func (t *translator) short(p *script.Particle, start, end value.Range, scale float64) value.Range {
	if back := (start.Mean() - end.Mean()) * (1 - t.reached(p)); math.Abs(back) > 0.03*scale {
		return end.Plus(back)
	}
	return end
}

func (t *translator) keepsSize() bool {
	start := t.varied("startParticleSize")
	return t.Number("finishParticleSize") == keepStart && t.Player != Starling || start.Fixed() && start == t.varied("finishParticleSize")
}

// channel returns one of the numbers of the start or the finish colour.
func (t *translator) channel(end, name string) value.Range {
	return value.Around(t.Number(end+"Color"+name), t.Number(end+"ColorVariance"+name))
}

func (t *translator) constant(name string) bool {
	start := t.channel("start", name).Within(0, 1)
	return start.Fixed() && start == t.channel("finish", name).Within(0, 1)
}

func (t *translator) endSizes() []value.Share {
	if t.keepsSize() {
		return []value.Share{{Weight: 1}}
	}
	end := t.varied("finishParticleSize")
	return clampedEnd(end, math.Inf(1), max(t.varied("startParticleSize").Mean(), end.Mean(), end.Max()/4))
}

func (t *translator) endAlphas() []value.Share {
	if t.blend.ignoresAlpha {
		return []value.Share{{Weight: 1}}
	}
	return clampedEnd(t.channel("finish", "Alpha"), 1, 1)
}

// clampedEnd returns the cases of an end that is held between 0 and most. That is one range with the same mean, unless its
// spread would then be off by a share of scale that can be seen.
func clampedEnd(end value.Range, most, scale float64) []value.Share {
	cases := end.Clamped(0, most)
	merged := value.Merge(cases)
	inside := value.Around(merged.Mean(), min(merged.Width()/2, merged.Mean(), most-merged.Mean()))
	if merged.Deviation()-inside.Deviation() > 0.03*scale {
		return cases
	}
	return []value.Share{{Range: inside, Weight: 1}}
}

func (t *translator) color(p *script.Particle) {
	var starts, ends [3]value.Range
	for i, name := range []string{"Red", "Green", "Blue"} {
		starts[i], ends[i] = t.channel("start", name), t.channel("finish", name)
		// Cocos holds both ends within 0 and 1 before it blends them. The engine holds only what it shows, as the other players
		// do, so each end gets the range that has the same mean and spread.
		if t.Player == Cocos {
			starts[i], ends[i] = beforeClamping(value.Merge(starts[i].Clamped(0, 1))), value.Merge(ends[i].Clamped(0, 1))
		}
		ends[i] = t.short(p, starts[i], ends[i], 1)
	}
	if start := spellColor(starts); start != script.Hex(1, 1, 1) {
		p.Line("color %s", start)
	}
	if !t.constant("Red") || !t.constant("Green") || !t.constant("Blue") {
		p.Each("~color %s", spellColor(ends))
	}
}

func spellColor(channels [3]value.Range) string {
	var means [3]float64
	var operands [3]string
	fixed := true
	for i, channel := range channels {
		means[i], fixed = channel.Mean(), fixed && channel.Width() < 0.01
		channel = channel.Times(script.FullColor).Within(-255, 255)
		operands[i] = script.Range(value.Range{From: math.Round(channel.From), To: math.Round(channel.To)})
	}
	if fixed {
		return script.Hex(means[:]...)
	}
	return strings.Join(operands[:], ",")
}

// beforeClamping returns the range whose draws, once those below 0 are raised to it, have the moments of want.
func beforeClamping(want value.Range) value.Range {
	if want.From >= 0 {
		return want
	}
	// If the share q of the draws is above 0, up to top, the mean is q·top/2 and the mean square is q·top²/3.
	mean := want.Mean()
	top := 1.5 * (mean*mean + want.Deviation()*want.Deviation()) / mean
	return value.Range{From: top - top*top/(2*mean), To: top}
}
