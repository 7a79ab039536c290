package main

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
)

// drawn renders the first picture of a file, 100 pixels square.
func drawn(t *testing.T, file string, flags ...string) *image.NRGBA {
	t.Helper()
	succeed(t, append([]string{"render", "-o", "out.png", "-size", "100", "-ticks", "1", file}, flags...)...)
	picture, err := png.Decode(strings.NewReader(contents(t, "out.png")))
	if err != nil {
		t.Fatal(err)
	}
	return picture.(*image.NRGBA)
}

// covered returns the box round the pixels that are mostly that colour, and how many they are.
func covered(picture *image.NRGBA, channel int) (box image.Rectangle, count int) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if p := picture.Pix[picture.PixOffset(x, y):]; p[3] > 0 && p[channel] > max(p[(channel+1)%3], p[(channel+2)%3]) {
				box, count = box.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return box, count
}

const red, green = 0, 1

func about(got, want, slack int) bool { return max(got-want, want-got) <= slack }

func TestRenderJoinsARibbonAndBlendsItsColours(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": `
		anime a { script { C128,0,0 @b M10,0,0 C0,128,0 @b } }
		anime b { tex "builtin:square" size 2,50 facing ribbon tint script { W1 } }`})
	picture := drawn(t, "a.anime")
	for x := 4; x < 96; x++ {
		share := 255 * (x - 3) / 94
		if c := picture.NRGBAAt(x, 50); c.A != 255 || !about(int(c.G), share, 12) || !about(int(c.R), 255-share, 12) {
			t.Errorf("at %d: got %v, want about %d of green", x, c, share)
		}
	}
	if box, _ := covered(picture, red); !about(box.Dy(), 19, 1) {
		t.Errorf("it is %d pixels wide, want a fifth of its 94", box.Dy())
	}
}

func TestRenderTurnsEachFacing(t *testing.T) {
	// The green patch of ground raises the camera to 24°, whose cosine is 0.91 and sine 0.41.
	const source = `
		anime a { script { @patch @b } }
		anime patch { tex "builtin:square" size 12 facing ground script { C0,128,0 W1 } }
		anime b { tex "builtin:square" size 4 raise 3 %s script { C128,0,0 %s W1 } }`
	for _, c := range []struct {
		fields, commands string
		// height is the box's height as a percentage of its width, and filled is the percentage of the box that is covered.
		height, filled int
	}{
		{"", "", 100, 100}, {"facing eye", "", 100, 100}, {"facing upright", "", 88, 96}, {"align", "", 88, 96}, {"facing ground", "", 38, 92},
		{"facing tumble", "", 88, 96}, {"facing velocity stretch 400", "S0.01,0,0", 50, 100}, {"facing eye", "R45", 100, 50},
	} {
		inFolderWith(t, map[string]string{"a.anime": fmt.Sprintf(source, c.fields, c.commands)})
		box, count := covered(drawn(t, "a.anime", "-size", "300"), red)
		if box.Empty() || !about(100*box.Dy()/box.Dx(), c.height, 3) || !about(100*count/(box.Dx()*box.Dy()), c.filled, 3) {
			t.Errorf("%+v: %d pixels in %v", c, count, box)
		}
	}
}

func TestRenderPutsThePivotAtThePosition(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": `
		anime a { tex "builtin:square" size 2 pivot -1,-1 script { C128,0,0 @b W1 } }
		anime b { tex "builtin:square" size 2 pivot 1,1 script { C0,128,0 W1 } }`})
	picture := drawn(t, "a.anime")
	above, _ := covered(picture, red)
	below, _ := covered(picture, green)
	if above != image.Rect(50, 3, 97, 50) || below != image.Rect(3, 50, 50, 97) {
		t.Errorf("they cover %v and %v, want two quarters that meet in the middle", above, below)
	}
}

func TestRenderCrossfades(t *testing.T) {
	sheet := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	copy(sheet.Pix, []uint8{255, 0, 0, 255, 0, 255, 0, 255})
	var file strings.Builder
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	inFolderWith(t, map[string]string{"two.png": file.String(), "a.anime": `anime a { tex "two.png" texdev 2,1 size 1 crossfade script { W4 An W4 } }`})
	for skip, want := range []color.NRGBA{{255, 0, 0, 255}, {191, 64, 0, 255}, {128, 128, 0, 255}, {64, 191, 0, 255}, {0, 255, 0, 255}} {
		if got := drawn(t, "a.anime", "-skip", fmt.Sprint(skip)).NRGBAAt(50, 50); !about(int(got.R), int(want.R), 2) || !about(int(got.G), int(want.G), 2) || got.A != 255 {
			t.Errorf("after %d ticks: got %v, want %v", skip, got, want)
		}
	}
}

func TestRenderShadesASolidMeshAndHidesWhatIsInside(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": `
		anime a { mesh "builtin:cube" size 4 solid script { C128,0,0 @b W1 } }
		anime b { tex "builtin:square" size 1 amb add script { C0,128,0 W1 } }`})
	picture := drawn(t, "a.anime")
	// The light gives 0.3 + 0.7 × 0.9² to the top, and 0.3 + 0.7 × 0.74² to the front.
	if top, front := picture.NRGBAAt(50, 10), picture.NRGBAAt(50, 50); top != (color.NRGBA{221, 0, 0, 255}) || front != (color.NRGBA{174, 0, 0, 255}) {
		t.Errorf("the top is %v and the front %v", top, front)
	}
	if box, _ := covered(picture, red); !about(box.Dx(), 94, 4) || box.Min.Y < 1 || box.Max.Y > 99 {
		t.Errorf("it covers %v, want nearly all the picture", box)
	}
}

func TestAnOBJFileIsDrawnAndSurvivesABundle(t *testing.T) {
	inFolderWith(t, map[string]string{
		"models/wedge.obj": "v 0 0 0\r\nv 50 0 0\r\nv 0 50 0\r\nf -3 -2 -1\r\n",
		"a.anime":          `anime a { mesh "models/wedge.obj" size 2 script { C128,0,0 W1 } }`,
	})
	picture := drawn(t, "a.anime")
	if box, count := covered(picture, red); !about(max(box.Dx(), box.Dy()), 94, 4) || !about(100*count/(box.Dx()*box.Dy()), 50, 5) || picture.NRGBAAt(20, 80).A != 255 {
		t.Errorf("got %d pixels in %v, want the lower left half of the picture", count, box)
	}
	want := contents(t, "out.png")

	succeed(t, "build", "-o", "a.animb", "a.anime")
	succeed(t, "dump", "-o", "unpacked/b.anime", "a.animb")
	succeed(t, "build", "-o", "b.animb", "unpacked/b.anime")
	if contents(t, "a.animb") != contents(t, "b.animb") {
		t.Error("what was dumped builds another bundle")
	}
	for _, file := range []string{"a.animb", "unpacked/b.anime"} {
		if drawn(t, file); contents(t, "out.png") != want {
			t.Errorf("%s gives another picture", file)
		}
	}
}

func TestRenderHasNothingToShowOfDistortionOrAnUnboundMesh(t *testing.T) {
	for _, fields := range []string{`tex "builtin:haze" distort 0.1`, "mesh 3"} {
		inFolderWith(t, map[string]string{"a.anime": "anime a { size 1 " + fields + " script { W1 } }"})
		refuse(t, exitFailure, "shows nothing", "render", "-o", "out.png", "a.anime")
	}
}
