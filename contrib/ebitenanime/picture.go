package ebitenanime

import (
	"image"
	"slices"
	"sort"

	"github.com/anime/anime/internal/render/drawlist"
)

// A picture is what all the ranges of one frame need to know about it.
type picture struct {
	pictureKey
	// drawnTo is where the last range ended.
	drawnTo int
	// found has the traits of all the instances, of those in sought.
	found, sought traits
	// These list the instances that aren't drawn as the frame's quads come, in drawing order.
	meshes, solids, distorting []placed
}

// A pictureKey tells one picture from another.
type pictureKey struct {
	contents *drawlist.Contents
	fills    uint64
	viewport image.Rectangle
}

// placed is an instance and its place among the frame's quads: 2i just before quad i, and 2i+1 just after it.
// A solid's place is the start of its group, since it has to be drawn before the blended sprites that cut into it.
type placed struct {
	instance uint32
	place    int
}

// within returns the part of a list that a range of quads draws.
func within(list []placed, first, end int) []placed {
	before := func(quad int) int { return sort.Search(len(list), func(i int) bool { return list[i].place >= 2*quad }) }
	return list[before(first):before(end)]
}

// has reports whether any instance has a trait.
func (p *picture) has(trait traits, materials *materialCache) bool {
	if materials.anyTraits&trait != 0 && p.sought&trait == 0 {
		p.sought |= trait
		if slices.ContainsFunc(p.contents.Instances, func(in drawlist.Instance) bool { return materials.traits[in.Material]&trait != 0 }) {
			p.found |= trait
		}
	}
	return p.found&trait != 0
}

// open starts a picture.
func (p *picture) open(key pictureKey, materials *materialCache) {
	*p = picture{pictureKey: key, meshes: p.meshes[:0], solids: p.solids[:0], distorting: p.distorting[:0]}
	contents := key.contents
	if contents.NotPlainCount() == 0 || materials.anyTraits&apartTrait == 0 {
		return
	}
	refs, quadEnds := contents.Quads(), contents.QuadEnds()
	var position, quad int
	for group := 0; position < len(contents.Instances); group++ {
		end, quadEnd := len(contents.Instances), len(refs)
		if group < len(quadEnds) {
			end, quadEnd = contents.Groups[group].End, quadEnds[group]
		}
		groupStart := quad
		for ; position < end; position++ {
			index := uint32(position)
			if len(contents.Order) > 0 {
				index = contents.Order[position]
			}
			if int(index) >= contents.NotPlainCount() {
				quad++
				continue
			}
			in := &contents.Instances[index]
			m := &contents.Materials[in.Material]
			switch {
			case m.Ribbon && !contents.HasSegment(in):
			case m.Distort != 0:
				p.distorting = append(p.distorting, placed{instance: index})
			case m.Solid:
				p.solids = append(p.solids, placed{index, 2 * groupStart})
			case m.Mesh != nil:
				p.meshes = append(p.meshes, placed{index, min(2*quad, 2*quadEnd-1)})
			}
			for m.Mesh == nil && quad < quadEnd && refs[quad].Instance == index {
				quad++
			}
		}
		quad = quadEnd
	}
}
