//go:build !js

package paint

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/dev/browsertest"
	"github.com/anime/anime/internal/dev/gltest"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/studio/stage"
)

var pictures = flag.String("pictures", "", "save OpenGL's pictures beside the browser's in this `directory`")

func TestMain(m *testing.M) { gltest.Main(m) }

func newEasel(t *testing.T) func(Shot) *image.RGBA {
	gltest.Context(t)
	p, err := NewPainter()
	check(t, err)
	return func(shot Shot) *image.RGBA {
		t.Helper()
		check(t, p.Paint(shot))
		return p.Picture()
	}
}

func keep(t *testing.T, name string, left, right *image.RGBA) {
	if *pictures == "" {
		return
	}
	beside := right.Rect.Add(image.Pt(left.Rect.Dx(), 0))
	both := image.NewRGBA(left.Rect.Union(beside))
	draw.Draw(both, left.Rect, left, image.Point{}, draw.Src)
	draw.Draw(both, beside, right, image.Point{}, draw.Src)
	file, err := os.Create(filepath.Join(*pictures, name+".png"))
	check(t, err)
	check(t, png.Encode(file, both))
	check(t, file.Close())
}

// features has a function to remove each feature from a material, so that a test can see how much of a picture the feature makes.
var features = map[string]func(*material.Material){
	"soft":      func(m *material.Material) { m.Soft = 0 },
	"glow":      func(m *material.Material) { m.Glow = 1 },
	"pivot":     func(m *material.Material) { m.Pivot = [2]float32{} },
	"tile":      func(m *material.Material) { m.Tiled = false },
	"crossfade": func(m *material.Material) { m.Crossfade = min(m.Crossfade, 1) },
	"distort":   func(m *material.Material) { m.Distort *= 1e-6 },
	"solid":     func(m *material.Material) { m.Solid = false },
	"mesh":      func(m *material.Material) { m.Mesh = nil },
	"ribbon":    func(m *material.Material) { m.Ribbon = false },
}

func without(shot Shot, remove func(*material.Material)) Shot {
	frame := *shot.Frame
	contents := (*drawlist.List)(&frame).Contents()
	contents.Materials, shot.Frame = slices.Clone(contents.Materials), &frame
	for i := range contents.Materials {
		remove(&contents.Materials[i])
	}
	return shot
}

func TestTheBrowserDrawsWhatOpenGLDoes(t *testing.T) {
	sent := browsertest.Run(t, "-test.v", fmt.Sprint("-gallery=", *wholeGallery))
	paint, proved := newEasel(t), map[string]bool{}
	// Two rasterisers round differently, and so disagree about some pixels on edges and in the smallest sparks.
	const tolerance = 12
	allowed := sceneSize.X * sceneSize.Y / 200
	for _, scene := range scenes() {
		shot := scene.shot(t)
		want, got := paint(shot), image.NewRGBA(image.Rectangle{Max: shot.Size})
		if copy(got.Pix, sent[scene.String()]) != len(got.Pix) {
			t.Fatalf("%v wasn't drawn", scene)
		}
		keep(t, scene.String(), want, got)
		wrong := differing(got, want, tolerance)
		if t.Logf("%v: %d pixels differ", scene, wrong); wrong > allowed {
			t.Fail()
		}
		for name, remove := range features {
			proved[name] = proved[name] || differing(got, paint(without(shot, remove)), tolerance) > 2*allowed
		}
	}
	for name := range features {
		if !proved[name] {
			t.Errorf("the comparison would pass without %s", name)
		}
	}
}

