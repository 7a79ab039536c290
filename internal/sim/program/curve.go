package program

import "github.com/anime/anime/internal/digest"

// A Curve is one lane of a curve or a gradient, laid out for kernels.
type Curve struct {
	*Spans
	// Values has, for each span, its first value and how much that changes by its end. ValuePage has the first PageSize of them.
	Values    []Lanes
	ValuePage PageField
	// Digest is the same for equal curves, in any library.
	Digest digest.Digest
}

// Spans are the times of a curve, which all a gradient's lanes share. Each key starts a span, and the last span never ends.
type Spans struct {
	// Starts has the time at which each span but the first begins, and then NoSpan up to a multiple of PageSize. It is never empty.
	Starts []float32
	// Times has, for each span, its start, 1 over its length, and two factors: a share s of the span is eased to s + s(1 − s)(a + bs).
	// TimePage has the first PageSize of them.
	Times    []Lanes
	TimePage PageField
}

// NoSpan is later than any time.
const NoSpan = 2

// KeyLeeway is how much earlier than its key a span begins. A pass that falls on a key is then in that key's span, however its
// time was rounded.
const KeyLeeway = 1e-6

// Short reports whether the pages hold all the spans.
func (s *Spans) Short() bool { return len(s.Times) <= PageSize }
