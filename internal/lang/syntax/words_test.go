package syntax

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

const someNames = `
const two 2  const g 9.8/s2  const life 0.5..1s  const up 0,1,0  const hot "#ff0000"  const flow 600/s  const span 1..5
param p 0.5  param width 40 in 10..500  param area 1,1,0  param team "#ff0000"  param ghost "#ff000080"
curve pop { 0:0  0.1:1  1:0 }  curve swing { 0:-1  1:3 }  curve level { 0.5:7 }
gradient heat { 0:"#fff"  1:$hot }
`

// commandsOf returns the first script of a, in letters and on one line.
func commandsOf(a *Animation) string {
	var p treePrinter
	p.addCommands(a.Scripts[0], speller{animation: a})
	var texts []string
	for _, piece := range p.pieces {
		texts = append(texts, piece.text)
	}
	return strings.ReplaceAll(strings.Join(texts, " "), " )", ")")
}

func wantCommands(t *testing.T, cases map[string]string) {
	t.Helper()
	for typed, want := range cases {
		animations, faults := read(withScript(typed) + someNames)
		if faults != nil {
			t.Errorf("%s: %v", typed, faults)
		} else if got := commandsOf(animations[0]); got != want {
			t.Errorf("%s\nis read as %s\nwant       %s", typed, got, want)
		} else {
			checkFormat(t, []byte(withScript(typed)+someNames))
		}
	}
}

func wantRefused(t *testing.T, cases map[string]string) {
	t.Helper()
	for commands, want := range cases {
		wantOneFault(t, withScript(commands)+someNames, want)
	}
}

func TestWordsAreTheirLetters(t *testing.T) {
	wantCommands(t, map[string]string{
		"wait 2 place 1,2,3 move 1,2,3 speed 1,2,3 push 1,2,3 drag .5":   "W2 P1,2,3 M1,2,3 S1,2,3 G1,2,3 D0.5",
		"scatter 1,90 throw 1 orbit 5 floor 1,2 frame 3 grow 1":          "O1,90 B1 Y5 K1,2 A3 Z1",
		"rotate 1,2 brighten 1 color 2 hue 3 blend 7 light 1 event 2":    "R1,2 V1 C2 H3 T7 F1 N2",
		"emit kid emit kid:1, 3 emit kid/2 restart end":                  "@kid @kid:1,3 @kid/2 EL EE",
		"frame next FRAME Random blend add blend alpha blend screen":     "An Ar T1 T4 blend screen",
		"scale 2 ball 1 disc 1 turn 1 aim noise 1,2 pull 1 toward 1":     "!scale 2 !ball 1 !disc 1 !turn 1 !aim !noise 1,2 !pull 1 !toward 1",
		"size 1,2 alpha .5 box 1,2,3 outline 1,2 brake 1 limit 2":        "size 1,2 alpha 0.5 box 1,2,3 outline 1,2 brake 1 limit 2",
		"swirl 1 orbit 5,1,0,0 tilt 1,2,3 !brake 1":                      "swirl 1 Y5,1,0,0 tilt 1,2,3 brake 1",
		"repeat 3 { W2 } repeat { wait 1 }":                              "(3 W2) (L W1)",
		"over 2..4 { ~<grow 1 ~frame 7 ~size 2 } forever { land }":       "(2..4 ~<Z1 ~A7 ~size 2 W1) (L !land W1)",
		"(3 over 2 { (2 Z1) })":                                          "(3 (2 (2 Z1) W1))",
		"wait1Z2grow3 ｗａｉｔ ２":                                            "W1 Z2 Z3 W2",
		"(land 1 W1) ( LAND1 W1) (L land W1)":                            "(L An D1 W1) (L An D1 W1) (L !land W1)",
		"W1s0,1,0 W1sr !ball 1s 1,2,3":                                   "W1 S0,1,0 W1 Sr !ball 1 S1,2,3",
		"chance .5 { end } forever { land { N1 } until go until x { } }": "chance 0.5 { EE } (L !land { N1 } until go until x { } W1)",
		"bounce 1 { (2 chance 1 { N1 }) } (9 !pull 1,2 { @kid } W1)":     "!bounce 1 { (2 chance 1 { N1 }) } (9 !pull 1,2 { @kid } W1)",
		"over 9 { chance .5 { land { end } floor 1 } }":                  "(9 chance 0.5 { !land { EE } K1 } W1)",
		"repeat { forever { until go } move 0,1,0 }":                     "(L (L until go W1) M0,1,0)",
		"over 9 { scale along pop,swing alpha along pop }":               "(9 scale along pop,swing alpha along pop W1)",
		"(9 color along heat speed along $pop W2)":                       "(9 color along heat speed along pop W2)",
	})
}

