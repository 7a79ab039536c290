//go:build (amd64 || arm64) && !purego

package drawlist

import (
	"slices"
	"testing"
)

// This file is built only where there is a vector form. Anywhere else, the test would compare the portable form with itself.
func TestTheVectorFormOfExpandingGivesThePortableFormsNumbers(t *testing.T) {
	for name, change := range map[string]func(*spriteJob){
		"sorted":      func(*spriteJob) {},
		"unsorted":    func(job *spriteJob) { job.indexes = nil },
		"every other": func(job *spriteJob) { job.stride, job.faces = 8, job.faces[:100] },
		"none":        func(job *spriteJob) { job.faces = nil },
		"a few":       func(job *spriteJob) { job.faces = job.faces[:5] },
		"a ribbon":    func(job *spriteJob) { job.materials[1].apart = true },
	} {
		got, want := jobOf(medley(200)), jobOf(medley(200))
		change(&got)
		change(&want)
		done, wanted := expandSprites(&got), expandSpritesPortably(&want)
		if done != wanted || !slices.Equal(got.faces[:done], want.faces[:done]) || !slices.Equal(got.corners, want.corners) {
			t.Errorf("%s: %d quads differ from the portable form's %d", name, done, wanted)
		}
	}
}
