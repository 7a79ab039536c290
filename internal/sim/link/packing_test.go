package link_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/dev/enginetest"
	"github.com/anime/anime/internal/lang/compile"
)

// packedEffect shows a frame of tex 1. Its first frame is a trimmed row of two pixels, and its second is the same row, rotated.
func packedEffect(t *testing.T, script string) *anime.Effect {
	library := enginetest.CompileText(t, `anime a { tex 1 texdev 2,1 size 9 script { `+script+` W9 } }`)
	animations := enginetest.AnimationsOf(library)
	animations[0].Packing = &material.Packing{Size: image.Pt(4, 3), Frames: []material.PackedFrame{
		{Area: image.Rect(49, 10, 51, 11), Offset: image.Pt(1, 2)},
		{Area: image.Rect(20, 6, 21, 8), Offset: image.Pt(2, 0), Rotated: true},
	}}
	*(*compiled.Library)(library).Program() = *compile.Library(animations)
	return enginetest.EffectAt(library, 0)
}

func TestAPackedFrameIsDrawnUprightInItsPlace(t *testing.T) {
	for script, want := range map[string]map[image.Point]color.RGBA{
		"A0": {{1, 2}: leaf, {2, 2}: sea},
		// Turning a row clockwise puts its left end at the top.
		"A1": {{2, 0}: {255, 0, 0, 255}, {3, 0}: leaf},
	} {
		w := anime.NewWorld(anime.Config{})
		enginetest.Must(t, w.BindTexture(1, redAtlas()))
		w.Spawn(packedEffect(t, script), anime.SpawnOptions{})
		w.Step()
		q := enginetest.OnlyQuad(t, w)
		if q.Source.Size() != image.Pt(4, 3) {
			t.Fatalf("%s: the source is %v", script, q.Source)
		}
		for i := range 12 {
			at := image.Pt(i%4, i/4)
			if got := q.Image.RGBAAt(q.Source.Min.X+at.X, q.Source.Min.Y+at.Y); got != want[at] {
				t.Errorf("%s: %v is %v, want %v", script, at, got, want[at])
			}
		}
	}
}

func TestAPackedFrameOutsideTheBoundImageIsRefused(t *testing.T) {
	const cause = `frame 0 at 49,10,2,1 of "a" is outside texture 1, which is 50×50`
	small, w := image.NewRGBA(image.Rect(0, 0, 50, 50)), anime.NewWorld(anime.Config{})
	w.Spawn(packedEffect(t, ""), anime.SpawnOptions{})
	enginetest.WantCause(t, w.BindTexture(1, small), cause)
	w = anime.NewWorld(anime.Config{})
	enginetest.Must(t, w.BindTexture(1, small))
	enginetest.WantCause(t, w.Spawn(packedEffect(t, ""), anime.SpawnOptions{}).Err(), cause)
}

func TestASpriteWaitsForItsNumberedMask(t *testing.T) {
	w, _ := enginetest.Play(t, `anime a { tex "builtin:glow" mask { tex 3 } size 1 script { color "#123456" W9 } }`, anime.SpawnOptions{}, 1)
	if quads := enginetest.Quads(w, anime.View{}); len(quads) != 0 {
		t.Errorf("%d quads with no mask", len(quads))
	}
	enginetest.Must(t, w.BindTexture(3, redAtlas()))
	enginetest.OnlyQuad(t, w)
}
