package swatches

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"sync"
	"testing/fstest"
)

// The colours that swatches often want. behind is Backdrop.
var (
	red, green, blue = [3]uint8{255, 0, 0}, [3]uint8{0, 255, 0}, [3]uint8{0, 0, 255}
	white            = grey(255)
	behind           = [3]uint8{90, 120, 150}
)

func grey(v uint8) [3]uint8 { return [3]uint8{v, v, v} }

func opaque(c [3]uint8) color.NRGBA { return color.NRGBA{c[0], c[1], c[2], 255} }

// quarter returns a pixel of a square that is 16 across: red and green above, and blue and white below.
func quarter(x, y int) color.NRGBA { return opaque([...][3]uint8{red, green, blue, white}[x/8+y/8*2]) }

func paint(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	return img
}

// Images returns the images that swatches name, by their files.
var Images = sync.OnceValue(func() map[string]*image.NRGBA {
	return map[string]*image.NRGBA{
		"white.png":    paint(4, 4, func(_, _ int) color.NRGBA { return opaque(white) }),
		"quarters.png": paint(16, 16, quarter),
		// On a sprite that fills the picture, these two have the value 4x at the pixel x.
		"slope.png": paint(Side, 1, func(x, _ int) color.NRGBA { return opaque(grey(uint8(4 * x))) }),
		"fade.png":  paint(Side, 1, func(x, _ int) color.NRGBA { return color.NRGBA{255, 255, 255, uint8(4 * x)} }),
		// These two are displacement maps.
		"right.png": paint(4, 4, func(_, _ int) color.NRGBA { return color.NRGBA{255, 128, 128, 255} }),
		"up.png":    paint(4, 4, func(_, _ int) color.NRGBA { return color.NRGBA{128, 255, 128, 255} }),
		// This has the quarters at 16,8, with magenta all round them.
		"atlas.png": paint(48, 32, func(x, y int) color.NRGBA {
			if image.Pt(x, y).In(image.Rect(16, 8, 32, 24)) {
				return quarter(x-16, y-8)
			}
			return color.NRGBA{255, 0, 255, 255}
		}),
	}
})

// sheet has two frames of 16 × 16, which both take the red and green quarters of atlas.png.
// The first is the lower half of its frame. The second is stored turned, and is the left half, with the green on top.
const sheet = `{"meta": {"image": "atlas.png"}, "frames": [
	{"filename": "trimmed", "frame": {"x": 16, "y": 8, "w": 16, "h": 8}, "trimmed": true,
		"spriteSourceSize": {"x": 0, "y": 8, "w": 16, "h": 8}, "sourceSize": {"w": 16, "h": 16}},
	{"filename": "rotated", "frame": {"x": 16, "y": 8, "w": 8, "h": 16}, "rotated": true, "trimmed": true,
		"spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 16}, "sourceSize": {"w": 16, "h": 16}}
]}`

// Files returns the files that swatches name. The caller must not change them.
var Files = sync.OnceValue(func() fstest.MapFS {
	files := fstest.MapFS{"sheet.json": {Data: []byte(sheet)}}
	for name, img := range Images() {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, img); err != nil {
			panic(err)
		}
		files[name] = &fstest.MapFile{Data: encoded.Bytes()}
	}
	return files
})
