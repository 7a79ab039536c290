package drawlist

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

// A Knot is one point of a ribbon, in 16 bytes, laid out for a vertex shader. A strip is one unbroken
// ribbon, and a segment is the part of a strip between two neighbouring knots.
//
// In Contents.Knots a strip's knots are consecutive, oldest first, with a Separator before and after them.
// Two strips may share the Separator between them. Every instance of a ribbon has one knot: see Contents.KnotOf.
// The instance gives the strip its position, colour and width (Size[0]) at that knot, and draws the segment
// from there to the next knot with its own material and frame. A strip's last instance draws nothing.
type Knot struct {
	// Instance indexes Contents.Instances.
	Instance uint32
	// Along is the place in the image's height: 0 is its bottom and 1 its top, which belongs at the newest end.
	// With a tiled material it is any number, and the image repeats at each whole one.
	Along float32
	// Side is the world direction in which the image runs to the right, as SetSide packs it. If it is zero, the ribbon
	// turns to face the camera. Either all of a strip's knots have a Side, or none has.
	Side [3]int16
	_    int16
}

// Separator is the Instance of a knot that only marks the end of a strip.
const Separator = math.MaxUint32

// SetSide sets Side from a direction of length 1.
func (k *Knot) SetSide(side affine.Vec) {
	side = side.Scaled(math.MaxInt16 - 1) // The 1 leaves room for a length that rounding has put just over 1.
	k.Side[0], k.Side[1], k.Side[2] = int16(side.X), int16(side.Y), int16(side.Z)
}

// Across returns Side as a vector, of no particular length.
func (k *Knot) Across() affine.Vec {
	return affine.Vec{X: float32(k.Side[0]), Y: float32(k.Side[1]), Z: float32(k.Side[2])}
}

// Aligned reports whether the knot has a Side.
func (k *Knot) Aligned() bool { return k.Side[0]|k.Side[1]|k.Side[2] != 0 }

// Pieces is how many quads a segment is divided into, so that it can curve.
const Pieces = 4

// A Section is a line across a ribbon.
type Section struct {
	// Left and Right are the ends at the image's left and right.
	Left, Right mgl32.Vec3
	// In Color, 128 means 1.0, whatever the material's ColorUnit.
	Color mgl32.Vec4
	Along float32
}

// HasSegment reports whether a ribbon's instance has a segment to draw, as all but the last of a strip do.
func (c *Contents) HasSegment(in *Instance) bool { return c.Knots[in.Index()+1].Instance != Separator }

// SegmentReach returns an upper bound on how far from its position an instance's segment is drawn. The instance must have a segment.
func (c *Contents) SegmentReach(in *Instance) float32 {
	next, across := c.SegmentEnd(in), 1+affine.Abs(c.Materials[in.Material].Pivot[0])
	// The curve stays within half of the segment's length from the straight line between its ends.
	return 1.5*affine.At(&next.Position).Sub(*affine.At(&in.Position)).Length() + max(affine.Abs(in.Size[0]), affine.Abs(next.Size[0]))*across/2
}

// Sections writes the lines that bound the pieces of an instance's segment, from its knot to the next.
// The instance must have a segment. shaders/ribbon.glsl repeats this calculation, and a test in gpu compares the two.
//
// The centre line is a Hermite curve. Its tangents are in proportion to the segment's own length, so that it can't loop.
func (c *Contents) Sections(in *Instance, sections *[Pieces + 1]Section) {
	var from, to joint
	c.joint(&from, in.Index())
	c.joint(&to, in.Index()+1)
	c.segment(in, &from, &to, sections)
}

