package drawlist

import "slices"

// A JointCache speeds up Contents.Sections for many instances. Two segments meet at most joints, and it computes each joint only once.
type JointCache struct {
	joints     []cachedJoint
	generation uint64
}

type cachedJoint struct {
	joint
	generation uint64
}

// Begin empties the cache. Call it before Sections, and again whenever the list may have changed.
func (s *JointCache) Begin(c *Contents) {
	s.joints = slices.Grow(s.joints[:0], len(c.Knots))[:len(c.Knots)]
	s.generation++
}

// Sections gives the same result as Contents.Sections.
func (s *JointCache) Sections(c *Contents, in *Instance, sections *[Pieces + 1]Section) {
	ends := s.joints[in.Index():][:2]
	for i := range ends {
		if ends[i].generation != s.generation {
			ends[i] = cachedJoint{c.joint(in.Index() + i), s.generation}
		}
	}
	c.segment(in, &ends[0].joint, &ends[1].joint, sections)
}
