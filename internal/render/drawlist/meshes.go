package drawlist

import (
	"slices"
	"sort"
)

// A MeshRef is a mesh's place among a picture's quads.
type MeshRef struct {
	Instance uint32
	// Before is how many quads are drawn before it. Owner is the quad whose range draws it: the next one of its group, or else the last before it.
	Before, Owner int
}

// Meshes returns, in drawing order, the meshes that go with the quads from first up to end. Distorting ones are left out.
// A picture that has no quads gives all its meshes. Several goroutines may call it at once.
func (c *Contents) Meshes(first, end int) []MeshRef {
	if c.notPlainCount == 0 {
		return nil
	}
	if len(c.Quads()) == 0 {
		return c.quads.meshes
	}
	all := c.quads.meshes
	from := func(quad int) int { return sort.Search(len(all), func(i int) bool { return all[i].Owner >= quad }) }
	return all[from(first):from(end)]
}

// indexMeshes fills the index's meshes, once it has its quads.
func (c *Contents) indexMeshes() {
	q := c.quads
	q.meshes = q.meshes[:0]
	if !slices.ContainsFunc(c.Instances[:c.notPlainCount], func(in Instance) bool { return c.Materials[in.Material].Mesh != nil }) {
		return
	}
	quad, group := 0, 0
	for place := range c.Instances {
		groupEnd := len(q.refs)
		for ; group < len(q.ends) && c.Groups[group].End <= place; group++ {
			quad = q.ends[group]
		}
		if group < len(q.ends) {
			groupEnd = q.ends[group]
		}
		index := uint32(place)
		if len(c.Order) > 0 {
			index = c.Order[place]
		}
		if int(index) < c.notPlainCount {
			if m := &c.Materials[c.Instances[index].Material]; m.Mesh != nil && m.Distort == 0 {
				q.meshes = append(q.meshes, MeshRef{index, quad, max(min(quad, groupEnd-1), 0)})
			}
		}
		for quad < groupEnd && q.refs[quad].Instance == index {
			quad++
		}
	}
}
