package drawlist

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestSortIsByDepthThenAge(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	c := Contents{Camera: NewCamera(mgl32.Ident4(), mgl32.Ident4())}
	for _, n := range []int{0, 1, 2, fewKeys - 1, fewKeys, 5000} {
		for _, depths := range []int{1, 3, 1 << 20} {
			c.Instances = c.Instances[:0]
			serials := c.Sorter.Serials(n)
			for i, age := range random.Perm(n) {
				depth := float32(random.IntN(depths)-depths/2) * []float32{0.37, -0.37}[i%2]
				serials[i] = uint32(age) * 800_000
				c.Instances = append(c.Instances, Instance{Position: mgl32.Vec3{random.Float32() - 0.5, 0, depth}, Frame: uint16(age)})
			}
			want := slices.SortedFunc(slices.Values(c.Instances), func(a, b Instance) int {
				return cmp.Or(cmp.Compare(b.Position[2], a.Position[2]), cmp.Compare(a.Frame, b.Frame))
			})
			if c.Sort(); !slices.Equal(c.Instances, want) {
				t.Errorf("%d sprites at %d depths are out of order", n, depths)
			}
		}
	}
}

func TestAtan2Degrees(t *testing.T) {
	for degrees := -179.9; degrees <= 180; degrees += 0.1 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if got := atan2Degrees(float32(3*sin), float32(3*cos)); math.Abs(float64(got)-degrees) > 0.01 {
			t.Fatalf("got %v, want %v", got, degrees)
		}
	}
}
