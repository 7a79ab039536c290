package gpu

import (
	"fmt"
	"image"
	"image/color"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/anime/anime"
)

const pageBytes = 4 * layerSize * layerSize

// boundFrame returns a frame, from a world of its own, that shows the image.
func boundFrame(t *testing.T, img image.Image) *anime.Frame {
	world := start(t, `anime a { tex 1 size 20 script { W1 } }`, anime.SpawnOptions{})
	check(t, world.BindTexture(1, img))
	return collect(world, front)
}

func cgoCalls(call func()) int64 {
	before := runtime.NumCgoCall()
	call()
	return runtime.NumCgoCall() - before
}

func TestWorldsTakeTurnsWithoutUploadingAndIdleSheetsAreFreed(t *testing.T) {
	s := newRig(t, 64, 64)
	colors := []color.RGBA{red, green, blue, white}
	var frames []*anime.Frame
	// The middle two need a layer each, and the last fits none.
	for i, side := range []int{8, 1200, 1200, 1500} {
		frames = append(frames, boundFrame(t, blocks(side, 1, colors[i])))
		s.draw(frames[i])
	}
	if got, want := s.renderer.Stats().TextureBytes, 2*pageBytes+4*2250*1500; got != want {
		t.Errorf("%d bytes of textures, want %d", got, want)
	}
	steady := s.steadyCalls(frames[3]) + callsPerUpload // a turn uploads the materials' table
	for turn := range 2 * keptFor {
		s.Clear(backdrop)
		if calls := cgoCalls(func() { s.draw(frames[turn%4]) }); calls != steady {
			t.Fatalf("turn %d made %d calls, want %d", turn, calls, steady)
		}
		if got := middle(s.Read()); got != colors[turn%4] {
			t.Fatalf("turn %d shows %v, want %v", turn, got, colors[turn%4])
		}
	}

	for range keptFor + 1 {
		s.draw(frames[2])
	}
	if bytes, got := s.renderer.Stats().TextureBytes, middle(s.show(frames[2])); bytes != pageBytes || got != blue {
		t.Errorf("with one world left: %d bytes and %v, want %d and blue", bytes, got, pageBytes)
	}
	for range keptFor + 1 {
		s.draw(new(anime.Frame))
	}
	if bytes := s.renderer.Stats().TextureBytes; bytes != 0 {
		t.Errorf("with no world left: %d bytes", bytes)
	}
	if got := middle(s.show(frames[0])); got != red {
		t.Errorf("a world that came back shows %v", got)
	}
}

func TestANewImageOnEveryFrameLeaksNothing(t *testing.T) {
	s := newRig(t, 64, 64)
	world := start(t, `anime a { tex 1 size 20 script { W1 } }`, anime.SpawnOptions{})
	objects := 0
	for i := range 5 * keptFor {
		want := color.RGBA{uint8(i), uint8(i >> 8), 0, 255}
		check(t, world.BindTexture(1, blocks(64, 1, want)))
		if got := middle(s.show(collect(world, front))); got != want {
			t.Fatalf("image %d shows %v, want %v", i, got, want)
		}
		if i == 0 {
			objects = liveObjects()
		}
	}
	if bytes, now := s.renderer.Stats().TextureBytes, liveObjects(); bytes != pageBytes || now != objects {
		t.Errorf("%d bytes in %d objects, want %d in %d", bytes, now, pageBytes, objects)
	}
}

func TestALargeSheetDrawsInOrderAmongSmallOnes(t *testing.T) {
	s := newRig(t, 64, 64)
	world := start(t, `
		anime under { tex "white.png" size 50 script { @large @over @unbound W1 } }
		anime large { tex 1 texdev 2,1 size 30 script { A1 W1 } }
		anime over  { tex "white.png" size 10 script { C0,0,128 W1 } }
		anime unbound { tex 2 size 60 script { W1 } }`, anime.SpawnOptions{})
	check(t, world.BindTexture(1, blocks(1100, 2, red, green)))
	got := s.show(collect(world, front))
	for x, want := range map[int]color.RGBA{32: blue, 17: green, 46: green, 52: white, 60: backdrop} {
		if got.RGBAAt(x, 32) != want {
			t.Errorf("x %d: got %v, want %v", x, got.RGBAAt(x, 32), want)
		}
	}
	if calls := s.renderer.Stats().DrawCalls; calls != 3 {
		t.Errorf("%d draw calls, want 3", calls)
	}
}

func TestAnUnsortedFrameIsSplitAroundALargeSheet(t *testing.T) {
	s := newRig(t, 64, 64)
	world := start(t, `
		anime small { tex "white.png" size 10 amb add script { C0,0,128 @large W1 } }
		anime large { tex 1 size 30 amb add script { C128,128,128 W1 } }`, anime.SpawnOptions{})
	check(t, world.BindTexture(1, blocks(1500, 1, red)))
	frame := collect(world, front)
	if len(contentsOf(frame).Order) > 0 {
		t.Fatal("the frame is sorted")
	}
	got := s.show(frame)
	for x, want := range map[int]color.RGBA{32: {255, backdrop.G, 255, 255}, 44: {255, backdrop.G, backdrop.B, 255}, 60: backdrop} {
		if got.RGBAAt(x, 32) != want {
			t.Errorf("x %d: got %v, want %v", x, got.RGBAAt(x, 32), want)
		}
	}
	if calls := s.renderer.Stats().DrawCalls; calls != 2 {
		t.Errorf("%d draw calls, want 2", calls)
	}
}

func TestATextureThatTheDriverRefusesIsAnError(t *testing.T) {
	newRig(t, 1, 1)
	var huge texture
	err := huge.allocate(image.Pt(1<<20, 1), 1)
	gl.GetError()
	if err == nil || !strings.Contains(err.Error(), "no room") || huge != (texture{}) {
		t.Errorf("got %+v and %v", huge, err)
	}
}

func TestReloadingFreesTheOldImages(t *testing.T) {
	s := newRig(t, 64, 64)
	const source = `anime a { tex "rgb.png" texdev 3,3 size 20 script { A%d (L W1) } }`
	world := start(t, fmt.Sprintf(source, 0), anime.SpawnOptions{})
	for i := range 30 {
		check(t, world.Reload(load(t, fmt.Sprintf(source, i%3))))
		world.Step()
		if got, want := middle(s.show(collect(world, front))), []color.RGBA{red, green, blue}[i%3]; got != want {
			t.Fatalf("reload %d shows %v, want %v", i, got, want)
		}
	}
	for range keptFor + 1 {
		world.Step()
		s.draw(collect(world, front))
	}
	if kept := len(s.renderer.atlas.residents); kept != 1 {
		t.Errorf("%d sheets are kept, want 1", kept)
	}
}
