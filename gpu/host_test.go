package gpu

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"strings"
	"testing"

	gl33 "github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/dev/gltest"
	"github.com/anime/anime/internal/render/shaders"
)

// These are written out apart from the renderer's own lists, so that a gap in those shows.
var (
	hostSwitches = []uint32{
		gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.RASTERIZER_DISCARD, gl.COLOR_LOGIC_OP, gl.DEPTH_CLAMP,
		gl.FRAMEBUFFER_SRGB, gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_ALPHA_TO_ONE, gl.SAMPLE_COVERAGE, gl.SAMPLE_MASK, gl.DITHER,
		gl.POLYGON_OFFSET_FILL, gl.POLYGON_SMOOTH, gl.PRIMITIVE_RESTART, gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE7, gl.PROGRAM_POINT_SIZE,
		gl.SAMPLE_SHADING,
	}
	hostUnpacking = []uint32{
		gl.UNPACK_ALIGNMENT, gl.UNPACK_ROW_LENGTH, gl.UNPACK_IMAGE_HEIGHT, gl.UNPACK_SWAP_BYTES,
		gl.UNPACK_SKIP_PIXELS, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_IMAGES,
	}
	hostValues = []uint32{
		gl.CURRENT_PROGRAM, gl.VERTEX_ARRAY_BINDING, gl.ARRAY_BUFFER_BINDING, gl.ELEMENT_ARRAY_BUFFER_BINDING, gl.TEXTURE_BUFFER,
		gl.PIXEL_UNPACK_BUFFER_BINDING, gl.ACTIVE_TEXTURE, gl.DRAW_FRAMEBUFFER_BINDING, gl.READ_FRAMEBUFFER_BINDING, gl.VIEWPORT,
		gl.SCISSOR_BOX, gl.SCISSOR_TEST, gl.DEPTH_FUNC, gl.DEPTH_WRITEMASK, gl.POLYGON_MODE, gl.CULL_FACE_MODE, gl.FRONT_FACE,
	}
	hostValuesPerBuffer = []uint32{
		gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA,
		gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA, gl.COLOR_WRITEMASK,
	}
)

func snapshot() map[string][4]int32 {
	state := map[string][4]int32{}
	var value [4]int32
	keep := func(name uint32, index int) { state[fmt.Sprintf("%#x[%d]", name, index)], value = value, [4]int32{} }
	for _, names := range [][]uint32{hostSwitches, hostUnpacking, hostValues} {
		for _, name := range names {
			gl.GetIntegerv(name, &value[0])
			keep(name, -1)
		}
	}
	for i := range 8 {
		for _, name := range hostValuesPerBuffer {
			gl.GetIntegeri_v(name, uint32(i), &value[0])
			keep(name, i)
		}
		if gl.IsEnabledi(gl.BLEND, uint32(i)) {
			keep(gl.BLEND, i)
		}
	}
	for i := range unitCount + 2 {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(i))
		for _, name := range []uint32{gl.TEXTURE_BINDING_2D, gl.TEXTURE_BINDING_2D_ARRAY, gl.TEXTURE_BINDING_BUFFER, gl.SAMPLER_BINDING} {
			gl.GetIntegerv(name, &value[0])
			keep(name, i)
		}
	}
	gl.ActiveTexture(uint32(state[fmt.Sprintf("%#x[-1]", gl.ACTIVE_TEXTURE)][0]))
	return state
}

func keepsState(t *testing.T, name string, call func()) {
	t.Helper()
	before := snapshot()
	call()
	after := snapshot()
	for key, want := range before {
		if got, ok := after[key]; !ok || got != want {
			t.Errorf("%s changed %s from %v to %v", name, key, want, got)
		}
	}
	if len(after) != len(before) {
		t.Errorf("%s left blending on", name)
	}
}

func generate(gen func(int32, *uint32)) (id uint32) {
	gen(1, &id)
	return id
}

