package hdr

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/anime/anime/internal/dev/gltest"
)

func TestMain(m *testing.M) { gltest.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestBloomSpreadsAllThatSpillsAndNoMore(t *testing.T) {
	gltest.Context(t)
	bloom, err := NewBloom()
	check(t, err)
	const side, brightness = 40, 6
	light := NewCanvas(Light)
	check(t, light.Use(image.Pt(512, 512)))
	gl.Clear(gl.COLOR_BUFFER_BIT)
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(235, 241, side, side)
	gl.ClearBufferfv(gl.COLOR, 0, &[]float32{brightness, 0, 0, 1}[0])
	gl.Disable(gl.SCISSOR_TEST)
	check(t, bloom.Develop(light, NewCanvas(Stored), false))

	reds := make([]float32, 256*256)
	bloom.levels[0].Bind()
	gl.ReadPixels(0, 0, 256, 256, gl.RED, gl.FLOAT, gl.Ptr(reds))
	var spread float64
	for _, value := range reds {
		spread += 4 * float64(value)
	}
	const share = 0.4 * (brightness - 1) // as in spill.glsl
	if spilt := side * side * share / (1 + share/6); math.Abs(spread/spilt-1) > 0.03 {
		t.Errorf("%v was spilt, and %v spread", spilt, spread)
	}
}

func TestACanvasRefusesASizeEveryTimeAndThenTakesAnother(t *testing.T) {
	gltest.Context(t)
	for _, c := range []*Canvas{NewCanvas(Stored).WithDepth(), NewSmoothCanvas(OpaqueLight)} {
		for _, size := range []image.Point{{}, {8, 0}, {-1, 8}, {1 << 20, 8}} {
			check(t, c.Use(image.Pt(8, 8)))
			if first, again := c.Use(size), c.Use(size); first == nil || again == nil {
				t.Errorf("a canvas of %v was made", size)
			}
		}
	}
}
