package main

import (
	"bytes"
	"image"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/examples/internal/shell"
	"github.com/anime/anime/gpu"
	"github.com/anime/anime/internal/dev/gltest"
	"github.com/anime/anime/systems"
)

func TestMain(m *testing.M) { gltest.Main(m) }

func fly(t *testing.T, g *game, dt time.Duration) {
	t.Helper()
	if err := g.Update(dt, shell.Input{}); err != nil {
		t.Fatal(err)
	}
}

func TestTheRocketScoresTrailsSmokeAndLightsTheGround(t *testing.T) {
	gltest.Context(t)
	target := gltest.NewTarget(t, 160, 90, gl.RGBA8)
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	smoke, lowest := 0, float32(altitude)
	g.world.AddSystem(func(batch systems.Batch) {
		for i, transform := range batch.Transforms {
			if batch.Name(i) == "smoke" {
				smoke++
			}
			if batch.Name(i) == "spark" {
				lowest = min(lowest, transform.Position.Y())
			}
		}
	})
	for range 20 * 144 {
		fly(t, g, time.Second/144)
	}
	if g.score < 4 || smoke == 0 {
		t.Errorf("in 20 s the score is %d, and smoke was seen %d times", g.score, smoke)
	}
	if lowest < 0 || lowest > 0.01 {
		t.Errorf("the lowest spark was at %v, want the ground", lowest)
	}

	redness := func() (sum int) {
		if err := g.Draw(image.Pt(160, 90)); err != nil {
			t.Fatal(err)
		}
		for i, value := range target.Read().Pix {
			if i%4 == 0 {
				sum += int(value)
			}
		}
		return sum
	}
	// A hidden effect still casts its light, so each of these steps takes away only one thing.
	whole := redness()
	for _, light := range g.world.Lights() {
		light.Handle.SetHidden(true)
	}
	lit := redness()
	g.world.Clear()
	g.world.Step()
	if dark := redness(); whole <= lit || lit <= dark {
		t.Errorf("the red adds up to %d, to %d without sprites, and to %d without lights", whole, lit, dark)
	}
}

func TestTheWindCarriesTheSmoke(t *testing.T) {
	gltest.Context(t)
	meanZ := func(calm bool) float32 {
		g, err := newGame()
		if err != nil {
			t.Fatal(err)
		}
		if calm {
			g.world.SetWind(mgl32.Vec3{})
		}
		var sum, count float32
		g.world.AddSystem(func(batch systems.Batch) {
			for i, transform := range batch.Transforms {
				if batch.Name(i) == "smoke" {
					sum, count = sum+transform.Position.Z(), count+1
				}
			}
		})
		for range 120 {
			fly(t, g, time.Second/60)
		}
		return sum / count
	}
	// Smoke is on average about two thirds of a second old, and the wind is 0.8 m/s.
	if carried := meanZ(true) - meanZ(false); !(carried > 0.4 && carried < 0.7) {
		t.Errorf("the wind carried the smoke %v m", carried)
	}
}

func TestTheBackdropHoldsTheSceneryAtEachSize(t *testing.T) {
	gltest.Context(t)
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	for _, size := range []image.Point{{160, 90}, {64, 48}, {64, 48}} {
		target := gltest.NewTarget(t, size.X, size.Y, gl.RGBA8)
		fly(t, g, time.Second/10)
		g.world.Clear() // so that the picture is the scenery alone
		if err := g.Draw(size); err != nil {
			t.Fatal(err)
		}
		colors, depths := image.NewRGBA(image.Rectangle{Max: size}), make([]float32, size.X*size.Y)
		gl.BindTexture(gl.TEXTURE_2D, g.backdrop.scene)
		gl.GetTexImage(gl.TEXTURE_2D, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(colors.Pix))
		gl.BindTexture(gl.TEXTURE_2D, g.backdrop.depth)
		gl.GetTexImage(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT, gl.FLOAT, gl.Ptr(depths))
		// The ground recedes from the bottom row.
		if near, far := depths[size.X/2], depths[len(depths)*3/4+size.X/2]; near < 0.5 || near >= far {
			t.Errorf("at %v, the depth runs from %v to %v", size, near, far)
		}
		picture := target.Read()
		for i := range depths {
			if x, y := i%size.X, i/size.X; colors.RGBAAt(x, size.Y-1-y) != picture.RGBAAt(x, y) {
				t.Fatalf("at %v, the copy differs at %d,%d", size, x, y)
			}
		}
	}
}

func TestTheEffectsUseBothHalvesOfTheBackdrop(t *testing.T) {
	gltest.Context(t)
	size := image.Pt(320, 180)
	target := gltest.NewTarget(t, size.X, size.Y, gl.RGBA8)
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	for range 120 {
		fly(t, g, time.Second/60)
	}
	if err := g.Draw(size); err != nil {
		t.Fatal(err)
	}
	whole := target.Read()
	for name, c := range map[string]struct {
		options gpu.Options
		same    bool
	}{
		"both":        {gpu.Options{Depth: g.backdrop.depth, Scene: g.backdrop.scene}, true},
		"depth alone": {gpu.Options{Depth: g.backdrop.depth}, false},
		"scene alone": {gpu.Options{Scene: g.backdrop.scene}, false},
	} {
		view := camera(size)
		g.scenery.draw(size, view.Projection.Mul4(view.View), g.world.Lights(), g.rocket(), g.balloon)
		if err := g.renderer.DrawWith(&g.frame, c.options); err != nil {
			t.Fatal(err)
		}
		if same := bytes.Equal(target.Read().Pix, whole.Pix); same != c.same {
			t.Errorf("with %s, the picture's being the game's is %v", name, same)
		}
	}
}
