package collect_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func sideOf(k knot) mgl32.Vec3 {
	return mgl32.Vec3{float32(k.Side[0]), float32(k.Side[1]), float32(k.Side[2])}.Normalize()
}

// The head should be just what a sprite would be that was born at that moment, which a second world shows.
func TestAnAlignedRibbonsHeadStaysOnATurningBlade(t *testing.T) {
	shapes := map[string]func(seconds float32) mgl32.Mat4{
		"plain":    func(float32) mgl32.Mat4 { return mgl32.Ident4() },
		"uneven":   func(float32) mgl32.Mat4 { return mgl32.Scale3D(2, 3, 0.5) },
		"mirrored": func(float32) mgl32.Mat4 { return mgl32.Scale3D(2, -2, 2) },
		"growing":  func(s float32) mgl32.Mat4 { return mgl32.Scale3D(1+9*s, 1+9*s, 1+9*s) },
	}
	for name, shape := range shapes {
		for _, child := range []string{"script { W9 }", "script { M0,0.7,0.1 W9 }", "script { R30 M0.2,0,0 W9 }", "attach script { R30 M0,0.7,0 W9 }"} {
			for _, wait := range []string{"W1", "W3"} {
				t.Run(fmt.Sprint(name, child, wait), func(t *testing.T) {
					source := "anime a { script { P0,0.3,0 (L @r " + wait + ") } }" + ribbon("r", "align "+child)
					matrix := shape(0)
					w, _ := enginetest.Play(t, source, anime.SpawnOptions{Matrix: &matrix}, 1)
					for frame := range 40 {
						seconds := float32(frame+1) / 144
						matrix = enginetest.At(seconds, 0, 0).Mul4(mgl32.HomogRotate3D(mgl32.DegToRad(1200*seconds), mgl32.Vec3{0.6, 0, 0.8})).Mul4(shape(seconds))
						w.Update(time.Second / 144)
						now, _ := enginetest.Play(t, source, anime.SpawnOptions{Matrix: &matrix}, 1)
						strip, want := stripsOf(t, w)[0], stripsOf(t, now)[0][0]
						head := strip[len(strip)-1]
						if head.Position.Sub(want.Position).Len() > 1e-3 || sideOf(head).Sub(sideOf(want)).Len() > 1e-3 || mgl32.Abs(head.Size[0]-want.Size[0]) > 1e-3 {
							t.Fatalf("on frame %d the head is %+v, want %+v", frame, head, want)
						}
					}
				})
			}
		}
	}
}

func TestTheHeadOfAParentThatIsLeftBehindDoesNotTurn(t *testing.T) {
	for _, attach := range []string{"", "attach"} {
		matrix := mgl32.Ident4()
		w, _ := enginetest.Play(t, "anime a { script { @b (L W1) } } anime b { script { S1,0,0 (L @r W2) } }"+ribbon("r", attach+" align script { M0,2,0 W9 }"),
			anime.SpawnOptions{Matrix: &matrix}, 1)
		for frame := range 20 {
			matrix = mgl32.HomogRotate3DX(0.1 * float32(frame))
			w.Update(time.Second / 144)
			strip := stripsOf(t, w)[0]
			if head := strip[len(strip)-1]; sideOf(head).Y() < 0.9999 || mgl32.Abs(head.Position[1]-2) > 1e-3 {
				t.Fatalf("%q: on frame %d the head is %+v", attach, frame, head)
			}
		}
	}
}

func TestAnImageStretchesOverABladeThatTurnsAboutItsPivot(t *testing.T) {
	matrix := mgl32.Ident4()
	w, _ := enginetest.Play(t, "anime a { script { (L @r W1) } }"+ribbon("r", "align pivot -1,0 script { W9 }"), anime.SpawnOptions{Matrix: &matrix}, 1)
	for tick := range 4 {
		matrix = mgl32.HomogRotate3DZ(0.3 * float32(tick+1))
		w.Step()
	}
	for i, k := range stripsOf(t, w)[0] {
		if want := min(float32(i)/4, 1); mgl32.Abs(k.Along-want) > 1e-3 {
			t.Errorf("knot %d is at %v of the image, want %v", i, k.Along, want)
		}
	}
}
