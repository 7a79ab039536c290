package program

import "github.com/anime/anime/internal/digest"

// A Curve is one lane of a curve or a gradient, laid out for kernels.
type Curve struct {
	*Spans
	// Values has a line for each span: a value, and what is added to that for each unit of the span's share or, if the spans are
	// Direct, of time. ValuePage has the first PageSize of them.
	Values    []Lanes
	ValuePage PageField
	// First is the first key's value.
	First float32
	// Digest is the same for equal curves, in any library.
	Digest digest.Digest
}

// Spans are the times of a curve, which all a gradient's lanes share. Each key starts a span, and the last span never ends.
type Spans struct {
	// Starts has the time at which each span begins, and then NoSpan up to a multiple of PageSize.
	Starts []float32
	// Direct says that no span is eased, or so steep that a line from time 0 would lose its precision.
	Direct bool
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
