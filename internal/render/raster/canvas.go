package raster

import (
	"image"
	"math"

	"github.com/anime/anime/internal/render/drawlist"
)

// A canvas is a picture being drawn. It gets a depth buffer only when a solid sprite is drawn.
type canvas struct {
	*image.RGBA
	camera *drawlist.Camera
	depths []float32
}

func (c *canvas) clearDepths(depths []float32) {
	c.depths = depths
	for i := range depths {
		depths[i] = math.MaxFloat32
	}
}

// depthOf returns a quad's depth at a pixel. The value rises with distance, even under a reversed-Z projection.
func (c *canvas) depthOf(q *quad, x, y int) float32 {
	if c.camera.Perspective {
		return float32(1 / valueAt(q.q, x, y))
	}
	return float32(valueAt(q.z, x, y))
}

func (c *canvas) hides(q *quad, x, y int) bool {
	return c.depths != nil && c.depthOf(q, x, y) > c.depths[y*c.Rect.Dx()+x]
}

func (c *canvas) occupy(q *quad, x, y int) { c.depths[y*c.Rect.Dx()+x] = c.depthOf(q, x, y) }

func (c *canvas) pixel(x, y int) *[4]uint8 { return (*[4]uint8)(c.Pix[y*c.Stride+4*x:]) }