func TestEveryWordIsAGoodName(t *testing.T) {
	for _, word := range append(sortedWords, "like", "with", "const", "curve", "gradient", "in", "along", "smooth", "mask", "s", "s2") {
		mustRead(t, fmt.Sprintf(`param %[1]s 1 anime %[1]s { script { W1 } } anime zz like %[1]s {}
			anime z { script { @%[1]s emit %[1]s Z0..1$%[1]s forever { until %[1]s } } }`, word))
		mustRead(t, fmt.Sprintf(`curve %[1]s { 0:1 } anime z { script { over 1 { scale along %[1]s } } }`, word))
	}
}

func TestUnits(t *testing.T) {
	wantCommands(t, map[string]string{
		"wait 1.5s wait 0.5..1s wait 1s..2s wait 0.26s wait 0.001s wait 0s": "W90 W30..60 W60..120 W16 W1 W0",
		"over 0.75..1.75s { } repeat 1s { wait 1 } over 0.001s { }":         "(45..105 W1) (60 W1) (1 W1)",
		"speed 3/s,0,-6..6/s throw 3/s, 20 limit 30/s rotate 6/s,90/s":      "S0.05,0,-0.1..0.1 B0.05,20 limit 0.5 R0.1,1.5",
		"push 0,-9.8/s2,3/s brake 36/s2 swirl 36/s2 !pull 36/s2,1":          "G0,-0.0027222221,0.05 brake 0.01 swirl 0.01 !pull 0.01,1",
		"noise 36/s2, 2, 3/s move 3/s,0,0 grow 3/s brighten 0,-60/s":        "!noise 0.01,2,0.05 M0.05,0,0 Z0.05 V0,-1",
		"hue 60/s orbit 60/s turn 60/s tilt 60/s,0,0 chance 3/s { }":        "H1 Y1 !turn 1 tilt 1,0,0 chance 0.05 { }",
		"drag 1/s drag 0/s toward 1/s":                                      "D1 D0 !toward 1",
		"over 9 { ~speed 3/s,0,0 ~push 3/s,0,0 }":                           "(9 ~S0.05,0,0 ~G0.05,0,0 W1)",
		"forever { emit kid, 600/s emit kid:1, 0.5..7/s }":                  "(L emit kid, 600/s emit kid:1, 0.5..7/s W1)",
		"forever { emit kid, 0..600/s$p emit kid, 0..600$p/s }":             "(L emit kid, 0..600$p/s emit kid, 0..600$p/s W1)",
		"(9 repeat 2 { chance .5 { emit kid, $width/s } } W1)":              "(9 (2 chance 0.5 { emit kid, 10..500$width/s }) W1)",
	})
}

func TestAFactorPerSecondCompoundsToIt(t *testing.T) {
	s := mustRead(t, withScript("drag 0.3/s scale 4/s toward 0.75/s"))[0].Scripts[0]
	for i, want := range []float64{math.Pow(0.3, 1.0/60), math.Pow(4, 1.0/60), 1 - math.Pow(0.25, 1.0/60)} {
		if got := s[i].Args[0]; got != exactly(float32(want)) {
			t.Errorf("command %d has %v, want %v", i, got, want)
		}
	}
}

