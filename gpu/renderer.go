// Package gpu draws an [anime.Frame] with OpenGL 4.1 core. The host owns the window and the context.
//
// Sprites are uploaded as they were collected. The vertex shader fetches them in drawing order and makes the quads,
// including those of ribbons. Sheets share the layers of one texture and the output is premultiplied, so a frame is usually
// one instanced draw call. Further calls are needed for meshes, for solid and distorting sprites, for each run of sub sprites,
// and for each run that shows a sheet too large to share a layer. That is a sheet over 2048 pixels high, or over 1365 wide
// (2048 with filter nearest).
package gpu

import (
	"errors"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/glsl"
)

var (
	errNil          = errors.New("gpu: the renderer is nil")
	errClosed       = errors.New("gpu: the renderer is closed, or was not made by NewRenderer")
	errOtherContext = errors.New("gpu: the renderer's OpenGL context is not current on this thread")
)

// A Renderer draws frames, from any number of worlds, in one OpenGL context.
// That context must be current on the calling thread for every call but Stats.
// A nil or zero Renderer draws nothing, and returns an error that says so.
type Renderer struct {
	context   context
	programs  programs
	order     orderArray
	instances table[drawlist.Instance]
	materials materialTable
	planes    table[drawlist.Plane]
	styles    styleTable
	knots     table[drawlist.Knot]
	scales    table[float32]
	atlas     atlas
	meshes    meshCache
	backdrop  backdropReader
	plan      plan
	loaded    loadedFrame
	ranges    ranges
	host      hostState
	drawCalls int
}

// Options are what a game can give [Renderer.DrawWith]. The zero value draws as [Renderer.Draw] does.
type Options struct {
	// Linear decodes textures and colours from sRGB and blends in linear light, with no upper limit.
	// The target must hold linear light: a floating-point one, or an sRGB one, which is encoded as it is written.
	Linear bool
	// Depth names a 2D texture with the scene's depth, as a depth buffer holds it. Without it, a soft sprite is hard.
	Depth uint32
	// Scene names a 2D texture with the scene's colours, as the target holds them. Without it, a distorting sprite is left out.
	Scene uint32
}

// Stats describes a renderer's work.
type Stats struct {
	// DrawCalls is the number of draw calls that the last Draw made, or all the ranges since the last Upload.
	DrawCalls int
	// TextureBytes is the texture memory held for sheets now.
	TextureBytes int
}

// NewRenderer makes a renderer for the current context, which must offer OpenGL 4.1 or later.
// It initialises go-gl's v4.1-core package itself, and leaves the context's state as it was.
func NewRenderer() (*Renderer, error) {
	context, err := currentContext()
	if err != nil {
		return nil, err
	}
	programs := newPrograms(glsl.Header())
	if err := programs.link(0); err != nil {
		return nil, err
	}
	r := &Renderer{context: context, programs: programs, host: newHostState(context), backdrop: newBackdropReader()}
	r.host.save()
	defer r.host.restore()
	r.host.borrowUnits(unitCount)
	r.order = newOrderArray()
	r.instances = table[drawlist.Instance]{name: "sprites", unit: instancesUnit, format: intTexels}
	r.materials.table = table[materialRow]{name: "materials", unit: materialsUnit, format: intTexels}
	r.planes = table[drawlist.Plane]{name: "oriented sprites", unit: planesUnit, format: floatTexels}
	r.styles.table = table[styleRow]{name: "materials", unit: stylesUnit, format: intTexels}
	r.knots = table[drawlist.Knot]{name: "ribbon points", unit: knotsUnit, format: intTexels}
	r.scales = table[float32]{name: "sprites", unit: scalesUnit, format: scalarTexels}
	err = errors.Join(r.instances.create(), r.materials.create(), r.planes.create(), r.styles.create(), r.knots.create(), r.scales.create())
	if err != nil {
		r.free()
		return nil, err
	}
	return r, nil
}

// Draw blends the frame into the first draw buffer of the bound framebuffer. It follows the host's viewport, scissor,
// depth range and clip control, as the host's own geometry does. Sprites are tested against the depth buffer,
// if there is one, and only solid ones write to it.
//
// It sets the other state that it needs, and restores it. Some can't be restored, because it goes when another
// program is used: the subroutine uniforms of the host's program, and that program itself
// if it was deleted or failed to link again while in use. In those two cases no program is left in use.
//
// The output is premultiplied, and blending works on the stored values, on an sRGB target too.
//
// The first Draw after a world gains a sheet uploads that sheet, and the first Draw to show a mesh uploads that mesh. Each is freed
// after 256 draws in a row without it. A Draw may also link shaders, if the world has gained a new way of drawing or the options
// have changed. Any other Draw allocates nothing, unless the frame has more materials than any before it, or has ribbons
// or meshes and more sprites than any such frame before it. A nil frame is drawn as an empty one.
//
// If a sheet, a mesh or the sprites are too much for the driver, Draw draws nothing and returns an error.
func (r *Renderer) Draw(frame *anime.Frame) error { return r.DrawWith(frame, Options{}) }

