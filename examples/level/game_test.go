package main

import (
	"bytes"
	"image"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/anime/anime/examples/internal/shell"
	"github.com/anime/anime/internal/dev/gltest"
)

func TestMain(m *testing.M) { gltest.Main(m) }

var left, rewind = shell.Input{Steer: 1}, shell.Input{Space: true}

// start returns a game, and a function that holds some keys for some ticks and returns the picture below the panel.
func start(t *testing.T) (*game, func(ticks int, input shell.Input) []byte) {
	gltest.Context(t)
	size := image.Pt(320, 180)
	target := gltest.NewTarget(t, size.X, size.Y, gl.RGBA8)
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g, func(ticks int, input shell.Input) []byte {
		t.Helper()
		if err := g.Update(time.Duration(ticks)*tickTime, input); err != nil {
			t.Fatal(err)
		}
		if err := g.Draw(size); err != nil {
			t.Fatal(err)
		}
		// The panel is left out, because it counts the sprites drawn, and those that are just out of view may differ.
		return target.Read().Pix[4*size.X*g.panel.ink.Rect.Dy():]
	}
}

func TestFewOfTheTorchesRunAndFewerAreDrawn(t *testing.T) {
	g, hold := start(t)
	hold(90, shell.Input{})
	stats := g.world.Stats()
	// A circle of 70 m holds 428 cells, and one of 77 m holds 517.
	if awake := stats.Effects - stats.Asleep; stats.Effects != rows*rows+1 || awake < 420 || awake > 525 || stats.Drawn < stats.Live/8 || stats.Drawn > stats.Live/2 {
		t.Errorf("%+v", stats)
	}
}

func TestRewindingShowsEarlierPicturesAndWhatFollowsRepeats(t *testing.T) {
	g, hold := start(t)
	pictures := [][]byte{hold(50, shell.Input{}), hold(37, left), hold(41, shell.Input{})}
	if bytes.Equal(pictures[0], pictures[1]) {
		t.Fatal("nothing moves")
	}
	for i, step := range []struct {
		ticks int
		input shell.Input
		want  int
	}{{41, rewind, 1}, {37, rewind, 0}, {37, left, 1}, {41, shell.Input{}, 2}} {
		if !bytes.Equal(hold(step.ticks, step.input), pictures[step.want]) {
			t.Errorf("after step %d, the picture of tick %d differs", i, g.walker.tick)
		}
	}
}

func TestRewindingStopsAtTheOldestSave(t *testing.T) {
	g, hold := start(t)
	hold(5, rewind)
	hold(3*saveEvery, left)
	want := g.walker
	hold(saves*saveEvery-1, left)
	if hold(9999, rewind); g.walker != want {
		t.Errorf("the walker is %+v, want %+v", g.walker, want)
	}
}