func TestRefusedUnits(t *testing.T) {
	wantRefused(t, map[string]string{
		"wait 3/s":                          "2:6: wait: the unit /s doesn't suit this number, which takes s",
		"speed 0,1/s2,0":                    "2:9: speed: the unit /s2 doesn't suit this number, which takes /s",
		"push 0,1s,0":                       "2:8: push: the unit s doesn't suit this number, which takes /s or /s2",
		"place 1/s,0,0":                     "2:7: place: the unit /s doesn't suit this number, which takes no unit",
		"throw 1, 20/s":                     "2:10: throw: the unit /s doesn't suit",
		"!ball 1s":                          "2:7: !ball: the unit s doesn't suit",
		"over 9 { ~grow 1/s }":              "2:16: ~grow: the unit /s doesn't suit",
		"over 9 { ~push 0,$g,0 }":           "2:18: ~push: the unit /s2 doesn't suit",
		"drag -1/s":                         "2:6: drag: -1/s is out of range",
		"wait 2000s":                        "2:6: wait: 120000 ticks is out of range",
		"wait 1s..20":                       "2:6: only the first end of this range has a unit",
		"wait 2sec":                         `2:7: unknown unit "sec"`,
		"grow 2/min":                        `2:7: unknown unit "/min"`,
		"W1.5s":                             "2:5: a unit can follow only a word's number: write wait in place of W",
		"(L @kid,5/s W1)":                   "2:10: a unit can follow only a word's number: write emit in place of @",
		"repeat 2s { wait 5 }":              "2:1: a time suits only a loop whose passes last one tick",
		"push 0,$g/s,0":                     "2:8: $g can't take a unit",
		"push $area/s2":                     "2:6: push: a parameter that is a vector or a colour takes no unit",
		"emit kid, 2s":                      "2:11: a child's count: the unit s doesn't suit",
		"emit kid, 5/s":                     "2:1: a rate needs a loop",
		"(3 emit kid, 5/s)":                 "2:4: a rate needs a loop",
		"(L emit kid, 5/s W2)":              "2:4: a rate must run on every tick",
		"(L emit kid, 5/s W1 (2 W1))":       "2:4: a rate must run on every tick",
		"forever { emit kid, 5/s/2 }":       "2:25: a rate takes no distance",
		"forever { land { @kid,$flow } }":   "2:18: a rate can't stand in the block of land",
		"forever { emit kid, 4000000/s }":   "2:21: a child's count: 66666.66667 a tick is out of range",
		"forever { emit kid, 600/s$p }":     "2:21: $ picks a point in a range",
		"forever { emit kid, 0..6/s$p/s2 }": "2:30: expected a number",
	})
}

func TestColorsAndConstants(t *testing.T) {
	wantCommands(t, map[string]string{
		`color "#ff0000" C"#F00" color "#00ff0033" color "#fff",64`: "C128,0,0 C128,0,0 C0,128,0,25.6 C128,128,128,64",
		`color $hot brighten -$hot`:                                 "C128,0,0 V-128,0,0",
		"W$two G0,-$g,0 P$up M-$up ($life W1) Z-$two..$two Z-$span": "W2 G0,-0.0027222221,0 P0,1,0 M0,-1,0 (30..60 W1) Z-2..2 Z-5..-1",
		"Z$span$1 speed $up/s Y9,$up Wr$two (L @kid,$flow W1)":      "Z1..5$1 S0,0.016666668,0 Y9,0,1,0 Wr2 (L emit kid, 600/s W1)",
		"Z$width Z-$width Z0..1$width W$width box $area M-$area":    "Z$width Z-$width Z0..1$width W$width box $area M-$area",
		"C$team C$team,5 (2 ~C$ghost) alpha $1 alpha $near":         "C$team C$team,5 (2 ~C$ghost) alpha 0..1$1 alpha 0..1$near",
		"over 9 { Z2..4$pop Z$pop Z$level chance 1 { Z-$pop } }":    "(9 Z2..4$pop Z0..1$pop Z7 chance 1 { Z0..-1$pop } W1)",
		"over 9 { Z2..4$swing Z$swing repeat 1..3$pop { } }":        "(9 Z0..8$swing Z-1..3$swing (1..3$pop) W1)",
	})
}

func TestEveryHexLevelIsExact(t *testing.T) {
	for n := range 256 {
		got := mustRead(t, withScript(fmt.Sprintf(`color "#%02x0000"`, n)))[0].Scripts[0][0].Args[0].Lo
		if got != float32(128*float64(n)/255) {
			t.Errorf("%02x is %v", n, got)
		}
	}
}

