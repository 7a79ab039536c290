// Package texture generates the images that a script names as "builtin:NAME".
//
// Nothing is stored: each image is computed from noise and simple shapes the
// first time it is asked for. Most are grey, so that a script's colour tints
// them, and keep their shape in alpha, so that they suit every blend mode.
package texture

import (
	"image"
	"sync"
)

// Sheet is the layout of a built-in texture: the values of texdev and n_anime
// that go with it.
type Sheet struct {
	Columns, Rows, Frames int
}

// A painter fills in one frame of a sheet.
type painter func(c *cell, frame int)

type builtin struct {
	name     string
	sheet    Sheet
	cellSize image.Point
	paint    painter
	// image returns the texture once it is painted. begin returns the same texture at once, while it may still be being
	// painted.
	image, begin func() *image.RGBA
}

var single = Sheet{1, 1, 1}

// Scripts depend on these names and layouts: add to them, but never change one.
var builtins = []builtin{
	define("glow", single, 128, paintGlow),
	define("spark", single, 64, paintSpark),
	define("streak", single, 64, paintStreak),
	define("twinkle", single, 128, paintTwinkle),
	define("flare", single, 256, paintFlare),
	define("ring", single, 256, paintRing),
	define("shockwave", single, 256, paintShockwave),
	define("swirl", single, 256, paintSwirl),
	define("sigil", single, 384, paintSigil),
	define("bolt", Sheet{2, 2, 4}, 192, paintBolt),
	define("smoke", Sheet{8, 4, smokeFrames}, 128, paintSmoke),
	define("mist", Sheet{2, 2, 4}, 192, paintMist),
	define("flame", Sheet{8, 4, flameFrames}, 128, paintFlame),
	define("fireball", Sheet{8, 4, fireballFrames}, 128, paintFireball),
	define("blast", Sheet{2, 2, 4}, 128, paintBlast),
	define("square", single, 8, paintSquare),
	define("disc", single, 64, paintDisc),
	define("bubble", single, 128, paintBubble),
	define("star", single, 128, paintStar),
	define("flake", Sheet{2, 2, 4}, 64, paintFlake),
	define("debris", Sheet{4, 2, 8}, 64, paintDebris),
	define("confetti", Sheet{4, 4, confettiFrames}, 32, paintConfetti),
	define("pixel_hit", Sheet{4, 2, hitFrames}, 32, paintPixelHit),
	define("band", single, 128, paintBand),
	defineOblong("plasma", single, image.Pt(256, 512), paintPlasma),
	defineOblong("plume", single, image.Pt(256, 512), paintPlume),
	defineOblong("slash", single, image.Pt(256, 512), paintSlash),
	defineOblong("hex", single, image.Pt(1024, 512), paintHex),
	define("haze", single, 256, paintHaze),
	define("ripple", single, 256, paintRipple),
	define("crack", single, 512, paintCrack),
	define("splat", single, 512, paintSplat),
	define("noise", single, 256, paintNoise),
	define("cells", single, 256, paintCells),
	define("threads", single, 256, paintThreads),
	define("twist", single, 256, paintTwist),
	define("veins", single, 256, paintVeins),
	defineOblong("fade", single, image.Pt(64, 128), paintFade),
	define("belt", single, 64, paintBelt),
	define("orb", single, 128, paintOrb),
	define("ray", single, 64, paintRay),
	define("blade", single, 128, paintBlade),
	define("tongue", Sheet{2, 2, 4}, 128, paintTongue),
	define("burst", Sheet{2, 2, 4}, 192, paintBurst),
	define("puff", Sheet{2, 2, 4}, 160, paintPuff),
	define("leaf", Sheet{2, 2, 4}, 64, paintLeaf),
}

func define(name string, sheet Sheet, cellSize int, paint painter) builtin {
	return defineOblong(name, sheet, image.Pt(cellSize, cellSize), paint)
}

func defineOblong(name string, sheet Sheet, cellSize image.Point, paint painter) builtin {
	b := builtin{name: name, sheet: sheet, cellSize: cellSize, paint: paint}
	canvas := sync.OnceValue(func() *image.RGBA {
		return image.NewRGBA(image.Rect(0, 0, sheet.Columns*cellSize.X, sheet.Rows*cellSize.Y))
	})
	b.image = sync.OnceValue(func() *image.RGBA {
		b.draw(canvas())
		return canvas()
	})
	b.begin = sync.OnceValue(func() *image.RGBA {
		go b.image()
		return canvas()
	})
	return b
}

func (b *builtin) draw(img *image.RGBA) {
	fitCurves()
	for frame := range b.sheet.Frames {
		corner := image.Pt(frame%b.sheet.Columns*b.cellSize.X, frame/b.sheet.Columns*b.cellSize.Y)
		b.paint(&cell{img, corner, b.cellSize}, frame)
	}
}

func find(name string) (builtin, bool) {
	for _, b := range builtins {
		if b.name == name {
			return b, true
		}
	}
	return builtin{}, false
}

// Builtin returns the named texture, with premultiplied alpha. It is safe for
// concurrent use. Every caller gets the same image and must not change it.
func Builtin(name string) (*image.RGBA, bool) {
	b, ok := find(name)
	if !ok {
		return nil, false
	}
	return b.image(), true
}

// Begin is Builtin, but paints on another goroutine, so that several textures share the cores.
// The pixels must not be read until Builtin has returned the same texture.
func Begin(name string) (*image.RGBA, bool) {
	b, ok := find(name)
	if !ok {
		return nil, false
	}
	return b.begin(), true
}

// Layout returns how the named texture is divided into frames, without
// generating it.
func Layout(name string) (Sheet, bool) {
	b, ok := find(name)
	return b.sheet, ok
}

// Names lists the built-in textures.
func Names() []string {
	names := make([]string, len(builtins))
	for i, b := range builtins {
		names[i] = b.name
	}
	return names
}
