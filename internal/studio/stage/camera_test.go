package stage

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

func viewOf(c Camera, s Subject) anime.View {
	size := image.Pt(300, 200)
	return c.View(s, size, image.Rectangle{Max: size})
}

func near(a, b mgl32.Vec2) bool { return a.Sub(b).Len() < 0.002 }

func TestTheSubjectFollowsAPan(t *testing.T) {
	for _, flat := range []bool{false, true} {
		s, c := Subject{Center: mgl32.Vec3{30, 20, 0}, Half: mgl32.Vec3{9, 9, 9}, Flat: flat}, Camera{Yaw: 1, Pitch: 0.4, Zoom: 2}
		for range 2 {
			c.Pan(s, viewOf(c, s), mgl32.Vec2{0.1, -0.15})
		}
		if got := Pin(viewOf(c, s), s.Center); !near(got, mgl32.Vec2{0.7, 0.2}) {
			t.Errorf("flat %v: the subject is at %v", flat, got)
		}
	}
}

func TestAPlaceOutOfViewIsPinnedToItsEdgeAndCanBeFetched(t *testing.T) {
	s := Subject{Half: mgl32.Vec3{1, 1, 1}}
	v := viewOf(Camera{Zoom: 1}, s)
	for place, want := range map[mgl32.Vec3]mgl32.Vec2{{50, 0, 0}: {1, 0.5}, {0, -50, 0}: {0.5, 1}, {-5, 0, 90}: {0, 0.5}, {0, 0, 90}: {0.5, 1}} {
		if got := Pin(v, place); !near(got, want) {
			t.Errorf("%v is pinned at %v, want %v", place, got, want)
		}
		to := mgl32.Vec2{0.6, 0.3}
		if got, visible := Locate(v, Slide(s, v, place, to)); !visible || !near(got, to) {
			t.Errorf("%v slides to %v, want %v", place, got, to)
		}
	}
}
