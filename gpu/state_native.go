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

// targetOf returns what a texture unit is used for, and the query for what is bound there.
func targetOf(unit uint32) (target, binding uint32) {
	if unit == atlasUnit || unit == masksUnit || unit == rampsUnit {
		return gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BINDING_2D_ARRAY
	}
	return gl.TEXTURE_2D, gl.TEXTURE_BINDING_2D
}

// plainUnpacking makes texture uploads read tightly packed memory.
var plainUnpacking = [...]struct{ name, value uint32 }{
	{gl.UNPACK_ALIGNMENT, 4}, {gl.UNPACK_ROW_LENGTH, 0}, {gl.UNPACK_IMAGE_HEIGHT, 0}, {gl.UNPACK_SWAP_BYTES, 0},
	{gl.UNPACK_SKIP_PIXELS, 0}, {gl.UNPACK_SKIP_ROWS, 0}, {gl.UNPACK_SKIP_IMAGES, 0},
}

// hostState holds the host's value for all the OpenGL state that drawing changes.
// It is kept in the Renderer, because any local variable that a cgo call wrote to would escape to the heap.
//
// A threaded driver answers a query only after it has run every command before it. So save makes all of its queries
// before set or anything else changes any state, and restore makes none.
type hostState struct {
	savedState
	// known is false if the host's state wasn't read, and savedState holds OpenGL's initial values in its place.
	known         bool
	borrowedUnits unitSet
	compatibility bool
	capabilities  []uint32
	// programReplaced and encodes say that useProgram and encodeSRGB have been called since set.
	programReplaced, encodes bool

	answer [2]int32 // some drivers answer POLYGON_MODE with two numbers
	floats [4]float32
}

type savedState struct {
	program, vertexArray, arrayBuffer, activeTexture uint32
	textures, samplers                               [unitCount]uint32

	unpackBuffer uint32
	unpacking    [len(plainUnpacking)]uint32

	enabled              uint32 // a bit for each of hostState.capabilities
	depthTest, depthMask bool
	depthFunc            uint32
	polygonModes         [2]uint32 // front and back, which only a compatibility context tells apart

	blend                              bool
	equationRGB, equationAlpha         uint32
	srcRGB, dstRGB, srcAlpha, dstAlpha uint32
	colorMasks                         [drawBuffers][4]bool
}

// initialState is the state of a new context.
var initialState = func() savedState {
	s := savedState{
		activeTexture: gl.TEXTURE0, enabled: 1 << slices.Index(switchedOff, gl.DITHER),
		depthMask: true, depthFunc: gl.LESS, polygonModes: [2]uint32{gl.FILL, gl.FILL},
		equationRGB: gl.FUNC_ADD, equationAlpha: gl.FUNC_ADD, srcRGB: gl.ONE, dstRGB: gl.ZERO, srcAlpha: gl.ONE, dstAlpha: gl.ZERO,
	}
	for i, plain := range plainUnpacking {
		s.unpacking[i] = plain.value
	}
	for i := range s.colorMasks {
		s.colorMasks[i] = [4]bool{true, true, true, true}
	}
	return s
}()

func newHostState(c context) hostState {
	capabilities := switchedOff
	if c.compatibility {
		capabilities = append(slices.Clone(capabilities), alphaTest, polygonStipple)
	}
	return hostState{compatibility: c.compatibility, capabilities: capabilities}
}

// skipSaving takes the place of save, and makes restore leave OpenGL's initial values.
func (s *hostState) skipSaving(units unitSet) {
	s.savedState, s.known, s.borrowedUnits = initialState, false, units
}

// save reads the host's state, with the bindings of some texture units.
func (s *hostState) save(units unitSet) {
	s.known, s.borrowedUnits = true, units
	s.saveProgram()
	s.vertexArray, s.arrayBuffer = s.get(gl.VERTEX_ARRAY_BINDING), s.get(gl.ARRAY_BUFFER_BINDING)
	s.unpackBuffer = s.get(gl.PIXEL_UNPACK_BUFFER_BINDING)
	for i, plain := range plainUnpacking {
		s.unpacking[i] = s.get(plain.name)
	}

	s.enabled = 0
	for i, capability := range s.capabilities {
		if gl.IsEnabled(capability) {
			s.enabled |= 1 << i
		}
	}
	s.depthTest, s.depthMask = gl.IsEnabled(gl.DEPTH_TEST), s.get(gl.DEPTH_WRITEMASK) != 0
	s.depthFunc, s.polygonModes[0] = s.get(gl.DEPTH_FUNC), s.get(gl.POLYGON_MODE)
	s.polygonModes[1] = uint32(s.answer[1])

	s.blend = gl.IsEnabledi(gl.BLEND, 0)
	s.equationRGB, s.equationAlpha = s.get(gl.BLEND_EQUATION_RGB), s.get(gl.BLEND_EQUATION_ALPHA)
	s.srcRGB, s.dstRGB = s.get(gl.BLEND_SRC_RGB), s.get(gl.BLEND_DST_RGB)
	s.srcAlpha, s.dstAlpha = s.get(gl.BLEND_SRC_ALPHA), s.get(gl.BLEND_DST_ALPHA)
	for i := range s.colorMasks {
		gl.GetBooleani_v(gl.COLOR_WRITEMASK, uint32(i), &s.colorMasks[i][0])
	}
	s.saveUnits()
}

