package collect

import (
	"math"
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// A packer is one worker of the collect pass.
type packer struct {
	*picture
	rows      store.Span
	deltas    scene.DeltaReader
	source    source
	list      kernel.RowList
	selection store.Selection
	// staging takes a block whose overrun would reach into another worker's part of the target.
	staging target
	planes  *planeScratch
	// places is scratch space for findPlaces.
	places [ecs.ColumnRows]uint32
}

func newPacker(pic *picture) *packer {
	const n = ecs.ColumnRows
	p := &packer{picture: pic, staging: target{instances: make([]drawlist.Instance, n), depths: make([]float32, n), serials: make([]uint32, n)}}
	p.source.sourceScratch = new(sourceScratch)
	p.deltas = scene.NewDeltaReader(&pic.Program.Deltas, &p.rows)
	return p
}

// If under one in selectBelow of a block's rows are shown, it is faster to copy those out than to pack all and drop the rest.
const selectBelow = 3

func (j *packJob) showsFew() bool { return j.shown*selectBelow < j.block.Len }

// pack writes a block's instances. It may overwrite the target beyond them, up to limit, and the planes up to planeLimit.
func (p *packer) pack(j *packJob, next *store.Block, limit, planeLimit int) {
	if j.shown == 0 {
		return
	}
	if j.early > 0 {
		p.target.fill(j.first, &p.early.target, j.early-1, j.shown)
		return
	}
	if j.showsFew() {
		p.selectShown(j)
	} else {
		p.rows = store.NewSpan(j.block, next)
	}
	p.arrange(j, planeLimit)
	if j.first+kernel.RoundUp(p.rows.N) <= limit {
		p.write(j, &p.target, j.first)
	} else {
		p.write(j, &p.staging, 0)
		p.target.fill(j.first, &p.staging, 0, j.shown)
	}
	if p.rows.Traits.Has(revisited) || p.layering.active {
		p.revisit(j)
	}
	if p.snapped() && !p.rows.Traits.Has(program.InRibbon) {
		p.snap(j)
	}
}

// selectShown makes the packer's rows a copy of those that a block shows.
func (p *packer) selectShown(j *packJob) {
	const readsDelta = program.Grows | program.FacesVelocity | program.Raised | program.Oriented
	c := &j.block.Columns
	selected := p.selection.Of(j.block, j.shownRows(&p.list), store.Extras{
		Waits:   c.Traits.Has(readsDelta) || p.layering.active,
		Effects: j.tinted || p.layering.active || c.State != 0,
		Serials: p.mayCover,
	})
	p.rows, j.hidden = store.NewSpan(selected, selected), kernel.RowSet{}
}

// revisited are the traits of a block that needs more work after its instances have been written.
const revisited = program.InRibbon | program.Soft | program.CountsTicks

func (p *packer) revisit(j *packJob) {
	rows := &p.rows
	scaled := rows.Traits.Has(program.Soft) && len(p.out.Scales) > 0
	var places []uint32
	left := p.view.SortByY && rows.Is(store.LeftByMover)
	if scaled || left || rows.Layer == store.MixedLayers || j.shown < rows.N || rows.Traits.Has(program.InRibbon) && rows.Traits.Has(program.Aligned) {
		places = p.findPlaces(j)
	}
	if rows.Traits.Has(program.InRibbon) {
		p.fillKnots(j, places)
	}
	if rows.Traits.Has(program.CountsTicks) && !rows.Traits.Has(program.InRibbon) {
		p.writeAges(j, places)
	}
	if p.layering.active && places == nil && !p.layering.onePart(rows.Columns) {
		copy(p.layering.owners[j.first:], rows.Effect[:rows.N])
	}
	for row, place := range places {
		if p.layering.active && place != drawlist.Separator {
			p.layering.owners[place] = rows.Effect[row]
			if rows.Layer == store.MixedLayers {
				p.layering.layers[place] = p.Program.AnimationOf(rows.Columns, row).Layer
			}
			if left {
				p.layering.downs[place] = p.down(rows.Optional[store.BirthOrigin].Vec(row))
			}
		}
	}
	if scaled {
		for row, place := range places {
			if place != drawlist.Separator {
				p.out.Scales[place] = p.source.worldScale.Get(row, 0)
			}
		}
	}
}

// findPlaces returns the instance that write has left each row in, or drawlist.Separator for one that is hidden.
func (p *packer) findPlaces(j *packJob) []uint32 {
	places := p.places[:p.rows.N]
	for row := range places {
		places[row] = uint32(j.first + row)
	}
	if j.shown == len(places) {
		return places
	}
	// write fills each hidden row's place from the end, and a row that is moved there may be moved again. This repeats those moves.
	holders := scene.EveryRow
	n := len(places)
	for _, row := range slices.Backward(j.hidden.List(n, &p.list)) {
		n--
		holders[row] = holders[n]
		places[holders[row]], places[row] = uint32(j.first+int(row)), drawlist.Separator
	}
	return places
}

// keysAhead is how many bytes ahead the sort's keys are prefetched. They are one long array, so a fixed distance will do.
const keysAhead = 1024

// write packs all the rows, and then fills the places of the hidden ones from the end.
func (p *packer) write(j *packJob, to *target, first int) {
	rows, s := &p.rows, &p.source
	n, out, image, lag := rows.N, kernel.Records(&to.instances[first]), s.image, math.Float32bits(s.lag)
	// With no lag the kernel's result doesn't depend on these columns, so it is given ones that are already in the cache.
	motion, previousSize := s.position, s.size
	if s.lag != 0 || s.aged {
		motion, previousSize = s.motion, p.previousSize()
		if rows.Traits.Has(program.Turns) {
			p.rewindAngle()
		}
	}
	between, pastCache := s.lag != 0 || s.colorLag != 0 || s.aged, to.pastCache && kernel.Aligned(out) && !rows.Traits.Has(program.InRibbon)
	// The PackBetween kernels write depths whether or not they are wanted.
	depths, lens, sorted := kernel.At(&p.staging.depths[0]), p.lens.Table(), p.mayCover && to.depths != nil
	if sorted {
		depths = kernel.At(&to.depths[first]).Before(keysAhead)
		if j.shown < j.block.Len {
			copy(to.serials[first:], rows.Serial[:n])
		}
	}
	exact := rows.Traits.Has(program.ExactColor)
	if exact && (between || pastCache) {
		kernel.ExactColor(n, kernel.From(&s.colors, 0), kernel.At(&s.images[0]), s.color, image)
		s.color, image = kernel.From(&s.colors, 0), kernel.At(&s.images[0])
	}
	switch {
	case s.aged:
		pack, opaque := kernel.PackAged, float32(128)
		if pastCache {
			pack = kernel.PackAgedPastCache
		}
		if exact {
			opaque = 255
		}
		pack(n, out, s.position, s.angle, s.scale, s.color, image, motion, previousSize, rows.Extra(store.Age),
			lag, math.Float32bits(s.colorLag), math.Float32bits(opaque), depths, lens)
	case between && pastCache:
		kernel.PackBetweenPastCache(n, out, s.position, s.angle, s.size, s.scale, s.color, image, motion, previousSize, lag, math.Float32bits(s.colorLag), depths, lens)
	case between:
		kernel.PackBetween(n, out, s.position, s.angle, s.size, s.scale, s.color, image, motion, previousSize, lag, math.Float32bits(s.colorLag), depths, lens)
	case pastCache:
		kernel.PackPastCache(n, out, s.position, s.angle, s.size, s.scale, s.color, image)
	case exact:
		kernel.PackExactly(n, out, s.position, s.angle, s.size, s.scale, s.color, image)
	default:
		kernel.Pack(n, out, s.position, s.angle, s.size, s.scale, s.color, image)
	}
	if sorted && !between {
		kernel.Depths(n, s.position, depths, lens)
	}
	if j.shown < n {
		for _, row := range slices.Backward(j.hidden.List(n, &p.list)) {
			n--
			to.move(first+int(row), first+n)
		}
	}
}

func (t *target) move(to, from int) {
	t.instances[to] = t.instances[from]
	if t.depths != nil {
		t.depths[to], t.serials[to] = t.depths[from], t.serials[from]
	}
}

// fill copies n sprites of another target, from start on, to those from first on.
func (t *target) fill(first int, from *target, start, n int) {
	copy(t.instances[first:], from.instances[start:][:n])
	if t.depths != nil {
		copy(t.depths[first:], from.depths[start:][:n])
		copy(t.serials[first:], from.serials[start:][:n])
	}
}