func TestClearKeepsOnlyTheEffect(t *testing.T) {
	paint := newEasel(t)
	for _, ldr := range []bool{false, true} {
		square := paint(scene{effect: "square", backdrop: stage.Clear, ldr: ldr}.shot(t))
		if middle, corner := square.RGBAAt(120, 90), square.RGBAAt(2, 177); middle != (color.RGBA{255, 0, 0, 255}) || corner != (color.RGBA{}) {
			t.Errorf("with LDR %v, the square is %v and the corner %v", ldr, middle, corner)
		}
		onBlack, sparks := paint(scene{effect: "unsorted", backdrop: stage.Black, ldr: ldr}.shot(t)), paint(scene{effect: "unsorted", backdrop: stage.Clear, ldr: ldr}.shot(t))
		for i := 0; i < len(sparks.Pix); i += 4 {
			if light := onBlack.Pix[i : i+3]; !slices.Equal(sparks.Pix[i:i+3], light) || sparks.Pix[i+3] != slices.Max(light) || onBlack.Pix[i+3] != 255 {
				t.Fatalf("with LDR %v, added light is %v on black and %v on nothing", ldr, onBlack.Pix[i:i+4], sparks.Pix[i:i+4])
			}
		}
	}
}

func TestBricksShowTheHazeFromAnySide(t *testing.T) {
	paint := newEasel(t)
	bent := func(s scene) int {
		shot := s.shot(t)
		return differing(paint(shot), paint(without(shot, features["distort"])), 6)
	}
	for _, behind := range []bool{false, true} {
		dusk, bricks := bent(scene{effect: "haze", behind: behind}), bent(scene{effect: "haze", backdrop: stage.Bricks, behind: behind})
		if t.Logf("it changes %d pixels at dusk, and %d before bricks", dusk, bricks); bricks < max(10*dusk, 300) {
			t.Fail()
		}
	}
}

func TestEveryBackdropIsItsOwnIn2DAnd3D(t *testing.T) {
	paint := newEasel(t)
	for _, effect := range []string{"square", "unsorted"} {
		var seen []*image.RGBA
		shot := scene{effect: effect}.shot(t)
		shot.Frame = new(anime.Frame)
		for _, shot.Weather.Backdrop = range stage.Backdrops {
			shot.View.Lighting = shot.Weather.Lighting(shot.Subject, shot.View, nil)
			picture := paint(shot)
			if slices.ContainsFunc(seen, func(other *image.RGBA) bool { return differing(picture, other, 8) < 10_000 }) {
				t.Errorf("behind %s, %v is like an earlier backdrop", effect, shot.Weather.Backdrop)
			}
			seen = append(seen, picture)
		}
	}
}

// A black sprite shows only its fog, as does the set with its light off. So where the sprite lies on the set, it must vanish.
func TestTheSetAndTheSpritesHaveOneFog(t *testing.T) {
	paint := newEasel(t)
	for _, fields := range []string{"facing ground script { place 0,0.001,0 color 0,0,0 wait 9 }", "script { place 0,0,-5 color 0,0,0 wait 9 }"} {
		library, err := anime.Load(fileOf(`anime a { tex "builtin:square" size 10 `+fields+" }"), "*.anime")
		check(t, err)
		effect, err := library.Effect("a")
		check(t, err)
		world := anime.NewWorld(anime.Config{})
		world.Spawn(effect, anime.SpawnOptions{})
		world.Step()
		for _, ldr := range []bool{false, true} {
			shot := Shot{Size: sceneSize, Frame: new(anime.Frame), Weather: stage.Weather{Fog: 0.8}, LDR: ldr}
			shot.Subject = stage.Subject{Half: mgl32.Vec3{20, 20, 20}, Flat: !strings.Contains(fields, "ground")}
			shot.View = stage.Camera{Pitch: 1, Zoom: 1}.View(shot.Subject, sceneSize, image.Rectangle{Max: sceneSize})
			light := shot.Weather.Lighting(shot.Subject, shot.View, nil)
			light.Ambient, light.Sun, light.FogColor, shot.View.Lighting = mgl32.Vec3{}, mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}, light
			empty := paint(shot)
			world.Collect(shot.Frame, shot.View)
			middle := empty.RGBAAt(sceneSize.X/2, sceneSize.Y/2)
			if changed := differing(empty, paint(shot), 3); changed > 0 || shot.Frame.Len() != 1 || middle.R < 120 || middle.R > 220 {
				t.Errorf("%s, LDR %v: %d sprites changed %d pixels of a set that is %v", fields, ldr, shot.Frame.Len(), changed, middle)
			}
		}
	}
}
