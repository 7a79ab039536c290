//go:build !js

package gpu

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Every 4.1 driver has this many draw buffers.
const drawBuffers = 8

// switchedOff lists the capabilities that would change the picture if the host left them enabled.
// With FRAMEBUFFER_SRGB off, an sRGB target gets the same bytes as a plain one.
var switchedOff = []uint32{
	gl.CULL_FACE, gl.STENCIL_TEST, gl.RASTERIZER_DISCARD, gl.COLOR_LOGIC_OP, gl.FRAMEBUFFER_SRGB, gl.DITHER,
	gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_ALPHA_TO_ONE, gl.SAMPLE_COVERAGE, gl.SAMPLE_MASK, gl.SAMPLE_SHADING,
	gl.POLYGON_OFFSET_FILL, gl.POLYGON_SMOOTH, gl.DEPTH_CLAMP, gl.PRIMITIVE_RESTART,
	gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE1, gl.CLIP_DISTANCE2, gl.CLIP_DISTANCE3,
	gl.CLIP_DISTANCE4, gl.CLIP_DISTANCE5, gl.CLIP_DISTANCE6, gl.CLIP_DISTANCE7,
}

// A compatibility context has these too, for which go-gl's core package has no names.
const (
	alphaTest      = 0x0BC0
	polygonStipple = 0x0B42
)

// units holds what each texture unit is used for, and the query for what is bound there.
var units = [unitCount]struct{ target, binding uint32 }{
	atlasUnit:     {gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BINDING_2D_ARRAY},
	instancesUnit: {gl.TEXTURE_2D, gl.TEXTURE_BINDING_2D},
	materialsUnit: {gl.TEXTURE_2D, gl.TEXTURE_BINDING_2D},
	planesUnit:    {gl.TEXTURE_2D, gl.TEXTURE_BINDING_2D},
	stylesUnit:    {gl.TEXTURE_2D, gl.TEXTURE_BINDING_2D},
	knotsUnit:     {gl.TEXTURE_2D, gl.TEXTURE_BINDING_2D},
	scalesUnit:    {gl.TEXTURE_2D, gl.TEXTURE_BINDING_2D},
	depthUnit:     {gl.TEXTURE_2D, gl.TEXTURE_BINDING_2D},
	sceneUnit:     {gl.TEXTURE_2D, gl.TEXTURE_BINDING_2D},
}

// plainUnpacking makes texture uploads read tightly packed memory.
var plainUnpacking = [...]struct{ name, value uint32 }{
	{gl.UNPACK_ALIGNMENT, 4}, {gl.UNPACK_ROW_LENGTH, 0}, {gl.UNPACK_IMAGE_HEIGHT, 0}, {gl.UNPACK_SWAP_BYTES, 0},
	{gl.UNPACK_SKIP_PIXELS, 0}, {gl.UNPACK_SKIP_ROWS, 0}, {gl.UNPACK_SKIP_IMAGES, 0},
}

// hostState holds the host's value for all the OpenGL state that drawing changes.
// It is kept in the Renderer, because any local variable that a cgo call wrote to would escape to the heap.
type hostState struct {
	program, vertexArray, arrayBuffer, activeTexture uint32
	textures, samplers                               [unitCount]uint32
	borrowedUnits                                    int
	compatibility                                    bool

	unpackBuffer uint32
	unpacking    [len(plainUnpacking)]uint32

	capabilities         []uint32
	enabled              []bool
	encodes              bool // FRAMEBUFFER_SRGB was switched on again
	depthTest, depthMask bool
	depthFunc            uint32
	polygonModes         [2]uint32 // front and back, which only a compatibility context tells apart

	blend                              bool
	equationRGB, equationAlpha         uint32
	srcRGB, dstRGB, srcAlpha, dstAlpha uint32
	colorMasks                         [drawBuffers][4]bool

	answer [2]int32 // some drivers answer POLYGON_MODE with two numbers
	floats [4]float32
}

func newHostState(c context) hostState {
	capabilities := switchedOff
	if c.compatibility {
		capabilities = append(slices.Clone(capabilities), alphaTest, polygonStipple)
	}
	return hostState{compatibility: c.compatibility, capabilities: capabilities, enabled: make([]bool, len(capabilities))}
}

