package ebitenanime

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/render/drawlist"
)

// A call is what holds throughout the drawing of one frame or range.
type call struct {
	contents   *drawlist.Contents
	dst, scene *ebiten.Image
	variant    variant
	// shades says that the picture has shaded sprites, and blooms that its glow is being gathered.
	shades, blooms bool
	// usesRuns says that the view allows the vector code of the runs package.
	usesRuns bool
	last     drawn
}

// draw draws a range. It takes it for the start of a picture if anew is set, or if the last range was of another.
func (r *Renderer) draw(dst *ebiten.Image, frame *anime.Frame, first, end int, options Options, anew bool) {
	contents, p := contentsOf(frame), &r.picture
	r.materials.use(contents)
	if key := (pictureKey{contents, contents.Fills(), dst.Bounds()}); anew || key != p.pictureKey {
		p.open(key, &r.materials)
		anew, r.depth.image, r.bloom.gathered, r.uniforms.depthRange = true, nil, nil, mgl32.Vec2{}
	}
	p.drawnTo = end
	if len(contents.Instances) == 0 || first == end && !anew {
		return
	}
	if r.beginCall(dst, contents, options); r.call.shades || r.call.blooms {
		// The batch will hold the whole range, and growing by steps would copy it again and again.
		r.batch.reserve(4 * (end - first + partQuads))
	}

	if anew && first == 0 && len(p.distorting) > 0 && r.copyScene(options.Scene) {
		r.addWhole(p.distorting, forColor)
	}
	solids := within(p.solids, first, end)
	if anew && len(p.solids) > 0 {
		// Every range is tested against all the solids, so that the ranges add up to the whole picture.
		if r.uniforms.depthRange = r.depthRange(); len(solids) == len(p.solids) {
			r.addWhole(solids, forBoth)
			solids = nil
		} else {
			r.addWhole(p.solids, forDepth)
		}
	}
	r.addWhole(solids, forColor)
	for _, mesh := range contents.Meshes(first, end) {
		if !contents.Materials[contents.Instances[mesh.Instance].Material].Solid {
			r.addQuads(first, mesh.Before)
			r.addInstance(mesh.Instance)
			first = mesh.Before
		}
	}
	r.addQuads(first, end)
	r.submit()

	if r.call.blooms && r.bloom.gathered != nil && end == frame.Len() {
		r.addBloom(min(options.Bloom, math.MaxUint16))
	}
	r.call, r.batch.open = call{}, part{}
}

func (r *Renderer) beginCall(dst *ebiten.Image, contents *drawlist.Contents, options Options) {
	r.atlas.calls++
	r.table.empty()
	r.joints.Begin(contents)
	r.screen.setCamera(&contents.Camera, dst.Bounds())
	r.batch.open = part{drawState: drawState{kind: blending}}
	r.batch.reset()
	c := call{
		contents: contents, dst: dst, usesRuns: setUpRun(&r.run, &r.screen),
		shades: r.picture.has(shadedTrait, &r.materials), blooms: options.Bloom > 0 && r.picture.has(glowTrait, &r.materials),
	}
	c.variant = variant{inPerspective: r.screen.perspective, inScene: c.shades || c.blooms || contents.Lighting.Fog.Any(), hasRecords: c.shades}
	if c.shades {
		c.variant.inUse, c.variant.lends = r.materials.inUse, r.materials.lends
	}
	if r.call = c; c.variant.inScene {
		r.uniforms.setScene(contents, &r.screen)
	}
}

// copyScene sets the call's scene, and reports whether there is one. It is a copy, because the game's may be the image that is being drawn to.
func (r *Renderer) copyScene(scene *ebiten.Image) bool {
	from, to := boundsOf(scene), r.call.dst.Bounds()
	if from.Empty() {
		return false
	}
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	if to.In(from) {
		scene = scene.SubImage(to).(*ebiten.Image)
	} else {
		options.GeoM.Scale(float64(to.Dx())/float64(from.Dx()), float64(to.Dy())/float64(from.Dy()))
	}
	options.GeoM.Translate(float64(to.Min.X), float64(to.Min.Y))
	r.call.scene = r.sceneCopy.covering(to)
	r.call.scene.DrawImage(scene, &options)
	r.stats.OffscreenCalls++
	return true
}

// addWhole adds instances for some purpose.
func (r *Renderer) addWhole(instances []placed, p purpose) {
	if len(instances) == 0 {
		return
	}
	r.batch.endPart()
	r.batch.open.purpose = p
	for _, in := range instances {
		r.addInstance(in.instance)
	}
	r.batch.endPart()
	r.batch.open.purpose = forColor
}

// addInstance adds all of the instance at an index, whose material is shaded.
func (r *Renderer) addInstance(index uint32) {
	in := &r.call.contents.Instances[index]
	switch dm := r.materialOf(in); {
	case dm.material.Mesh != nil:
		r.addMesh(dm, in, index)
	case dm.material.Ribbon:
		var refs [drawlist.Pieces]drawlist.QuadRef
		for i := range refs {
			refs[i] = drawlist.QuadRef{Instance: index, Piece: uint8(i)}
		}
		r.addSegment(dm, in, refs[:])
	default:
		r.addSprite(dm, in, index)
	}
}

// addQuads adds the quads from first up to end.
func (r *Renderer) addQuads(first, end int) {
	for ; first < end; first += len(r.gathered) {
		r.addGathered(first, min(first+len(r.gathered), end))
	}
}

// addGathered is addQuads for a few. It first copies their instances in a tight loop, so that the cache misses of a sorted frame overlap.
func (r *Renderer) addGathered(first, end int) {
	contents, instances := r.call.contents, r.gathered[:end-first]
	var refs []drawlist.QuadRef
	var order []uint32
	switch {
	case contents.NotPlainCount() > 0:
		refs = contents.Quads()[first:end]
		for i, ref := range refs {
			instances[i] = contents.Instances[ref.Instance]
		}
	case len(contents.Order) > 0:
		order = contents.Order[first:end]
		for i, index := range order {
			instances[i] = contents.Instances[index]
		}
	default:
		instances = contents.Instances[first:end]
	}
	for i := 0; i < len(instances); i++ {
		if r.call.usesRuns && r.materials.inRuns[instances[i].Material].Kind != 0 {
			if i += r.addRun(instances[i:]); i == len(instances) {
				break
			}
		}
		in := &instances[i]
		switch dm := r.materialOf(in); {
		case dm.apart:
		case dm.material.Ribbon:
			i += r.addSegment(dm, in, refs[i:]) - 1
		case refs != nil:
			r.addSprite(dm, in, refs[i].Instance)
		case order != nil:
			r.addSprite(dm, in, order[i])
		default:
			r.addSprite(dm, in, uint32(first+i))
		}
	}
}
