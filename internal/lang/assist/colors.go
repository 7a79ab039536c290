package assist

import (
	"fmt"
	"math"
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
)

// A Color has channels from 0 to 1.
type Color struct {
	Red   float64 `json:"red"`
	Green float64 `json:"green"`
	Blue  float64 `json:"blue"`
	Alpha float64 `json:"alpha"`
}

// fullLevel is the operand that stands for a Color's 1.
const fullLevel = 128

// A Swatch is a colour in a source, as it is drawn on a white texel. One that is brighter than 1 is dimmed, so that its hue
// shows, and a range shows its middle. Range covers its string or its numbers.
type Swatch struct {
	Range Range `json:"range"`
	Color Color `json:"color"`
}

// A writtenColor is a swatch's tokens.
type writtenColor struct {
	Color
	start, end int
	// alphaAt is where the operands before a separate alpha end, or end if there is none. hexAlpha is the last two digits of
	// a string that has eight.
	alphaAt  int
	hexAlpha string
}

// Colors returns a swatch for each colour in quotes, and for each color command and edge field that is written in numbers.
func (w *Workspace) Colors(file string) []Swatch {
	d := w.document(file)
	swatches := []Swatch{}
	for i := range d.tokens() {
		if c, found := d.colorAt(i); found {
			swatches = append(swatches, Swatch{d.span(c.start, c.end), c.Color})
		}
	}
	return swatches
}

// Recolor returns the edit that gives another colour to the swatch that starts at a position. It writes hex, which holds
// exactly what a picker gives. If the alpha is the same, it stays as it is written, be that a range or nothing.
func (w *Workspace) Recolor(file string, at Position, c Color) (Edit, bool) {
	d := w.document(file)
	i, found := d.tokenAt(d.offset(at))
	if !found {
		return Edit{}, false
	}
	old, found := d.colorAt(i)
	if !found {
		return Edit{}, false
	}
	hex := func(v float64) string { return fmt.Sprintf("%02x", int(math.Round(saturate(v)*math.MaxUint8))) }
	text := `"#` + hex(c.Red) + hex(c.Green) + hex(c.Blue)
	if hex(c.Alpha) == hex(old.Alpha) {
		text += old.hexAlpha + `"` + d.text[old.alphaAt:old.end]
	} else {
		text += hex(c.Alpha) + `"`
	}
	return Edit{d.span(old.start, old.end), text}, true
}

// colorAt returns the colour that starts with token i, if one does.
func (d *document) colorAt(i int) (c writtenColor, found bool) {
	t := d.tokens()[i]
	var terms [][]syntax.Token
	if i > 0 && d.takesColor(d.tokens()[i-1]) {
		terms = d.terms(d.operands(i - 1))
	}
	hasAlpha := len(terms) > 0 && len(terms)%2 == 0
	if c, found = d.hexColor(i); found {
		hasAlpha = len(terms) == 2 && c.hexAlpha == ""
	} else if c.Color, found = d.levels(terms[:len(terms)-bit(hasAlpha)]); found {
		last := terms[len(terms)-1-bit(hasAlpha)]
		c.start, c.end = t.Start, last[len(last)-1].End
	}
	if c.alphaAt = c.end; found && hasAlpha {
		alpha := terms[len(terms)-1]
		c.end = alpha[len(alpha)-1].End
		if level, known := d.middle(alpha); known {
			c.Alpha = saturate(level / fullLevel)
		}
	}
	return c, found
}

func (d *document) takesColor(t syntax.Token) bool {
	return t.Kind == syntax.TokenCommand && t.Op == syntax.OpSetColor || t.Kind == syntax.TokenField && d.word(t) == "edge"
}

// hexColor returns the colour that token i is, if it is a string of that form, and no path.
func (d *document) hexColor(i int) (c writtenColor, found bool) {
	t := d.tokens()[i]
	if t.Kind != syntax.TokenString || d.isAssetField(d.tokens()[i-1]) || !strings.HasSuffix(d.spelling(t), `"`) {
		return c, false
	}
	channels, found := syntax.HexColor(d.unquote(t))
	if !found {
		return c, false
	}
	share := func(i int) float64 { return float64(channels[i]) / math.MaxUint8 }
	c = writtenColor{Color: Color{share(0), share(1), share(2), 1}, start: t.Start, end: t.End}
	if len(channels) == 4 {
		c.Alpha, c.hexAlpha = share(3), fmt.Sprintf("%02x", channels[3])
	}
	return c, true
}

// levels returns the opaque colour of a grey, or of a red, a green and a blue.
func (d *document) levels(terms [][]syntax.Token) (Color, bool) {
	if len(terms) != 1 && len(terms) != 3 {
		return Color{}, false
	}
	var levels [3]float64
	for i := range levels {
		level, known := d.middle(terms[i%len(terms)])
		if !known {
			return Color{}, false
		}
		levels[i] = min(max(level, 0), math.MaxUint8)
	}
	full := max(fullLevel, levels[0], levels[1], levels[2])
	return Color{levels[0] / full, levels[1] / full, levels[2] / full, 1}, true
}

// middle returns a term's number, or the middle of its range, if it is written in numbers.
func (d *document) middle(term []syntax.Token) (float64, bool) {
	switch {
	case term[0].Kind != syntax.TokenNumber:
		return 0, false
	case len(term) == 1:
		return d.value(term[0]), true
	case len(term) > 2 && term[2].Kind == syntax.TokenNumber:
		return (d.value(term[0]) + d.value(term[2])) / 2, true
	}
	return 0, false
}

func saturate(v float64) float64 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
