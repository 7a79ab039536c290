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
	// Color is on the same scale as Instance.Color, where 128 means 1.0.
	Color mgl32.Vec4
	Along float32
}

// HasSegment reports whether a ribbon's instance has a segment to draw, as all but the last of a strip do.
func (c *Contents) HasSegment(in *Instance) bool { return c.Knots[in.Index()+1].Instance != Separator }

// Sections writes the lines that bound the pieces of an instance's segment, from its knot to the next.
// The instance must have a segment. shaders/ribbon.glsl repeats this calculation, and a test in gpu compares the two.
//
// The centre line is a Hermite curve. Its tangents are in proportion to the segment's own length, so that it can't loop.
func (c *Contents) Sections(in *Instance, sections *[Pieces + 1]Section) {
	from, to := c.joint(in.Index()), c.joint(in.Index()+1)
	c.segment(in, &from, &to, sections)
}

func (c *Contents) segment(in *Instance, from, to *joint, sections *[Pieces + 1]Section) {
	pivot, chord := c.Materials[in.Material].Pivot[0], to.centre.Sub(from.centre)
	leaving, arriving := from.tangent.Scaled(chord.Length()), to.tangent.Scaled(chord.Length())
	// At a strip's end, the curve straightens out.
	leaving, arriving = leaving.Along(chord.Sub(arriving), from.end/2), arriving.Along(chord.Sub(leaving), to.end/2)
	sections[0], sections[Pieces] = from.section(pivot), to.section(pivot)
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
		sections[step] = at.section(pivot)
	}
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

func (j *joint) section(pivot float32) Section {
	return Section{j.centre.Along(j.side, -1-pivot).Array(), j.centre.Along(j.side, 1-pivot).Array(), j.color, j.along}
}

const (
	// longestWalk is the most knots that are read on each side of a joint to find its direction.
	longestWalk = 16
	// tiny keeps a divisor from being zero.
	tiny = 1e-12
)

// joint works out the joint at a knot. It takes the strip's heading over one and a half widths each way, and not from
// the nearest knots alone. That spreads a corner's turn over enough knots that the inner edge never runs backward.
// If a turn is too tight even for that, the strip narrows.
func (c *Contents) joint(knot int) joint {
	k := &c.Knots[knot]
	in := &c.Instances[k.Instance]
	j := joint{centre: *affine.At(&in.Position), halfWidth: in.Size[0] / 2, along: k.Along, aligned: k.Aligned()}
	for i, value := range in.Color {
		j.color[i] = float32(value)
	}
	// Over a distance shorter than near, the direction to another knot is mostly jitter or rounding error.
	near := max(affine.Abs(j.halfWidth)/4, j.centre.Length()*1e-5, 1e-9)
	far, ray := near, affine.Vec{}
	if !j.aligned {
		far, ray = 12*near, c.Camera.Ray(j.centre)
	}
	back, ahead := c.walk(knot, -1, near, far, ray), c.walk(knot, 1, near, far, ray)
	both := max(ahead.near.Length()+back.near.Length(), tiny)
	j.tangent, j.end = ahead.near.Sub(back.near).Scaled(1/both), affine.Abs(ahead.near.Length()-back.near.Length())/both
	if j.aligned {
		j.side = direction(k.Across()).Scaled(j.halfWidth)
		return j
	}
	j.heading = ahead.far.Sub(back.far).Scaled(1 / max(ahead.far.Length()+back.far.Length(), tiny))
	cos2 := j.heading.Dot(j.heading) // the squared cosine of half the turn
	room := max(min(ahead.first, back.first), ahead.walked, back.walked)
	limit := room * cos2 / float32(math.Sqrt(float64(max(1-cos2, tiny))))
	j.side = direction(ray.Cross(j.heading)).Scaled(min(max(j.halfWidth, -limit), limit) * c.Camera.Handedness())
	return j
}

// A walk is the result of following a strip from a knot in one direction.
type walk struct {
	// near is the displacement over a short distance in space. far is the displacement over a longer one, as the camera sees it.
	near, far affine.Vec
	// first is the length of the first segment, and walked is the distance covered for far. Both are as the camera sees them.
	first, walked float32
}

func (c *Contents) walk(knot, step int, near, far float32, ray affine.Vec) (w walk) {
	from := *affine.At(&c.Instances[c.Knots[knot].Instance].Position)
	for i := 1; i <= longestWalk && w.walked < far; i++ {
		next := c.Knots[knot+i*step].Instance
		if next == Separator {
			break
		}
		to := *affine.At(&c.Instances[next].Position)
		move := to.Sub(from)
		seen := move.Along(ray, -move.Dot(ray))
		length, seenLength := move.Length(), seen.Length()
		w.near = w.near.Along(move, min(near/max(length, tiny), 1))
		w.far = w.far.Along(seen, min((far-w.walked)/max(seenLength, tiny), 1))
		if i == 1 {
			w.first = seenLength
		}
		from, near, w.walked = to, max(near-length, 0), min(w.walked+seenLength, far)
	}
	return w
}

func mix(a, b, t float32) float32 { return a + float32((b-a)*t) }
