package syntax

import (
	"fmt"
	"math"
	"strconv"
)

// A rule says which numbers an operand or a field accepts.
type rule struct {
	min, max float64
	whole    bool
	// aboveMin says that min itself is not allowed.
	aboveMin bool
	// fractionIfPicked allows fractions, despite whole, in a range that has a $.
	fractionIfPicked bool
	// rate says that the number is added up from tick to tick, and so is rounded by narrowRate.
	rate bool
	// color allows a colour's channels.
	color    bool
	quantity quantity
}

// of returns the rule for an operand that measures q.
func (r rule) of(q quantity) rule {
	r.quantity = q
	return r
}

// violation says what is wrong with v, as the end of a sentence, or returns "".
func (r rule) violation(v float64) string {
	switch {
	case r.aboveMin && float64(narrow(v)) <= r.min:
		return fmt.Sprintf("is out of range: it must be above %.0f", r.min)
	case !(v >= r.min && v <= r.max): // written so that NaN fails
		return fmt.Sprintf("is out of range: it must be from %s to %s", quoteNumber(r.min), quoteNumber(r.max))
	case r.whole && v != math.Trunc(v):
		return "must be a whole number"
	}
	return ""
}

// narrow rounds v to the engine's precision. Subnormal numbers, which are slow, and -0 both become 0.
func narrow(v float64) float32 {
	if math.Abs(v) < 0x1p-126 {
		return 0
	}
	return float32(v)
}

// narrowRate rounds a count for each tick up, so that 1001/s doesn't fall short of 60,060 in a minute. The result is a
// multiple of 2⁻²⁴, which makes each sum's fraction fit a float32 exactly.
func narrowRate(v float64) float32 {
	v = math.Ceil(v*0x1p24) / 0x1p24
	rate := narrow(v)
	if float64(rate) < v {
		return math.Nextafter32(rate, math.MaxFloat32)
	}
	return rate
}

// quoteNumber prints a refused number for a message, where it has to be short.
func quoteNumber(v float64) string { return strconv.FormatFloat(v, 'g', 10, 64) }

// Plural prints a count and its noun.
func Plural[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// numbered tells a message's reader which numbers are valid for n things, as in "the frames are 0 to 3".
func numbered(n int, noun string) string {
	if n == 1 {
		return "there is only " + noun + " 0"
	}
	return fmt.Sprintf("the %ss are 0 to %d", noun, n-1)
}
