package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestAForeignOrDetachedUnitIsOneFault(t *testing.T) {
	wantRefused(t, map[string]string{
		"wait 500ms restart":           `2:9: unknown unit "ms": the units are s, /s and /s2`,
		"wait 2f":                      `2:7: unknown unit "f"`,
		"rotate 90deg":                 `2:10: unknown unit "deg"`,
		"R90°":                         `2:4: unknown unit "°"`,
		"chance 20% { end }":           `2:10: unknown unit "%"`,
		"push 0,-9.8m/s2,0":            `2:12: unknown unit "m/s2"`,
		"push 0,-9.8/s²,0":             `2:12: unknown unit "/s²"`,
		"push 0,-9.8/s^2,0":            `2:12: unknown unit "/s^2"`,
		"push 0,-9.8/s/s,0":            `2:12: unknown unit "/s/s"`,
		"wait 1.5 s restart":           "2:9: a unit follows its number with no space",
		"over 2 s { grow 1 }":          "2:7: a unit follows its number with no space",
		"push 0,1 /s2,0":               "2:9: a unit follows its number with no space",
		"forever { emit kid, 30 / s }": "2:23: a unit follows its number with no space",
	})
	for _, unit := range foreignUnits {
		wantRefused(t, map[string]string{"grow 1" + unit: "2:7: unknown unit " + Quote(unit)})
	}
	wantOneFault(t, "anime a { size 32px script { W1 } }", `1:18: unknown unit "px"`)
}

func TestALetterAfterANumberIsStillACommand(t *testing.T) {
	wantCommands(t, map[string]string{
		"W1f 5t 1m -1,0,0m r W1f$two":                  "W1 F5 T1 M-1,0,0 Mr W1 F2",
		"W1 s 1,2,3 s r W1 s$up W1 s /* then */ 1,0,0": "W1 S1,2,3 Sr W1 S0,1,0 W1 S1,0,0",
		"@kid,3 / 2 W1// s\nW2/* s */":                 "@kid,3/2 W1 W2",
	})
}

func TestANameWithoutItsDollarGetsAHint(t *testing.T) {
	wantRefused(t, map[string]string{
		"color hot":            `2:1: wrong number of operands: color has 0; write color "#rrggbb", color grey[,a] or color r,g,b[,a]; to use that constant, write "$hot"`,
		"over life { grow 1 }": `2:1: wrong number of operands: over has 0; write over ticks { … }; to use that constant, write "$life"`,
		"move 0,width,0":       `2:8: expected a number, found "width"; to use that parameter, write "$width"`,
		"over 5 { scale pop }": `2:10: wrong number of operands: scale has 0; write scale k[,kh]; to use that curve, write "$pop"`,
		"over 5 { C1,heat }":   `2:13: expected a number, found "heat"; to use that gradient, write "color along heat"`,
	})
	wantOneFault(t, "const n 1 const m n", `1:19: expected a name and its value, as in "const width 2", found "n"; to use that constant, write "$n"`)
	wantOneFault(t, "const n 1 anime a { wind n script { W1 } }", `1:26: expected wind NUMBER, found "n"; to use that constant, write "$n"`)
}

func TestAColorAfterAFaultIsNoComment(t *testing.T) {
	for commands, want := range map[string]string{
		`colr "#ff0000"`:  `1:20: unknown command "colr"; did you mean "color"`,
		`"#ff0000"`:       `1:20: expected a command`,
		`color '#ff0000'`: `1:26: expected a number after color, found ' (a string goes in straight double quotes`,
		`color “#ff0000”`: `1:26: expected a number after color, found “ (a string goes in straight double quotes`,
		`const c "#fff"`:  `1:20: const belongs outside anime { }`,
		`with hot "#fff"`: `1:20: unknown command "with"; it belongs outside script { }`,
	} {
		wantOneFault(t, "anime a { script { "+commands+" W1 } }", want)
	}
	wantOneFault(t, "anime a { colour '#fff' script { W1 } }", `1:11: unknown field "colour"`)
}

