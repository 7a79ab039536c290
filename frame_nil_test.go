package anime_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

func TestANilOrZeroFrameIsEmpty(t *testing.T) {
	for _, frame := range []*anime.Frame{nil, {}} {
		geometry := anime.Geometry{Corners: make([]anime.Corner, 4), Faces: make([]anime.Face, 1)}
		frame.Geometry(nil, 0, 0)
		frame.Geometry(&geometry, 0, 0)
		if frame.Len() != 0 || frame.Search(1, 1) != 0 || frame.ViewProjection() != (mgl32.Mat4{}) || len(geometry.Corners)+len(geometry.Faces) != 0 {
			t.Errorf("%v has %d quads, and the geometry %+v", frame, frame.Len(), geometry)
		}
		for want, read := range map[string]func(){
			"anime: Frame.Quad: the index is outside the frame":     func() { frame.Quad(0) },
			"anime: Frame.Geometry: the range is outside the frame": func() { frame.Geometry(&geometry, 0, 1) },
		} {
			func() {
				defer func() {
					if got := fmt.Sprint(recover()); got != want {
						t.Errorf("got %q, want %q", got, want)
					}
				}()
				read()
			}()
		}
	}
}

func TestAMaterialWithNoImageHasAnEmptySource(t *testing.T) {
	for _, m := range []*anime.Material{nil, {}} {
		if got := m.Source(3); got != (image.Rectangle{}) {
			t.Errorf("%v has the source %v", m, got)
		}
	}
}
