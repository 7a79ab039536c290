package analysis

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

const cast = `
anime ten     { script { W10 N1 } }
anime instant { script { N1 } }
anime chancy  { script { W2..6 N1 } script { W20 } }
anime eternal { script { (L N1 W1) } }
anime pulse   { script { (L @ten,5 W30) } }
anime drop    { script { (L K0 W1) @ten,2 } }`

func loadText(t *testing.T, src string) (*load.Loader, []*syntax.Animation) {
	t.Helper()
	l := load.New(fstest.MapFS{"f": {Data: []byte(src)}})
	l.AddFiles("f")
	animations, err := l.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return l, animations
}

func TestCost(t *testing.T) {
	const e = Endless
	for script, want := range map[string][4]int64{
		"":                          {0, 0, 1, 1},
		"W0 W5 EE W9":               {6, 6, 1, 1},
		"Wr Wr5 Wr0 (2..3 W1..2)":   {5, 27, 1, 1},
		"W1 EL":                     {e, e, 1, 1},
		"(L W3 EE)":                 {3, 3, 1, 1},
		"@ten,3":                    {10, 10, 3, 3},
		"@ten,0 @instant,50 W1":     {1, 1, 1, 1},
		"@ten,0..4 W1":              {1, 10, 5, 5},
		"@chancy:0..1":              {2, 20, 1, 1},
		"@ten,4 W10 @ten,7":         {20, 20, 7, 7},
		"(L @ten,2 W3)":             {e, e, 9, 9},
		"@ten,2 W2 EL":              {e, e, 9, 9},
		"(L @ten W2..4)":            {e, e, 6, 6},
		"(3 @eternal W1)":           {e, e, 4, 4},
		"(L @eternal W1)":           {e, e, e, e},
		"@pulse W10 @pulse":         {e, e, 7, 7},
		"@pulse W9 @pulse":          {e, e, 12, 12},
		"(120 K0 W1)":               {0, 120, 1, 1},
		"K0 W1 (L K0 W1) @ten":      {11, e, 2, 2},
		"(L @drop W1)":              {e, e, e, e},
		"(L W1) @ten,100":           {e, e, 1, 101},
		"(L W1) (5 @ten W1)":        {e, e, 1, 1},
		"(L (L K0 W1) @ten S0,9,0)": {e, e, 21, 21},

		"(65536 (65536 @ten W1))":            {1<<32 + 9, 1<<32 + 9, 11, 11},
		"(65536 (65536 @ten W7))":            {7<<32 + 3, 7<<32 + 3, 3, 3},
		"(65536 (65536 (65536 (65536 W1))))": {e, e, 1, 1},
	} {
		_, animations := loadText(t, "anime a { script { "+script+" } }"+cast)
		if got := New(animations).Cost(syntax.ScriptID{}); [4]int64{got.MinLife, got.MaxLife, got.MaxSprites, got.MaxSpritesStopped} != want {
			t.Errorf("%s: got %v, want %v", script, got, want)
		}
	}
}

func TestSaturateNeverWraps(t *testing.T) {
	for _, c := range []struct {
		v    float64
		want int64
	}{{0, 0}, {1 << 62, 1 << 62}, {1 << 63, Endless}, {1e300, Endless}, {infinity, Endless}, {math.NaN(), Endless}} {
		if got := saturate(c.v); got != c.want {
			t.Errorf("%v: got %d, want %d", c.v, got, c.want)
		}
	}
}

func vet(t *testing.T, src string, budget int64) string {
	t.Helper()
	l, animations := loadText(t, src)
	Vet(animations, Limits{Sprites: budget}, &l.Report)
	if err := l.Report.Err(); err != nil {
		return err.Error()
	}
	return ""
}

