package assist

import (
	"math"
	"slices"
	"strconv"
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

// These are the operands of a C that stand for a Color's 1. A channel of 128 already shows an image as it is, but a colour
// picker must reach every value that a C can have.
const fullChannel, fullAlpha = 255, 128

// A Swatch is the colour that a C sets. Its range is that of the operands.
type Swatch struct {
	Range Range `json:"range"`
	Color Color `json:"color"`
}

// Colors returns a swatch for each C of a file whose operands are plain numbers.
func (w *Workspace) Colors(file string) []Swatch {
	d := w.document(file)
	swatches := []Swatch{}
	for i := range d.tokens() {
		operands := d.colorOperands(i)
		if operands == nil {
			continue
		}
		share := func(i int, full float64) float64 { return saturate(d.value(operands[i]) / full) }
		grey := share(0, fullChannel)
		c := Color{grey, grey, grey, 1}
		if len(operands) > 2 {
			c.Green, c.Blue = share(1, fullChannel), share(2, fullChannel)
		}
		if len(operands)%2 == 0 {
			c.Alpha = share(len(operands)-1, fullAlpha)
		}
		swatches = append(swatches, Swatch{d.span(operands[0].Start, operands[len(operands)-1].End), c})
	}
	return swatches
}

// Recolor returns the edit that gives another colour to the swatch at a position.
// A C without an alpha leaves the sprite's alone, so it gains one only if c is translucent.
func (w *Workspace) Recolor(file string, at Position, c Color) (Edit, bool) {
	d := w.document(file)
	i, found := d.tokenAt(d.offset(at))
	if !found {
		return Edit{}, false
	}
	operands := d.colorOperands(d.head(i))
	if operands == nil {
		return Edit{}, false
	}
	spell := func(v, full float64) string { return strconv.Itoa(int(math.Round(saturate(v) * full))) }
	values := []string{spell(c.Red, fullChannel), spell(c.Green, fullChannel), spell(c.Blue, fullChannel)}
	if values[0] == values[1] && values[1] == values[2] {
		values = values[:1]
	}
	if alpha := spell(c.Alpha, fullAlpha); len(operands)%2 == 0 || alpha != spell(1, fullAlpha) {
		values = append(values, alpha)
	}
	return Edit{d.span(operands[0].Start, operands[len(operands)-1].End), strings.Join(values, ",")}, true
}

// colorOperands returns the operands of token i, if that token is a C that has a swatch.
func (d *document) colorOperands(i int) []syntax.Token {
	if t := d.tokens()[i]; t.Kind != syntax.TokenCommand || t.Op != syntax.OpSetColor {
		return nil
	}
	operands := d.operands(i)
	if len(operands) == 0 || len(operands) > 4 || slices.ContainsFunc(operands, func(t syntax.Token) bool { return t.Kind != syntax.TokenNumber }) {
		return nil
	}
	return operands
}

func saturate(v float64) float64 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}