// save saves the host's state, and then sets the state that every frame is drawn with.
// Blending is saved and set only for draw buffer 0. Writing to the other draw buffers is masked off.
func (s *hostState) save() {
	s.program, s.vertexArray = s.get(gl.CURRENT_PROGRAM), s.get(gl.VERTEX_ARRAY_BINDING)
	s.arrayBuffer = s.get(gl.ARRAY_BUFFER_BINDING)
	s.activeTexture = s.get(gl.ACTIVE_TEXTURE)
	s.borrowUnits(plainUnits)
	s.saveUnpacking()

	for i, capability := range s.capabilities {
		s.enabled[i] = gl.IsEnabled(capability)
		if s.enabled[i] {
			gl.Disable(capability)
		}
	}
	s.depthTest, s.depthMask = gl.IsEnabled(gl.DEPTH_TEST), s.get(gl.DEPTH_WRITEMASK) != 0
	s.depthFunc, s.polygonModes[0] = s.get(gl.DEPTH_FUNC), s.get(gl.POLYGON_MODE)
	s.polygonModes[1] = uint32(s.answer[1])
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(false)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)

	s.blend = gl.IsEnabledi(gl.BLEND, 0)
	s.equationRGB, s.equationAlpha = s.get(gl.BLEND_EQUATION_RGB), s.get(gl.BLEND_EQUATION_ALPHA)
	s.srcRGB, s.dstRGB = s.get(gl.BLEND_SRC_RGB), s.get(gl.BLEND_DST_RGB)
	s.srcAlpha, s.dstAlpha = s.get(gl.BLEND_SRC_ALPHA), s.get(gl.BLEND_DST_ALPHA)
	gl.Enablei(gl.BLEND, 0)
	gl.BlendFunci(0, gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	for i := range s.colorMasks {
		gl.GetBooleani_v(gl.COLOR_WRITEMASK, uint32(i), &s.colorMasks[i][0])
		gl.ColorMaski(uint32(i), i == 0, i == 0, i == 0, i == 0)
	}
}

// encodeSRGB makes an sRGB target blend in linear light. It changes nothing on any other.
func (s *hostState) encodeSRGB() {
	gl.Enable(gl.FRAMEBUFFER_SRGB)
	s.encodes = true
}

// restoreProgram puts the host's program back in use, or leaves none in use if that can't be done. A program that the host
// deleted while it was in use was destroyed when ours replaced it. So was the old code of one that had failed to link again.
func (s *hostState) restoreProgram() {
	// If the host's program is still in use, using it again would reset its subroutine uniforms.
	if s.get(gl.CURRENT_PROGRAM) == s.program {
		return
	}
	s.answer[0] = gl.FALSE
	if gl.IsProgram(s.program) {
		gl.GetProgramiv(s.program, gl.LINK_STATUS, &s.answer[0])
	}
	if s.answer[0] == gl.FALSE {
		s.program = 0
	}
	gl.UseProgram(s.program)
}

func (s *hostState) restore() {
	s.restoreProgram()
	gl.BindVertexArray(s.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, s.arrayBuffer)
	s.restoreUnits()
	s.restoreUnpacking()

	if s.encodes {
		gl.Disable(gl.FRAMEBUFFER_SRGB)
		s.encodes = false
	}
	for i, capability := range s.capabilities {
		if s.enabled[i] {
			gl.Enable(capability)
		}
	}
	if !s.depthTest {
		gl.Disable(gl.DEPTH_TEST)
	}
	gl.DepthMask(s.depthMask)
	gl.DepthFunc(s.depthFunc)
	gl.PolygonMode(gl.FRONT_AND_BACK, s.polygonModes[0])
	if s.compatibility && s.polygonModes[1] != s.polygonModes[0] {
		gl.PolygonMode(gl.BACK, s.polygonModes[1])
	}

	if !s.blend {
		gl.Disablei(gl.BLEND, 0)
	}
	gl.BlendEquationSeparatei(0, s.equationRGB, s.equationAlpha)
	gl.BlendFuncSeparatei(0, s.srcRGB, s.dstRGB, s.srcAlpha, s.dstAlpha)
	for i, mask := range s.colorMasks {
		gl.ColorMaski(uint32(i), mask[0], mask[1], mask[2], mask[3])
	}
}

// borrowUnits saves the bindings of the first count texture units, and leaves the atlas's unit active.
// It unbinds the host's samplers, whose filters would override those of our textures.
func (s *hostState) borrowUnits(count int) {
	for ; s.borrowedUnits < count; s.borrowedUnits++ {
		i := s.borrowedUnits
		gl.ActiveTexture(gl.TEXTURE0 + uint32(i))
		s.textures[i] = s.get(units[i].binding)
		s.samplers[i] = s.get(gl.SAMPLER_BINDING)
		if s.samplers[i] != 0 {
			gl.BindSampler(uint32(i), 0)
		}
	}
	gl.ActiveTexture(gl.TEXTURE0 + atlasUnit)
}

func (s *hostState) restoreUnits() {
	for i, unit := range units[:s.borrowedUnits] {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(i))
		gl.BindTexture(unit.target, s.textures[i])
		// We bind samplers of our own to the depth and scene units, so those are always restored.
		if s.samplers[i] != 0 || i >= depthUnit {
			gl.BindSampler(uint32(i), s.samplers[i])
		}
	}
	s.borrowedUnits = 0
	gl.ActiveTexture(s.activeTexture)
}

func (s *hostState) saveUnpacking() {
	s.unpackBuffer = s.get(gl.PIXEL_UNPACK_BUFFER_BINDING)
	if s.unpackBuffer != 0 {
		gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0)
	}
	for i, plain := range plainUnpacking {
		s.unpacking[i] = s.get(plain.name)
		if s.unpacking[i] != plain.value {
			gl.PixelStorei(plain.name, int32(plain.value))
		}
	}
}

func (s *hostState) restoreUnpacking() {
	if s.unpackBuffer != 0 {
		gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, s.unpackBuffer)
	}
	for i, plain := range plainUnpacking {
		if s.unpacking[i] != plain.value {
			gl.PixelStorei(plain.name, int32(s.unpacking[i]))
		}
	}
}
