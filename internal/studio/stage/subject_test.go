package stage

import (
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

func TestALateEffectIsFound(t *testing.T) {
	for _, script := range []string{"W400 @flash", "W3000 @flash", "(L W700 @flash)"} {
		source := "anime a { script { " + script + ` } } anime flash { tex "builtin:square" size 4 script { P50,0,0 W3 } }`
		library, err := anime.Load(fstest.MapFS{"a.anime": {Data: []byte(source)}}, "a.anime")
		if err != nil {
			t.Fatal(err)
		}
		effect, _ := library.Effect("a")
		if s, _ := Prepare(effect, InputsOf(effect), 1, Settings{}, 0); s.Blank || s.Center.Sub(mgl32.Vec3{50, 0, 0}).Len() > 0.1 {
			t.Errorf("%s: the subject is %+v", script, s)
		}
	}
}

func TestWhatEachSignalShowsIsInView(t *testing.T) {
	const sides = `anime left { tex "builtin:square" size 4 script { move -20,0,0  wait 200 } } anime right { tex "builtin:square" size 4 script { move 20,0,0  wait 200 } }`
	for name, script := range map[string]string{
		"each ends the effect": "forever { until a { emit left  end }  until b { emit right  end } }",
		"b follows a":          "forever { until a }  emit left  forever { until b }  emit right",
		"a follows b":          "forever { until b }  emit left  forever { until a }  emit right",
	} {
		library, err := anime.Load(fstest.MapFS{"a.anime": {Data: []byte("anime main { script { " + script + " } } " + sides)}}, "a.anime")
		if err != nil {
			t.Fatal(err)
		}
		effect, _ := library.Effect("main")
		if s, _ := Prepare(effect, InputsOf(effect), 1, Settings{}, 0); s.Center.X()-s.Half.X() > -20 || s.Center.X()+s.Half.X() < 20 {
			t.Errorf("%s: the subject is %+v", name, s)
		}
	}
}