func leaveAMess(t *testing.T) {
	for _, capability := range hostSwitches {
		gl.Enable(capability)
	}
	gl.Disable(gl.DEPTH_TEST)
	gl.Disablei(gl.BLEND, 0)
	gl.BlendFuncSeparate(gl.DST_COLOR, gl.SRC_COLOR, gl.ZERO, gl.ONE)
	gl.BlendFunci(1, gl.ONE, gl.ONE)
	gl.BlendEquationSeparate(gl.MIN, gl.MAX)
	gl.ColorMask(true, false, true, false)
	gl.CullFace(gl.FRONT_AND_BACK)
	gl.DepthFunc(gl.NEVER)
	gl.StencilFunc(gl.NEVER, 0, 0)
	gl.LogicOp(gl.INVERT)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
	gl.PolygonOffset(0, 1e9)
	gl.PrimitiveRestartIndex(2)
	for _, name := range hostUnpacking {
		gl.PixelStorei(name, 8)
	}
	gl.BindVertexArray(generate(gl.GenVertexArrays))
	for _, target := range []uint32{gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER, gl.PIXEL_UNPACK_BUFFER, gl.TEXTURE_BUFFER} {
		gl.BindBuffer(target, generate(gl.GenBuffers))
	}
	for unit := range uint32(unitCount) {
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		for _, target := range []uint32{gl.TEXTURE_2D, gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BUFFER} {
			gl.BindTexture(target, generate(gl.GenTextures))
		}
		// Its default MIN_FILTER would make a table of integers incomplete.
		sampler := generate(gl.GenSamplers)
		gl.SamplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
		gl.BindSampler(unit, sampler)
	}
	program, err := newProgram(shaders.Sprite(shaders.OpenGL41, 0))
	check(t, err)
	gl.UseProgram(program.id)
}

func busyFrame(t *testing.T) *anime.Frame {
	view := anime.View{View: mgl32.HomogRotate3DX(0.7), Projection: front.Projection}
	return collect(start(t, fmt.Sprintf(mixedScene, "0..4"), anime.SpawnOptions{Seed: 3}), view)
}

func TestTheHostsStateNeitherMattersNorChanges(t *testing.T) {
	s, frame := newRig(t, 64, 64), busyFrame(t)
	var want *image.RGBA
	keepsState(t, "Draw in a fresh context", func() { want = s.show(frame) })
	s.Clear(backdrop)
	leaveAMess(t)
	keepsState(t, "NewRenderer", func() {
		var err error
		s.renderer, err = NewRenderer()
		check(t, err)
	})
	keepsState(t, "the first Draw", func() { s.draw(frame) })
	if wrong := differing(s.Read(), want, 0); wrong > 0 || covered(want).Dx() < 32 {
		t.Errorf("%d pixels differ in %v", wrong, covered(want))
	}
	keepsState(t, "a later Draw", func() { s.draw(frame) })
	keepsState(t, "an empty Draw", func() { s.draw(new(anime.Frame)) })
	keepsState(t, "a nil Draw", func() { s.draw(nil) })
	keepsState(t, "Close", s.renderer.Close)
}

func TestResetStateDrawsTheSameAndLeavesInitialValues(t *testing.T) {
	s, frame := newRig(t, 64, 64), everything().done()
	options := Options{Linear: true, Depth: s.Copy(gl.DEPTH_COMPONENT24), Scene: s.Copy(gl.RGBA8)}
	gl.BindTexture(gl.TEXTURE_2D, 0)
	initial := snapshot()
	s.Clear(backdrop)
	check(t, s.renderer.DrawWith(frame, options))
	want := s.Read()

	s.Clear(backdrop)
	leaveAMess(t)
	mess := snapshot()
	options.ResetState = true
	check(t, s.renderer.DrawWith(frame, options))
	changed := 0
	for key, got := range snapshot() {
		if got != mess[key] {
			if changed++; got != initial[key] {
				t.Errorf("%s went from %v to %v, and its initial value is %v", key, mess[key], got, initial[key])
			}
		}
	}
	if wrong := differing(s.Read(), want, 0); wrong > 0 || covered(want).Dx() < 32 || changed < 50 {
		t.Errorf("%d pixels differ in %v, and %d values were reset", wrong, covered(want), changed)
	}
	keepsState(t, "drawing again, in ranges", func() { s.drawRanges(frame, options, []int{3, frame.Len()}) })
}

