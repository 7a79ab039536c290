// Package gpu draws an [anime.Frame] with OpenGL 4.1 core. The host owns the window and the context.
//
// Sprites are uploaded as they were collected. The vertex shader fetches them in drawing order, makes the ribbons, and cuts each
// sprite down to the part of its image that can show. Sheets share the layers of one texture and the output is premultiplied, so blended
// sprites and ribbons share one instanced draw call. Further calls are needed for meshes, for solid and distorting sprites, for each run
// of sub, screen or multiply sprites or of those with a game's shader, and for each run that shows a sheet too large to share a layer. That is a sheet over 2048 pixels high, or over 1365 wide
// (2048 with filter nearest).
package gpu

import (
	"errors"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/glsl"
	"github.com/anime/anime/internal/render/shaders"
	"github.com/anime/anime/internal/render/trim"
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
	outlines  outlineTable
	planes    table[drawlist.Plane]
	styles    styleTable
	knots     table[drawlist.Knot]
	scales    table[float32]
	shading   shadingTables
	atlas     atlas
	meshes    meshCache
	backdrop  backdropReader
	plan      plan
	loaded    loadedFrame
	ranges    ranges
	host      hostState
	window    window
	drawCalls int
}

// Options are what a game can give [Renderer.DrawWith]. The zero value draws as [Renderer.Draw] does.
type Options struct {
	// Linear decodes textures and colours from sRGB and blends in linear light, with no upper limit. It adjusts alpha to match,
	// so that a faint sprite is about as faint as without it.
	// The target must hold linear light: a floating-point one, or an sRGB one, which is encoded as it is written.
	Linear bool
	// Depth names a 2D texture with the scene's depth, as a depth buffer holds it. Without it, a soft sprite is hard.
	Depth uint32
	// Scene names a 2D texture with the scene's colours, as the target holds them. Without it, a distorting sprite is left out.
	Scene uint32
	// ResetState is for a game that sets all of its own OpenGL state before it draws. The renderer then doesn't ask the driver
	// for the game's state, and doesn't restore it. It leaves whatever it has changed at OpenGL's initial value instead.
	ResetState bool
}

