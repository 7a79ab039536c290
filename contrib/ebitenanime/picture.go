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
	// These list, in drawing order, the instances that are drawn ahead of the rest.
	solids, distorting []placed
}

// A pictureKey tells one picture from another.
type pictureKey struct {
	contents *drawlist.Contents
	fills    uint64
	viewport image.Rectangle
}

// placed is an instance, and the first quad of its group. The range with that quad draws a solid, before any blended sprite that cuts into it.
type placed struct {
	instance uint32
	quad     int
}

// within returns the part of a list that a range of quads draws.
func within(list []placed, first, end int) []placed {
	before := func(quad int) int { return sort.Search(len(list), func(i int) bool { return list[i].quad >= quad }) }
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
	*p = picture{pictureKey: key, solids: p.solids[:0], distorting: p.distorting[:0]}
	contents := key.contents
	if contents.NotPlainCount() == 0 || materials.anyTraits&apartTrait == 0 {
		return
	}
	quadEnds, group, quad := contents.QuadEnds(), 0, 0
	for position := range contents.Instances {
		index := uint32(position)
		if len(contents.Order) > 0 {
			index = contents.Order[position]
		}
		if int(index) >= contents.NotPlainCount() {
			continue
		}
		for ; group < len(quadEnds) && contents.Groups[group].End <= position; group++ {
			quad = quadEnds[group]
		}
		in := &contents.Instances[index]
		switch m := &contents.Materials[in.Material]; {
		case m.Ribbon && !contents.HasSegment(in):
		case m.Distort != 0:
			p.distorting = append(p.distorting, placed{index, quad})
		case m.Solid:
			p.solids = append(p.solids, placed{index, quad})
		}
	}
}
