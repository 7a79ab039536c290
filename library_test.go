package anime_test

import (
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/syntax"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestLiteralsEqualTheirText(t *testing.T) {
	sheet, err := os.ReadFile("testdata/release/sheet.png")
	if err != nil {
		t.Fatal(err)
	}
	fsys := fstest.MapFS{"sheet.png": {Data: sheet}, "a.anime": {Data: []byte(`
		anime all {
			tex "sheet.png" texdev 3,2 n_anime 5 raise 1.5 size 7,8 v 9 amb 3 mode 1
			pre_script { pos 1,2,3 speed 4,5,6 scr_num 1 s_anim 4 }
			script { W1 } script { @zero,2 (L An W1) }
			facing velocity stretch 0.1 filter nearest wrap flat tint attach inherit 0.5 trail
		}
		anime zero { v 0 amb 0 script { } }
		anime bound { tex 7 size 0 v 0 amb 0 texdev 2,2 facing ground script { A3 } }`)}}
	fromText, err := anime.Load(fsys, "*.anime")
	if err != nil {
		t.Fatal(err)
	}
	fromGo, err := anime.NewLibrary(fsys,
		anime.Animation{
			Name: "all", Tex: "sheet.png", TexDevX: 3, TexDevY: 2, NAnime: 5, Raise: 1.5, SizeW: 7, SizeH: 8, V: 9, Amb: anime.BlendQuarter, Mode: 1,
			PreScript: anime.PreScript{Pos: mgl32.Vec3{1, 2, 3}, Speed: mgl32.Vec3{4, 5, 6}, ScrNum: 1, SAnim: 4},
			Scripts:   []string{"W1", "@zero,2 (L An W1)"},
			Facing:    anime.FacingVelocity, Stretch: 0.1, Nearest: true, Wrap: true, Flat: true, Tint: true, Attach: true, Inherit: 0.5, Trail: true,
		},
		anime.Animation{Name: "zero", Scripts: []string{""}},
		anime.Animation{Name: "bound", TexNumber: 7, TexDevX: 2, TexDevY: 2, Facing: anime.FacingGround, Scripts: []string{"A3"}},
	)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := syntax.Print(enginetest.AnimationsOf(fromGo)), syntax.Print(enginetest.AnimationsOf(fromText)); string(got) != string(want) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	if !slices.Equal(enginetest.AnimationsOf(fromGo)[0].Texture.Image.Pix, enginetest.AnimationsOf(fromText)[0].Texture.Image.Pix) {
		t.Error("the images differ")
	}
}

func TestLiteralsAreChecked(t *testing.T) {
	for want, spoil := range map[string]func(*anime.Animation){
		`Animation(a b): the name "a b" must be`:          func(a *anime.Animation) { a.Name = "a b" },
		`Animation(a): "a" has no script`:                 func(a *anime.Animation) { a.Scripts = nil },
		`Animation(a):5:1: too many scripts`:              func(a *anime.Animation) { a.Scripts = make([]string, 5) },
		`Animation(a):3:4: unknown command "Q"`:           func(a *anime.Animation) { a.Scripts = []string{"W1\nW2", "W3 Q"} },
		`Animation(a):1:4: expected a command, found "}"`: func(a *anime.Animation) { a.Scripts = []string{"W1 } W2"} },
		`Animation(a):1:1: unknown child "b"`:             func(a *anime.Animation) { a.Scripts = []string{"@b"} },
		`Animation(a): mode: 2 is out of range`:           func(a *anime.Animation) { a.Mode = 2 },
		`Animation(a): facing: 7 is out of range`:         func(a *anime.Animation) { a.Facing = 7 },
		`Animation(a): texdev: -1 is out of range`:        func(a *anime.Animation) { a.TexDevY = -1 },
		`Animation(a): speed: NaN is out of range`:        func(a *anime.Animation) { a.PreScript.Speed[1] = float32(math.NaN()) },
		`Animation(a): scr_num 1 does not exist`:          func(a *anime.Animation) { a.PreScript.ScrNum = 1 },
		`Animation(a): tex is given twice`:                func(a *anime.Animation) { a.Tex, a.TexNumber = "builtin:glow", 1 },
		`Animation(a): missing image "a.png": no file sy`: func(a *anime.Animation) { a.Tex = "a.png" },
	} {
		a := anime.Animation{Name: "a", Scripts: []string{"W1"}}
		spoil(&a)
		if _, err := anime.NewLibrary(nil, a); err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLoadReportsEachFaultAsAnError(t *testing.T) {
	_, err := anime.Load(fstest.MapFS{"fx/a.anime": {Data: []byte("anime a {\n  v 300\r\n}")}}, "fx/*.anime")
	var first *anime.Error
	if !errors.As(err, &first) || *first != (anime.Error{File: "fx/a.anime", Line: 1, Column: 7, Cause: `"a" has no script`, Source: "anime a {"}) {
		t.Fatalf("got %#v", first)
	}
	if want := "fx/a.anime:1:7: \"a\" has no script\nfx/a.anime:2:5: v: 300 is out of range: it must be from 0 to 255"; err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestEffectsByName(t *testing.T) {
	lib, err := anime.NewLibrary(nil, anime.Animation{Name: "smoke", Scripts: []string{"(L @ash,2 W1)"}}, anime.Animation{Name: "ａｓｈ", Scripts: []string{"W3..5"}})
	if err != nil {
		t.Fatal(err)
	}
	if names := lib.Names(); !slices.Equal(names, []string{"smoke", "ash"}) {
		t.Errorf("names %q", names)
	}
	if _, err := lib.Effect("Smoke"); err == nil || err.Error() != `unknown effect "Smoke"; did you mean "smoke"?` {
		t.Errorf("got %v", err)
	}
	for name, want := range map[string]anime.Info{"smoke": {anime.Forever, anime.Forever, 11, 11, 6}, "ａｓｈ": {3, 5, 1, 1, 1}} {
		effect, err := lib.Effect(name)
		if err != nil {
			t.Fatal(err)
		}
		if effect.Name() != syntax.FoldName(name) || effect.Info() != want {
			t.Errorf("%s: got %s with %+v", name, effect.Name(), effect.Info())
		}
	}
}