func (o Options) hasBackdrop() bool { return o.Depth != 0 || o.Scene != 0 }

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
	r.host.save(firstUnits(unitCount))
	r.host.set()
	defer r.host.restore()
	r.order.create()
	r.instances = table[drawlist.Instance]{name: "sprites", unit: instancesUnit, format: intTexels}
	r.materials.table = table[materialRow]{name: "materials", unit: materialsUnit, format: intTexels}
	r.outlines.table = table[trim.Outline]{name: "outlines of frames", unit: outlinesUnit, format: floatTexels}
	r.planes = table[drawlist.Plane]{name: "oriented sprites", unit: planesUnit, format: floatTexels}
	r.styles.table = table[styleRow]{name: "materials", unit: stylesUnit, format: intTexels}
	r.knots = table[drawlist.Knot]{name: "ribbon points", unit: knotsUnit, format: intTexels}
	r.scales = table[float32]{name: "sprites", unit: scalesUnit, format: scalarTexels}
	err = errors.Join(r.instances.create(), r.materials.create(), r.outlines.create(), r.planes.create(), r.styles.create(), r.knots.create(),
		r.scales.create(), r.shading.create())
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
// after 256 draws in a row without it. A Draw may also link shaders, if the world has gained a new way of drawing, the options
// have changed, or the frame is the first with light or fog. Any other Draw allocates nothing, unless the frame has more materials or sprites than those before it,
// or is the last of 256 in a row that had far fewer. A nil frame is drawn as an empty one.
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
	if err := r.prepare(contents, options); err != nil {
		return err
	}
	defer r.host.restore()
	if err := r.load(contents, false); err != nil || len(r.plan.runs) == 0 {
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

// prepare links the programs that a frame needs, and fills r.loaded. It changes none of the context's state.
func (r *Renderer) prepare(contents *drawlist.Contents, options Options) error {
	err := r.programs.prepare(contents, options)
	r.loaded = loadedFrame{
		camera: contents.Camera, options: options, lighting: contents.Lighting, flipY: contents.FlipY, units: firstUnits(plainUnits),
		ages: len(contents.Ages), lampSets: len(contents.Lighting.Lamps.Slabs), ribbons: len(contents.Knots) > 0 && contents.NotPlainCount() > 0,
	}
	r.loaded.lighting.Lamps = drawlist.Lamps{SlabsPerUnit: contents.Lighting.Lamps.SlabsPerUnit}
	switch features := r.programs.all; {
	case len(contents.Instances) == 0:
	case options.hasBackdrop():
		r.loaded.units = firstUnits(backdropUnits) | shadingUnits(features)
	case r.programs.shared != 0 || contents.NotPlainCount() > 0 || features&shaders.Custom != 0:
		r.loaded.units = firstUnits(styledUnits) | shadingUnits(features)
	}
	if options.Depth != 0 {
		r.loaded.scales = len(contents.Scales)
	}
	return err
}

// takeOver reads all that the prepared frame needs to know of the context, and only then sets the state to draw it with.
// The host's state must be restored afterwards, even if it fails.
func (r *Renderer) takeOver() (err error) {
	frame := &r.loaded
	r.window = r.host.window(r.context.clipControl && frame.options.hasBackdrop(), frame.options.Linear)
	if frame.options.ResetState {
		r.host.skipSaving(frame.units)
	} else {
		r.host.save(frame.units)
	}
	if frame.units.has(depthUnit) {
		err = r.backdrop.bind(frame.options)
	}
	r.host.set()
	if frame.options.Linear {
		r.host.encodeSRGB()
	}
	return err
}

// load takes over the context, plans and uploads the prepared frame, and leaves it bound for submit.
func (r *Renderer) load(contents *drawlist.Contents, forRanges bool) error {
	if err := r.takeOver(); err != nil {
		return err
	}
	r.meshes.age()
	if err := r.atlas.update(contents.Sheets); err != nil || len(contents.Instances) == 0 {
		return err
	}
	r.plan.boxes = suitsBoxes(contents, &r.window)
	r.plan.make(contents, &r.atlas, &r.programs, r.loaded.options.Scene != 0, forRanges)
	return r.upload(contents)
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

// upload uploads the order and the tables that the frame's shaders read, and leaves them bound for submit.
func (r *Renderer) upload(contents *drawlist.Contents) error {
	err := errors.Join(
		r.materials.update(contents.Materials, r.atlas.places),
		r.outlines.update(&r.atlas),
		r.instances.upload(contents.Instances),
		r.planes.upload(contents.Planes),
		r.meshes.admit(r.plan.runs),
	)
	if r.loaded.units.has(stylesUnit) {
		err = errors.Join(err, r.styles.update(contents.Materials), r.knots.upload(contents.Knots))
	}
	if r.loaded.units.has(scalesUnit) {
		err = errors.Join(err, r.scales.upload(contents.Scales[:r.loaded.scales]))
	}
	if err = errors.Join(err, r.shading.upload(contents, r.atlas.places, r.loaded.units)); err == nil {
		r.order.upload(r.plan.orderOf(contents), len(contents.Instances))
	}
	return err
}

// bind binds again all that upload left bound.
func (r *Renderer) bind() {
	r.materials.bind()
	r.outlines.bind()
	r.instances.bind()
	r.planes.bind()
	if r.loaded.units.has(stylesUnit) {
		r.styles.bind()
		r.knots.bind()
	}
	if r.loaded.units.has(scalesUnit) {
		r.scales.bind()
	}
	r.shading.bind(r.loaded.units)
	r.order.bind()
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
	r.shading.free()
	r.scales.free()
	r.knots.free()
	r.styles.free()
	r.materials.free()
	r.outlines.free()
	r.planes.free()
	r.instances.free()
	r.order.free()
	r.programs.free()
}
