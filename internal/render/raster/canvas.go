package raster

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/render/drawlist"
)

// A canvas is a picture being drawn.
type canvas struct {
	*image.RGBA
	camera *drawlist.Camera
	// depths is empty until a solid sprite is drawn, and scene is empty until a distorting one is.
	depths []float32
	scene  image.RGBA
}

func (c *canvas) begin(dst *image.RGBA, camera *drawlist.Camera) {
	*c = canvas{RGBA: dst, camera: camera, depths: c.depths[:0], scene: image.RGBA{Pix: c.scene.Pix[:0]}}
}

// prepareFor makes what the sprites of a pass need, unless it is made already.
func (c *canvas) prepareFor(p pass) {
	size := c.Rect.Size()
	switch pixels := size.X * size.Y; {
	case p == solid && len(c.depths) == 0:
		c.depths = drawlist.Resize(c.depths, pixels)
		for i := range c.depths {
			c.depths[i] = math.MaxFloat32
		}
	case p == distorting && len(c.scene.Pix) == 0:
		c.scene = image.RGBA{Pix: slices.Grow(c.scene.Pix, 4*pixels)[:4*pixels], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
		draw.Draw(&c.scene, c.scene.Rect, c.RGBA, c.Rect.Min, draw.Src)
	}
}

// sceneAt returns what the picture held before any sprite, at an offset to the right of a pixel and up from it, in viewport heights.
func (c *canvas) sceneAt(x, y int, shift mgl32.Vec2) mgl32.Vec4 {
	width, height := float32(c.Rect.Dx()), float32(c.Rect.Dy())
	u, v := (float32(x)+0.5+shift[0]*height)/width, (float32(y)+0.5)/height-shift[1]
	return filtered(&c.scene, c.scene.Rect, u, v, wrapping{}).fractions()
}

// depthOf returns a quad's depth at a pixel. The value rises with distance, even under a reversed-Z projection.
func (c *canvas) depthOf(q *quad, x, y int) float32 {
	if c.camera.Perspective {
		return float32(1 / valueAt(q.q, x, y))
	}
	return float32(valueAt(q.z, x, y))
}

func (c *canvas) hides(q *quad, x, y int) bool {
	return len(c.depths) > 0 && c.depthOf(q, x, y) > c.depths[y*c.Rect.Dx()+x]
}

func (c *canvas) occupy(q *quad, x, y int) { c.depths[y*c.Rect.Dx()+x] = c.depthOf(q, x, y) }

func (c *canvas) pixel(x, y int) *[4]uint8 { return (*[4]uint8)(c.Pix[y*c.Stride+4*x:]) }
