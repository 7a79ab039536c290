package gpu

import (
	"errors"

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
		if err := r.prepare(contents, options); err != nil {
			return err
		}
		defer r.host.restore()
		if err = r.load(contents, true); err == nil && contents.NotPlainCount() > 0 {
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
	defer r.host.restore()
	if err := r.takeOver(); err != nil {
		return err
	}
	r.bind()
	r.submit(runs)
	return nil
}

const positionMask = 1<<partShift - 1

// ranges tracks how much of an uploaded frame DrawUpTo has drawn, and hands out the plan's runs a part at a time.
type ranges struct {
	ready bool
	// places maps the index of a quad to a position in the plan's own order. Its top two bits say how many pieces of a ribbon's
	// segment at that position come before the quad. It is empty if the plan has no order of its own.
	places []uint32
	// run is the first of the plan's runs that isn't wholly drawn. drawn is the position in the order that drawing
	// has reached, and drawnPieces is how many pieces of the segment at that position are drawn.
	run, drawn, drawnPieces int
	scratch                 []run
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
		// All the quads of a ribbon's piece are drawn together.
		if quad.Tile > 0 || quad.Slice > 0 {
			continue
		}
		entry, endsEntry := quad.Instance, true
		if quad.Instance < notPlainCount {
			m := &contents.Materials[contents.Instances[quad.Instance].Material]
			// A mesh's blank is alone in its group, so the group's end gives the place after it.
			if m.Solid || m.Mesh != nil {
				continue
			}
			if p.boxes {
				entry |= uint32(quad.Piece) << partShift
			} else if m.Ribbon {
				endsEntry = quad.Piece == drawlist.Pieces-1
			}
		}
		place &= positionMask
		for p.order[place] != entry {
			place++
		}
		if endsEntry {
			place++
		} else {
			place |= uint32(quad.Piece+1) << partShift
		}
	}
	for group, end := range contents.QuadEnds() {
		r.places[end] = uint32(p.groupEnds[group])
	}
	r.places[len(quads)] = positionMask
}

// next returns the runs, or parts of runs, that come before a quad and are not yet drawn. The result is valid until the next call.
func (r *ranges) next(p *plan, quad int) []run {
	end, endPieces := max(quad, 0), 0
	if len(r.places) > 0 {
		place := r.places[min(end, len(r.places)-1)]
		end, endPieces = int(place&positionMask), int(place>>partShift)
	}
	r.scratch = r.scratch[:0]
	for ; r.run < p.early; r.run++ {
		r.scratch = append(r.scratch, p.runs[r.run])
	}
	for r.run < len(p.runs) && (r.drawn < end || r.drawn == end && r.drawnPieces < endPieces) {
		part := p.runs[r.run]
		last := part.first + part.count
		part.first, part.count, part.skippedBefore = r.drawn, min(last, end)-r.drawn, r.drawnPieces
		switch {
		case r.drawn == end:
			part.count, part.skippedAfter, r.drawnPieces = 1, drawlist.Pieces-endPieces, endPieces
		case r.drawnPieces > 0:
			part.count, r.drawnPieces = 1, 0
			r.drawn++
		default:
			r.drawn += part.count
		}
		if r.drawn == last {
			r.run++
		}
		r.scratch = append(r.scratch, part)
	}
	return r.scratch
}
