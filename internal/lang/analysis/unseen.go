package analysis

import (
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
)

// whyUnseen says why no script of a can show anything, or returns "" if one might.
func (v *vetter) whyUnseen(a *syntax.Animation) string {
	if !a.Drawn() {
		for _, s := range a.Scripts {
			if s.Does(syntax.Signals) || isHost(a, s) {
				return ""
			}
		}
		return "it has no tex, and no emit, light or event either"
	}
	if a.Shading.HasShader {
		return "" // the game's own function may draw anything
	}
	if a.Texture.Image != nil && v.isBlank(a.Sheet()) {
		return "its image is wholly transparent"
	}
	why := ""
	for _, s := range a.Scripts {
		why = whyScriptUnseen(a, s)
		if why == "" {
			break
		}
	}
	return why
}

// isHost reports whether a sprite does nothing but stay alive, as one does that the game emits children into.
func isHost(a *syntax.Animation, s syntax.Script) bool {
	idle := []syntax.Op{syntax.OpWait, syntax.OpLoop, syntax.OpEndLoop, syntax.OpRestart, syntax.OpEnd, syntax.OpUntil}
	return a.Width == 0 && a.Height == 0 && s.Waits() && !s.Has(func(c *syntax.Command) bool { return !slices.Contains(idle, c.Op) })
}

func (v *vetter) isBlank(sheet material.Sheet) bool {
	blank, known := v.blank[sheet]
	if !known {
		// The image is premultiplied, so a transparent pixel is all zeros.
		area := sheet.Area()
		blank = true
		for y := area.Min.Y; y < area.Max.Y && blank; y++ {
			blank = !slices.ContainsFunc(sheet.Image.Pix[sheet.Image.PixOffset(area.Min.X, y):][:4*area.Dx()], func(b byte) bool { return b != 0 })
		}
		v.blank[sheet] = blank
	}
	return blank
}

// An appearance bounds the size, colour and blend mode that a sprite may have.
type appearance struct {
	width, height syntax.Operand
	// brightest and opacity are upper bounds on any of r, g and b, and on alpha.
	brightest, opacity float32
	// dark says that the blend mode may be one in which black shows.
	dark bool
}

func blackShows(amb syntax.Operand) bool {
	return amb.Lo != material.AmbScreen && (amb.Lo < 1 || amb.Hi > 3)
}

func whyScriptUnseen(a *syntax.Animation, s syntax.Script) string {
	bounds := appearance{
		width: syntax.Operand{Lo: a.Width, Hi: a.Width}, height: syntax.Operand{Lo: a.Height, Hi: a.Height},
		brightest: a.V, opacity: 128, dark: blackShows(syntax.Operand{Lo: float32(a.Amb), Hi: float32(a.Amb)}),
	}
	if a.Tint {
		bounds.brightest = 255
	}
	// The commands before the first loop, wait or block always run before the sprite is first drawn. The others may run any
	// number of times.
	opening := s[:s.Opening()]
	if !s.Waits() || slices.ContainsFunc(opening, func(c syntax.Command) bool { return c.Op == syntax.OpEnd }) {
		return "it ends before its first wait"
	}
	sure := 0
	for ; sure < len(opening) && s[sure].Block == nil; sure++ {
		bounds.apply(&s[sure], a.Wrap)
	}
	if len(s.AfterOpening()) < len(s) {
		s = s[sure:]
	}
	for c := range s.All {
		bounds.allow(c, a.Wrap)
	}
	stretches := a.Facing == material.FacingVelocity && a.Stretch != 0 || a.IsRibbon()
	switch zero := (syntax.Operand{}); {
	case bounds.width == zero || bounds.height == zero && !stretches:
		return "its width or height is always 0"
	case bounds.opacity <= 0:
		return "its alpha is always 0"
	case bounds.brightest <= 0 && !bounds.dark && !a.Solid && a.Distort == 0 && a.Shading.Edge == [4]float32{}:
		return "it is always black, which its blend mode doesn't show"
	}
	return ""
}

// apply changes the appearance as one run of a command does.
func (bounds *appearance) apply(c *syntax.Command, wrap bool) {
	switch c.Op {
	case syntax.OpSize:
		w, h := c.Args[0], c.Args[c.N-1]
		bounds.width = syntax.Operand{Lo: bounds.width.Lo + w.Lo, Hi: bounds.width.Hi + w.Hi}
		bounds.height = syntax.Operand{Lo: bounds.height.Lo + h.Lo, Hi: bounds.height.Hi + h.Hi}
	case syntax.OpSetSize:
		w, h := c.Args[0], c.Args[c.N-1]
		bounds.width, bounds.height = syntax.Operand{Lo: w.Lo, Hi: w.Hi}, syntax.Operand{Lo: h.Lo, Hi: h.Hi}
	case syntax.OpAlpha:
		bounds.opacity = fullAlpha * c.Args[0].Hi
	case syntax.OpScale:
		bounds.width, bounds.height = scaled(bounds.width, c.Args[0]), scaled(bounds.height, c.Args[c.N-1])
	case syntax.OpBlend:
		bounds.dark = blackShows(c.Args[0])
	case syntax.OpSetColor, syntax.OpAddColor:
		channels, hasAlpha := c.Args[:c.N], c.N%2 == 0
		if c.Op == syntax.OpSetColor {
			bounds.brightest = 0
		}
		if hasAlpha {
			if c.Op == syntax.OpSetColor {
				bounds.opacity = 0
			}
			bounds.opacity += channels[c.N-1].Hi
			channels = channels[:c.N-1]
		}
		gain := channels[0].Hi
		for _, channel := range channels {
			gain = max(gain, channel.Hi)
			if wrap && (channel.Lo != 0 || channel.Hi != 0) {
				bounds.brightest = float32(infinity)
			}
		}
		bounds.brightest += gain
	default: // The rest neither show a sprite nor hide it.
	}
}

func scaled(size, k syntax.Operand) syntax.Operand {
	a, b, c, d := size.Lo*k.Lo, size.Lo*k.Hi, size.Hi*k.Lo, size.Hi*k.Hi
	return syntax.Operand{Lo: min(a, b, c, d), Hi: max(a, b, c, d)}
}

// allow widens the appearance to cover a command that may run any number of times, or not at all.
func (bounds *appearance) allow(c *syntax.Command, wrap bool) {
	var alone appearance
	alone.apply(c, wrap)
	if alone.width != (syntax.Operand{}) {
		bounds.width = alone.width
	}
	if alone.height != (syntax.Operand{}) {
		bounds.height = alone.height
	}
	bounds.brightest, bounds.opacity = max(bounds.brightest, alone.brightest), max(bounds.opacity, alone.opacity)
	bounds.dark = bounds.dark || alone.dark
}
