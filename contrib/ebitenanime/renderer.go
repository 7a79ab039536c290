// Package ebitenanime draws an [anime.Frame] with Ebitengine.
//
// One shader draws all sprites and meshes, from one atlas texture or from an image that the game has bound with [BindTexture].
// So a picture is one draw call. It is split only around distortion and the blend modes sub, screen and multiply,
// and between sprites that show two different bound images, or that have two different shaders of the game's.
package ebitenanime

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/render/drawlist"
)

// A Renderer draws frames, from any number of worlds. It is for one goroutine at a time.
// It needs no closing: Ebitengine frees its textures and shaders when it is garbage collected.
// Make one with [NewRenderer]: a nil or zero Renderer draws nothing.
type Renderer struct {
	programs  programs
	uniforms  uniforms
	atlas     atlas
	table     table
	materials materialCache
	shapes    shapeCache
	depth     depth
	bloom     bloom
	sceneCopy offscreen

	picture picture
	call    call
	screen  screen
	batch   batch
	stats   Stats

	// The rest is scratch space.
	gathered     [256]drawlist.Instance
	run          runs.Run
	joints       drawlist.JointCache
	mesh         meshJob
	copyVertices []ebiten.Vertex
}

// Options adds to what [Renderer.Draw] does. The zero Options adds nothing.
type Options struct {
	// Scene is what distorting sprites show displaced, and they are left out without it. It is usually the image that is being
	// drawn to, after the game has drawn its level there. If its bounds don't contain that image's, it is stretched to fit them.
	Scene *ebiten.Image
	// Bloom is the strength with which the light that glow takes past 1.0 spreads. At 1, all of that light is added round it.
	Bloom float32
}

// Stats describes a renderer's work.
type Stats struct {
	// DrawCalls is the number of draw calls that the last frame or range made on its target.
	// DrawTrianglesShader calls that Ebitengine merges count as one.
	DrawCalls int
	// OffscreenCalls is the number that it made on the renderer's own images: for the depth of solid sprites, for the bloom,
	// and to copy Options.Scene and the frames that shaded sprites show of bound images.
	OffscreenCalls int
	// TextureBytes is the texture memory held now.
	TextureBytes int
}

// NewRenderer makes a renderer. It may be called before the game runs.
func NewRenderer() (*Renderer, error) {
	r := &Renderer{shapes: shapeCache{}}
	if err := r.programs.init(); err != nil {
		return nil, fmt.Errorf("ebitenanime: %w", err)
	}
	r.uniforms.init()
	r.table.empty()
	return r, nil
}

func (r *Renderer) usable() bool { return r != nil && r.programs.copy != nil }

// Draw blends the frame into dst, whose bounds are the viewport. Collect the frame with [View], or with any other view.
// Solid sprites hide what is behind them, but what the game has drawn hides nothing, and soft sprites are drawn without their fade.
//
// A sheet's frame is uploaded when it is first drawn, at that size, and a frame over 4094 pixels a side is scaled down.
// When many are new at once, some are scaled roughly, and redone over the next pictures.
// Draw does nothing if frame is nil, or if dst is nil, empty or disposed.
func (r *Renderer) Draw(dst *ebiten.Image, frame *anime.Frame) { r.DrawWith(dst, frame, Options{}) }

// DrawWith is Draw with distortion and bloom.
func (r *Renderer) DrawWith(dst *ebiten.Image, frame *anime.Frame, options Options) {
	if r.accepts(dst, frame) {
		r.newPicture()
		r.draw(dst, frame, 0, frame.Len(), options, true)
	}
}

// DrawRange is Draw for the quads from first up to, but not including, end, so that a game can draw its own sprites
// between them: see [anime.Frame.Search]. A mesh is drawn with the quads that have its layer and y, and
// a ribbon segment that is straight on screen is drawn whole with its first quad.
// It panics on a range outside the frame, as slicing does.
func (r *Renderer) DrawRange(dst *ebiten.Image, frame *anime.Frame, first, end int) {
	r.DrawRangeWith(dst, frame, first, end, Options{})
}

// DrawRangeWith is DrawRange with distortion and bloom. Draw a frame's ranges in order, all with the same options.
// The first call draws all the distortion, even if its range is empty, and the one that draws the last quad adds the bloom.
func (r *Renderer) DrawRangeWith(dst *ebiten.Image, frame *anime.Frame, first, end int, options Options) {
	if !r.accepts(dst, frame) {
		return
	}
	if first < 0 || end < first || end > frame.Len() {
		panic("ebitenanime: DrawRange: the range is outside the frame")
	}
	if first == end && first > 0 {
		return
	}
	// A range that starts before the last one's end is taken to begin a new picture.
	again := first < r.picture.drawnTo
	if again {
		r.newPicture()
	}
	r.draw(dst, frame, first, end, options, again)
}

// accepts resets the counts of draw calls, and reports whether there is a renderer, a target and a frame to draw with.
func (r *Renderer) accepts(dst *ebiten.Image, frame *anime.Frame) bool {
	if !r.usable() {
		return false
	}
	r.stats = Stats{}
	return frame != nil && !boundsOf(dst).Empty()
}

func contentsOf(frame *anime.Frame) *drawlist.Contents { return (*drawlist.List)(frame).Contents() }

// newPicture does the housekeeping that is spread over the pictures.
func (r *Renderer) newPicture() {
	if r.atlas.age() {
		r.materials.forget()
		r.shapes.age()
		r.eachOffscreen((*offscreen).age)
		if r.atlas.image == nil {
			r.table.free()
			r.batch, r.mesh = batch{}, meshJob{}
		}
	}
	r.atlas.refine()
}

// Stats returns the renderer's counts.
func (r *Renderer) Stats() Stats {
	if r == nil {
		return Stats{}
	}
	stats := r.stats
	stats.TextureBytes = bytesOf(r.atlas.image) + bytesOf(r.table.image)
	r.eachOffscreen(func(o *offscreen) { stats.TextureBytes += bytesOf(o.whole) })
	return stats
}
