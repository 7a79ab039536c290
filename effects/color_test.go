package effects_test

import (
	"image"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/raster"
)

// picture draws 4 m of a world in software, over black.
func picture(world *anime.World, lighting *anime.Lighting) *image.RGBA {
	var frame anime.Frame
	world.Collect(&frame, anime.View{View: mgl32.Ident4(), Projection: mgl32.Ortho(-2, 2, -0.5, 3.5, -20, 20), Lighting: lighting})
	img := image.NewRGBA(image.Rect(0, 0, 64, 64))
	new(raster.Rasteriser).Draw(img, (*drawlist.List)(&frame).Contents())
	return img
}

// warmth returns the least and the most by which a pixel's red exceeds its blue.
func warmth(img *image.RGBA) (least, most int) {
	for i := 0; i < len(img.Pix); i += 4 {
		excess := int(img.Pix[i]) - int(img.Pix[i+2])
		least, most = min(least, excess), max(most, excess)
	}
	return least, most
}

func TestTheCampfiresThreeColoursMakeAllOfItBlue(t *testing.T) {
	source, err := effects.FS.ReadFile("campfire.anime")
	check(t, err)
	source = append(source, `anime blue like campfire {
		with campfire_hot "#c0f0ff"  with campfire_warm "#2080ff"  with campfire_cool "#1018b0"
	}`...)
	lib, err := anime.Load(fstest.MapFS{"blue.anime": {Data: source}}, "blue.anime")
	check(t, err)
	blue, err := lib.Effect("blue")
	check(t, err)
	world := anime.NewWorld(anime.Config{Seed: 1, Workers: 1})
	world.Spawn(blue, anime.SpawnOptions{})
	run(world, 120)
	lights := world.Lights()
	if len(lights) != 1 || lights[0].Color[2] < 4*lights[0].Color[0] {
		t.Errorf("its lights are %v", lights)
	}
	if least, most := warmth(picture(world, &anime.Lighting{Lights: lights})); least > -150 || most > 0 {
		t.Errorf("red exceeds blue by %d to %d", least, most)
	}
}

func TestSmokeAndRubbleAreDarkInTheDark(t *testing.T) {
	for _, name := range []string{"rubble", "dust", "tornado", "tyre_dust"} {
		world, _ := spawn(t, name)
		run(world, 40)
		brightest := func(ambient float32) (level uint8) {
			img := picture(world, &anime.Lighting{Ambient: mgl32.Vec3{ambient, ambient, ambient}})
			for i := 0; i < len(img.Pix); i += 4 {
				level = max(level, img.Pix[i])
			}
			return level
		}
		if night, day := brightest(0.05), brightest(1); day < 100 || night > day/5*2 {
			t.Errorf("%s reaches %d by day and %d at night", name, day, night)
		}
	}
}
