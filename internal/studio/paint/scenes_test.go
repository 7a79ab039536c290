package paint

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"slices"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/studio/stage"
)

var wholeGallery = flag.Bool("gallery", false, "compare every effect of the gallery, not only enough for each feature")

var sceneSize = image.Pt(240, 180)

// plainSource uses only what the plain shaders draw. It has its own library, because the gallery's would bring in the other shaders.
const plainSource = `
anime unsorted { script { @spark,1500 } }
anime spark { tex "builtin:glow" size 0.1 amb add script { O0..1 M0,1,0 C0..128,60,0..128 W9 } }
anime blends { script { @half,9 @sub,9 @wide } }
anime half { tex "builtin:star" size 0.7 amb half facing ground script { O0..1 M0,1,0 W9 } }
anime sub { tex "builtin:glow" size 0.6 amb sub filter nearest script { O0..1 M0,1,0 C128,0,40 W9 } }
anime wide { tex 1 size 2,0.3 amb alpha script { M0,1,0.1 W9 } }
anime square { tex "builtin:square" size 1 amb alpha script { C128,0,0 P0,0.5,0 W9 } }`

// styledSource shows at a large size the features that the gallery uses too subtly to compare.
const styledSource = `
anime styles { script { @fog @turning @fading @rope @lens W9 } }
anime fog { tex "builtin:square" size 1 amb alpha soft 0.8 script { P-1,0.4,0 C0,128,0 W9 } }
anime turning { tex "builtin:star" size 1 amb add pivot 0,-1 script { P0,0.2,0 R30 W9 } }
anime fading { tex 2 texdev 2,1 size 1 amb alpha crossfade script { P1,0.8,0 W2 An W9 } }
anime lens { tex "builtin:square" size 1.5 distort 0.03 script { P0,1.2,-1 W9 } }
anime rope { script { P-1.5,1.6,0 (6 @strand M0.5,0,0) W9 } }
anime strand { tex "builtin:star" size 0.5 amb add facing ribbon tile 0.5 script { C128,60,0 W9 } }`

// shadedSource has every kind of shading, and is drawn in shadedLight.
const shadedSource = `
gradient heat { 0:"#200000" 0.5:"#e04000" 1:"#ffffc0" }
anime shaded { script { @puff @burning @bubble @hoop @stain @veil @rock W9 } }
anime puff { tex "builtin:disc" size 1.2 lit 1 script { P-1.3,1,0 W9 } }
anime burning { tex "builtin:noise" size 1 ramp heat erode 0.2 edge "#40ff80" mask { tex "builtin:cells" scroll 0,0.1 } script { P0,1.5,0 color "#ffffffa0" W9 } }
anime bubble { mesh "builtin:sphere" size 1 amb screen rim 1 script { P1.3,1,0 color "#4080ff" W9 } }
anime hoop { mesh "builtin:ring" tex "builtin:star" size 3,0.5 fill times 8,1 scroll 0.1,0 script { P0,0.1,0 W9 } }
anime stain { tex "builtin:disc" size 1 amb multiply script { P0,0.6,1 color "#ff2020" W9 } }
anime veil { tex "builtin:star" size 1 amb add mask { tex "builtin:noise" warp 0.1 } script { P1.3,2,0 W9 } }
anime rock { mesh "builtin:rock" size 0.7 solid script { P-1.3,2,0 W9 } }`

var shadedLight = anime.Lighting{
	Ambient: mgl32.Vec3{0.1, 0.1, 0.3}, Sun: mgl32.Vec3{0.8, 0.7, 0.5}, SunDirection: mgl32.Vec3{1, 1, 0}, FogColor: mgl32.Vec3{0.3, 0.4, 0.5}, FogDensity: 0.05,
	Lights: []anime.Light{{Position: mgl32.Vec3{-1.3, 0.3, 0}, Radius: 3, Color: mgl32.Vec3{0, 1, 0}}},
}

// A scene is an effect at the tick on which it shows the most.
type scene struct {
	effect      string
	backdrop    stage.Backdrop
	sun, fog    float32
	ldr, behind bool
}

