package script

import (
	"math"

	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// pair spells a width and a height, or one number for both.
func pair(width, height string) string {
	if width == height {
		return width
	}
	return width + "," + height
}

// Size gives the particle a width, and a height that is aspect times that.
func (p *Particle) Size(width value.Track, aspect float64) {
	draw, factor, rest := width.Split()
	start, end, independent := width.Ends()
	switch {
	case independent && !width.Flat():
		p.SizeAtBirth([]value.Share{{Range: start, Weight: 1}}, aspect)
		p.SizeAtDeath(end, aspect)
		return
	case factor.Straight() && factor(0) > 0.1 && rest.Bounds().Zero():
		p.SizeAtBirth([]value.Share{{Range: draw.Times(factor(0)), Weight: 1}}, aspect)
		if !factor.Flat() {
			p.Each("~scale %s", Number(factor(1)/factor(0)))
		}
		return
	}
	p.SizeAtBirth([]value.Share{{Range: draw, Weight: 1}}, aspect)
	p.Each("scale along %s", p.Document.Curve("size", factor))
	if !rest.Bounds().Zero() {
		// The line before has set the size afresh, so this doesn't add up over the ticks.
		p.Each("grow %s", pair(p.Document.Operand("extra_size", rest, ""), p.Document.Operand("extra_size", rest.Times(aspect), "")))
	}
}

// SizeAtBirth sets the starting width to a draw from the first share, or else to one of the others, which are fixed.
func (p *Particle) SizeAtBirth(shares []value.Share, aspect float64) {
	width := shares[0].Range
	peak := math.Abs(width.Peak())
	p.Field("size %s", pair(Number(peak), Number(peak*aspect)))
	switch {
	case width.Fixed() && width.From >= 0:
	case aspect == 1:
		p.Line("size %s", Range(width))
	default:
		p.Line("scale %s", Range(width.Times(1/peak)))
	}
	p.Otherwise(shares, func(r value.Range) string { return "size " + pair(Range(r), Range(r.Times(aspect))) })
}

// SizeAtDeath makes the width change steadily to a draw from end.
func (p *Particle) SizeAtDeath(end value.Range, aspect float64) {
	if aspect == 1 {
		p.Each("~size %s", Range(end))
		return
	}
	die := p.Die(end)
	p.Each("~size %s", pair(Picked(end, "", die), Picked(end.Times(aspect), "", die)))
}

// Otherwise follows a command for the first of some shares with one for each of the rest, which replaces it as often as
// its weight says.
func (p *Particle) Otherwise(shares []value.Share, command func(value.Range) string) {
	sum := shares[0].Weight
	for _, s := range shares[1:] {
		if sum += s.Weight; s.Weight >= 0.005 {
			p.Line("chance %s { %s }", spell(s.Weight/sum, 2), command(s.Range))
		}
	}
}

// SizeApart gives the particle a width and a height that have nothing to do with each other.
func (p *Particle) SizeApart(width, height value.Track) {
	d := p.Document
	wide, wider, restOfWidth := width.Split()
	high, higher, restOfHeight := height.Split()
	p.Field("size %s,%s", Number(math.Abs(wide.Peak())), Number(math.Abs(high.Peak())))
	if !wide.Fixed() || !high.Fixed() || wide.From < 0 || high.From < 0 {
		p.Line("size %s,%s", Range(wide), Range(high))
	}
	if !width.Flat() || !height.Flat() {
		p.Each("scale along %s", pair(d.Curve("width", wider), d.Curve("height", higher)))
	}
	if !restOfWidth.Bounds().Zero() || !restOfHeight.Bounds().Zero() {
		p.Each("grow %s,%s", d.Operand("extra_width", restOfWidth, ""), d.Operand("extra_height", restOfHeight, ""))
	}
}

// Alpha gives the particle an alpha, from 0 to 1.
func (p *Particle) Alpha(alpha value.Track) {
	set := func(r value.Range) {
		if text := Range(r.Within(0, 1)); text != "1" {
			p.Line("alpha %s", text)
		}
	}
	draw, factor, rest := alpha.Split()
	start, end, independent := alpha.Ends()
	switch {
	case alpha.Flat():
		set(start)
	case independent && min(start.Min(), end.Min()) > -0.01 && max(start.Max(), end.Max()) < 1.01:
		set(start)
		p.Each("~alpha %s", Range(end.Within(0, 1)))
	case draw.Fixed():
		p.Each("alpha along %s", p.Document.Curve("alpha", func(u float64) float64 { return min(max(alpha.At(u).Mean(), 0), 1) }))
	default:
		peak := max(math.Abs(draw.Peak()), 1)
		set(draw.Times(1 / peak))
		p.Each("alpha along %s", p.Document.Curve("alpha", factor.Times(peak)))
		if !rest.Bounds().Zero() {
			p.Each("brighten 0,%s", p.Document.Operand("extra_alpha", rest.Times(FullColor), ""))
		}
	}
}

// FullColor is the operand that means 1.0 in a colour.
const FullColor = 128

// Color gives the particle red, green and blue, from 0 to 1.
func (p *Particle) Color(rgb [3]value.Curve) {
	at := func(u float64) string { return Hex(rgb[0](u), rgb[1](u), rgb[2](u)) }
	if _, miss := value.Fit(2, 0, rgb[:]...); miss > curveTolerance {
		p.Each("color along %s", p.Document.Gradient("color", rgb))
		return
	}
	if at(0) != Hex(1, 1, 1) {
		p.Line("color %s", at(0))
	}
	if at(1) != at(0) {
		p.Each("~color %s", at(1))
	}
}

// Flipbook shows frame first + ⌊u·count⌋ at each share u of the life.
func (p *Particle) Flipbook(first, count int) {
	if first > 0 {
		p.Line("frame %d", first)
	}
	if count > 1 {
		p.Each("~frame %d", first+count-1)
	}
}

// FramesAlong shows frame first + ⌊position·count⌋, where position is a curve from 0 to 1.
func (p *Particle) FramesAlong(first, count int, position value.Curve) {
	frames := value.Range{From: float64(first), To: float64(first + count - 1)}
	// A picked frame is rounded, which would give the first and the last only half a share. Holding each end makes that up.
	held := value.Curve(func(u float64) float64 { return min(max((position(u)*float64(count)-0.5)/frames.Width(), 0), 1) })
	if _, miss := value.Fit(syntax.MaxKeys, curveTolerance, held); miss > curveTolerance {
		held = position
	}
	p.Each("frame %s", Picked(frames, "", "$"+p.Document.Curve("frames", held)))
}