func TestParametersReachTheTree(t *testing.T) {
	a := mustRead(t, withScript("Z-$width box $area color $ghost")+someNames)[0]
	if got, want := a.Scripts[0][0].Args[0], (Operand{Lo: -500, Hi: -10, Pick: FirstParam, Reversed: true, Itself: true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	var uses []string
	for _, use := range a.Params {
		p := a.Declared[use.Index]
		uses = append(uses, fmt.Sprint(p.Name, use.Lane, p.Default[use.Lane], p.Min, p.Max))
	}
	const want = "width0 40 10 500|area0 1 -65536 65536|area1 1 -65536 65536|area2 0 -65536 65536|ghost0 128 0 128|ghost1 0 0 128|ghost2 0 0 128|ghost3 64.250984 0 128"
	if got := strings.Join(uses, "|"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestACurveThatPicksIsFittedToItsRange(t *testing.T) {
	const curve = "curve c smooth { 0:-0.3  0.4:1.7  1:0.5 }"
	for command, want := range map[string]func(c float64) float64{
		"Z2..5$c":        func(c float64) float64 { return 2 + 3*c },
		"Z5..2$c":        func(c float64) float64 { return 5 - 3*c },
		"Z-$c":           func(c float64) float64 { return -c },
		"grow $c/s":      func(c float64) float64 { return c / 60 },
		"N10..21$c":      func(c float64) float64 { return 10 + 11*c },
		"event 90..49$c": func(c float64) float64 { return 90 - 41*c },
	} {
		a := mustRead(t, withScript("over 9 { "+command+" alpha along c }")+curve)[0]
		first, second := a.Scripts[0][1].Args[0].Ends()
		fitted, written := a.Curves[0], a.Curves[1]
		if least, most := fitted.Bounds(0); least < 0 || most > 1 {
			t.Errorf("%s: the curve goes from %v to %v", command, least, most)
		}
		for time := float32(0); time <= 1; time += 0.1 {
			if got, want := first+(second-first)*fitted.At(time)[0], want(float64(written.At(time)[0])); math.Abs(float64(got)-want) > 1e-4 {
				t.Errorf("%s at %v is %v, want %v", command, time, got, want)
			}
		}
	}
}

func TestRefusedValues(t *testing.T) {
	wantRefused(t, map[string]string{
		`color "#ff80"`:                   `2:7: "#ff80" is not a number, nor a colour`,
		`color "red"`:                     `2:7: "red" is not a number, nor a colour`,
		`place "#fff"`:                    "2:7: place: a colour can't stand here",
		`place $team`:                     "2:7: place: a colour can't stand here",
		`color 1,$hot`:                    "2:9: color: a colour must come first",
		"Z$twoo":                          `2:2: unknown name "twoo"; did you mean "two"?`,
		"Z$up":                            "2:1: wrong number of operands: Z has 3",
		"Z0..$up":                         "2:2: each end of a range must be one number",
		"Z0..$width":                      "2:2: each end of a range must be one number",
		"Z0..1$two":                       `2:6: "two" is a constant: only a parameter`,
		"Z0..1$area":                      `2:6: "area" has several numbers`,
		"alpha $width":                    `2:7: alpha: 10 is out of range: it must be from 0 to 1, and the limits of "width" let it get there`,
		"Wr$p":                            "2:3: Wr takes bounds",
		"($p W1)":                         "2:2: a loop's range starts at 1",
		"orbit 1,2,3":                     "2:1: wrong number of operands: orbit has 3; write orbit degrees[,x,y,z]",
		"blend ad":                        `2:7: blend has no value "ad"`,
		"over 9 { color $heat }":          `2:16: "heat" is a gradient, which $ can't read: write color along heat`,
		"over 9 { color along pop }":      `2:22: "pop" is a curve, and a gradient is needed here`,
		"over 9 { scale along popp }":     `2:22: unknown curve "popp"; did you mean "pop"?`,
		"over 9 { alpha along pop,pop }":  "2:10: wrong operands for alpha along",
		"over 9 { alpha 0..1$swing }":     "2:16: alpha: -1 is out of range",
		"over 9 { chance 1 { frame 8 } }": "2:21: frame 8 is past n_anime",
		"chance 1 { emit kdi }":           `2:12: unknown child "kdi"`,
		"bounce 1 { emit a }":             "2:12: scripts start each other in a cycle",
	})
}

func TestRefusedPlaces(t *testing.T) {
	wantRefused(t, map[string]string{
		"chance 1 { wait 1 }":                                 "2:12: the block of chance can't wait, as wait does",
		"bounce 1 { (2 EL) }":                                 "2:15: the block of bounce can't wait, as EL does",
		"chance 1 { over 2 { } }":                             "2:12: the block of chance can't wait, as over does",
		"over 2 { (2 W1) }":                                   "2:13: over runs its body on each tick",
		"forever { over 2 { } }":                              "2:11: forever runs its body on each tick",
		"forever { chance 1 { until x } }":                    "2:22: until can't stand in the block of chance",
		"forever { chance 1 { floor 0 } }":                    "2:22: a floor to land on can't stand",
		"forever { land { chance 1 { floor 1 } } }":           "2:29: floor stays in force over ticks",
		"forever { until x { pull 1,1 } }":                    "2:21: pull stays in force over ticks",
		"land { end }":                                        "2:1: land needs a loop to end",
		"until x":                                             "2:1: until needs a loop to end",
		"forever { pull 1 { end } }":                          "2:11: the block of a pull runs on arrival, so it needs a reach",
		"scale along pop":                                     "2:1: scale along must be inside a counted loop",
		"forever { alpha along pop }":                         "2:11: alpha along must be directly inside a counted loop: a forever-loop",
		"over 2 { chance 1 { ~grow 1 } }":                     "2:21: ~ must be directly inside a counted loop, and not in the block of chance",
		"over 2 { ~frame next }":                              "2:10: ~ can't spread frame next",
		"over 2 { ~grow 0..1$pop }":                           "2:10: ~ reads its operands once",
		"grow $pop":                                           "2:1: a curve picks by how far a counted loop has gone",
		"over 1..2$pop { }":                                   "2:1: a curve picks by how far a counted loop has gone",
		"(2 forever { grow $pop })":                           "2:14: a curve picks by how far its innermost loop has gone",
		"(1(1 chance 1 { (1(1(1))) }))":                       "2:21: loops nest too deep",
		strings.Repeat("chance 1{", 10) + "}}}}}}}}}}":        "2:73: blocks nest too deep: 8 levels at most",
		"grow 1 { }":                                          "2:8: grow takes no block",
		"chance 1 grow 1":                                     `2:10: expected "{" (write chance share { … })`,
		"over { }":                                            "2:1: wrong number of operands: over has 0",
		"forever 2 { }":                                       "2:1: wrong number of operands: forever has 1",
		"over 2 { (3 }":                                       `2:10: unbalanced brackets: this "(" has no ")"`,
		"(2 over 2 { ) } )":                                   `2:13: unbalanced brackets: this ")" has no "("`,
		"repeat { until x }":                                  "2:1: this forever-loop has no wait",
		"chance 0.1 { (65536 (16 Z1)) }":                      "2:1: too much work",
		"bounce 1 { (65536 (16 Z1)) }":                        "2:1: too much work",
		"over 2 {" + strings.Repeat(" ~frame 1..2", 62) + "}": "1:22: this script's sprites would each keep 130 numbers",
	})
}

func TestHintsAreNearSpellings(t *testing.T) {
	for commands, want := range map[string]string{
		"wiat 5":                   `unknown command "wiat"; did you mean "wait" (wait ticks)?`,
		"colour 5":                 `unknown command "colour"; did you mean "color" (color "#rrggbb", color grey[,a] or color r,g,b[,a])?`,
		"ovr 3 { ~grow 1 }":        `unknown command "ovr"; did you mean "over" (over ticks { … })?`,
		"(L scael along pop W1)":   `unknown command "scael"; did you mean "scale" (scale k[,kh])?`,
		"(L emti kid, 5/s wait 1)": `unknown command "emti"; did you mean "emit" (emit name[:script][, count or rate][/distance])?`,
		"X4":                       `unknown command "X"`,
		"ember":                    `unknown command "ember"`,
		"gravity 0,1,0":            `unknown command "gravity"`,
		"kid,3":                    `unknown command "kid"; to start that animation, write "emit kid"`,
		"erode 1":                  `unknown command "erode"; it is a field, and belongs outside script { }`,
	} {
		if _, faults := read(withScript(commands) + someNames); len(faults) != 1 || faults[0].Cause != want {
			t.Errorf("%s\ngot  %v\nwant %s", commands, faults, want)
		}
	}
}