func TestOtherMistakesOfANewcomer(t *testing.T) {
	wantRefused(t, map[string]string{
		"over 0s { grow 1 }":          "2:6: a loop's time must be above 0",
		"over 0..1s { grow 1 }":       "2:6: a loop's time must be above 0",
		"repeat 3 { ~play 1 }":        "2:12: ~ can't spread play",
		`play "dust"`:                 "2:6: play takes a time: the field tag chooses the frames",
		"push 0 -1 0":                 "2:1: wrong number of operands: push has 1, and then a number with no comma before it",
		"over 5 { rotate along pop }": "2:10: only scale, alpha, color and speed go along a curve",
		"repeat 5 times { W1 }":       `2:10: expected "{"`,
	})
	wantOneFault(t, "param x 1 0..5", `1:11: expected a comma, or limits such as "in 0..500", found "0"`)
	wantOneFault(t, "anime a { blend add script { W1 } }", "1:11: blend is a command, and belongs inside script { }: the field is amb")
	if a := mustRead(t, "anime a { ramp $heat script { W1 } }"+someNames)[0]; a.Shading.Ramp.Name != "heat" {
		t.Errorf("the ramp is %v", a.Shading.Ramp)
	}
}

func TestACommandIsQuotedAsItIsWritten(t *testing.T) {
	quote := func(a *Animation) (texts []string) {
		for c := range a.Scripts[0].All {
			if c.Op != OpEndLoop {
				texts = append(texts, fmt.Sprint(c.Text(a)))
			}
		}
		return texts
	}
	const script = "/* é */ C\"#fff\"W1 color $hot, /* # */\n\t64 // dim\nover 1s { ~<grow 1 chance 0.5{ emit kid, 2 } } (3 An) end"
	want := []string{`C"#fff"`, "W1", "color $hot, 64", "over 1s", "~<grow 1", "chance 0.5", "emit kid, 2", "wait", "(3", "An", "end"}
	names := someNames + "anime kid { script { W1 } }"

	var report Report
	draft := NewDraft("go", "drafted")
	draft.SetScripts([]string{script})
	files := []*File{
		Parse("f", []byte("\nanime a { script { "+script+" } } anime near like a { }"+names), &report),
		draft.Parse(&report), Parse("g", []byte("anime far like a { }"), &report),
	}
	animations := Resolve(files, &report)
	if err := report.Err(); err != nil {
		t.Fatal(err)
	}
	for _, a := range []*Animation{animations[0], animations[1], animations[3]} {
		if got := quote(a); !slices.Equal(got, want) {
			t.Errorf("%s has %q\nwant %q", a.Name, got, want)
		}
	}
	if got := quote(animations[4]); !slices.Equal(got[:3], []string{"color", "wait", "color"}) {
		t.Errorf("a copy in another file has %q", got)
	}
}

func TestTheHabitsOfOtherLanguagesAreOneFaultEach(t *testing.T) {
	const brackets = "no brackets go round operands: write "
	wantRefused(t, map[string]string{
		"push(0,-1,0) W1":                    "2:5: " + brackets + "push x,y,z",
		"over 30 { push (0, -1, 0) }":        "2:16: " + brackets + "push x,y,z",
		"G(0,-1,0) W1":                       "2:2: " + brackets + "Gx,y,z",
		"over(30) { ~alpha 0 }":              "2:5: " + brackets + "over ticks",
		"repeat { wait(1.5s) }":              "2:14: " + brackets + "wait ticks",
		"emit(kid, 3)":                       "2:5: " + brackets + "emit name",
		"forever { until(go) }":              "2:16: " + brackets + "until NAME",
		`color("#ff0000")`:                   "2:6: " + brackets + "color",
		"aim() W1":                           "2:4: " + brackets + "aim",
		"color rgb(255, 0, 0) W1":            "2:1: wrong number of operands: color has 0",
		"speed random(0,1),0,0 W1":           "2:1: wrong number of operands: speed has 0",
		"speed [0,1,0]":                      `2:7: expected a number after speed, found "[" (no brackets go round values)`,
		"grow 1; W1;":                        `2:7: expected a command, found ";" (only spaces and line breaks separate things)`,
		"grow 1, wait 1":                     "2:7: a number must follow this comma",
		"repeat { emit kid, wait 1 }":        "2:18: a number must follow this comma",
		"alpha = 0.5":                        `2:7: expected a number after alpha, found "=" (only a space comes between`,
		"speed.y = 1":                        "2:6: a decimal point",
		"let x = 5":                          `2:1: unknown command "let"`,
		"for (i = 0; i < 9; i++) { W1 }":     `2:1: unknown command "for"`,
		"if $near > 0.5 { end } else { W1 }": `2:1: unknown command "if"`,
		"grow 1 -- a (big) one":              "2:8: expected a command, found a comment of another language",
		"W1 <!-- a comment -->":              "2:4: expected a command, found a comment of another language",
		"grow - 1":                           "2:7: a sign goes just before its number",
		"grow 1 + 2":                         "2:8: there is no arithmetic",
		"grow $two*2":                        `2:10: expected a command, found "*" (there is no arithmetic)`,
		"wait 1.5 seconds":                   `2:10: unknown unit "seconds"`,
		"color `#ff8000` W1":                 "2:7: expected a number after color, found ` (a string goes in straight double quotes",
		`blend "add"`:                        "2:7: expected blend half|add",
		"over 5 { scale along { 0:0 1:1 } }": "2:22: keys can't stand here",
	})
	for fields, want := range map[string]string{
		`tex "a.png", size 1`:  "2:12: a number must follow this comma",
		`tex("a.png") size(1)`: "2:4: expected tex",
		`amb "add"`:            "2:5: expected amb NUMBER or amb half|add",
		"flat true":            "2:6: a flag takes no true",
	} {
		wantOneFault(t, "anime a {\n"+fields+"\nscript { W1 } }", want)
	}
	wantOneFault(t, "anime a {\nanime b { script { W1 } }\nscript { emit b } }", `1:1: unbalanced brackets: this anime block has no closing "}" before the anime on line 2`)
	wantOneFault(t, "curve c { 0:0..1 }", "1:14: a key has one value, and no range")
	wantOneFault(t, "anime a { script: { W1 } }", `1:17: expected "{" after script, found ":"`)
	wantOneFault(t, "anime a { script W1\n}", `1:18: expected "{" after script, found "W1"`)
	wantOneFault(t, "-- the anime of a fire\nanime a { script { W1 } }", `1:1: expected "anime NAME {", found a comment of another language`)
	wantCommands(t, map[string]string{"aim(5 W1) emit kid(L W1)": "!aim (5 W1) @kid (L W1)"})
}

