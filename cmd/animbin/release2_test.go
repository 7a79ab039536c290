package main

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

// release2Dir holds files of the second release. If a test of them fails, mend the code and never the files.
const release2Dir = "../../testdata/release2/"

var (
	release2Sources = []string{release2Dir + "motion.anime", release2Dir + "looks.anime", release2Dir + "builtins.anime"}
	release2Bundle  = []string{release2Dir + "release.animb"}
)

func fromSourcesAndBundle(t *testing.T, test func(t *testing.T, files []string)) {
	t.Run("sources", func(t *testing.T) { test(t, release2Sources) })
	t.Run("bundle", func(t *testing.T) { test(t, release2Bundle) })
}

func animationsByName(t *testing.T, files []string) map[string]*syntax.Animation {
	t.Helper()
	animations, err := load.Files(load.OS, files...)
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]*syntax.Animation{}
	for _, a := range animations {
		named[a.Name] = a
	}
	return named
}

func TestSecondReleaseRunsAsItDid(t *testing.T) {
	fromSourcesAndBundle(t, func(t *testing.T, files []string) {
		for name, flags := range map[string][]string{"motion": {"-target", "8,0,0", "-floor", "-3"}, "picks": {"-param", "power=1"}, "looks": nil} {
			for _, seed := range []string{"0", "1", "2"} {
				got := succeed(t, slices.Concat([]string{"trace", "-anime", name, "-seed", seed}, flags, files)...)
				compareTraces(t, got, contents(t, release2Dir+name+".jsonl"), map[string]float64{"chance": 2})
			}
		}
	})
}

func TestSecondReleasesBundleHoldsAllOfItsSources(t *testing.T) {
	sources, bundled := animationsByName(t, release2Sources), animationsByName(t, release2Bundle)
	if len(sources) != 55 || len(bundled) != 55 {
		t.Fatalf("the sources have %d animations and the bundle %d", len(sources), len(bundled))
	}
	text := func(a *syntax.Animation) []byte {
		// A bundle stores an image or a mesh under another name, so names are left out of the comparison.
		unnamed := *a
		for _, asset := range unnamed.Assets() {
			if asset.Kind == syntax.FileAsset {
				asset.Name = "file"
			}
		}
		return syntax.Print([]*syntax.Animation{&unnamed}, a.Declared...)
	}
	for name, a := range sources {
		if got, want := text(bundled[name]), text(a); !bytes.Equal(got, want) {
			t.Errorf("the bundle has:\n%s\nand its source:\n%s", got, want)
		}
		if a.Texture.Kind == syntax.BuiltinAsset && a.Texture.Image == nil || a.Mesh.Kind == syntax.BuiltinAsset && a.Mesh.Mesh == nil {
			t.Errorf("%s has nothing to draw", name)
		}
	}
}

// A trace doesn't show the fields that only affect drawing.
func TestSecondReleaseKeepsItsFields(t *testing.T) {
	fromSourcesAndBundle(t, func(t *testing.T, files []string) {
		animations := animationsByName(t, files)
		for name, holds := range map[string]func(a *syntax.Animation) bool{
			"motion": func(a *syntax.Animation) bool { return a.Range == 50 },
			"atlas":  func(a *syntax.Animation) bool { return a.Rect == [4]int{8, 0, 8, 16} && a.Crossfade && a.Layer == -3 },
			"banner": func(a *syntax.Animation) bool {
				return a.Facing == material.FacingUpright && a.Pivot == [2]float32{0.5, -1} && a.Glow == 4
			},
			"stare": func(a *syntax.Animation) bool { return a.Facing == material.FacingEye && a.Soft == 0.25 },
			"decal": func(a *syntax.Animation) bool { return a.Facing == material.FacingGround && a.Align },
			"shard": func(a *syntax.Animation) bool { return a.Facing == material.FacingTumble && a.Solid },
			"haze":  func(a *syntax.Animation) bool { return a.Distort == 0.125 },
			"bound": func(a *syntax.Animation) bool { return a.Mesh.Kind == syntax.NumberedAsset && a.Mesh.Number == 7 },
			"strip": func(a *syntax.Animation) bool { return a.Facing == material.FacingRibbon && a.Tile == 1.5 },
		} {
			if a := animations[name]; !holds(a) {
				t.Errorf("it is read as:\n%s", syntax.Print([]*syntax.Animation{a}))
			}
		}
	})
}