// Tables are uploaded in draws that upload no sheet, and a row length matters only to several rows.
func TestTheHostsStateLeavesTheTablesAlone(t *testing.T) {
	s := newRig(t, mosaicSide, mosaicSide)
	sheets := dots(1500)
	smaller, _ := mosaic(sheets, 3000)
	frame, want := mosaic(sheets, 6000)
	s.draw(smaller)
	s.draw(busyFrame(t))
	s.Clear(backdrop)
	leaveAMess(t)
	keepsState(t, "a Draw that enlarges a table", func() { s.draw(frame) })
	if wrong := differing(s.Read(), want, 0); wrong > 0 {
		t.Errorf("%d pixels differ", wrong)
	}
	s.renderer.planes.maxRows = 1
	keepsState(t, "a Draw that fails", func() {
		if s.renderer.Draw(frame) == nil {
			t.Error("no error")
		}
	})
}

func TestTheHostsErrorIsLeftForIt(t *testing.T) {
	s := newRig(t, 64, 64)
	gl.Enable(0)
	s.draw(busyFrame(t))
	if code := gl.GetError(); code != gl.INVALID_ENUM {
		t.Errorf("the error is %#x, want INVALID_ENUM", code)
	}
}

func TestViewportScissorAndOtherDrawBuffersAreRespected(t *testing.T) {
	s := newRig(t, 64, 64)
	s.Attach(gl.COLOR_ATTACHMENT1, gl.RGBA8)
	gl.DrawBuffers(2, &[]uint32{gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1}[0])
	s.Clear(backdrop)
	gl.Viewport(16, 0, 32, 32)
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(0, 10, 30, 64)
	s.draw(frameOf(t, `anime a { tex "white.png" size 500 script { W1 } }`))
	if got, want := covered(s.Read()), image.Rect(16, 32, 30, 54); got != want {
		t.Errorf("drew %v, want %v", got, want)
	}
	gl.ReadBuffer(gl.COLOR_ATTACHMENT1)
	if got := covered(s.Read()); !got.Empty() {
		t.Errorf("drew %v in the second buffer", got)
	}
}

// liveObjects counts by trying every name that a short test can have been given.
func liveObjects() (count int) {
	// A driver may never reuse a name, and textures take the most.
	newest := generate(gl.GenTextures)
	gl.DeleteTextures(1, &newest)
	for _, is := range []func(uint32) bool{gl.IsTexture, gl.IsBuffer, gl.IsVertexArray, gl.IsProgram, gl.IsShader, gl.IsSampler} {
		for name := range newest + 2000 {
			if is(name) {
				count++
			}
		}
	}
	return count
}

func TestCloseFreesEverything(t *testing.T) {
	s := newRig(t, 64, 64)
	s.draw(busyFrame(t))
	s.draw(everything().done())
	s.draw(boundFrame(t, blocks(1500, 1, red)))
	if liveObjects() == 0 {
		t.Fatal("the count sees no objects")
	}
	s.renderer.Close()
	s.renderer.Close()
	if left, stats := liveObjects(), s.renderer.Stats(); left != 0 || stats != (Stats{}) {
		t.Errorf("%d objects are left, and the stats are %+v", left, stats)
	}
	if err := s.renderer.Draw(busyFrame(t)); !errors.Is(err, errClosed) {
		t.Errorf("Draw after Close: %v", err)
	}
}

func TestWithoutItsContextTheRendererReturnsErrors(t *testing.T) {
	s, frame := newRig(t, 64, 64), busyFrame(t)
	want, own := s.show(frame), glfw.GetCurrentContext()
	glfw.DetachCurrentContext()
	if _, err := NewRenderer(); !errors.Is(err, errNoContext) {
		t.Errorf("NewRenderer: %v", err)
	}
	if err := s.renderer.Draw(frame); !errors.Is(err, errOtherContext) {
		t.Errorf("Draw with no context: %v", err)
	}
	gltest.Context(t)
	if err := s.renderer.Draw(frame); !errors.Is(err, errOtherContext) {
		t.Errorf("Draw in another context: %v", err)
	}
	s.renderer.Close()
	own.MakeContextCurrent()
	if wrong := differing(s.show(frame), want, 0); wrong > 0 {
		t.Errorf("%d pixels differ afterwards", wrong)
	}
}

// inNewProcess reports whether this is a process that runs only this test. If not, it runs one.
func inNewProcess(t *testing.T) bool {
	if os.Getenv("GPU_TEST_ALONE") != "" {
		return true
	}
	child := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "GPU_TEST_ALONE=1")
	if output, err := child.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS") {
		t.Errorf("%v\n%s", err, output)
	}
	return false
}

