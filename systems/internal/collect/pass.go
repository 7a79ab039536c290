// Package collect packs the sprites that a view shows into a draw list, as they are at a moment between two ticks.
package collect

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/depthsort"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/pool"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// Pass fills a draw list. It finds which rows of each block the view shows, gives each block its place in the list, packs the
// blocks in parallel, and sorts the result if the order matters. It never changes the simulation.
type Pass struct {
	pool    *pool.Pool
	picture picture
	bounds  boundsPass
	packers []*packer
	// groups is plan's scratch space.
	groups [groupCount][]*store.Block
	jobs   []packJob
	// The first ribbonJobs of the jobs are for ribbons.
	ribbonJobs, parts int
	// These closures are made once, so that a Collect allocates nothing.
	findHiddenPart, ribbonsPart, restPart func(part, worker int)

	sorter depthsort.Sorter
	depths []float32
	index  jobIndex
}

// picture is what the workers of one Collect share.
type picture struct {
	*scene.Preview
	view     host.View
	out      *drawlist.Contents
	lens     kernel.Lens
	fraction running.TickFraction
	// fractions has, by slot, the tick fraction of each effect that has its own speed: see running.Clocks.Fractions.
	fractions []kernel.Lanes
	// These are used only by a view that culls.
	frustum frustum
	// funnel stands for frustum, if that is symmetrical.
	funnel      kernel.Funnel
	symmetrical bool
	reaches     reaches
	stripBoxes  []stripBox
	// tilt is how far along the engine's Y a point is drawn for each unit along -Z.
	tilt float32
	// grid is set only for a view that snaps.
	grid     drawlist.PixelGrid
	layering layering
	ribbons  ribbons
	// flags has each visibility flag that some effect has and that matters to this view.
	flags  running.Flags
	target target
	early  earlyTarget
	// mayCover says that some block's sprites cover what is behind them, though they may all be hidden.
	mayCover                      bool
	hidden, hiddenOrOwned, tinted flagFilter
}

func (p *picture) snapped() bool { return p.view.PixelSnap.X > 0 && p.view.PixelSnap.Y > 0 }

// A target is where packers write. It has room for kernel.Group more sprites than it will hold, because kernels write whole
// groups. depths and serials are the keys for sorting, and are nil if no sort is needed. A block that is wholly shown writes
// no serials: see jobIndex. pastCache asks for non-temporal stores.
type target struct {
	instances []drawlist.Instance
	depths    []float32
	serials   []uint32
	pastCache bool
}

// A list of this many instances would leave the cache before it was uploaded, so it is written with non-temporal stores. For a
// shorter list, those would slow the upload by more than they saved.
const manyInstances, manySortedInstances = 200_000, 100_000

// New returns a pass that draws the sprites that a preview shows.
func New(t *scene.Preview, workers *pool.Pool) *Pass {
	p := new(Pass)
	p.init(t, workers)
	return p
}

// Release gives back the memory that a large picture has taken.
func (p *Pass) Release() {
	t, workers := p.picture.Preview, p.pool
	*p = Pass{}
	p.init(t, workers)
}

// BoundsOf returns a box that holds the sprites of the effect in a slot, wherever they may now be drawn.
func (p *Pass) BoundsOf(slot uint32) (lo, hi mgl32.Vec3, ok bool) { return p.bounds.of(slot) }

func (p *Pass) init(t *scene.Preview, workers *pool.Pool) {
	p.bounds.Tables, p.picture.ribbons.index = t.Tables, &p.index
	p.pool, p.picture.Preview, p.picture.ribbons.Preview = workers, t, t
	p.findHiddenPart = func(part, worker int) {
		first, end := pool.Stretch(len(p.jobs), part, p.parts)
		for i := first; i < end; i++ {
			p.packers[worker].findHidden(&p.jobs[i], p.jobs[min(i+1, end-1)].block)
		}
	}
	p.ribbonsPart = func(part, worker int) { p.packPart(0, p.ribbonJobs, part, worker) }
	// The strips are finished before the rest is packed, while their sprites are still in the cache.
	p.restPart = func(part, worker int) {
		shown := p.picture.ribbons.shown
		first, end := pool.Stretch(len(shown), part, p.parts)
		p.picture.finishAll(shown[first:end])
		p.packPart(p.ribbonJobs, len(p.jobs), part, worker)
	}
}

