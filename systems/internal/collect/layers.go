package collect

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
)

// layering reorders a list by layer, and then by how far down the screen each effect is. Within each such group it keeps the
// order by depth.
type layering struct {
	// active says that some layer is in use, or that the view sorts by y. The packers then write each instance's effect to owners,
	// unless its block is onePart.
	active bool
	// byEffect says that sprites on one layer of their own may still belong to different groups. If not, a part may span effects.
	byEffect bool
	owners   []uint32
	// downs has, for each instance that is LeftByMover, how far down the screen its effect was when it was left behind.
	downs []float32
	// layers has the layer of each instance whose block has store.MixedLayers.
	layers []int32

	// A part is some sprites of one effect that are on one layer and at one y. latest has, by slot, 1 + the index of the last part that was found
	// for that effect.
	parts   []part
	latest  []uint32
	byGroup []uint32
	// groupOf has each part's group.
	groupOf []uint32
	jobs    []*packJob
	order   []uint32
	// apart has a bit for each instance that may be outside the largest group. Unlike owners, it fits the nearest cache.
	apart []uint32
}

type part struct {
	drawlist.Group
	own            int32
	attached, left bool
	count          int
	// earlier is 1 + the index of the part that was found for its effect before it, or 0.
	earlier uint32
}

func (l *layering) decide(p *picture, jobs []packJob) {
	l.byEffect = p.view.SortByY || p.Effects.Visibility.Any()&running.Layered != 0
	l.active = l.byEffect || slices.ContainsFunc(jobs, func(j packJob) bool { return j.block.Columns.Layer != 0 })
}

func (l *layering) plan(p *picture, instances int) {
	if l.active {
		l.owners, l.layers = drawlist.Resize(l.owners, instances), slices.Grow(l.layers[:0], instances)[:instances]
	}
	if p.out.DownSign = -1; p.view.Projection[5] < 0 {
		p.out.DownSign = 1
	}
	if p.view.SortByY {
		l.downs = drawlist.Resize(l.downs, instances)
	}
}

// arrange reorders the list, which must already be sorted by depth, and fills in its groups.
func (l *layering) arrange(p *picture, jobs []packJob) {
	out, n := p.out, len(p.out.Instances)
	out.Groups, out.SortedByY = out.Groups[:0], p.view.SortByY
	out.DownSlack = p.downSlack()
	if !l.active {
		out.Groups = append(out.Groups, drawlist.Group{End: n})
		return
	}
	l.findParts(p, jobs)
	l.byGroup = l.byGroup[:0]
	for i := range l.parts {
		l.byGroup = append(l.byGroup, uint32(i))
	}
	slices.SortFunc(l.byGroup, func(a, b uint32) int { return drawlist.CompareGroups(l.parts[a].Group, l.parts[b].Group) })
	// Each group's End starts at its beginning, and moves up as it is filled.
	first, largest, most := 0, uint32(0), 0
	l.groupOf = drawlist.Resize(l.groupOf, len(l.parts))
	for _, i := range l.byGroup {
		part := &l.parts[i]
		if last := len(out.Groups) - 1; last < 0 || drawlist.CompareGroups(out.Groups[last], part.Group) != 0 {
			out.Groups = append(out.Groups, drawlist.Group{Layer: part.Layer, Down: part.Down, End: first})
		}
		group := uint32(len(out.Groups) - 1)
		if l.groupOf[i], first = group, first+part.count; first-out.Groups[group].End > most {
			largest, most = group, first-out.Groups[group].End
		}
	}
	if n > 0 {
		l.markApart(p, n, largest)
		l.distribute(out, largest)
	}
}

// onePart reports whether all of a block's sprites are in one part, so that it doesn't matter whose they are.
func (l *layering) onePart(c *store.Columns) bool { return !l.byEffect && c.Layer != store.MixedLayers }

func (l *layering) markApart(p *picture, instances int, largest uint32) {
	l.apart = drawlist.Resize(l.apart, (instances+31)/32)
	clear(l.apart)
	mark := func(first, end int) {
		for ; first < end; first = (first | 31) + 1 {
			l.apart[first/32] |= math.MaxUint32 >> max(32-(end-first), 0) << (first % 32)
		}
	}
	mark(0, p.ribbons.heads)
	for _, j := range l.jobs {
		if j.shown > 0 && (!l.onePart(&j.block.Columns) || l.groupOf[l.owners[j.first]] != largest) {
			mark(j.first, j.first+j.shown)
		}
	}
}

// distribute puts each instance at the End of its group. Usually one group has nearly all, so its End is kept out of memory meanwhile.
func (l *layering) distribute(out *drawlist.Contents, largest uint32) {
	n := len(out.Instances)
	if len(out.Order) == 0 {
		out.Order = drawlist.Resize(out.Order, n)
		for i := range out.Order {
			out.Order[i] = uint32(i)
		}
	}
	order, apart, groups, next := drawlist.Resize(l.order, n), l.apart, out.Groups, out.Groups[largest].End
	for _, instance := range out.Order {
		group := largest
		if apart[instance/32]>>(instance%32)&1 != 0 {
			group = l.groupOf[l.owners[instance]]
		}
		if group == largest {
			order[next] = instance
			next++
		} else {
			order[groups[group].End] = instance
			groups[group].End++
		}
	}
	groups[largest].End, out.Order, l.order = next, order, out.Order
}

