package syntax

// MaxKeys is how many keys a curve or a gradient may have.
const MaxKeys = 32

// A Span is how a curve goes from one key to the next.
type Span uint8

// The spans.
const (
	Straight Span = iota
	Smooth        // eases in and out, by 3t² − 2t³
	Steps         // holds each key's value until the next key
)

// A Key is a curve's value at a time from 0 to 1. A curve uses only Value[0]. A gradient has red, green, blue and alpha,
// in which 1 is the full value.
type Key struct {
	Time  float32
	Value [4]float32
}

// A Curve is a curve or a gradient. It never changes, and is shared by the animations that name it.
type Curve struct {
	Name string
	Span Span
	// Lanes is 1 for a curve, 4 for a gradient, and 3 for a gradient in which no key gives an alpha.
	Lanes int
	// Keys has at least one key, and their times rise strictly.
	Keys []Key
}

// At returns the value at a time. Past either end, the nearest key holds.
func (c *Curve) At(t float32) (value [4]float32) {
	from := c.Keys[0]
	for _, to := range c.Keys[1:] {
		if t >= to.Time {
			from = to
			continue
		}
		if c.Span == Steps || t <= from.Time {
			break
		}
		share := (t - from.Time) / (to.Time - from.Time)
		if c.Span == Smooth {
			share = float32(share*share) * (3 - float32(2*share))
		}
		for lane := range value {
			value[lane] = from.Value[lane] + float32((to.Value[lane]-from.Value[lane])*share)
		}
		return value
	}
	return from.Value
}

// Bounds returns the least and the greatest value of one lane.
func (c *Curve) Bounds(lane int) (least, most float32) {
	least, most = c.Keys[0].Value[lane], c.Keys[0].Value[lane]
	for _, key := range c.Keys {
		least, most = min(least, key.Value[lane]), max(most, key.Value[lane])
	}
	return least, most
}
