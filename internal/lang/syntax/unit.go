package syntax

import "math"

// ticksPerSecond is what a second means in a unit, at whatever rate the game runs its ticks.
const ticksPerSecond = 60

// A unit may follow a number.
type unit uint8

const (
	noUnit unit = iota
	seconds
	perSecond
	perSecondSquared
)

var unitMarks = [...]string{noUnit: "", seconds: "s", perSecond: "/s", perSecondSquared: "/s2"}

// A quantity is what an operand measures. It decides which units suit the operand, and what they mean.
type quantity uint8

const (
	// A plainNumber takes no unit.
	plainNumber quantity = iota
	// A duration is in ticks.
	duration
	// A velocity is so much a tick, and stays in force: a speed, a spin or a scroll.
	velocity
	// An increment is added each time the command runs, so /s suits a command that runs on every tick.
	increment
	// An impulse is added to the speed. It is a velocity if it is added once, and an acceleration if on every tick.
	impulse
	// A factor multiplies each time the command runs. With /s, it is what a second of ticks multiplies by.
	factor
	// An approach is the share that is covered of what is left. With /s, it is the share that a second covers.
	approach
)

// spread returns what the quantity is after a ~, whose operands are totals for the whole loop.
func (q quantity) spread() quantity {
	if q == velocity || q == impulse {
		return velocity
	}
	return plainNumber
}

func (q quantity) suits(u unit) bool {
	switch u {
	case seconds:
		return q == duration
	case perSecond:
		return q >= velocity
	case perSecondSquared:
		return q == impulse
	default:
		return true
	}
}

// units says which units suit the quantity, for a message.
func (q quantity) units() string {
	switch q {
	case plainNumber:
		return "no unit"
	case duration:
		return "s"
	case impulse:
		return "/s or /s2"
	default:
		return "/s"
	}
}

// inTicks converts a number in a unit that suits the quantity. It returns NaN if no value for one tick compounds to v.
func (q quantity) inTicks(v float64, u unit) float64 {
	switch {
	case u == noUnit:
		return v
	case u == seconds:
		return v * ticksPerSecond
	case u == perSecondSquared:
		return v / (ticksPerSecond * ticksPerSecond)
	case q == factor:
		return tickRoot(v)
	case q == approach:
		return 1 - tickRoot(1-v)
	}
	return v / ticksPerSecond
}

// tickRoot returns the factor that gives v over a second. It uses only products, because math.Pow may differ in its last
// bit between processors, and a script must give the same bits everywhere.
func tickRoot(v float64) float64 {
	if !(v > 0 && v <= math.MaxFloat32) {
		if v == 0 {
			return 0
		}
		return math.NaN()
	}
	lo, hi := 0.0, 8.0
	for range 56 {
		middle := (lo + hi) / 2
		power, square := 1.0, middle
		for n := ticksPerSecond; n > 0; n >>= 1 {
			if n&1 == 1 {
				power *= square
			}
			square *= square
		}
		if power <= v {
			lo = middle
		} else {
			hi = middle
		}
	}
	return lo
}
