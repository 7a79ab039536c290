// Package ebitenanime draws an [anime.Frame] with Ebitengine.
//
// One shader draws all sprites, from one atlas texture or from an image that the game has bound with [BindTexture]. So a picture is
// one draw call, which is split only around runs of sub sprites and between sprites that show two different bound images.
package ebitenanime

import (
	_ "embed"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/render/drawlist"
)

//go:embed sprite.kage
var shaderSource []byte

// A Renderer draws frames, from any number of worlds. It is for one goroutine at a time.
// It needs no closing: Ebitengine frees its texture and shader when it is garbage collected.
// Make one with [NewRenderer]: a nil or zero Renderer draws nothing.
type Renderer struct {
	batch     batch
	atlas     atlas
	materials materialCache
	screen    screen
	gathered  [256]drawlist.Instance
	run       runs.Run
	joints    drawlist.JointCache
	// usesRuns says that the current view allows the vector code of the runs package.
	usesRuns bool
	// drawnTo is where the last range ended. A range that starts before it is taken to begin a new picture.
	drawnTo int
}

// Stats describes a renderer's work.
type Stats struct {
	// DrawCalls is the number of draw calls that the last Draw or DrawRange made.
	// DrawTrianglesShader calls that Ebitengine merges count as one.
	DrawCalls int
	// TextureBytes is the texture memory held now.
	TextureBytes int
}

// NewRenderer makes a renderer. It may be called before the game runs.
func NewRenderer() (*Renderer, error) {
	shader, err := ebiten.NewShader(shaderSource)
	if err != nil {
		return nil, fmt.Errorf("ebitenanime: %w", err)
	}
	r := new(Renderer)
	r.batch.shader = shader
	return r, nil
}

// Draw blends the frame into dst, whose bounds are the viewport. Collect the frame with [View], or with any other view.
// There is no depth buffer. Meshes, distorting sprites and sprites that reach behind a perspective camera are left out.
// Soft sprites are drawn without their fade, and solid sprites are blended and unshaded.
//
// A sheet's frame is uploaded when it is first drawn, at that size, and a frame over 4094 pixels a side is scaled down.
// When many are new at once, some are scaled roughly, and redone over the next pictures.
// Draw does nothing if frame is nil, or if dst is nil, empty or disposed.
func (r *Renderer) Draw(dst *ebiten.Image, frame *anime.Frame) {
	if r.begin(dst, frame) {
		r.newPicture()
		r.draw(dst, frame, 0, frame.Len())
	}
}

// DrawRange is Draw for the quads from first up to, but not including, end, so that a game can draw its own sprites
// between them: see [anime.Frame.Search]. It panics on a range outside the frame, as slicing does.
func (r *Renderer) DrawRange(dst *ebiten.Image, frame *anime.Frame, first, end int) {
	if !r.begin(dst, frame) {
		return
	}
	if first < 0 || end < first || end > frame.Len() {
		panic("ebitenanime: DrawRange: the range is outside the frame")
	}
	if first < end {
		if first < r.drawnTo {
			r.newPicture()
		}
		r.draw(dst, frame, first, end)
	}
}

// begin resets the count of draw calls, and reports whether there is a renderer, a target and a frame to draw with.
func (r *Renderer) begin(dst *ebiten.Image, frame *anime.Frame) bool {
	if r == nil || r.batch.shader == nil {
		return false
	}
	r.batch.calls = 0
	return frame != nil && !boundsOf(dst).Empty()
}

func contentsOf(frame *anime.Frame) *drawlist.Contents { return (*drawlist.List)(frame).Contents() }

func (r *Renderer) newPicture() {
	if r.atlas.age() {
		r.materials.forget()
	}
	r.atlas.refine()
}

func (r *Renderer) draw(dst *ebiten.Image, frame *anime.Frame, first, end int) {
	r.drawnTo = end
	if first == end {
		return
	}
	contents := contentsOf(frame)
	r.materials.use(contents)
	r.joints.Begin(contents)
	r.screen.setCamera(&contents.Camera, dst.Bounds())
	r.usesRuns = setUpRun(&r.run, &r.screen)
	r.batch.begin(dst, r.atlas.image)
	for ; first < end; first += len(r.gathered) {
		r.addQuads(contents, first, min(first+len(r.gathered), end))
	}
	r.batch.end()
}

// addQuads adds the quads from first up to end. It first copies their instances in a tight loop, so that the cache misses of a sorted frame overlap.
func (r *Renderer) addQuads(contents *drawlist.Contents, first, end int) {
	instances := r.gathered[:end-first]
	var refs []drawlist.QuadRef
	switch {
	case contents.NotPlainCount() > 0:
		refs = contents.Quads()[first:end]
		for i, ref := range refs {
			instances[i] = contents.Instances[ref.Instance]
		}
	case len(contents.Order) > 0:
		for i, index := range contents.Order[first:end] {
			instances[i] = contents.Instances[index]
		}
	default:
		instances = contents.Instances[first:end]
	}
	for i := 0; i < len(instances); i++ {
		if r.usesRuns {
			if i += r.addRun(instances[i:]); i == len(instances) {
				break
			}
		}
		switch in := &instances[i]; {
		case refs == nil:
			r.addSprite(contents, in)
		case contents.Materials[in.Material].Ribbon:
			i += r.addSegment(contents, refs[i:]) - 1
		case contents.Materials[in.Material].Mesh == nil:
			r.addSprite(contents, in)
		}
	}
}

// Stats returns the renderer's counts.
func (r *Renderer) Stats() Stats {
	if r == nil {
		return Stats{}
	}
	side := r.atlas.packer.Side()
	return Stats{DrawCalls: r.batch.calls, TextureBytes: 4 * side * side}
}
