package analysis

import (
	"fmt"
	"image"
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/texture"
	"github.com/anime/anime/internal/lang/syntax"
)

// This file has the warnings for a sprite that can be seen, but doesn't appear as its author meant.

const (
	fullColor = 255
	fullAlpha = 128
	// nearBlack is the highest level that counts as black. It allows for the noise of a JPEG.
	nearBlack = 16
)

// wholeSheet reports a built-in sheet that is drawn with all its frames at once.
func (v *vetter) wholeSheet(a *syntax.Animation) {
	if a.Texture.Kind != syntax.BuiltinAsset || a.Columns*a.Rows > 1 || !a.Area().Empty() {
		return
	}
	layout, _ := texture.Layout(a.Texture.Name)
	if layout.Frames <= 1 {
		return
	}
	fields := fmt.Sprintf("texdev %d,%d", layout.Columns, layout.Rows)
	if layout.Frames < layout.Columns*layout.Rows {
		fields += fmt.Sprintf(" n_anime %d", layout.Frames)
	}
	v.warn(a, a.Texture.Pos, "%s%s is a sheet of %d frames, and all would show at once: add %s", syntax.BuiltinPrefix, a.Texture.Name, layout.Frames, fields)
}

// blackSquare warns of an image that was painted on black for additive blending, but whose blend mode covers the
// background.
func (v *vetter) blackSquare(a *syntax.Animation) {
	amb := float32(a.Amb)
	if a.Texture.Kind != syntax.FileAsset || a.HasMesh() || a.Distort != 0 || !blackShows(syntax.Operand{Lo: amb, Hi: amb}) {
		return
	}
	// Each of these may cut the background away, or give it another colour.
	if s := &a.Shading; s.Fill || s.Erodes || s.Ramp != nil || s.HasShader || s.Mask.Texture.Kind != syntax.NoAsset {
		return
	}
	keepsBlend := func(s syntax.Script) bool {
		return !s.Has(func(c *syntax.Command) bool { return c.Op == syntax.OpBlend })
	}
	if a.Solid || !slices.ContainsFunc(a.Scripts, keepsBlend) {
		return
	}
	sheet := a.Sheet()
	onBlack, known := v.onBlack[sheet]
	if !known {
		onBlack = isOnBlack(sheet)
		v.onBlack[sheet] = onBlack
	}
	if onBlack {
		v.warn(a, a.Texture.Pos, "%s has a black background and no transparency, so it draws a black square: use amb add, or save it with transparency", syntax.Quote(a.Texture.Name))
	}
}

// isOnBlack reports whether a sheet is opaque, and black at its corners but not all over.
func isOnBlack(sheet material.Sheet) bool {
	area := sheet.Area()
	first, last := area.Min, area.Max.Sub(image.Pt(1, 1))
	for _, corner := range []image.Point{first, {last.X, first.Y}, {first.X, last.Y}, last} {
		if c := sheet.Image.RGBAAt(corner.X, corner.Y); max(c.R, c.G, c.B) > nearBlack {
			return false
		}
	}
	lit := false
	for y := first.Y; y <= last.Y; y++ {
		for texel := range slices.Chunk(sheet.Image.Pix[sheet.Image.PixOffset(first.X, y):][:4*area.Dx()], 4) {
			if texel[3] != 0xff {
				return false
			}
			lit = lit || max(texel[0], texel[1], texel[2]) > nearBlack
		}
	}
	return lit
}

// meansOneAsFull reports whether a colour's operands seem to be on a scale from 0 to 1.
func meansOneAsFull(operands []syntax.Operand) bool {
	// This is the 01 of a colour that was written in hexadecimal.
	const dimmest = float32(fullAlpha) / fullColor
	return !slices.ContainsFunc(operands, func(o syntax.Operand) bool { return o.Lo < 0 || o.Hi > 1 }) &&
		slices.ContainsFunc(operands, func(o syntax.Operand) bool { return o.Hi > 0 && o.Hi != dimmest })
}

// colors warns of colour operands that seem to be meant for another scale, such as an alpha of 255.
func (v *vetter) colors(a *syntax.Animation, s syntax.Script) {
	for c := range s.All {
		if c.Op != syntax.OpSetColor && c.Op != syntax.OpAddColor {
			continue
		}
		channels, alpha := c.Args[:c.N], syntax.Operand{}
		if c.N%2 == 0 {
			channels, alpha = channels[:c.N-1], channels[c.N-1]
		}
		if c.Op == syntax.OpAddColor {
			if c.Ease != syntax.AtOnce && max(alpha.Hi, -alpha.Lo) == fullColor {
				v.warn(a, c.Pos, "%s is over long before its loop is: alpha goes from 0 to 128, not to 255", c.Text(a))
			}
			continue
		}
		if !a.Wrap && slices.ContainsFunc(channels, func(o syntax.Operand) bool { return o.Hi > fullColor }) {
			v.warn(a, c.Pos, "%s is cut off at 255, where each channel stops: 128 means 1.0, and the field glow makes a sprite brighter", c.Text(a))
		}
		if meansOneAsFull(c.Args[:c.N]) {
			v.warn(a, c.Pos, `%s is all but black: 128 means 1.0, so multiply each number by 128, or write a colour such as "#ff8020"`, c.Text(a))
		}
		if alpha.Hi > fullAlpha {
			v.warn(a, c.Pos, "%s has an alpha over 128, which is already opaque: alpha goes from 0 to 128, not to 255", c.Text(a))
		}
	}
}