// findParts replaces each instance's owner by its part.
func (l *layering) findParts(p *picture, jobs []packJob) {
	l.parts, l.jobs, l.latest = l.parts[:0], l.jobs[:0], drawlist.Resize(l.latest, len(p.Effects.Visibility.Flags))
	clear(l.latest)
	for i := range jobs {
		l.jobs = append(l.jobs, &jobs[i])
	}
	slices.SortFunc(l.jobs, func(a, b *packJob) int {
		x, y := &a.block.Columns, &b.block.Columns
		return cmp.Or(cmp.Compare(x.Layer, y.Layer), cmp.Compare(x.State&store.Attached, y.State&store.Attached))
	})
	for _, j := range l.jobs {
		c, owners := &j.block.Columns, l.owners[j.first:][:j.shown]
		if l.onePart(c) && len(owners) > 0 {
			// No effect has a layer of its own, so the first slot's parts serve for all.
			found := l.partFor(p, &part{own: c.Layer}, 0)
			for i := range owners {
				owners[i] = found
			}
			l.parts[found].count += len(owners)
			continue
		}
		mixed, left := c.Layer == store.MixedLayers, p.view.SortByY && c.Is(store.LeftByMover)
		for i := 0; i < len(owners); {
			slot, wanted := owners[i], part{own: c.Layer, attached: c.Is(store.Attached), left: left}
			if mixed {
				wanted.own = l.layers[j.first+i]
			}
			if left {
				wanted.Down = l.downs[j.first+i]
			}
			// The rows that follow are in the same part for as long as nothing sets them apart.
			found, first := l.partFor(p, &wanted, slot), i
			for owners[i], i = found, i+1; i < len(owners) && !left && (!l.byEffect || owners[i] == slot) && (!mixed || l.layers[j.first+i] == wanted.own); i++ {
				owners[i] = found
			}
			l.parts[found].count += i - first
		}
	}
	for _, s := range p.ribbons.shown {
		if s.head >= 0 {
			l.owners[s.head] = l.owners[s.newest]
			l.parts[l.owners[s.head]].count++
		}
	}
}

// partFor returns the index of an effect's part that is like wanted, which it adds if need be.
func (l *layering) partFor(p *picture, wanted *part, slot uint32) uint32 {
	latest := &l.latest[slot]
	wanted.earlier = *latest
	if found := l.find(wanted); found != 0 {
		return found - 1
	}
	wanted.Layer = int(wanted.own) + int(p.Effects.Visibility.Layers[slot])
	if !wanted.left && p.view.SortByY {
		wanted.Down = p.down(p.originOf(slot, wanted.attached))
	}
	l.parts = append(l.parts, *wanted)
	*latest = uint32(len(l.parts))
	return *latest - 1
}

// find returns 1 + the index of a part like wanted, or 0. It tries only its effect's last few, since a second such part does no harm.
func (l *layering) find(wanted *part) uint32 {
	for at, tries := wanted.earlier, 4; at != 0 && tries > 0; at, tries = l.parts[at-1].earlier, tries-1 {
		if p := &l.parts[at-1]; p.own == wanted.own && p.attached == wanted.attached && p.left == wanted.left && (!p.left || p.Down == wanted.Down) {
			return at
		}
	}
	return 0
}

// originOf returns the origin that an effect's sprites are sorted by, unless they are LeftByMover. Attached
// sprites follow the effect. The rest were left behind before it moved, and so keep its first origin.
func (p *picture) originOf(slot uint32, attached bool) affine.Vec {
	fx := p.Effects.At(slot)
	if !attached {
		return fx.Origin
	}
	origin, _ := fx.DrawOrigin()
	return origin
}

// down returns how far down the screen a point is.
func (p *picture) down(origin affine.Vec) float32 {
	view := &p.view.View
	origin.Y -= float32(p.tilt * origin.Z)
	origin = p.Effects.FlipY(origin)
	if *view != (mgl32.Mat4{}) {
		origin.Y = origin.Dot(affine.Vec{X: view[1], Y: view[5], Z: view[9]}) + view[13]
	}
	return origin.Y * p.out.DownSign
}

// downSlack returns how far rounding may move the y of a point in view. Frame.Search allows for that much, or else an actor and
// the effect at its feet would swap places as the camera moved.
func (p *picture) downSlack() float32 {
	view, projection := &p.view.View, &p.view.Projection
	if *view == (mgl32.Mat4{}) || *view == mgl32.Ident4() {
		return 0
	}
	reach := mgl32.Abs(view[12]) + mgl32.Abs(view[13])
	if projection[0] != 0 && projection[5] != 0 {
		reach += (1+mgl32.Abs(projection[12]))/mgl32.Abs(projection[0]) + (1+mgl32.Abs(projection[13]))/mgl32.Abs(projection[5])
	}
	return reach * 0x1p-21
}