func (c *Contents) segment(in *Instance, from, to *joint, sections *[Pieces + 1]Section) {
	pivot, chord := c.Materials[in.Material].Pivot[0], to.centre.Sub(from.centre)
	leaving, arriving := tangents(from, to, chord)
	from.section(&sections[0], pivot)
	to.section(&sections[Pieces], pivot)
	for step := 1; step < Pieces; step++ {
		t := float32(step) / Pieces
		s := 1 - t
		at := joint{
			centre:    from.centre.Along(chord, t*t*(3-2*t)).Along(leaving, t*s*s).Along(arriving, -t*t*s),
			side:      from.side.Scaled(s).Along(to.side, t),
			halfWidth: mix(from.halfWidth, to.halfWidth, t),
			along:     mix(from.along, to.along, t),
		}
		for i := range at.color {
			at.color[i] = mix(from.color[i], to.color[i], t)
		}
		if from.aligned {
			at.side = direction(at.side).Scaled(affine.Abs(at.halfWidth))
		} else {
			// A segment that is long for its width has room to keep its sections at right angles to the curve.
			ray := c.Camera.Ray(at.centre)
			velocity := chord.Scaled(6*t*s).Along(leaving, s*(1-3*t)).Along(arriving, t*(3*t-2))
			square := direction(ray.Cross(velocity)).Scaled(at.halfWidth * c.Camera.Handedness())
			square = square.Scaled(min(from.clearance(at.centre, square), to.clearance(at.centre, square)))
			share := min(max(ray.Cross(chord).Length()/max(3*affine.Abs(at.halfWidth), tiny)-1, 0), 1)
			at.side = at.side.Scaled(1-share).Along(square, share)
		}
		at.section(&sections[step], pivot)
	}
}

// tangents returns the centre line's velocity at each end of a segment.
func tangents(from, to *joint, chord affine.Vec) (leaving, arriving affine.Vec) {
	length := chord.Length()
	leaving, arriving = from.tangent.Scaled(length), to.tangent.Scaled(length)
	// At a strip's end, the curve straightens out.
	return leaving.Along(chord.Sub(arriving), from.end/2), arriving.Along(chord.Sub(leaving), to.end/2)
}

// straight reports whether each of the three ways in which segment's pieces differ from a single quad is within tolerance.
func (c *Contents) straight(from, to *joint, tolerance float32) bool {
	within := func(v affine.Vec, share float32) bool { return v.Dot(v)*share*share <= tolerance*tolerance }
	// If a quad's ends differ, its two triangles bend the image at their diagonal.
	if !within(to.side.Sub(from.side), 0.5) {
		return false
	}
	// The curve leaves the chord by at most a quarter of the larger difference between the chord and a tangent.
	chord := to.centre.Sub(from.centre)
	leaving, arriving := tangents(from, to, chord)
	if !within(leaving.Sub(chord), 0.25) || !within(arriving.Sub(chord), 0.25) {
		return false
	}
	// The inner sections of a segment that is long for its width are at right angles to it, though its joints may not be.
	halfWidth := (from.halfWidth + to.halfWidth) / 2
	if from.aligned || within(chord, 1) || chord.Dot(chord) <= 9*halfWidth*halfWidth {
		return true
	}
	square := direction(c.Camera.Ray(from.centre).Cross(chord)).Scaled(halfWidth * c.Camera.Handedness())
	return within(square.Along(from.side.Add(to.side), -0.5), 1)
}

// A joint is the shape of a strip at a knot. The two segments that meet there both use it, so they leave no gap.
type joint struct {
	// tangent has length 1 where the strip is straight, and shrinks to 0 in a hairpin bend. side runs from the centre to the right edge.
	centre, tangent, side affine.Vec
	// heading is like tangent, but is measured over a longer distance and as the camera sees it. side is at right angles to it.
	heading affine.Vec
	// end is 1 at the end of a strip, and 0 well within it.
	end, halfWidth, along float32
	color                 mgl32.Vec4
	aligned               bool
}

// clearance returns the share of a section's width that doesn't cross the joint's own section, and so doesn't overlap
// the next segment. The two legs of a hairpin bend overlap anyway, so they keep their whole width.
func (j *joint) clearance(centre, side affine.Vec) float32 {
	share := affine.Abs(centre.Sub(j.centre).Dot(j.heading)) / max(affine.Abs(side.Dot(j.heading)), tiny)
	return min(max(share, 1-4*j.heading.Length()), 1)
}