func TestAHostThatInitialisedOnlyVersion33(t *testing.T) {
	if !inNewProcess(t) {
		return
	}
	gltest.Window(t)
	check(t, gl33.Init())
	gl33.Clear(gl33.COLOR_BUFFER_BIT | gl33.DEPTH_BUFFER_BIT)
	renderer, err := NewRenderer()
	check(t, err)
	check(t, renderer.Draw(frameOf(t, `anime a { tex "white.png" size 500 script { C0,128,0 W1 } }`)))
	var got color.RGBA
	gl33.ReadPixels(32, 32, 1, 1, gl33.RGBA, gl33.UNSIGNED_BYTE, gl33.Ptr(&got.R))
	if got != green {
		t.Errorf("got %v, want %v", got, green)
	}
}

func TestNewRendererBeforeAnyContextReturnsAnError(t *testing.T) {
	if !inNewProcess(t) {
		return
	}
	if _, err := NewRenderer(); err == nil || !strings.Contains(err.Error(), "context is current") {
		t.Errorf("got %v", err)
	}
}

// Two fresh contexts give their objects the same names.
func TestARendererLeavesAnotherContextsObjectsAlone(t *testing.T) {
	first, frame := newRig(t, 64, 64), busyFrame(t)
	second := newRig(t, 64, 64)
	want, objects := second.show(frame), liveObjects()
	if err := first.renderer.Draw(frame); !errors.Is(err, errOtherContext) {
		t.Errorf("Draw: %v", err)
	}
	first.renderer.Close()
	if wrong := differing(second.show(frame), want, 0); wrong > 0 || liveObjects() != objects {
		t.Errorf("%d pixels differ, and %d of %d objects are left", wrong, liveObjects(), objects)
	}
}

func TestAProgramThatFailedToLinkAgainIsNotReplacedByOurs(t *testing.T) {
	s, frame := newRig(t, 64, 64), busyFrame(t)
	p, err := newProgram(shaders.Sprite(shaders.OpenGL41, 0))
	check(t, err)
	gl.UseProgram(p.id)
	gl.AttachShader(p.id, gl.CreateShader(gl.GEOMETRY_SHADER))
	gl.LinkProgram(p.id)
	keepsState(t, "an empty Draw", func() { s.draw(new(anime.Frame)) })
	s.draw(frame)
	if current := integer(gl.CURRENT_PROGRAM); current != 0 {
		t.Errorf("program %d is in use", current)
	}
}

func TestAProgramThatWasDeletedInUseLeavesNone(t *testing.T) {
	s, frame := newRig(t, 64, 64), busyFrame(t)
	p, err := newProgram(shaders.Sprite(shaders.OpenGL41, 0))
	check(t, err)
	gl.UseProgram(p.id)
	gl.DeleteProgram(p.id)
	s.draw(frame)
	if current := integer(gl.CURRENT_PROGRAM); current != 0 {
		t.Errorf("program %d is in use", current)
	}
}

func TestSampleShadingChangesNothing(t *testing.T) {
	s, frame := newRig(t, 64, 64, gltest.Hint{Name: glfw.Samples, Value: 4}), busyFrame(t)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	if integer(gl.SAMPLES) < 2 {
		t.Fatal("the window isn't multisampled")
	}
	want := s.show(frame)
	gl.Enable(gl.SAMPLE_SHADING)
	gl.MinSampleShading(1)
	if wrong := differing(s.show(frame), want, 0); wrong > 0 || covered(want).Dx() < 32 {
		t.Errorf("%d pixels differ in %v", wrong, covered(want))
	}
}

func TestANearestSheetIsNeverSampledOutside(t *testing.T) {
	s := newRig(t, 64, 64)
	for _, size := range []float32{1, 3, 4, 4.0001, 9, 60} {
		l, sheet := newList(front), sheetOf(blocks(4, 3, green, red, green), 3)
		sheet.Nearest = true
		l.addMaterial(plain(blue), material.Material{})
		l.sprite(l.addMaterial(sheet, material.Material{Blend: material.Alpha}), mgl32.Vec3{0.4, 0.4}, size, size).Frame = 1
		got := s.show(l.done())
		if _, wrong := where(covered(got), func(x, y int) bool { return got.RGBAAt(x, y) != red }); wrong > 0 || covered(got).Empty() {
			t.Errorf("at size %v, %d pixels of %v aren't red", size, wrong, covered(got))
		}
	}
}
