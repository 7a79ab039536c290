package step_test

import (
	"testing"

	"github.com/anime/anime"
	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestAForeseenEndIsWhenTheVMEndsTheScript(t *testing.T) {
	for _, script := range []string{
		"W1", "W7", "W2 Z1 W3", "(5 Z1 W1)", "(5 ~!scale 0 W1)", "(3 H9 W2) W1", "(2 (3 H9 W1) (2 ~Z1 W1))", "(4 W1 Z1) V-1", "(1 W1 Z1) W1",
		"(3 G0,-1,0 K0.5 W1) W2", "(6 ~>Z1 !noise 1,1,1 W1)", "(9 Z1) W3",
	} {
		library := enginetest.CompileText(t, "anime a { script { "+script+" } }")
		w := anime.NewWorld(anime.Config{})
		w.Spawn(enginetest.EffectAt(library, 0), anime.SpawnOptions{})
		var lived uint32
		for w.Step(); w.Len() > 0; w.Step() {
			lived++
		}
		ops := (*compiled.Library)(library).Program()
		start := components.ScriptVM{PC: ops.Animations[0].Scripts[0].PC}
		if got := ops.TicksToEnd(start, false, lived); got != lived || ops.TicksToEnd(start, false, lived-1) < lived {
			t.Errorf("%s lives %d ticks, but %d were foreseen", script, lived, got)
		}
	}
}