// section writes through a pointer, since Go copies a struct of arrays slowly.
func (j *joint) section(s *Section, pivot float32) {
	*affine.At(&s.Left), *affine.At(&s.Right) = j.centre.Along(j.side, -1-pivot), j.centre.Along(j.side, 1-pivot)
	s.Color, s.Along = j.color, j.along
}

const (
	// longestWalk is the most knots that are read on each side of a joint to find its direction.
	longestWalk = 16
	// tiny keeps a divisor from being zero.
	tiny = 1e-12
)

// joint sets j to the joint at a knot. It takes the strip's heading over one and a half widths each way, and not from
// the nearest knots alone. That spreads a corner's turn over enough knots that the inner edge never runs backward.
// If a turn is too tight even for that, the strip narrows.
func (c *Contents) joint(j *joint, knot int) {
	k := &c.Knots[knot]
	in := &c.Instances[k.Instance]
	j.centre, j.halfWidth, j.along, j.aligned = *affine.At(&in.Position), in.Size[0]/2, k.Along, k.Aligned()
	scale := 128 / c.Materials[in.Material].ColorUnit()
	j.color[0], j.color[1] = float32(in.Color[0])*scale, float32(in.Color[1])*scale
	j.color[2], j.color[3] = float32(in.Color[2])*scale, float32(in.Color[3])*scale
	// Over a distance shorter than near, the direction to another knot is mostly jitter or rounding error.
	near := max(affine.Abs(j.halfWidth)/4, j.centre.Length()*1e-5, 1e-9)
	far, ray := near, affine.Vec{}
	if !j.aligned {
		far, ray = 12*near, c.Camera.Ray(j.centre)
	}
	var back, ahead walk
	c.walk(&back, knot, -1, j.centre, near, far, ray)
	c.walk(&ahead, knot, 1, j.centre, near, far, ray)
	aheadLength, backLength := ahead.near.Length(), back.near.Length()
	both := max(aheadLength+backLength, tiny)
	j.tangent, j.end = ahead.near.Sub(back.near).Scaled(1/both), affine.Abs(aheadLength-backLength)/both
	if j.aligned {
		j.side, j.heading = direction(k.Across()).Scaled(j.halfWidth), affine.Vec{}
		return
	}
	j.heading = ahead.far.Sub(back.far).Scaled(1 / max(ahead.far.Length()+back.far.Length(), tiny))
	cos2 := j.heading.Dot(j.heading) // the squared cosine of half the turn
	room := max(min(ahead.first, back.first), ahead.walked, back.walked)
	limit := room * cos2 / float32(math.Sqrt(float64(max(1-cos2, tiny))))
	j.side = direction(ray.Cross(j.heading)).Scaled(min(max(j.halfWidth, -limit), limit) * c.Camera.Handedness())
}

// A walk is the result of following a strip from a knot in one direction.
type walk struct {
	// near is the displacement over a short distance in space. far is the displacement over a longer one, as the camera sees it.
	near, far affine.Vec
	// first is the length of the first segment, and walked is the distance covered for far. Both are as the camera sees them.
	first, walked float32
}

// walk fills w, which must be zero. Only its last step can be a part of a segment, so the others need no division.
func (c *Contents) walk(w *walk, knot, step int, from affine.Vec, near, far float32, ray affine.Vec) {
	var walked float32
	for i := 1; i <= longestWalk && walked < far; i++ {
		next := c.Knots[knot+i*step].Instance
		if next == Separator {
			break
		}
		to := *affine.At(&c.Instances[next].Position)
		move := to.Sub(from)
		if near > 0 {
			length := move.Length()
			w.near, near = w.near.Add(atMost(move, length, near)), near-length
		}
		seen := move.Along(ray, -move.Dot(ray))
		length := seen.Length()
		if i == 1 {
			w.first = length
		}
		from, w.far, walked = to, w.far.Add(atMost(seen, length, far-walked)), walked+length
	}
	w.walked = min(walked, far)
}

// atMost shortens v, whose length is given, to a limit.
func atMost(v affine.Vec, length, limit float32) affine.Vec {
	if length > limit {
		return v.Scaled(limit / length)
	}
	return v
}

func mix(a, b, t float32) float32 { return a + float32((b-a)*t) }