func TestSecondReleaseKeepsItsImages(t *testing.T) {
	opaque, half := color.RGBA{200, 200, 40, 255}, color.RGBA{100, 100, 20, 128}
	fromSourcesAndBundle(t, func(t *testing.T, files []string) {
		animations := animationsByName(t, files)
		// Each image has four quarters, which differ between the formats only in the last one's alpha.
		for name, want := range map[string]struct {
			last  color.RGBA
			slack int
		}{"atlas": {half, 0}, "banner": {opaque, 8}, "stare": {}, "decal": {opaque, 0}, "shard": {half, 0}, "haze": {half, 8}} {
			texture := animations[name].Texture
			near := func(got, c uint8) bool { return max(int(got)-int(c), int(c)-int(got)) <= want.slack }
			for i, c := range []color.RGBA{{200, 40, 40, 255}, {40, 200, 40, 255}, {40, 40, 200, 255}, want.last} {
				got := texture.Image.RGBAAt(4+i%2*8, 4+i/2*8)
				if texture.Image.Rect != image.Rect(0, 0, 16, 16) || !near(got.R, c.R) || !near(got.G, c.G) || !near(got.B, c.B) || got.A != c.A {
					t.Errorf("%s is %v, and its quarter %d is %v, want %v", texture.Name, texture.Image.Rect, i, got, c)
				}
			}
		}
	})
}

func TestSecondReleaseKeepsItsMesh(t *testing.T) {
	front, side := mgl32.Vec3{0, 0, 1}, mgl32.Vec3{1, 0, 0}
	fromSourcesAndBundle(t, func(t *testing.T, files []string) {
		wedge := animationsByName(t, files)["shard"].Mesh.Mesh
		for _, want := range []mesh.Vertex{
			{Position: mgl32.Vec3{0, 0, 0}, Normal: front, UV: mgl32.Vec2{0, 1}},
			{Position: mgl32.Vec3{1, 2, 0}, Normal: front, UV: mgl32.Vec2{1, 0}},
			{Position: mgl32.Vec3{1, 0, -3}, Normal: side, UV: mgl32.Vec2{1, 1}},
		} {
			if !slices.Contains(wedge.Vertices, want) || len(wedge.Indices) != 9 {
				t.Errorf("got %v, want three triangles with the corner %v", wedge, want)
			}
		}
	})
}

func TestSecondReleaseKeepsItsQuads(t *testing.T) {
	// The eye is on +X and above, and the decal's effect lies on its side, with its +Y toward +Z.
	view := anime.View{View: mgl32.LookAt(8, 6, 0, 0, 0, 0, 0, 1, 0), Projection: mgl32.Perspective(1, 1, 1, 100)}
	onItsSide := mgl32.HomogRotate3DX(mgl32.DegToRad(90))
	whole := image.Rect(0, 0, 16, 16)
	facingTheEye := [4]mgl32.Vec3{{-0.6, 0.8, 1}, {-0.6, 0.8, -1}, {0.6, -0.8, 1}, {0.6, -0.8, -1}}
	fromSourcesAndBundle(t, func(t *testing.T, files []string) {
		library, err := anime.Load(load.OS, files...)
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]anime.Quad{
			"atlas":  {Source: image.Rect(8, 0, 16, 8), Corners: facingTheEye},
			"stare":  {Source: whole, Corners: facingTheEye},
			"banner": {Source: whole, Corners: [4]mgl32.Vec3{{0, 4, 1.5}, {0, 4, -0.5}, {0, 0, 1.5}, {0, 0, -0.5}}},
			"decal":  {Source: whole, Corners: [4]mgl32.Vec3{{-1, 1, 0}, {1, 1, 0}, {-1, -1, 0}, {1, -1, 0}}},
		} {
			effect, err := library.Effect(name)
			if err != nil {
				t.Fatal(err)
			}
			world, frame := anime.NewWorld(anime.Config{}), new(anime.Frame)
			var options anime.SpawnOptions
			if name == "decal" {
				options.Matrix = &onItsSide
			}
			world.Spawn(effect, options)
			world.Step()
			world.Collect(frame, view)
			got := frame.Quad(0)
			if got.Source != want.Source || !slices.EqualFunc(got.Corners[:], want.Corners[:], func(a, b mgl32.Vec3) bool { return a.Sub(b).Len() < usualSlack }) {
				t.Errorf("%s shows %v at %v, want %v at %v", name, got.Source, got.Corners, want.Source, want.Corners)
			}
		}
	})
}