func (s scene) String() string {
	return fmt.Sprintf("%s-%v-ldr=%v-behind=%v-sun=%v-fog=%v", s.effect, s.backdrop, s.ldr, s.behind, s.sun, s.fog)
}

func scenes() []scene {
	all := []scene{
		{effect: "unsorted", ldr: true}, {effect: "blends", backdrop: stage.Day, ldr: true}, {effect: "blends", backdrop: stage.Day},
		{effect: "styles", backdrop: stage.Bricks}, {effect: "haze", backdrop: stage.Bricks}, {effect: "shield"}, {effect: "beam", backdrop: stage.Black}, {effect: "slash", backdrop: stage.Clear},
		{effect: "sparks", behind: true}, {effect: "pixel_hit", backdrop: stage.Bricks}, {effect: "campfire", backdrop: stage.Clear},
		{effect: "rubble", sun: 0.5, fog: 0.8},
		{effect: "shaded", backdrop: stage.Bricks}, {effect: "shaded", backdrop: stage.Day, ldr: true},
	}
	if *wholeGallery {
		for _, name := range effects.Names() {
			all = append(all, scene{effect: name, backdrop: stage.Bricks, behind: true}, scene{effect: name, ldr: true})
		}
	}
	return all
}

func fileOf(source string) fs.FS { return fstest.MapFS{"test.anime": {Data: []byte(source)}} }

var libraries = sync.OnceValues(func() (all [4]*anime.Library, err error) {
	for i, files := range []fs.FS{fileOf(plainSource), fileOf(styledSource), fileOf(shadedSource), effects.FS} {
		if all[i], err = anime.Load(files, "*.anime"); err != nil {
			return all, err
		}
	}
	return all, nil
})

// stripes returns an image that is too wide to share an atlas texture.
func stripes() image.Image {
	img := image.NewRGBA(image.Rect(0, 0, 2100, 4))
	for i := range 2100 * 4 {
		img.Set(i%2100, i/2100, color.RGBA{uint8(i % 2100 / 150 % 2 * 255), 200, 0, 255})
	}
	return img
}

func (s scene) shot(t testing.TB) Shot {
	t.Helper()
	all, err := libraries()
	check(t, err)
	from := all[slices.IndexFunc(all[:], func(from *anime.Library) bool { return slices.Contains(from.Names(), s.effect) })]
	effect, err := from.Effect(s.effect)
	check(t, err)
	inputs := stage.InputsOf(effect)
	subject, take := stage.Prepare(effect, inputs, 1, stage.Settings{}, 0)
	var player stage.Player
	player.Start(subject.Set(take))
	switch s.effect {
	case "blends":
		check(t, player.World.BindTexture(1, stripes()))
	case "styles":
		check(t, player.World.BindTexture(2, &image.Gray{Pix: []byte{0, 255}, Stride: 2, Rect: image.Rect(0, 0, 2, 1)}))
		subject.Fullest = 2 // half way from one frame to the next
	}
	player.Seek(subject.Fullest)
	var camera stage.Camera
	if camera.Reset(); s.behind {
		camera.Yaw = 2.5
	}
	shot := Shot{
		Subject: subject, View: camera.View(subject, sceneSize, image.Rectangle{Max: sceneSize}), Size: sceneSize,
		Frame: new(anime.Frame), Weather: stage.Weather{Backdrop: s.backdrop, Sun: s.sun, Fog: s.fog}, Solid: inputs.Solid, LDR: s.ldr,
	}
	shot.View.Lighting = shot.Weather.Lighting(subject, shot.View, player.World.Lights())
	if s.effect == "shaded" {
		shot.View.Lighting = &shadedLight
	}
	player.World.Collect(shot.Frame, shot.View)
	return shot
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// differing counts the pixels in which a channel differs by more than the tolerance.
func differing(a, b *image.RGBA, tolerance uint8) (count int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for channel := i; channel < i+4; channel++ {
			if p, q := a.Pix[channel], b.Pix[channel]; max(p, q)-min(p, q) > tolerance {
				count++
				break
			}
		}
	}
	return count
}
