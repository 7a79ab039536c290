package host

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// ChannelsOf returns a colour as a script has it: not premultiplied, and with 128 for 1.0.
func ChannelsOf(c color.Color) (channels mgl32.Vec4) {
	// Going by way of premultiplied channels would lose the hue of a faint colour.
	if straight, ok := c.(color.NRGBA); ok {
		for i, level := range [...]uint8{straight.R, straight.G, straight.B, straight.A} {
			channels[i] = float32(128 * float64(level) / 0xff)
		}
		return channels
	}
	r, g, b, a := c.RGBA()
	for i, level := range [...]uint32{r, g, b} {
		channels[i] = float32(128 * float64(min(level, a)) / float64(max(a, 1)))
	}
	channels[3] = float32(128 * float64(min(a, 0xffff)) / 0xffff)
	return channels
}
