package bench

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

const eightKeys = `
curve swell { 0:0 0.1:1 0.2:0.8 0.3:1.2 0.5:1 0.7:1.4 0.9:1 1:0.2 }
gradient cooling { 0:"#fff" 0.1:"#ffe080" 0.2:"#ffb040" 0.3:"#ff8020" 0.5:"#e04010" 0.7:"#802010c0" 0.9:"#40202060" 1:"#00000000" }
`

// refinements are the fountain with a curve, a further force, a rate or followers.
func refinements(tb testing.TB) []variant {
	w := fountain(tb)
	adding := func(commands string) workload { return w.with(tb, "An W1", "An "+commands+" W1") }
	along := w.with(tb, "Z2,2 V-2,-2,-2", "scale along swell  color along cooling")
	along.source += eightKeys
	// Each of 10,000 unseen parents has ten children, which live as long as it does.
	following := w.with(tb, "(L @drop,1666 W1)", "(L @shell,166 W1)").with(tb, "amb add", "amb add follow")
	following.source += "anime shell { script { S-20..20,80..120,-20..20 @drop,10 (60 G0,-3,0 W1) } }"
	// Update makes any sprite keep what it was on the last tick, which under Step only those of a rate have to do.
	updated := w
	updated.updated = true
	return []variant{
		{"fountain", w, nil},
		{"along", along, nil},
		{"brake", adding("brake 0.5"), nil},
		{"limit", adding("limit 90"), nil},
		{"swirl", adding("swirl 1"), nil},
		{"wind", w.with(tb, "amb add", "amb add wind 0.5"), func(w *anime.World) { w.SetWind(mgl32.Vec3{3, 0, 1}) }},
		{"rate", w.with(tb, "@drop,1666", "emit drop, 99960/s"), nil},
		{"updated", updated, nil},
		{"updatedRate", updated.with(tb, "@drop,1666", "emit drop, 99960/s"), nil},
		{"follow", following, nil},
	}
}

func BenchmarkRefinements(b *testing.B) { raceVariants(b, refinements(b)) }
