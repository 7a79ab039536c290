package collect

import (
	"math"

	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/running"
)

// culling finds the effects that a view can't see, from spheres that are measured after each update.
// The sprites of those that no view has seen lately are stored Offstage, in blocks that Collect passes over.
type culling struct {
	extents
	// views counts those that have culled, and idle the updates since the last.
	views uint32
	idle  int
}

const (
	// An effect goes offstage after between once and twice so many views have missed it. That is enough for a split screen.
	patience = 8
	// After so many updates with no view that culls, they stop measuring.
	mostIdle = 60
)

// dueAfterUpdate reports whether the spheres are to be measured at the end of an update, as they are while the game uses them.
func (c *culling) dueAfterUpdate() bool {
	c.idle = min(c.idle+1, mostIdle)
	return c.views > 0 && c.idle < mostIdle && c.stale
}

// cull marks the effects that a view leaves out, lists those that are to change places, and reports whether any that is onstage is left out.
func (c *culling) cull(camera *drawlist.Camera, view *host.View, mayRestage bool) (anyOnstage bool) {
	if c.views, c.idle = c.views+1, 0; c.stale || c.localized != c.Effects.Localized {
		c.measure()
	}
	f := newFrustum(camera, view)
	looks, leaving := c.Effects.Visibility.Flags, mayRestage && c.views%patience == 0
	for i := range c.listed {
		w := &c.listed[i]
		slot, ball := w.entity.Index(), w.still
		if w.local && c.Effects.Get(w.entity) != nil {
			ball = c.whole(slot)
		}
		seen := f.meets(&ball)
		if seen {
			w.seen = c.views
		}
		if seen && w.outOfView && mayRestage || leaving && !w.outOfView && c.views-w.seen >= patience {
			w.outOfView = !seen
			c.Effects.SetOutOfView(w.entity, w.outOfView)
		}
		culled := !seen && (!w.outOfView || !mayRestage)
		if culled != (looks[slot]&running.Culled != 0) {
			c.Effects.Visibility.SetCulled(w.entity, culled)
		}
		anyOnstage = anyOnstage || culled
	}
	return anyOnstage
}

// A frustum is the planes that bound a view: a normal that points in, and an offset.
type frustum [6][4]float64

func newFrustum(camera *drawlist.Camera, view *host.View) (f frustum) {
	m := &camera.ViewProjection
	// A 2D renderer may take no notice of depth.
	planes := 4
	if camera.Perspective {
		planes = 6
	}
	// Snapping moves a sprite by less than a pixel.
	slack := [3]float64{1, 1, 1}
	if size := view.PixelSnap; size.X > 0 && size.Y > 0 {
		slack[0], slack[1] = 1+4/float64(size.X), 1+4/float64(size.Y)
	}
	for i := range planes {
		p, axis, sign := &f[i], i/2, float64(1-i%2*2)
		for j := range p {
			p[j] = float64(m[4*j+3])*slack[axis] + float64(m[4*j+axis])*sign
		}
		if length := math.Sqrt(p[0]*p[0] + p[1]*p[1] + p[2]*p[2]); length > 0 {
			p[0], p[1], p[2], p[3] = p[0]/length, p[1]/length, p[2]/length, p[3]/length
		} else {
			*p = [4]float64{}
		}
	}
	return f
}

// meets gathers sign bits, since which plane leaves an effect out is unpredictable. The planes that aren't in use are zero.
func (f *frustum) meets(s *sphere) bool {
	x, y, z, radius := float64(s[0]), float64(s[1]), float64(s[2]), float64(s[3])
	room := func(p *[4]float64) uint64 { return math.Float64bits(p[0]*x + p[1]*y + p[2]*z + p[3] + radius) }
	return (room(&f[0])|room(&f[1])|room(&f[2])|room(&f[3]))>>63 == 0 && (room(&f[4])|room(&f[5]))>>63 == 0
}
