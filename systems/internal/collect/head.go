package collect

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/strips"
)

// head writes the instance that ends a strip at its parent, as a copy of the newest sprite, and its knot, which follows the others. The last
// fresh of the knots were born on the last tick.
func (p *picture) head(s *shownStrip, knots []drawlist.Knot, fresh int, ends *stripEnds) {
	to, knot, at := &p.target, &p.out.Knots[s.end], s.parent
	*knot = knots[len(knots)-1]
	s.newest = int(knot.Instance)
	to.move(s.head, s.newest)
	head := &to.instances[s.head]
	if knot.Aligned() {
		at = at.Add(s.alignHead(&p.Strips.Strips[s.number], knot, head))
	}
	// A strip that was laid whole on the last tick, as a beam is, isn't rewound.
	if s.lag != 0 && fresh < len(knots) {
		at = at.Along(s.motion, -s.lag)
		// Between ticks the parent is drawn short of where it started the newest sprites, so those are pulled back to it.
		for back := 1; back <= fresh; back++ {
			position := affine.At(&to.instances[knots[len(knots)-back].Instance].Position)
			if beyond := position.Sub(at); beyond.Dot(s.motion) > 0 {
				if *position, ends.pulled = at, back; back == 1 {
					ends.shortfall = beyond.Length()
				}
			}
		}
	}
	*affine.At(&head.Position) = at
	head.SetIndex(s.end)
	if int(knot.Instance) < len(p.out.Scales) {
		p.out.Scales[s.head] = p.out.Scales[knot.Instance]
	}
	knot.Instance = uint32(s.head)
}

// alignHead turns and scales the head of an aligned strip as its parent has turned and grown since the newest sprite was born.
// It returns how far from the parent the head is, which is as far as that sprite's opening would now take it.
func (s *shownStrip) alignHead(strip *strips.Strip, knot *drawlist.Knot, head *drawlist.Instance) (offset affine.Vec) {
	born := &strip.Newest
	if !s.effect.Local() {
		return born.Offset
	}
	now := s.effect.DrawFrame()
	if now.Axes == born.Axes || born.Scale == 0 || now.Scale == 0 {
		return born.Offset
	}
	// An attached sprite has turned with the matrix already. That is right if its parent has too, and otherwise must be undone.
	from, to := &born.Axes, &now.Axes
	if !s.parentIsLocal {
		from, to = to, from
	}
	undo := from.Inverse()
	if undo == (affine.Axes{}) {
		return born.Offset
	}
	if s.parentIsLocal != strip.Attached {
		if side := to.Apply(undo.Apply(knot.Across()).Tamed()).Unit(); side != (affine.Vec{}) {
			knot.SetSide(side)
		}
		if s.parentIsLocal {
			head.Size[0] = affine.Tame(head.Size[0] * (now.Scale / born.Scale))
		}
	}
	if !s.parentIsLocal {
		return born.Offset
	}
	return to.Apply(undo.Apply(born.Offset).Tamed()).Tamed()
}
