package gpu

import (
	"errors"
	"testing"

	"github.com/anime/anime"
)

func TestANilOrZeroRendererSaysSo(t *testing.T) {
	for r, want := range map[*Renderer]error{nil: errNil, {}: errClosed} {
		for _, frame := range []*anime.Frame{nil, {}} {
			for i, err := range []error{r.Draw(frame), r.DrawWith(frame, Options{}), r.Upload(frame, Options{}), r.DrawUpTo(0)} {
				if !errors.Is(err, want) {
					t.Errorf("call %d gave %v, want %v", i, err, want)
				}
			}
		}
		if r.Close(); r.Stats() != (Stats{}) {
			t.Errorf("the stats are %+v", r.Stats())
		}
	}
}

func TestANilOrZeroFrameDrawsNothing(t *testing.T) {
	s := newRig(t, 8, 8)
	s.Clear(backdrop)
	for _, frame := range []*anime.Frame{nil, {}} {
		r := s.renderer
		check(t, errors.Join(r.Draw(frame), r.DrawWith(frame, Options{Linear: true}), r.Upload(frame, Options{}), r.DrawUpTo(0), r.DrawUpTo(9)))
		if drawn := covered(s.Read()); !drawn.Empty() || r.Stats() != (Stats{}) {
			t.Errorf("drew %v, with %+v", drawn, r.Stats())
		}
	}
}
