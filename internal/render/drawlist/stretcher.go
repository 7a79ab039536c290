package drawlist

import "slices"

// A Stretcher is Contents.Stretch for many instances. It keeps each joint for the second stretch that meets there.
type Stretcher struct {
	joints []keptJoint
	round  uint64
}

type keptJoint struct {
	joint
	round uint64
}

// Begin must be called first, and again whenever the list may have changed.
func (s *Stretcher) Begin(c *Contents) {
	s.joints = slices.Grow(s.joints[:0], len(c.Knots))[:len(c.Knots)]
	s.round++
}

// Stretch writes the sections of a Joined instance.
func (s *Stretcher) Stretch(c *Contents, in *Instance, sections *[Pieces + 1]Section) {
	ends := s.joints[in.Index():][:2]
	for i := range ends {
		if ends[i].round != s.round {
			ends[i] = keptJoint{c.joint(in.Index() + i), s.round}
		}
	}
	c.stretch(in, &ends[0].joint, &ends[1].joint, sections)
}
