package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// everyMix returns animations whose scripts each need another mix of kernels.
func everyMix() string {
	commands := strings.Fields("G0..1,0,0 G0,0..1,0 G0,0,0..1 M0..1,0,0 M0,0..1,0 M0,0,0..1 V0..1,0,0 V0,0..1,0 V0,0,0..1 Z0..1,0 Z0,0..1")
	var source strings.Builder
	for mix := range 1 << len(commands) {
		fmt.Fprintf(&source, "anime mix%d { script { (9 ", mix)
		for i, command := range commands {
			if mix>>i&1 != 0 {
				source.WriteString(command + " ")
			}
		}
		source.WriteString("W1) } }\n")
	}
	return source.String()
}

func TestThousandsOfUnlikeScriptsTakeBoundedMemory(t *testing.T) {
	library, w := enginetest.CompileText(t, everyMix()), anime.NewWorld(anime.Config{})
	before := enginetest.LiveHeap()
	for i := range library.Names() {
		w.Spawn(enginetest.EffectAt(library, i), anime.SpawnOptions{})
	}
	w.Step()
	if held := enginetest.LiveHeap() - before; held > 64<<20 || w.Len() != len(library.Names()) {
		t.Errorf("%d sprites take %d MiB", w.Len(), held>>20)
	}
}

func TestScriptsPastThatBoundRunAsTheyWouldAlone(t *testing.T) {
	const source = enginetest.Busy + `
anime all { script { @main @swirl,5 @drop,5 W99 } }
anime swirl { tex "builtin:glow" size 2 flat wrap facing velocity stretch 1 script { O3 (9 Y7 V9 W1) C0..99 (9 Z0..1 R5 D0.5 W1) } }
anime drop { tex "builtin:glow" size 2 facing ground script { P0,9,0 (L G0,-1,0 K0 W1) W9 } }`
	run := func(text string) *anime.World {
		effect, err := enginetest.CompileText(t, text).Effect("all")
		if err != nil {
			t.Fatal(err)
		}
		w := anime.NewWorld(anime.Config{})
		w.Spawn(effect, anime.SpawnOptions{Seed: 1})
		return w
	}
	alone, crowded := run(source), run(everyMix()+source)
	for range 200 {
		alone.Update(enginetest.Tick / 3)
		crowded.Update(enginetest.Tick / 3)
		if !slices.Equal(enginetest.State(crowded), enginetest.State(alone)) || !sameQuads(enginetest.Quads(crowded, enginetest.Perspective), enginetest.Quads(alone, enginetest.Perspective)) {
			t.Fatalf("got %v, want %v", enginetest.State(crowded), enginetest.State(alone))
		}
	}
}

// sameQuads allows any order, since ties in depth go by the order of birth.
func sameQuads(a, b []anime.Quad) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(q anime.Quad) bool { return !slices.Contains(b, q) })
}
