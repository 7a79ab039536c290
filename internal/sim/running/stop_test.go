package running_test

import (
	"testing"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const minute = 3600

// neverArriving are scripts that wait for a landing or a reach that never comes.
var neverArriving = []string{
	"S0,1,0 (L K0 W1)", "(L K0 W1)", "S0,1,0 (L K0 W7)", "S0,1,0 (L W1 K0) (30 V-4 W1)", "S0,1,0 (L !noise 0.001,1 K0 !land W1)",
	"S0,1,0 (L (3 W2) K0,-9..-1)", "(L !land W1)", "P9,0,0 (L !pull 0,1 W1)", "@b",
}

func waiting(t *testing.T, script string) (*anime.World, anime.Handle) {
	return enginetest.Play(t, `anime a { range 10 script { `+script+` } } anime b { script { (L K0 W1) } }`, anime.SpawnOptions{}, 5)
}

func TestAStoppedEffectEndsWithinAMinute(t *testing.T) {
	for _, script := range append(neverArriving, "(L K0 W1) (L K0 W2) @b EL", "(L K0 (L W1))", "(L (L K0 W1) W1)") {
		w, h := waiting(t, script)
		h.Stop()
		if enginetest.Steps(w, minute); h.Alive() {
			t.Errorf("%s is still alive", script)
		}
	}
}

func TestASleeperThatOnlyWaitsToArriveEndsWithinAMinute(t *testing.T) {
	for _, script := range neverArriving {
		w, h := waiting(t, script)
		enginetest.Steps(w, 2*minute)
		w.SetViewers(enginetest.Along(99))
		if enginetest.Steps(w, minute/2); !h.Alive() {
			t.Errorf("%s ended early", script)
		}
		if enginetest.Steps(w, minute/2); h.Alive() {
			t.Errorf("%s is still alive", script)
		}
	}
}

func TestNeitherStopNorSleepCutsAFiniteScriptShort(t *testing.T) {
	for _, script := range []string{"W9000", "S0,1,0 (9000 K0 W1)", "S0,1,0 (4500 K0 W2)", "S0,-1,0 (L K0 W1) W9000"} {
		stopped, first := waiting(t, script)
		asleep, second := waiting(t, script)
		first.Stop()
		asleep.SetViewers(enginetest.Along(99))
		enginetest.Steps(stopped, 8990)
		enginetest.Steps(asleep, 8990)
		if !first.Alive() || !second.Alive() {
			t.Errorf("%s: stopped %v, asleep %v", script, first.Alive(), second.Alive())
		}
	}
}

func TestASleeperThatMayBeEndlessStays(t *testing.T) {
	for _, script := range []string{"(L W1)", "(L K0 W1) (L W1)", "(L K0 W1) EL", "(L @b W9)"} {
		w, h := waiting(t, script)
		w.SetViewers(enginetest.Along(99))
		if enginetest.Steps(w, 3*minute); !h.Alive() {
			t.Errorf("%s has ended", script)
		}
	}
}

func TestTheWaitForALandingCountsTheEffectsOwnTicks(t *testing.T) {
	w, h := waiting(t, "(L K0 W1)")
	h.Stop()
	h.SetPaused(true)
	enginetest.Steps(w, minute)
	h.SetPaused(false)
	h.SetSpeed(4)
	var snapshot anime.Snapshot
	enginetest.Must(t, w.Save(&snapshot))
	for range 2 {
		ticks := 0
		for ; h.Alive() && ticks < minute; ticks++ {
			w.Step()
		}
		if ticks != 751 {
			t.Errorf("it lasted %d ticks", ticks)
		}
		enginetest.Must(t, w.Restore(&snapshot))
	}
}
