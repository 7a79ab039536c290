package anime_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
	"github.com/anime/anime/internal/lang/syntax"
)

func TestLiteralsHaveShadingNamesAndCopies(t *testing.T) {
	const declarations = `const hot "#ffaa46"  param width 4 in 0..9  gradient heat { 0:$hot }
		anime frost like fire { with hot "#a0d0ff" }`
	fromText, err := anime.Load(fstest.MapFS{"a.anime": {Data: []byte(`
		anime fire { v 0 amb screen script { forever { emit ember, 30/s } } }
		anime ember {
			v 0 amb multiply follow radius 2 wind 0.5 lit 0.25 fog 0.75 erode 0.125 edge "#ff003380" scroll 1,2 times 3,1 ramp heat fill rim -2 shader 7
			mask { tex "builtin:glow" scroll 4,5 times 1,6 warp 0.5 }
			script { color $hot  grow $width }
		}` + declarations)}}, "a.anime")
	if err != nil {
		t.Fatal(err)
	}
	fromGo, err := anime.NewLibrary(nil,
		anime.Animation{Name: "fire", Amb: anime.BlendScreen, Scripts: []string{"forever { emit ember, 30/s }"}},
		anime.Animation{
			Name: "ember", Amb: anime.BlendMultiply, Follow: true, Radius: 2, Wind: 0.5, Lit: 0.25, NoFog: 0.25, Erode: true, ErodeSoft: 0.125,
			Edge: color.NRGBA{0xff, 0, 0x33, 0x80}, Scroll: mgl32.Vec2{1, 2}, Times: mgl32.Vec2{3, 0}, Ramp: "heat", Fill: true, Rim: -2, Shader: 7,
			Mask:    anime.Mask{Tex: "builtin:glow", Scroll: mgl32.Vec2{4, 5}, Times: mgl32.Vec2{0, 6}, Warp: 0.5},
			Scripts: []string{"color $hot  grow $width"},
		},
		anime.Animation{Declarations: declarations},
	)
	if err != nil {
		t.Fatal(err)
	}
	text := func(l *anime.Library) string {
		animations := enginetest.AnimationsOf(l)
		return string(syntax.Print(animations, animations[0].Declared...))
	}
	if got, want := text(fromGo), text(fromText); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	if got := fromGo.Names(); !slices.Equal(got, []string{"fire", "ember", "frost"}) {
		t.Errorf("the names are %q", got)
	}
	copied := enginetest.AnimationsOf(fromGo)[3]
	if _, err := fromGo.Effect(copied.Name); err == nil || copied.Shading.Mask.Texture.Image == nil {
		t.Errorf("%s can be looked up, or has no mask", copied.Name)
	}
}

func TestAFaultInDeclarationsHasItsPlace(t *testing.T) {
	_, err := anime.NewLibrary(nil, anime.Animation{Name: "a", Scripts: []string{""}, Declarations: "const k 1\ncurve c { 1:0 0:1 }"})
	if want := "Animation(a).Declarations:2:15: a key's time: the keys are out of order"; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestASheetPlaysFromTheGamesOwnAtlas(t *testing.T) {
	fsys := fstest.MapFS{"a.json": {Data: []byte(`{"frames": [
		{"frame": {"x": 2, "y": 0, "w": 2, "h": 2}, "duration": 50}, {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "duration": 33}]}`)}}
	library, err := anime.NewLibrary(fsys, anime.Animation{Name: "a", Sheet: "a.json", TexNumber: 1, SizeW: 1, SizeH: 1, V: 128, Scripts: []string{"repeat 2 { play }"}})
	if err != nil {
		t.Fatal(err)
	}
	effect, err := library.Effect("a")
	if err != nil {
		t.Fatal(err)
	}
	world := anime.NewWorld(anime.Config{Workers: 1})
	if err := world.BindTexture(1, image.NewRGBA(image.Rect(0, 0, 4, 2))); err != nil {
		t.Fatal(err)
	}
	world.NewAnime(nil, 0, effect)
	var frames []int
	for world.Step(); world.Len() > 0; world.Step() {
		for _, sprite := range enginetest.State(world) {
			frames = append(frames, sprite.Frame)
		}
	}
	if want := []int{0, 0, 0, 1, 1, 0, 0, 0, 1, 1}; !slices.Equal(frames, want) {
		t.Errorf("got the frames %v, want %v", frames, want)
	}
}

func TestALoopOfPlayCrossfadesAllTheWayRound(t *testing.T) {
	world, _ := enginetest.Play(t, `anime a { tex "builtin:flake" texdev 2,2 size 1 crossfade script { repeat { play 4 } } }`, anime.SpawnOptions{}, 0)
	var frame anime.Frame
	var geometry anime.Geometry
	for tick := range 40 {
		world.Step()
		world.Collect(&frame, anime.View{})
		frame.Geometry(&geometry, 0, frame.Len())
		face := geometry.Faces[0]
		if got, want := float32(face.Frame)+face.Fade, float32(tick%16)/4; mgl32.Abs(got-want) > 0.01 {
			t.Errorf("tick %d shows frame %v, want %v", tick, got, want)
		}
	}
}
