package collect

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/link"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// Culling leaves out the sprites that a view can't see. It looks at each sprite during Collect and keeps
// nothing in between, so it costs a tick nothing and can't change the simulation.

// A frustum is the planes that bound a view. Each is a unit normal that points inward, and an offset. One that isn't in use is zero.
type frustum [6]kernel.Lanes

func newFrustum(camera *drawlist.Camera, view *host.View) (f frustum) {
	m := &camera.ViewProjection
	// A 2D renderer may take no notice of depth, so only a perspective view has near and far planes.
	planes := 4
	if camera.Perspective {
		planes = 6
	}
	// Snapping moves a sprite by less than two pixels.
	slack := [3]float64{1, 1, 1}
	if size := view.PixelSnap; size.X > 0 && size.Y > 0 {
		slack[0], slack[1] = 1+4/float64(size.X), 1+4/float64(size.Y)
	}
	for i := range planes {
		var p [4]float64
		axis, sign := i/2, float64(1-i%2*2)
		for j := range p {
			p[j] = float64(float64(m[4*j+3])*slack[axis]) + float64(float64(m[4*j+axis])*sign)
		}
		if length := math.Sqrt(float64(p[0]*p[0]) + float64(p[1]*p[1]) + float64(p[2]*p[2])); length > 0 {
			for j := range p {
				f[i][j] = affine.Tame(float32(p[j] / length))
			}
		}
	}
	return f
}

// misses is kernel.Outside for one sphere.
func (f *frustum) misses(centre affine.Vec, radius float32) bool {
	radius = float32(radius*1.001) + float32(4e-6*centre.Length())
	for i := range f {
		if affine.At(&f[i]).Dot(centre)+f[i][3]+radius < 0 {
			return true
		}
	}
	return false
}

// reaches holds, for each archetype, how far its sprites can be drawn from their position: for each
// unit of their diagonal in the first lane, and for each unit of their motion in the second.
type reaches struct {
	byArchetype []kernel.Lanes
	revision    uint64
}

// refresh takes, for each archetype, the most of any animation that has it.
func (r *reaches) refresh(p *link.Program) {
	if r.revision == p.Revision {
		return
	}
	r.revision = p.Revision
	clear(r.byArchetype)
	for i, binding := range p.Bindings {
		a := &p.Animations[i]
		var perSize float32
		if a.Drawn {
			perSize = p.Materials[binding.Materials[a.Blend]].ReachPerDiagonal()
		}
		for _, ids := range binding.Archetypes {
			for _, id := range [...]uint32{ids.Shared, ids.Crowd} {
				r.byArchetype = reuse.Cover(r.byArchetype, id, kernel.Lanes{})
				reach := &r.byArchetype[id]
				reach[0], reach[1] = max(reach[0], perSize), max(reach[1], affine.Abs(a.Stretch)*perSize)
			}
		}
	}
}

// ticksBack returns how many ticks of motion behind its position a block's sprite may be drawn.
func ticksBack(c *store.Columns) float32 {
	if c.Is(store.Retimed) {
		return 2
	}
	return 1
}

// reach returns the rows' reach, as kernel.Extent takes it.
func (p *packer) reach() kernel.Lanes {
	reach := p.reaches.byArchetype[p.rows.ArchetypeID]
	reach[1] += ticksBack(p.rows.Columns)
	if p.rows.Traits.Has(program.SpreadInAge) {
		// It is drawn up to a tick ahead, and can have grown by as much again as it did on the last.
		reach[0] *= 3
	}
	return reach
}

// spheres returns, for each of the packer's rows, a sphere in the world that holds all that may be drawn of it.
func (p *packer) spheres() (centres, radii kernel.Columns) {
	rows, reach := &p.rows, p.reach()
	centres, radii = p.aboveFloor(), kernel.From(&p.source.operands, 0)
	perMotion := reach[1]
	if rows.Is(store.Local) {
		// Its motion is measured in the world, below. A sprite that lies on the ground shears with its frame.
		reach[0], reach[1] = reach[0]*math.Sqrt2, 0
	}
	kernel.Extent(rows.N, radii, rows.Sizes(), p.previousSize(), rows.Scales(), rows.Motions(), &reach)
	if !rows.Is(store.Local) {
		return centres, radii
	}
	return p.spheresInWorld(centres, perMotion), radii
}

// cull adds the packer's rows that the view can't see to a set.
func (p *packer) cull(hidden *kernel.RowSet) {
	rows := &p.rows
	if rows.Traits.Has(program.InRibbon) {
		for row, number := range rows.RibbonLane(store.RibbonStrip)[:rows.N] {
			if p.stripBoxes[number].culled {
				hidden.Add(row)
			}
		}
		return
	}
	var outside kernel.RowSet
	if rows.Is(store.Local) || !p.symmetrical {
		centres, radii := p.spheres()
		kernel.Outside(rows.N, centres, radii, &p.frustum[0], &outside)
	} else {
		reach := p.reach()
		reach[0], reach[1] = reach[0]*1.001, reach[1]*1.001
		kernel.OutsideFunnel(rows.N, p.aboveFloor(), rows.Sizes(), p.previousSize(), rows.Scales(), rows.Motions(), &reach, p.funnel.Table(), &outside)
	}
	for i := range hidden {
		hidden[i] |= outside[i]
	}
}

// A stripBox holds the sprites of one strip, and its parent. A sprite's neighbours shape its part of the ribbon, so a strip is culled only whole.
type stripBox struct {
	box
	// radius is that of the largest of their spheres.
	radius float32
	culled bool
}

// cullStrips finds the strips that the view can't see, given the jobs that hold the ribbons' sprites.
func (p *packer) cullStrips(jobs []packJob) {
	all := p.Strips.Strips
	p.stripBoxes = slices.Grow(p.stripBoxes[:0], len(all))[:len(all)]
	clear(p.stripBoxes)
	include := func(number uint32, centre affine.Vec, radius float32) {
		b := &p.stripBoxes[number]
		if b.include(centre.Array(), 0); radius > b.radius {
			b.radius = radius
		}
	}
	for i := range jobs {
		p.rows = store.NewSpan(jobs[i].block, jobs[min(i+1, len(jobs)-1)].block)
		centres, radii := p.spheres()
		for row, number := range p.rows.RibbonLane(store.RibbonStrip)[:p.rows.N] {
			include(number, scene.VecAt(centres, row), radii.Get(row, 0))
		}
	}
	p.ribbons.eachHead(func(number uint32, c *store.Columns, row int) {
		place, motion := p.ribbons.parentOf(c, row)
		include(number, place, 0)
		include(number, place.Along(motion, -ticksBack(c)), 0)
	})
	for i := range p.stripBoxes {
		if b := &p.stripBoxes[i]; b.filled {
			lo, hi := *affine.At(&b.lo), *affine.At(&b.hi)
			// The curve swings wide of its sprites by under half the distance between two of them.
			b.culled = p.frustum.misses(lo.Add(hi).Scaled(0.5), float32(0.75*hi.Sub(lo).Length())+float32(1.5*b.radius))
		}
	}
}
