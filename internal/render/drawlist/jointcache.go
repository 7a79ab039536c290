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
	from, to := s.ends(c, in)
	c.segment(in, from, to, sections)
}

// Straight reports whether one quad can stand for all the pieces of an instance's segment, with no part of its image out of place
// by more than twice tolerance, in world units. If so, it writes the quad's ends, which are the first and the last of Sections.
func (s *JointCache) Straight(c *Contents, in *Instance, tolerance float32, older, newer *Section) bool {
	from, to := s.ends(c, in)
	if !c.straight(from, to, tolerance) {
		return false
	}
	pivot := c.Materials[in.Material].Pivot[0]
	from.section(older, pivot)
	to.section(newer, pivot)
	return true
}

func (s *JointCache) ends(c *Contents, in *Instance) (from, to *joint) {
	ends := s.joints[in.Index():][:2]
	for i := range ends {
		if ends[i].generation != s.generation {
			c.joint(&ends[i].joint, in.Index()+i)
			ends[i].generation = s.generation
		}
	}
	return &ends[0].joint, &ends[1].joint
}
