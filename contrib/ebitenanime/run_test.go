//go:build (amd64 || arm64) && !purego

package ebitenanime

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/internal/affine"
)

// This file is built only where runs exist. Anywhere else, the test would have nothing to compare.
func TestRunsWriteTheVerticesThatSingleSpritesDo(t *testing.T) {
	frame := medleyFrame(t)
	r, contents := settled(t, frame, ebiten.NewImage(64, 64)), contentsOf(frame)
	begin(r, show(r, frame), frame)
	inRuns := 0
	for i := range contents.Instances {
		in := contents.Instances[i : i+1]
		dm := r.materialOf(&in[0])
		r.batch.count, r.batch.open.kind = 0, dm.needs.kind
		if r.addRun(in) == 0 {
			continue
		}
		inRuns++
		written := r.batch.count
		if r.addSprite(dm, &in[0], uint32(i)); r.batch.count != 2*written {
			t.Fatalf("%+v: %d vertices in a run, and %d alone", in[0], written, r.batch.count-written)
		}
		for j, got := range r.batch.vertices[:written] {
			want := r.batch.vertices[written+j]
			if affine.Abs(got.DstX-want.DstX)+affine.Abs(got.DstY-want.DstY) < 1e-3 {
				got.DstX, got.DstY = want.DstX, want.DstY
			}
			if got != want {
				t.Fatalf("%+v: in a run %v, and alone %v", in[0], got, want)
			}
		}
	}
	if inRuns != 309 {
		t.Errorf("%d sprites were in runs, want 309", inRuns)
	}
}