// saveProgram notes the host's program, or 0 if that can't be put back in use. A program that the host deleted while
// it was in use is destroyed when ours replaces it. So is the old code of one that has failed to link again.
func (s *hostState) saveProgram() {
	if s.program = s.get(gl.CURRENT_PROGRAM); s.program == 0 {
		return
	}
	gl.GetProgramiv(s.program, gl.DELETE_STATUS, &s.answer[0])
	gl.GetProgramiv(s.program, gl.LINK_STATUS, &s.answer[1])
	if deleted, linked := s.answer[0] != gl.FALSE, s.answer[1] != gl.FALSE; deleted || !linked {
		s.program = 0
	}
}

// saveUnits comes last in save, because OpenGL 4.1 tells the bindings of only the active unit. Selecting each
// in turn is the one kind of command that comes between the queries, and it leaves the driver almost nothing to run.
func (s *hostState) saveUnits() {
	s.activeTexture = s.get(gl.ACTIVE_TEXTURE)
	for unit := range s.borrowedUnits.all {
		if unit > 0 || s.activeTexture != gl.TEXTURE0 {
			gl.ActiveTexture(gl.TEXTURE0 + unit)
		}
		_, binding := targetOf(unit)
		s.textures[unit], s.samplers[unit] = s.get(binding), s.get(gl.SAMPLER_BINDING)
	}
}

// targetHasBytes reports whether the first draw buffer has at most 8 bits of red. No floating-point format has so few.
func (s *hostState) targetHasBytes() bool {
	attachment := s.get(gl.DRAW_BUFFER0)
	// A window's draw buffer may name several buffers, and only a single one can be asked about.
	switch attachment {
	case gl.NONE:
		return false
	case gl.BACK:
		attachment = gl.BACK_LEFT
	case gl.FRONT, gl.LEFT, gl.FRONT_AND_BACK:
		attachment = gl.FRONT_LEFT
	case gl.RIGHT:
		attachment = gl.FRONT_RIGHT
	}
	// It is an error to ask for the size of an attachment that has no image.
	if gl.GetFramebufferAttachmentParameteriv(gl.DRAW_FRAMEBUFFER, attachment, gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &s.answer[0]); s.answer[0] == gl.NONE {
		return false
	}
	gl.GetFramebufferAttachmentParameteriv(gl.DRAW_FRAMEBUFFER, attachment, gl.FRAMEBUFFER_ATTACHMENT_RED_SIZE, &s.answer[0])
	return s.answer[0] <= 8
}

// set sets the state that every frame is drawn with, and leaves the atlas's unit active.
// Blending is set only for draw buffer 0. Writing to the other draw buffers is masked off.
func (s *hostState) set() {
	// The host's samplers would override the filters of our textures. A backdropReader binds its own to its two units.
	for unit := range (s.borrowedUnits &^ hostUnits).all {
		if s.samplers[unit] != 0 || !s.known {
			gl.BindSampler(unit, 0)
		}
	}
	gl.ActiveTexture(gl.TEXTURE0 + atlasUnit)
	if s.unpackBuffer != 0 || !s.known {
		gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0)
	}
	for i, plain := range plainUnpacking {
		if s.unpacking[i] != plain.value || !s.known {
			gl.PixelStorei(plain.name, int32(plain.value))
		}
	}
	for i, capability := range s.capabilities {
		if s.enabled&(1<<i) != 0 || !s.known {
			gl.Disable(capability)
		}
	}
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(false)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	gl.Enablei(gl.BLEND, 0)
	gl.BlendFunci(0, gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	for i := range uint32(drawBuffers) {
		gl.ColorMaski(i, i == 0, i == 0, i == 0, i == 0)
	}
	s.programReplaced, s.encodes = false, false
}

func (s *hostState) useProgram(program uint32) {
	gl.UseProgram(program)
	s.programReplaced = true
}

// encodeSRGB makes an sRGB target blend in linear light. It changes nothing on any other.
func (s *hostState) encodeSRGB() {
	gl.Enable(gl.FRAMEBUFFER_SRGB)
	s.encodes = true
}

func (s *hostState) restore() {
	// If the host's program is still in use, using it again would reset its subroutine uniforms.
	if s.programReplaced {
		gl.UseProgram(s.program)
	}
	gl.BindVertexArray(s.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, s.arrayBuffer)
	s.restoreUnits()
	s.restoreUnpacking()

	if s.encodes {
		gl.Disable(gl.FRAMEBUFFER_SRGB)
	}
	for i, capability := range s.capabilities {
		if s.enabled&(1<<i) != 0 {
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

func (s *hostState) restoreUnits() {
	for unit := range s.borrowedUnits.all {
		target, _ := targetOf(unit)
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		gl.BindTexture(target, s.textures[unit])
		// We bind samplers of our own to the depth and scene units, so those are always restored.
		if s.samplers[unit] != 0 || hostUnits.has(unit) {
			gl.BindSampler(unit, s.samplers[unit])
		}
	}
	gl.ActiveTexture(s.activeTexture)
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
