package main

import (
	"image"
	"image/color"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// faces are the fonts at one display scale, so that glyphs are drawn at the screen's own pixels.
type faces struct{ title, body, code font.Face }

func newFaces(scale float32) (faces, error) {
	var f faces
	for _, face := range []struct {
		into *font.Face
		data []byte
		size float64
	}{{&f.title, gobold.TTF, 26}, {&f.body, goregular.TTF, 14}, {&f.code, gomono.TTF, 12}} {
		parsed, err := opentype.Parse(face.data)
		if err != nil {
			return f, err
		}
		options := opentype.FaceOptions{Size: face.size, DPI: 72 * float64(scale), Hinting: font.HintingFull}
		if *face.into, err = opentype.NewFace(parsed, &options); err != nil {
			return f, err
		}
	}
	return f, nil
}

// A span is text of one colour.
type span struct {
	text  string
	color color.RGBA
}

// A line is spans side by side, in one face.
type line struct {
	face  font.Face
	spans []span
}

func (l line) height() int { return l.face.Metrics().Height.Ceil() * 6 / 5 }

func (l line) width() int {
	var width fixed.Int26_6
	for _, s := range l.spans {
		width += font.MeasureString(l.face, s.text)
	}
	return width.Ceil()
}

// words cuts the line after each space. A word may be of several colours.
func (l line) words() [][]span {
	words := [][]span{nil}
	for _, s := range l.spans {
		for piece := range strings.SplitAfterSeq(s.text, " ") {
			last := len(words) - 1
			if words[last] = append(words[last], span{piece, s.color}); strings.HasSuffix(piece, " ") {
				words = append(words, nil)
			}
		}
	}
	return words
}

// wrap breaks the line into rows no wider than width: at spaces, or inside a word
// that no row could hold. Rows after the first start with indent.
func (l line) wrap(width int, indent string) []line {
	measure := func(spans ...span) (inked, whole fixed.Int26_6) {
		for _, s := range spans {
			inked += font.MeasureString(l.face, strings.TrimRight(s.text, " "))
			whole += font.MeasureString(l.face, s.text)
		}
		return inked, whole
	}
	rows := []line{{face: l.face}}
	full := fixed.I(width)
	room, fresh := full, full-font.MeasureString(l.face, indent)
	place := func(spans ...span) {
		inked, whole := measure(spans...)
		if inked > max(room, 0) && room != full {
			rows, room = append(rows, line{l.face, []span{{text: indent}}}), fresh
		}
		row := &rows[len(rows)-1]
		row.spans, room = append(row.spans, spans...), room-whole
	}
	for _, word := range l.words() {
		if inked, _ := measure(word...); inked <= fresh {
			place(word...)
			continue
		}
		for _, s := range word {
			for _, character := range s.text {
				place(span{string(character), s.color})
			}
		}
	}
	return rows
}

// draw writes the line with its top left corner at the point.
func (l line) draw(picture *image.RGBA, at image.Point) {
	pen := font.Drawer{Dst: picture, Face: l.face, Dot: fixed.P(at.X, at.Y+l.face.Metrics().Ascent.Ceil())}
	for _, s := range l.spans {
		pen.Src = image.NewUniform(s.color)
		pen.DrawString(s.text)
	}
}
