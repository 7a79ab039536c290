package kernel

import (
	"math"
	"slices"
	"testing"

	"github.com/anime/anime/ecs"
)

func TestSinCosAndHeadingsAreTrue(t *testing.T) {
	var angles, trig, size, look ecs.Column4
	const n = 500
	for row := range n {
		angles[0][row] = float32(row-n/2) * 3.75
	}
	SinCos(n, At(&trig[0][0]), At(&angles[0][0]))
	AlignToMotion(n, At(&angles[1][0]), At(&size[0][0]), At(&trig[0][0]), At(&look[0][0]), At(&look[0][0]), At(&look[0][0]), Expanded(&look))
	for row := range n {
		degrees := float64(angles[0][row])
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if math.Abs(float64(trig[0][row])-sin) > 2e-7 || math.Abs(float64(trig[1][row])-cos) > 2e-7 {
			t.Fatalf("%v°: %v, %v", degrees, trig[0][row], trig[1][row])
		}
		if heading := float64(angles[1][row]); math.Abs(math.Remainder(heading-degrees, 360)) > 0.01 {
			t.Fatalf("%v° comes back as %v°", degrees, heading)
		}
	}
}

func TestRowSetListsOnlyTheFirstRows(t *testing.T) {
	var set RowSet
	for _, row := range []int{0, 63, 64, 200, 201} {
		set.Add(row)
	}
	if got := set.List(201, new(RowList)); !slices.Equal(got, []uint16{0, 63, 64, 200}) || set.Count(201) != 4 {
		t.Errorf("listed %v", got)
	}
}
