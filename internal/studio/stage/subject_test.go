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
