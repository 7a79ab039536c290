package step_test

import (
	"slices"
	"testing"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestARateKeepsItsFraction(t *testing.T) {
	for loop, want := range map[string][]int{
		"forever { emit dot, 600/s }":                {10, 20, 30},
		"forever { emit dot, 24/s }":                 {0, 0, 1, 1, 2, 2},
		"forever { emit dot, 90/s }":                 {1, 3, 4, 6},
		"forever { repeat 2 { emit dot, 15/s } }":    {0, 1, 1, 2},
		"over 4 { emit dot, 0..240/s$pop }":          {2, 6, 8, 8},
		"repeat 9 { over 1 { emit dot, 30/s } }":     {0, 1, 1, 2},
		"forever { emit dot, 30/s emit dot, 30/s } ": {0, 2, 2, 4},
	} {
		w, _ := enginetest.Play(t, someCurves+"anime a { script { "+loop+" } } anime dot { script { wait 999 } }", anime.SpawnOptions{}, 0)
		var got []int
		for range want {
			w.Step()
			got = append(got, len(enginetest.Named(w, "dot")))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v children, want %v", loop, got, want)
		}
	}
	for rate, want := range map[string]int{"1/s": 60, "7/s": 420, "0.5/s": 30, "1005/s": 60300, "1001/s": 60060, "1999/s": 119940, "0.1/s": 6, "13/s": 780} {
		w, _ := enginetest.Play(t, "anime a { script { over 60s { emit dot, "+rate+" } } } anime dot { script { wait 9999 } }", anime.SpawnOptions{}, 3601)
		if w.Len() != want {
			t.Errorf("a minute at %s starts %d children, want %d", rate, w.Len(), want)
		}
	}
}

// wantEvenGaps checks the distances along X between the quads that are drawn between two values of x.
func wantEvenGaps(t *testing.T, what string, w *anime.World, from, to, gap float32) {
	t.Helper()
	var xs []float32
	for _, q := range enginetest.Quads(w, anime.View{}) {
		if x := enginetest.Centre(q).X(); x > from && x < to {
			xs = append(xs, x)
		}
	}
	slices.Sort(xs)
	for i := 1; i < len(xs) || i < 4; i++ {
		if i >= len(xs) || !enginetest.Within(xs[i:i+1], []float32{xs[i-1] + gap}, 0.01) {
			t.Fatalf("%s: the children are at %v, want gaps of %v", what, xs, gap)
		}
	}
}

func TestARateIsSpreadEvenlyInPlaceAndAge(t *testing.T) {
	for rate, gap := range map[string]float32{"150/s": 0.4, "40/s": 1.5, "60/s": 1} {
		emitter := "forever { emit dot, " + rate + " } } } anime dot { tex \"builtin:glow\" size 1 script { "
		w, _ := enginetest.Play(t, "anime a { script { speed 1,0,0 "+emitter+"wait 99 } }", anime.SpawnOptions{}, 20)
		wantEvenGaps(t, rate+" from a moving parent", w, 0.5, 99, gap)

		w, _ = enginetest.Play(t, "anime a { script { "+emitter+"speed 1,0,0 wait 99 } }", anime.SpawnOptions{}, 20)
		wantEvenGaps(t, rate+" of moving children", w, -99, 99, gap)

		w, h := enginetest.Play(t, "anime a { script { "+emitter+"wait 99 } }", anime.SpawnOptions{}, 1)
		for x := range 20 {
			h.Move(enginetest.At(float32(x+1), 0, 0))
			w.Step()
		}
		wantEvenGaps(t, rate+" from a moving matrix", w, 0.5, 99, gap)
	}
}

func TestARateSpreadsNoOtherEmit(t *testing.T) {
	w, _ := enginetest.Play(t, "anime a { script { speed 1,0,0 forever { emit b, 120/s emit dot, 4 } } } anime b { script { } } anime dot { script { wait 9 } }", anime.SpawnOptions{}, 3)
	if got := enginetest.Marks(w); !slices.Equal(got, []float32{0, 1, 2}) {
		t.Errorf("the children are at %v", got)
	}
}