func TestVet(t *testing.T) {
	const drawn = `tex "builtin:glow" size 5 `
	for body, want := range map[string]string{
		drawn + "script { Gr1,-1,0 W1 }":                              "Gr1,-1,0 always gives 0",
		drawn + "script { !scale 0,1 W1 }":                            "its width or height is always 0",
		drawn + "script { !pull 1,1 W1 }":                             "the reach of !pull 1,1 does nothing outside a loop",
		drawn + "script { (3 !bounce 1) W1 }":                         "!bounce 1 never meets a move",
		drawn + "script { (2 !land W1 EE) N1 }":                       "",
		drawn + "script { C0,0 (9 ~C0..1$1,128 W1) }":                 "",
		drawn + "script { Wr1 }":                                      "Wr1 always gives 0",
		drawn + "script { Gr0,-2,0 Gr W1 }":                           "",
		drawn + "script { W1 EE Z1 W1 }":                              "Z1 can never run",
		drawn + "script { (2 W1 EL) N1 }":                             "N1 can never run",
		drawn + "script { (2 W1 EE N1) }":                             "N1 can never run",
		drawn + "script { (2 W1 K0 EE) N1 EL EE }":                    "",
		drawn + "script { (L W1) (8 V-16 W1) }":                       "",
		drawn + "texdev 3,1 script { W1 }":                            "not a multiple of texdev 3,1",
		drawn + "stretch 2 script { W1 }":                             "stretch does nothing",
		drawn + "script { N1 EE }":                                    "it ends before its first wait",
		drawn + "script { @a:1 } script { W1 }":                       "",
		drawn + "script { Z-5,0 (9 Z0,1 W1) }":                        "its width or height is always 0",
		drawn + "script { Z-5,0 W1 EL }":                              "",
		drawn + "script { C128,0 (9 V9,-1 W1) }":                      "its alpha is always 0",
		drawn + "script { V0,-128 W1 }":                               "its alpha is always 0",
		drawn + "script { C128,0 (9 V0,0..1 W1) }":                    "",
		drawn + "v 0 amb add script { (9 V-1 W1) }":                   "it is always black",
		drawn + "v 0 amb add wrap script { (9 V-1 W1) }":              "",
		drawn + "v 0 amb add tint script { W1 }":                      "",
		drawn + "v 0 amb add script { W1 T4 W1 }":                     "",
		drawn + "v 0 script { W1 }":                                   "",
		`tex 1 size 0 script { (9 Z1 W1) }`:                           "",
		`tex 1 size 1,0 facing velocity stretch 1 script { W1 }`:      "",
		"size 5 script { W1 }":                                        "it has no tex",
		"script { (L @eternal W1) }":                                  `grows without bound: "eternal"`,
		"script { @pulse W1 EL }":                                     `grows without bound: "pulse"`,
		"script { (L @a:1 W1) } script { @eternal }":                  `grows without bound: "a"`,
		"script { (L @drop W1) } script { (L K0 @eternal W1) }":       "",
		"script { (L @eternal,0 W1) } script { @eternal (L W1) EL } ": "",
	} {
		got := vet(t, "anime a { "+body+" }"+cast, 0)
		if !strings.Contains(got, want) || strings.Contains(got, "\n") || want == "" && got != "" {
			t.Errorf("%s\ngot %q, want %q", body, got, want)
		}
	}
}

func TestVetBudget(t *testing.T) {
	const src = "anime a { script { @ten,6 } script { (L W1) @ten,20 } script { (L @drop W1) } }" + cast
	got := strings.Split(vet(t, src, 6), "\n")
	if len(got) != 2 || got[0] != `f:1:7: warning: "a:1" may have 21 live sprites, over the budget of 6` || !strings.Contains(got[1], `"a:2" has no bound`) {
		t.Errorf("got %q", got)
	}
}

func TestVetFindsAParameterThatNothingReads(t *testing.T) {
	got := vet(t, `param a 1 param b 1 anime c { script { N0..1$a } }`, 0)
	if want := `f:1:17: warning: no script reads the parameter "b"`; got != want {
		t.Errorf("got %q", got)
	}
}

func TestVetWarnsOfTooMuchWork(t *testing.T) {
	const hog = " anime hog { tex 1 size 1 script { W1 (500 (1000 Y1)) W1 } script { W1 (L (400 (1000 Y1)) W1 K0) } }" +
		" anime emitter { script { W1 (100 (1000 Y1 @instant)) } }"
	for script, want := range map[string]string{
		"@hog,1000 W2":       `"a" may run 1000970000 more commands in one tick than its sprites allow, and by default a world has only 1048576 to spare`,
		"(L @hog:1,1000 W1)": `"a" may run`,
		"@hog,2 W2":          `"a" may run`,
		"@hog W2":            "",
		"@emitter,200 W2":    "by default a world allows 33554432 for starting sprites",
		"(L @drop,1000 W1)":  "",
	} {
		if got := vet(t, "anime a { script { "+script+" } }"+hog+cast, 0); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}
