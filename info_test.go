package anime_test

import (
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestInputsListWhatAGameCanSteer(t *testing.T) {
	got := enginetest.FirstEffect(t, `param width 40 in 0..500  param unread 1  param area 1,2,3 in -9..9  param team "#ff00ff00"
		anime a { script { size $width forever { until release { emit b } until cancel } } }
		anime b { wind 1 script { box $area color $team over 9 { land } } }`).Inputs()
	want := anime.Inputs{
		Params: []anime.ParamInfo{
			{Name: "width", Kind: anime.NumberParam, Default: mgl32.Vec4{40}, Max: 500},
			{Name: "area", Kind: anime.VectorParam, Default: mgl32.Vec4{1, 2, 3}, Min: -9, Max: 9},
			{Name: "team", Kind: anime.ColorParam, Default: mgl32.Vec4{1, 0, 1, 0}, Max: 1},
		},
		Signals: []string{"cancel", "release"}, Collider: true, Wind: true,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