// packPart packs one part of the jobs that lie between two indexes.
func (p *Pass) packPart(from, until, part, worker int) {
	first, end := pool.Stretch(until-from, part, p.parts)
	first, end = from+first, from+end
	// Kernels write past their last row, but must stop short of the next part, which another worker may be writing.
	limit, planeLimit := len(p.picture.target.instances), len(p.picture.out.Planes)
	if end < until {
		limit, planeLimit = p.jobs[end].first, p.jobs[end].firstPlane
	}
	for i := first; i < end; i++ {
		p.packers[worker].pack(&p.jobs[i], p.jobs[min(i+1, end-1)].block, limit, planeLimit)
	}
}

// Run fills a list with what a view shows at a tick fraction, and returns how many sprites are in it.
func (p *Pass) Run(out *drawlist.Contents, view *host.View, fraction running.TickFraction) (sprites int) {
	pic := &p.picture
	out.Materials, out.Sheets = pic.Program.Materials, pic.Program.Sheets
	pic.view, pic.out, pic.flags, pic.fraction = *view, out, pic.Effects.Visibility.FlagsFor(view), fraction
	pic.fractions = pic.Effects.Clocks.Fractions(pic.fractions, fraction)
	pic.setCamera()
	p.ribbonJobs = p.plan()
	pic.layering.decide(pic, p.jobs)
	if view.Cull {
		pic.frustum = newFrustum(&out.Camera, view)
		pic.funnel, pic.symmetrical = kernel.NewFunnel((*[6]kernel.Lanes)(&pic.frustum))
		pic.reaches.refresh(pic.Program)
		if p.ribbonJobs > 0 {
			p.packers[0].cullStrips(p.jobs[:p.ribbonJobs])
		}
	}
	if view.Cull || pic.flags != 0 || pic.choosesLayers() || pic.Program.Unbound > 0 || pic.AnyOutdated() {
		pic.makeFilters()
		p.pool.Run(p.parts, p.findHiddenPart)
	}
	out.Knots = drawlist.Resize(out.Knots, pic.ribbons.plan(p.jobs[:p.ribbonJobs], pic.fraction))
	clearKnots(out.Knots)
	instances, covering := p.layOut()
	pic.layering.plan(pic, instances)
	out.Instances = drawlist.Resize(out.Instances, instances+kernel.Group)
	large := instances >= manyInstances || covering > 0 && instances >= manySortedInstances
	pic.target = target{instances: out.Instances, pastCache: large && !pic.snapped()}
	if covering > 0 {
		p.depths, p.index.copied = drawlist.Resize(p.depths, len(out.Instances)), drawlist.Resize(p.index.copied, len(out.Instances))
		pic.target.depths, pic.target.serials = p.depths, p.index.copied
	}
	if covering > 0 || p.ribbonJobs > 0 {
		p.index.build(p.jobs, instances)
	}
	if p.ribbonJobs > 0 {
		p.pool.Run(p.parts, p.ribbonsPart)
	}
	p.pool.Run(p.parts, p.restPart)
	out.Instances, out.Order = out.Instances[:instances], out.Order[:0]
	if covering > 0 {
		out.Order = drawlist.Resize(out.Order, instances)
		p.sorter.Expect(len(p.packers))
		p.sorter.Sort(out.Order, p.depths, &p.index, depthsort.Range{First: p.firstCovering(), End: covering}, p.pool)
	}
	pic.layering.arrange(pic, p.jobs)
	pic.early.reset()
	pic.out, pic.target = nil, target{}
	return instances - pic.ribbons.heads
}
