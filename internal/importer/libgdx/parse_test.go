package libgdx

import (
	"math"
	"os"
	"testing"
)

// FuzzParse checks that whatever is accepted can be followed to the end of a life.
func FuzzParse(f *testing.F) {
	for _, name := range []string{"brazier.p", "rocket.p"} {
		data, err := os.ReadFile("../testdata/effects/" + name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		emitters, err := Parse(text)
		if err == nil && len(emitters) == 0 {
			t.Error("it has no emitter, and no error")
		}
		for _, e := range emitters {
			for _, l := range []Timeline{e.Tint[0], e.Tint[2], e.Life.Timeline, e.XScale.Timeline, e.Angle.Timeline} {
				if math.IsNaN(l.At(0) + l.At(0.5) + l.At(1)) {
					t.Errorf("the timeline %v has no value somewhere", l)
				}
			}
		}
	})
}