// DrawWith is [Renderer.Draw] with options.
//
// Depth and Scene match the bound framebuffer pixel for pixel, whatever part of it the viewport is. They must be
// copies, not attached to it, since OpenGL leaves reading a texture that is being drawn to undefined.
// Their filters, wrapping and compare mode don't matter, and they are left unchanged.
// If a name isn't a 2D texture's, DrawWith draws nothing and returns an error.
func (r *Renderer) DrawWith(frame *anime.Frame, options Options) error {
	contents, err := r.begin(frame)
	if contents == nil {
		return err
	}
	r.host.save()
	defer r.host.restore()
	if err := r.load(contents, options, false); err != nil || len(r.plan.runs) == 0 {
		return err
	}
	r.submit(r.plan.runs)
	return nil
}

// begin forgets the last frame, and returns the contents of the new one. It returns nil for a nil frame, and on an error.
func (r *Renderer) begin(frame *anime.Frame) (*drawlist.Contents, error) {
	if r == nil {
		return nil, errNil
	}
	r.drawCalls = 0
	r.ranges.reset()
	r.plan.reset()
	if err := r.usable(); err != nil || frame == nil {
		return nil, err
	}
	return (*drawlist.List)(frame).Contents(), nil
}

// load plans and uploads a frame, and leaves it bound for submit.
func (r *Renderer) load(contents *drawlist.Contents, options Options, forRanges bool) error {
	r.meshes.age()
	if err := r.atlas.update(contents.Sheets); err != nil {
		return err
	}
	if err := r.programs.prepare(contents.Materials, options); err != nil || len(contents.Instances) == 0 {
		return err
	}
	r.plan.make(contents, &r.atlas, options.Scene != 0, forRanges)
	r.loaded = loadedFrame{
		camera: contents.Camera, options: options, scales: len(scalesFor(contents, options)),
		sorted:  len(r.plan.orderOf(contents)) > 0,
		ribbons: len(contents.Knots) > 0 && contents.NotPlainCount() > 0,
		styled:  r.programs.shared != 0 || contents.NotPlainCount() > 0 || options != (Options{}),
	}
	if err := r.upload(contents); err != nil || !r.loaded.styled {
		return err
	}
	return r.prepareStyles(contents, options)
}

func (r *Renderer) usable() error {
	if r == nil {
		return errNil
	}
	if r.order.array == 0 {
		return errClosed
	}
	// A new context may reuse a destroyed one's handle. Contexts never share vertex arrays, so checking for ours tells the two apart.
	if !r.context.isCurrent() || !gl.IsVertexArray(r.order.array) || !gl.IsProgram(r.programs.linked[0].id) {
		return errOtherContext
	}
	return nil
}

// upload uploads the order and the tables that every shader reads, and leaves them bound for submit.
func (r *Renderer) upload(contents *drawlist.Contents) error {
	r.materials.bind()
	if err := r.materials.update(contents.Materials, r.atlas.places); err != nil {
		return err
	}
	r.instances.bind()
	if err := r.instances.upload(contents.Instances); err != nil {
		return err
	}
	r.planes.bind()
	if err := r.planes.upload(contents.Planes); err != nil {
		return err
	}
	if err := r.meshes.admit(r.plan.runs); err != nil {
		return err
	}
	r.order.upload(r.plan.orderOf(contents))
	return nil
}

// prepareStyles uploads and binds what only the styled shaders read.
func (r *Renderer) prepareStyles(contents *drawlist.Contents, options Options) error {
	r.host.borrowUnits(unitCount)
	r.styles.bind()
	if err := r.styles.update(contents.Materials); err != nil {
		return err
	}
	r.knots.bind()
	if err := r.knots.upload(contents.Knots); err != nil {
		return err
	}
	r.scales.bind()
	if err := r.scales.upload(scalesFor(contents, options)); err != nil {
		return err
	}
	return r.applyOptions(options)
}

func (r *Renderer) applyOptions(options Options) error {
	if options.Linear {
		r.host.encodeSRGB()
	}
	return r.backdrop.bind(options, r.planes.texture)
}

func scalesFor(contents *drawlist.Contents, options Options) []float32 {
	if options.Depth == 0 {
		return nil
	}
	return contents.Scales
}

// Stats returns the renderer's counts.
func (r *Renderer) Stats() Stats {
	if r == nil {
		return Stats{}
	}
	return Stats{DrawCalls: r.drawCalls, TextureBytes: r.atlas.bytes()}
}

// Close frees every OpenGL object that the renderer made, after which Draw returns an error.
// It does nothing a second time, or without the renderer's context.
func (r *Renderer) Close() {
	if r.usable() == nil {
		r.free()
		*r = Renderer{}
	}
}

func (r *Renderer) free() {
	r.atlas.free()
	r.meshes.free()
	r.backdrop.free()
	r.scales.free()
	r.knots.free()
	r.styles.free()
	r.materials.free()
	r.planes.free()
	r.instances.free()
	r.order.free()
	r.programs.free()
}