func TestAMisplacedDeclarationIsOneFault(t *testing.T) {
	for declaration, use := range map[string]string{
		"const c 1,2":                     "grow $c",
		"const c = 1":                     "grow $c",
		"param c 1 in 0..5":               "grow $c",
		"curve c smooth { 0:0 1:1 }":      "scale along c",
		"curve c\n{\n0:0\n1:1\n}":         "grow 0..1$c",
		`gradient c { 0:"#fff" 1:"#000"}`: "color along c",
	} {
		keyword, _, _ := strings.Cut(declaration, " ")
		loop, want := "over 5 { "+use+" }", "2:1: "+keyword+" belongs outside anime { }"
		wantOneFault(t, "anime a { script {\n"+declaration+"\n"+loop+" } }", want)
		wantOneFault(t, "anime a {\n"+declaration+"\nscript { "+loop+" } }", want)
		wantOneFault(t, "anime a { pre_script {\n"+declaration+"\n} script { "+loop+" } }", want)
		// Here the declaration is where it belongs, and the fault is the brace that is missing before it.
		wantOneFault(t, "anime a { script { W1 }\n"+declaration+"\nanime b { script { "+loop+" } }", "1:1: unbalanced brackets")
	}
}

func TestANameThatAFaultHidesIsNotUnknown(t *testing.T) {
	for _, heading := range []string{`anime "a"`, "anime a()", "anime a =", "anime a extends b", "effect a", "a"} {
		if _, faults := read(heading + " { script { W1 } }\nanime b { script { emit a } } anime c like a { }"); len(faults) != 1 || faults[0].Pos.Line != 1 {
			t.Errorf("%s: %v", heading, faults)
		}
	}
	for _, declaration := range []string{"c = 1", "let c = 1", "const $c 1"} {
		if _, faults := read(declaration + "\nanime b { script { wait $c } } anime d like b { with c 2 }"); len(faults) != 1 || faults[0].Pos.Line != 1 {
			t.Errorf("%s: %v", declaration, faults)
		}
	}
	if _, faults := read("effect a { script { emit c } }\nanime b { script { emit c } }"); len(faults) != 2 {
		t.Errorf("a name in the body of the faulty text is still unknown, but got %v", faults)
	}
}

func TestEachMisspellingOfALineIsReported(t *testing.T) {
	for src, want := range map[string][]string{
		"anime a { script { wiat 5  gorw 1  thorw 1 } }":                     {`"wait"`, `"grow"`, `"throw"`},
		`anime a { txe "a.png"  texdv 8,4  sise 1  script { frame 5  W1 } }`: {`"tex"`, `"texdev"`, `"size"`},
	} {
		_, faults := read(src)
		if !slices.EqualFunc(faults, want, func(e *Error, hint string) bool { return strings.Contains(e.Cause, "did you mean "+hint) }) {
			t.Errorf("%s:\n%v", src, faults)
		}
	}
}
