package main

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/studio/stage"
)

func studioOf(t *testing.T, o options) *studio {
	t.Helper()
	c, err := openCatalog(o.files)
	t.Cleanup(c.library.Close)
	check(t, err)
	s, err := newStudio(c, nil, o)
	check(t, err)
	return s
}

// saveAndWait saves by renaming, so that the demo sees one save however slow the machine is.
func saveAndWait(t *testing.T, s *studio, file, text string) {
	t.Helper()
	check(t, os.Rename(write(t, file+"~", text), file))
	for deadline := time.Now().Add(time.Minute); !s.applySave(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the save was never taken up")
		}
	}
}

func corners(s *studio) (all [][4]mgl32.Vec3) {
	var frame anime.Frame
	s.player.World.Collect(&frame, anime.View{})
	for i := range frame.Len() {
		all = append(all, frame.Quad(i).Corners)
	}
	return all
}

func TestSteppingBackReplaysClicksToo(t *testing.T) {
	s := studioOf(t, options{effect: "grenade", seed: 7})
	for frame := range 50 {
		if s.advance(7 * time.Millisecond); frame == 20 {
			s.player.Spawn(mgl32.Vec3{3, 0, 0})
		}
	}
	s.step(1)
	want := corners(s)
	s.step(1)
	if slices.Equal(corners(s), want) {
		t.Error("a tick forward changed nothing")
	}
	s.step(-1)
	if !slices.Equal(corners(s), want) || s.player.Tick != 22 || s.player.World.Stats().Effects != 2 {
		t.Errorf("a tick back shows another picture, at tick %d, with %+v", s.player.Tick, s.player.World.Stats())
	}
}

func TestSlowMotionAndPause(t *testing.T) {
	s := studioOf(t, options{})
	var ticks []int
	for round := range 4 {
		s.paused = round == 3
		for range 16 {
			s.advance(50 * time.Millisecond)
		}
		ticks = append(ticks, s.player.Tick)
		s.changeSpeed()
	}
	if want := []int{48, 60, 63, 63}; !slices.Equal(ticks, want) {
		t.Errorf("got ticks %v, want %v", ticks, want)
	}
}

func TestStressKeepsItsCopiesPlaying(t *testing.T) {
	s := studioOf(t, options{effect: "muzzle_flash", stress: 200})
	s.player.Seek(300)
	if playing := s.player.World.Stats().Effects; playing < 180 || playing > 200 {
		t.Errorf("%d effects are playing, want about 200", playing)
	}
}

func TestPausedEditComesBackToItsTick(t *testing.T) {
	file := write(t, filepath.Join(t.TempDir(), "a.anime"), square("1", "128"))
	s := studioOf(t, options{files: []string{file}})
	s.step(9)
	saveAndWait(t, s, file, square("1.5", "128"))
	if quad := corners(s)[0]; s.player.Tick != 9 || quad[1].X()-quad[0].X() != 1.5 {
		t.Errorf("at tick %d the sprite is %v, want tick 9 and a width of 1.5", s.player.Tick, quad)
	}
}

func TestClickLandsUnderThePointer(t *testing.T) {
	s, size := studioOf(t, options{effect: "campfire"}), image.Pt(800, 600)
	view := s.camera.View(s.subject, size, image.Rect(200, 0, 800, 600))
	hit := stage.Pick(s.subject, view, mgl32.Vec2{0.75, 0.9})
	if at := mgl32.TransformCoordinate(hit, view.Projection.Mul4(view.View)); hit.Y() != 0 || at.Vec2().Sub(mgl32.Vec2{0.5, -0.8}).Len() > 1e-3 {
		t.Errorf("the click hit %v, which is drawn at %v", hit, at)
	}
}

func (l line) text() (text string) {
	for _, s := range l.spans {
		text += s.text
	}
	return text
}

func TestWrapKeepsWordsWhole(t *testing.T) {
	f, err := newFaces(1)
	check(t, err)
	var rows []string
	for _, row := range (line{f.code, highlight("Z-0.13 W1) @a_very_long_name")}).wrap(line{f.code, []span{{text: "12345678"}}}.width(), "") {
		rows = append(rows, strings.TrimSpace(row.text()))
	}
	if want := []string{"Z-0.13", "W1) @a_v", "ery_long", "_name"}; !slices.Equal(rows, want) {
		t.Errorf("got %q, want %q", rows, want)
	}
}

func TestTextFitsAndShowsTheFaultsLine(t *testing.T) {
	file := write(t, filepath.Join(t.TempDir(), "a.anime"), square("1", "128"))
	s := studioOf(t, options{files: []string{file}})
	saveAndWait(t, s, file, "anime a {\n\tscript { W1 Q }\n}")
	for size, scale := range map[image.Point]float32{{1280, 720}: 1, {2560, 1440}: 2, {1200, 900}: 1.5, {480, 360}: 1} {
		var h hud
		check(t, h.fit(size, scale))
		var text string
		for _, p := range h.panels(s, 1) {
			for _, l := range p.lines {
				text += l.text() + "\n"
			}
			if !p.box.In(image.Rectangle{Max: size}) {
				t.Errorf("at %v a panel is at %v", size, p.box)
			}
		}
		for _, want := range []string{"square", "a.anime:2:14: ", "\n script { W1 Q }\n             ^\n", "1\u00a0draw\u00a0call"} {
			if !strings.Contains(text, want) {
				t.Errorf("at %v the text lacks %q:\n%s", size, want, text)
			}
		}
	}
}
