package analysis

import (
	"slices"
	"strings"
	"testing"

	"github.com/anime/anime/internal/lang/syntax"
)

func TestCostOfBlocksAndRates(t *testing.T) {
	const e = Endless
	for script, want := range map[string][4]int64{
		"chance 0.5 { emit ten, 3 } wait 1":    {1, 10, 4, 4},
		"chance 1 { emit ten }":                {10, 10, 1, 1},
		"chance 0 { emit ten } wait 1":         {1, 1, 1, 1},
		"wait 2 chance 0.5 { end } wait 3":     {2, 5, 1, 1},
		"wait 2 chance 1 { end } wait 3":       {2, 2, 1, 1},
		"forever { chance 0.1 { end } }":       {0, e, 1, 1},
		"forever { until go }":                 {0, e, 1, 1},
		"forever { until go } emit ten, 4":     {10, e, 5, 5},
		"forever { until go { emit ten, 4 } }": {0, e, 5, 5},
		"over 5 { until go } wait 2":           {2, 7, 1, 1},

		"over 120 { land { emit ten, 12 } }":                    {0, 130, 13, 13},
		"repeat { over 9 { land { emit ten, 3 } } wait 20 }":    {e, e, 4, 4},
		"forever { } over 9 { land { emit ten, 3 } }":           {e, e, 1, 4},
		"repeat 2 { forever { } over 9 { land { emit ten } } }": {e, e, 1, 3},
		"over 30 { bounce 1 { emit ten, 2 } }":                  {30, 40, 21, 21},
		"over 3 { bounce 1 { emit ten, 2 } }":                   {3, 13, 7, 7},
		"bounce 1 { emit ten } wait 4":                          {4, 14, 5, 5},
		"wait 2 bounce 1 { end } wait 4":                        {2, 6, 1, 1},
		"bounce 1 { emit eternal } forever { }":                 {e, e, e, e},

		"forever { emit ten, 120/s }":   {e, e, 21, 21},
		"forever { emit ten, 15/s }":    {e, e, 4, 4},
		"over 4 { emit ten, 0..100/s }": {4, 13, 8, 8},
	} {
		_, animations := loadText(t, "anime a { script { "+script+" } }"+cast)
		if got := New(animations).Cost(syntax.ScriptID{}); [4]int64{got.MinLife, got.MaxLife, got.MaxSprites, got.MaxSpritesStopped} != want {
			t.Errorf("%s: got %v, want %v", script, got, want)
		}
	}
}

func TestOnlyWhatComesByItselfIsExpectedToEndALoop(t *testing.T) {
	for script, ends := range map[string]bool{
		"forever { land }":                   true,
		"forever { bounce 1 { end } }":       true,
		"forever { chance 0.1 { end } }":     true,
		"forever { land until go }":          true,
		"forever { until go }":               false,
		"forever { until go { end } }":       false,
		"forever { chance $p { end } }":      false,
		"forever { bounce 1 { emit ten } }":  false,
		"repeat { over 9 { land } wait 1 } ": false,
	} {
		_, animations := loadText(t, "param p 0 anime a { script { "+script+" } }"+cast)
		if got := New(animations).LongestIfArriving(syntax.ScriptID{}, 100); (got < Endless) != ends {
			t.Errorf("%s: got %d", script, got)
		}
	}
}

func TestInputsAndWarmUpLookInsideBlocks(t *testing.T) {
	_, animations := loadText(t, `param unread 0  param area 1,1,1  param team "#fff"
		anime a { script { forever { until stop chance 0.5 { emit b } } } }
		anime b { script { over 30 { until go { box $area emit c } until stop } } }
		anime c { wind 1 script { over 20 { chance 0.5 { land { color $team } } } } }`)
	z := New(animations)
	in := z.Inputs(syntax.ScriptID{})
	if read := in.Read(animations[0].Declared); len(read) != 2 || read[0].Name != "area" || read[1].Name != "team" ||
		!slices.Equal(in.Signals, []string{"go", "stop"}) || !in.Wind || !in.Collider || in.Target {
		t.Errorf("it reads %v, with the signals %v, wind %v, collider %v and target %v", read, in.Signals, in.Wind, in.Collider, in.Target)
	}
	if settles, trail := z.Settles(syntax.ScriptID{}), z.Trail(syntax.ScriptID{}); settles != 51 || trail != 50 {
		t.Errorf("it settles in %d ticks and leaves a trail of %d, want 51 and 50", settles, trail)
	}
}

