package gpu

import (
	"errors"
	"math"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/render/drawlist"
)

var errNoUpload = errors.New("gpu: DrawUpTo needs a frame from Upload, with no Draw since")

// Upload readies a frame to be drawn in ranges by [Renderer.DrawUpTo], so that a game can draw its own sprites
// between them. It draws nothing, and is otherwise like [Renderer.DrawWith]. The frame isn't read again.
func (r *Renderer) Upload(frame *anime.Frame, options Options) error {
	contents, err := r.begin(frame)
	if err != nil {
		return err
	}
	if contents != nil {
		r.host.save()
		defer r.host.restore()
		if err = r.load(contents, options, true); err == nil && contents.NotPlainCount() > 0 {
			r.ranges.locate(contents, &r.plan)
		}
	}
	r.ranges.ready = err == nil
	return err
}

// DrawUpTo draws the uploaded frame from where the last call stopped up to an index from [anime.Frame.Search].
// With the frame's Len or more it draws all the rest. Together the ranges give the picture of one DrawWith, and
// each follows and restores the host's state as that does.
//
// Distorting and solid sprites are all drawn by the first call, as DrawWith draws them first. Any other mesh is drawn with the
// quads that have its layer and y, of which the frame always has at least one.
func (r *Renderer) DrawUpTo(end int) error {
	if err := r.usable(); err != nil {
		return err
	}
	if !r.ranges.ready {
		return errNoUpload
	}
	runs := r.ranges.next(&r.plan, end)
	if len(runs) == 0 {
		return nil
	}
	r.host.save()
	defer r.host.restore()
	r.materials.bind()
	r.instances.bind()
	r.planes.bind()
	r.order.bind()
	if r.loaded.styled {
		r.host.borrowUnits(unitCount)
		r.styles.bind()
		r.knots.bind()
		r.scales.bind()
		if err := r.applyOptions(r.loaded.options); err != nil {
			return err
		}
	}
	r.submit(runs)
	return nil
}

// ranges tracks how much of an uploaded frame DrawUpTo has drawn, and hands out the plan's runs a part at a time.
type ranges struct {
	ready bool
	// places maps the index of a quad to a position in the plan's own order. It is empty if the plan has no order of its own.
	places []uint32
	// run is the first of the plan's runs that isn't wholly drawn, and drawn is the position in the order that drawing has reached.
	run, drawn int
	scratch    []run
}

func (r *ranges) reset() {
	clear(r.scratch[:cap(r.scratch)]) // This lets their meshes be garbage collected.
	*r = ranges{places: r.places[:0], scratch: r.scratch[:0]}
}

// locate fills places. It relies on the plan keeping all quads in their order, except the solid ones.
func (r *ranges) locate(contents *drawlist.Contents, p *plan) {
	quads, notPlainCount := contents.Quads(), uint32(contents.NotPlainCount())
	r.places = drawlist.Resize(r.places, len(quads)+1)
	var place uint32
	for i, quad := range quads {
		r.places[i] = place
		// All the quads of a ribbon's piece are one entry.
		if quad.Tile > 0 || quad.Slice > 0 {
			continue
		}
		// A mesh's blank is alone in its group, so the group's end gives the place after it.
		if quad.Instance < notPlainCount {
			if m := &contents.Materials[contents.Instances[quad.Instance].Material]; m.Solid || m.Mesh != nil {
				continue
			}
		}
		for entry := quad.Instance | uint32(quad.Piece)<<partShift; p.order[place] != entry; {
			place++
		}
		place++
	}
	for group, end := range contents.QuadEnds() {
		r.places[end] = uint32(p.groupEnds[group])
	}
	r.places[len(quads)] = math.MaxInt32
}

// next returns the runs, or parts of runs, that come before a quad and are not yet drawn. The result is valid until the next call.
func (r *ranges) next(p *plan, quad int) []run {
	end := max(quad, 0)
	if len(r.places) > 0 {
		end = int(r.places[min(end, len(r.places)-1)])
	}
	r.scratch = r.scratch[:0]
	for ; r.run < p.early; r.run++ {
		r.scratch = append(r.scratch, p.runs[r.run])
	}
	for r.run < len(p.runs) && r.drawn < end {
		part := p.runs[r.run]
		last := part.first + part.count
		if last <= end {
			r.run++
		}
		part.first, part.count = r.drawn, min(last, end)-r.drawn
		r.scratch, r.drawn = append(r.scratch, part), min(last, end)
	}
	return r.scratch
}
