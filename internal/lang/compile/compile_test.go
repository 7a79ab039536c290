package compile

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/sim/program"
)

// What scripts mean is tested against the plain interpreter. These tests are of what they cost.

func compiled(t *testing.T, script string) *program.Library {
	t.Helper()
	animations, err := load.Files(fstest.MapFS{"a.anime": {Data: []byte("anime a { size 9 texdev 4,1 script { " + script + " } }")}}, "a.anime")
	if err != nil {
		t.Fatal(err)
	}
	return Library(animations)
}

func TestCommonScriptsStayOutOfTheVM(t *testing.T) {
	for script, want := range map[string][]uint32{
		"Ar (7 Z200,200 An V-8,-8,-8 W1) EE": {7},
		"(60 G-2..2,-2..2,-2..2 D0.97 W1)":   {60},
		"(5 W1 V-3) W1":                      {1, 4, 1},
		"(12 G0,-1,0 W1) S0,9,0 (8 Mr W1)":   {12, 1, 7},
		"(2 (5 M4,0,0 W1) (5 M-4,0,0 W1))":   {5, 5, 5, 5},
		"(9 G0,-1,0 K0.3..0.5 D0.9 W1) W2":   {9, 1, 1},
		"(9 G1,0,0 Y3 V-1 W1)":               {9},
		"W1 (2 An W3)":                       {1, 1, 2, 1, 2},
	} {
		ops := compiled(t, script).Ops
		var got []uint32
		for _, op := range ops[1+slices.IndexFunc(ops, func(op program.Op) bool { return op.Code == program.EndOpening }):] {
			// What follows the end is only for a system's Break.
			if op.Code == program.End {
				break
			}
			if op.Code == program.Play {
				got = append(got, op.Ticks)
			} else {
				t.Errorf("%s needs the VM for op %d", script, op.Code)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s plays deltas for %v ticks, want %v", script, got, want)
		}
	}
}

func TestHugeScriptCompilesToBoundedDeltas(t *testing.T) {
	var script strings.Builder
	for i := range maxFoldedDeltas + 1000 {
		fmt.Fprintf(&script, "Z%d,%d W1 ", i%1000, i/1000)
	}
	if deltas := compiled(t, script.String()).Deltas.Len(); deltas < maxFoldedDeltas-program.PageSize || deltas > maxFoldedDeltas+program.PageSize {
		t.Errorf("%d deltas", deltas)
	}
}

func TestFallingUntilAFloorIsOneWait(t *testing.T) {
	for _, script := range []string{"(300 G0,-1,0 K0 V-1 W1)", "(L K0,2 W1)", "(9..99 D0.9 K0 W1)"} {
		ops := compiled(t, script).Ops
		watch := slices.IndexFunc(ops, func(op program.Op) bool { return op.Code == program.ArmLanding })
		if watch < 0 || ops[watch+1].Code > program.Hold || ops[watch+1].Jump == 0 {
			t.Errorf("%s compiles to %v", script, ops)
		}
	}
}

func TestAnInnerLoopsSpreadStaysInThatLoop(t *testing.T) {
	for _, script := range []string{"(L (2 ~M0,-1,0) K0 W1)", "(9 (2 ~M0,-1,0) W1)"} {
		ops := compiled(t, script).Ops
		at := slices.IndexFunc(ops, func(op program.Op) bool { return op.Ease != program.AtOnce })
		if at < 0 || ops[at].Code != program.Move || ops[at].Level != 2 {
			t.Errorf("%s compiles to %v", script, ops)
		}
	}
}

func TestScriptsSharePages(t *testing.T) {
	var source strings.Builder
	for i := range 40 {
		fmt.Fprintf(&source, "anime a%d { script { (9 Z%d W1) } }\n", i, i+1)
	}
	animations, err := load.Files(fstest.MapFS{"a.anime": {Data: []byte(source.String())}}, "a.anime")
	if err != nil {
		t.Fatal(err)
	}
	scripts := map[*program.Page]int{}
	for _, a := range Library(animations).Animations {
		scripts[a.Scripts[0].Page]++
	}
	// They share the idle delta, so a page holds seven.
	if len(scripts) != 6 || scripts[nil] != 0 {
		t.Errorf("scripts by page: %v", scripts)
	}
}

// A loop is out of the VM if it is one wait, with no op that goes round.
func TestSteeredLoopsStayOutOfTheVM(t *testing.T) {
	for script, blockOps := range map[string]int{
		"(20..60 ~C1,2,3,0 ~>Z1..2 G0,-1,0 W1)":            2,
		"(4 ~C1,128 W1) (9..20$1 ~<C9,0 ~!scale 3 W1 An)":  2,
		"(60 G0,-1..-2$1,0 !noise 1,2,0.1 D0.9 W1)":        2,
		"(60 D0.9 !pull 1,2 !turn -5..5 !aim W1)":          4,
		"(60 G0,-1,0 !bounce 0.2..0.5$1,0.1 W1)":           0,
		"(60 !noise 1,2 ~V0,-128 G0,-1,0 K0 W1)":           2,
		"(20..40 W1 An)":                                   0,
		"(9 ~P1,2,3 ~S0,0,0 ~M1,0,0 ~Y90 ~!toward 0.5 W1)": 5,
	} {
		library := compiled(t, script)
		got := 0
		if s := library.Animations[0].Scripts[0].BlockOps; s != nil {
			got = len(s.List)
		}
		if got != blockOps || slices.ContainsFunc(library.Ops, func(op program.Op) bool { return op.Code == program.Next }) {
			t.Errorf("%s has %d block ops, want %d and no loop in the VM", script, got, blockOps)
		}
	}
}