func TestVetKnowsWordsAndBlocks(t *testing.T) {
	const names = `curve c { 0:0 1:1 } gradient g { 0:"#000" 1:"#fff" } `
	const drawn = `tex "builtin:glow" size 5 `
	for body, want := range map[string]string{
		"script { (L W1) }":               "",
		"script { forever { until go } }": "",
		"script { forever { grow 1 } }":   "it has no tex",
		"size 1 script { (L W1) }":        "it has no tex",

		"script { @ten,0..0.4$1 }":                                            "can never start a child",
		"script { (2 @ten,0..0.4$1 W1) }":                                     "can never start a child",
		"script { over 0.5s { emit ten, 1/s } }":                              "can never start a child",
		"script { (3 @ten,0..0.4$1 W1) }":                                     "",
		"script { over 1s { emit ten, 1/s } }":                                "",
		"script { @ten,0..0.4$1 EL }":                                         "",
		"script { bounce 1 { @ten,0..0.4$1 } W9 }":                            "",
		"script { forever { chance 0.5 { @eternal } } }":                      "grows without bound",
		"script { forever { bounce 1 { @eternal } } }":                        "grows without bound",
		"script { forever { until go { @eternal } } }":                        "",
		"script { forever { @a:1 } } script { bounce 1 { end } forever { } }": "",

		drawn + "script { C1,0.5,0.1,1 W1 }":                      "C1,0.5,0.1,1 is all but black",
		drawn + "script { over 9 { ~color 1,0.5,0 } }":            "is all but black",
		drawn + "script { chance 0.5 { C1,1,1 } W1 }":             "is all but black",
		drawn + `script { C0,0,0 C1,1,1,128 color "#000100" W1 }`: "",

		drawn + "script { alpha 0 over 9 { alpha along c } }":          "its alpha is always 0",
		drawn + "script { size 0 over 9 { scale along c } }":           "its width or height is always 0",
		drawn + "script { alpha 0 over 9 { ~alpha 1 } }":               "",
		drawn + "script { size 0 over 9 { ~size 1 } }":                 "",
		drawn + "script { size 0 forever { until go { size 1 } } W1 }": "",
		drawn + "script { chance 0.5 { alpha 0 } W1 }":                 "",
		drawn + "script { chance 0.5 { scale 2 } grow -5 W1 }":         "",
		drawn + "script { chance 0.5 { end } W1 }":                     "",
		drawn + "v 0 amb screen script { W1 }":                         "it is always black",
		drawn + "v 0 amb multiply script { W1 }":                       "",
		drawn + `v 0 amb add erode 0.1 edge "#f80" script { W1 }`:      "",
		drawn + "v 0 amb add shader 1 script { W1 }":                   "",

		drawn + "script { over 9 { land { end event 1 } } }":         "can never run",
		drawn + "script { repeat { wait 9 end until go } event 1 }":  "",
		drawn + "script { repeat 2 { chance 0.5 { bounce 1 } } W1 }": "never meets a move",
		drawn + "radius 1 script { W1 }":                             "radius does nothing",
		drawn + "radius 1 script { over 9 { land } }":                "",
		drawn + "script { aim(3) W1 }":                               "this loop is empty",
		drawn + "script { over 3 { } }":                              "",
		drawn + "rim 1 script { W1 }":                                "rim does nothing",
		drawn + "script { tilt 9,0,0 W1 }":                           "does nothing without align",
		drawn + "align script { tilt 9,0,0 W1 }":                     "",
	} {
		got := vet(t, names+"anime a { "+body+" }"+cast, 0)
		if !strings.Contains(got, want) || strings.Contains(got, "\n") || want == "" && got != "" {
			t.Errorf("%s\ngot %q, want %q", body, got, want)
		}
	}
}

func TestVetSaysNothingTwiceOfACopy(t *testing.T) {
	got := vet(t, `const many 9  const bright 100
anime ice like fire { with bright 300 }
anime fire { script { C128,255 emit ember, $many } }
anime ember { tex 1 size 1 stretch 1 script { C$bright Gr1,1,1 wait 1 } }`, 5)
	for want, times := range map[string]int{"alpha over 128": 1, "stretch does nothing": 1, "always gives 0": 1, "cut off at 255": 1, "over the budget": 2, "warning": 6} {
		if strings.Count(got, want) != times {
			t.Errorf("want %q %d times in:\n%s", want, times, got)
		}
	}
}
