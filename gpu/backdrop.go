package gpu

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
)

// A backdropReader lets the shaders read the textures of Options.Depth and Options.Scene.
// Its sampler objects override those textures' own filters and compare modes, without changing the textures.
type backdropReader struct {
	depthSampler, sceneSampler uint32
	answer                     int32 // receives query results; a local variable would escape to the heap

	// These are the uniforms of shaders/host.glsl.
	hasDepth, sceneDecoded       bool
	corners                      mgl32.Vec4
	upward, nearDistance         float32
	distanceAbove, distanceBelow mgl32.Vec4
}

func newBackdropReader() backdropReader {
	return backdropReader{depthSampler: newSampler(gl.NEAREST), sceneSampler: newSampler(gl.LINEAR)}
}

func newSampler(filter int32) (sampler uint32) {
	gl.GenSamplers(1, &sampler)
	gl.SamplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, filter)
	gl.SamplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, filter)
	gl.SamplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.SamplerParameteri(sampler, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return sampler
}

// bind binds the textures of options, which must have at least one.
func (b *backdropReader) bind(options Options) error {
	b.hasDepth, b.sceneDecoded = options.Depth != 0, false
	if b.hasDepth && !b.bindTexture(depthUnit, b.depthSampler, options.Depth) {
		return fmt.Errorf("gpu: Options.Depth is %d, which isn't a 2D texture with an image", options.Depth)
	}
	if options.Scene == 0 {
		return nil
	}
	if !b.bindTexture(sceneUnit, b.sceneSampler, options.Scene) {
		return fmt.Errorf("gpu: Options.Scene is %d, which isn't a 2D texture with an image", options.Scene)
	}
	if !options.Linear {
		gl.GetTexLevelParameteriv(gl.TEXTURE_2D, 0, gl.TEXTURE_INTERNAL_FORMAT, &b.answer)
		b.sceneDecoded = b.answer == gl.SRGB8_ALPHA8 || b.answer == gl.SRGB8 || b.answer == gl.SRGB_ALPHA || b.answer == gl.SRGB
	}
	if !b.hasDepth {
		// A distorting sprite's shader then doesn't read the depth, but a shader should have no incomplete texture bound.
		gl.ActiveTexture(gl.TEXTURE0 + depthUnit)
		gl.BindTexture(gl.TEXTURE_2D, options.Scene)
		gl.BindSampler(depthUnit, b.depthSampler)
	}
	return nil
}

func (b *backdropReader) bindTexture(unit, sampler, texture uint32) bool {
	if !gl.IsTexture(texture) {
		return false
	}
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindSampler(unit, sampler)
	// OpenGL 4.1 can't be asked what kind a texture is, but binding it as a 2D texture fails if it is of another kind.
	gl.BindTexture(gl.TEXTURE_2D, texture)
	if gl.GetIntegerv(gl.TEXTURE_BINDING_2D, &b.answer); uint32(b.answer) != texture {
		return false
	}
	gl.GetTexLevelParameteriv(gl.TEXTURE_2D, 0, gl.TEXTURE_WIDTH, &b.answer)
	return b.answer > 0
}

// measure works out how a pixel and its depth give a distance from the viewer.
// It inverts the whole matrix, so that any projection will do, an oblique one too.
func (b *backdropReader) measure(camera *drawlist.Camera, w window) {
	b.corners = mgl32.Vec4{float32(w.x), float32(w.y), float32(w.x + w.width), float32(w.y + w.height)}
	b.upward = float32(w.upward())
	toWorld, ok := invert(&camera.ViewProjection)
	if !ok || w.near == w.far {
		b.hasDepth = false // With such a matrix or depth range, depth says nothing about distance.
		return
	}
	var depthRow mgl64.Vec4
	for i, value := range camera.Depth {
		depthRow[i] = float64(value)
	}
	above, below := toWorld.Transpose().Mul4x1(depthRow), toWorld.Row(3)
	nearest := mgl64.Vec4{0, 0, -1, 1}
	if reversedZ(camera) {
		nearest[2] = 1
	} else if w.zeroToOne {
		nearest[2] = 0
	}
	b.nearDistance = float32(above.Dot(nearest) / below.Dot(nearest))
	fromWindow := w.toDevice().Transpose()
	above, below = fromWindow.Mul4x1(above), fromWindow.Mul4x1(below)
	for i := range above {
		b.distanceAbove[i], b.distanceBelow[i] = float32(above[i]), float32(below[i])
	}
}

// invert scales the matrix first, because mathgl takes a small determinant, such as a wide orthographic view's, for 0.
func invert(matrix *mgl32.Mat4) (mgl64.Mat4, bool) {
	var m mgl64.Mat4
	for i, value := range matrix {
		m[i] = float64(value)
	}
	scale := math.Pow(math.Abs(m.Det()), -0.25)
	return m.Mul(scale).Inv().Mul(scale), scale > 0 && !math.IsInf(scale, 0)
}

func (b *backdropReader) free() {
	gl.DeleteSamplers(1, &b.depthSampler)
	gl.DeleteSamplers(1, &b.sceneSampler)
}
