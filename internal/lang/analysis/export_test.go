package analysis

import (
	"github.com/anime/anime/internal/lang/syntax"
)

// RawBounds returns every number in the summaries of a source's scripts, before it is converted to an integer.
func RawBounds(animations []*syntax.Animation) (bounds []float64) {
	z := New(animations)
	for i, a := range animations {
		for j := range a.Scripts {
			z.Cost(syntax.ScriptID{Animation: i, Script: j})
		}
	}
	for _, s := range z.known {
		bounds = append(bounds, s.shortest, s.longest, s.peak, s.settles, s.work.first, s.work.later, s.work.likely)
		for _, segment := range s.profile.segments {
			bounds = append(bounds, segment.time, segment.count)
		}
	}
	return bounds
}
