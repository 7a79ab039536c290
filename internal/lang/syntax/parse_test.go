package syntax

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/anime/anime/internal/asset/material"
)

func read(src string) ([]*Animation, Errors) {
	var report Report
	animations := Resolve([]*File{Parse("f", []byte(src), &report)}, &report)
	Check(animations, &report)
	var faults Errors
	errors.As(report.Err(), &faults)
	return animations, faults
}

func mustRead(t testing.TB, src string) []*Animation {
	t.Helper()
	animations, faults := read(src)
	if faults != nil {
		t.Fatalf("%.300s\n%v", src, faults)
	}
	return animations
}

// withScript puts commands on line 2, where they start at column 1.
func withScript(commands string) string {
	return "anime a { texdev 4,2 script {\n" + commands + "\n} }\nanime kid { script { W1 } script { W2 } }"
}

func spell(a *Animation) string {
	var words []string
	for i := range a.Scripts[0] {
		words = append(words, Spell(a.Scripts[0][i].Action, a))
	}
	return strings.Join(words, " ")
}

func TestCommandsAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"(5W1)EE":                  "(5 W1 ) EE",
		"anarA3e":                  "An Ar A3 EE",
		"w1el":                     "W1 EL",
		"EEE":                      "EE EE",
		"W1E":                      "W1 EE",
		"WrPrMrSrGrR5":             "Wr Pr Mr Sr Gr R5",
		"Gr -10 , 1 ,\n10 Wr5":     "Gr-10,1,10 Wr5",
		"A n ( l W r )":            "An (L Wr )",
		"(0 W1) (l w1)":            "(L W1 ) (L W1 )",
		"M+5,.5,-.25 Z-0 W2.0":     "M5,0.5,-0.25 Z0 W2",
		"W9..2 Z-1..-3 D.5 .. .75": "W2..9 Z-3..-1 D0.5..0.75",
		"Ｗ１　Ｖ−８，－８，＋８（Ｌ　ｗ１．．２）＠ｋｉｄ：１": "W1 V-8,-8,8 (L W1..2 ) @kid:1",
		"@kid @kid,1 @ kid : 0..1 , 3":        "@kid @kid @kid:0..1,3",
		"W1# \xff\xfe\nW2// W9\nW/**/3":       "W1 W2 W3",
		"W1／＊ W9 ＊／W2\u00a0W3":                "W1 W2 W3",
		"W65536 (65536 W1) P-65536,0,0":       "W65536 (65536 W1 ) P-65536,0,0",
		"C1C1,2C1,2,3C1,2,3,4":                "C1 C1,2 C1,2,3 C1,2,3,4",
		"D0." + strings.Repeat("0", 40) + "1": "D0",
		"":                                    "",
	} {
		if got := spell(mustRead(t, withScript(typed))[0]); got != want {
			t.Errorf("%q reads as %q, want %q", typed, got, want)
		}
	}
}

func TestFields(t *testing.T) {
	got := mustRead(t, `ANIME 煙_1 { TEX "art\a b.png" texdev8,4 N_Anime 30 raise -2.5 size 5,-6 v 64 amb ADD mode 1
		pre_script { pos 1,2,3 speed 4,5,6 scr_num 1 s_anim 29 } script {} Script {}
		wrap flat tint attach trail facing Velocity stretch 2 filter nearest inherit .5
		Mesh 7 pivot 0,-1 tile 2 glow 3 soft .5 distort .25 crossfade solid align }`)[0]
	want := Animation{Name: "煙_1", File: "f", Pos: Pos{1, 7}, Texture: Texture{Asset: Asset{Kind: FileAsset, Name: `art\a b.png`, File: "f", Pos: Pos{1, 17}}},
		Columns: 8, Rows: 4, Frames: 30, Raise: -2.5, Width: 5, Height: -6, V: 64, Amb: 1, Mode: 1,
		Pre: PreScript{[3]float32{1, 2, 3}, [3]float32{4, 5, 6}, 1, 29}, Scripts: []Script{nil, nil},
		Facing: material.FacingVelocity, Stretch: 2, Inherit: .5, Nearest: true, Wrap: true, Flat: true, Tint: true, Attach: true, Trail: true,
		Mesh: Mesh{Asset: Asset{Kind: NumberedAsset, Number: 7}}, Pivot: [2]float32{0, -1}, Tile: 2, Glow: 3, Soft: .5, Distort: .25, Crossfade: true, Solid: true, Align: true,
		Shading: defaultShading}
	if got.source = (cursor{}); fmt.Sprint(*got) != fmt.Sprint(want) {
		t.Errorf("got  %+v\nwant %+v", *got, want)
	}

	got = mustRead(t, `anime a { tex 2147483647 size 3 texdev 3,2 script {} }`)[0]
	want = Animation{Name: "a", File: "f", Pos: Pos{1, 7}, Texture: Texture{Asset: Asset{Kind: NumberedAsset, Number: math.MaxInt32}},
		Columns: 3, Rows: 2, Frames: 6, Width: 3, Height: 3, V: 128, Amb: 4, Glow: 1, Shading: defaultShading, Scripts: []Script{nil}}
	if got.source = (cursor{}); fmt.Sprint(*got) != fmt.Sprint(want) {
		t.Errorf("defaults: got  %+v\nwant %+v", *got, want)
	}
}

func TestEncodingsAndLineEnds(t *testing.T) {
	const src = "anime 煙 { // é\n script { W1\nQ } }"
	files := []string{"\uFEFF" + src, strings.ReplaceAll(src, "\n", "\r\n"), strings.ReplaceAll(src, "\n", "\r")}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(src)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, encoded)
	}
	for _, file := range files {
		animations, faults := read(file)
		if len(faults) != 1 || faults[0].Pos != (Pos{3, 1}) || faults[0].Source != "Q } }" || animations[0].Name != "煙" {
			t.Errorf("%q: %v", file, faults)
		}
	}
}

func wantOneFault(t *testing.T, src, want string) {
	t.Helper()
	if _, faults := read(src); len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), "f:"+want) {
		t.Errorf("%.200s\ngot  %v\nwant f:%s", src, faults, want)
	}
}

func TestRefusedCommands(t *testing.T) {
	for commands, want := range map[string]string{
		"Q5 W1":                        `2:1: unknown command "Q"`,
		"wiat 5 W1":                    `2:1: unknown command "wiat"; did you mean "wait" (wait ticks)?`,
		"gravty 0,1,0":                 `2:1: unknown command "gravty"`,
		"\u212A0":                      `2:1: unknown command "` + "\u212A" + `"`,
		"W1 ; W2":                      `2:4: expected a command, found ";"`,
		"V–8":                          `2:2: expected a number after V, found "–" (U+2013)`,
		"W1 \xe9":                      `2:4: expected a command, found byte 0xE9, which is not UTF-8`,
		"P1,2":                         "2:1: wrong number of operands: P has 2; write Px,y,z",
		"P1 2 3":                       "2:1: wrong number of operands: P has 1",
		"Gr1,2":                        "2:1: wrong number of operands: Gr has 2",
		"V1,2,3,4,5":                   "2:1: wrong number of operands: V has 5",
		"D0,97":                        "2:1: wrong number of operands: D has 2",
		"W EE":                         "2:1: wrong number of operands: W has 0",
		"An3":                          "2:1: wrong number of operands: An has 1",
		"EE5":                          "2:1: wrong number of operands: EE has 1",
		"( W1)":                        "2:1: wrong number of operands: ( has 0",
		"P1,,2":                        `2:4: expected a number, found ","`,
		"W65537":                       "2:2: W: 65537 is out of range: it must be from 0 to 65536",
		"W-1":                          "2:2: W: -1 is out of range",
		"Wr-1":                         "2:3: Wr: -1 is out of range",
		"M0,0,-65536.5":                "2:6: M: -65536.5 is out of range",
		"W1.5":                         "2:2: W: 1.5 must be a whole number",
		"Gr0.5,1,1":                    "2:3: Gr: 0.5 must be a whole number",
		"F-1..5":                       "2:2: F: -1 is out of range",
		"T256":                         "2:2: T: 256 is out of range: it must be from 0 to 255",
		"N256":                         "2:2: N: 256 is out of range",
		"O5,0..181":                    "2:4: O: 181 is out of range: it must be from 0 to 180",
		"B5,-1":                        "2:4: B: -1 is out of range",
		"Z1e3":                         "2:3: numbers have no exponents",
		"Z1.":                          "2:2: a decimal point needs a digit after it",
		"Z1...5":                       "2:3: a range is written with two dots",
		"Z1.5.5":                       "2:5: a number has one decimal point at most",
		"Sr1..2,1,1":                   "2:3: Sr takes bounds, not ranges",
		"(0..5 W1)":                    "2:2: a loop's range starts at 1 or more",
		"A8":                           "2:1: frame 8 is past n_anime: the frames are 0 to 7",
		"A0..8":                        "2:1: frame 8 is past n_anime",
		"W1 (5 W1":                     `2:4: unbalanced brackets: this "(" has no ")"`,
		"W1)":                          `2:3: unbalanced brackets: this ")" has no "("`,
		"(1(1(1(1(1(1 W1))))))":        "2:9: loops nest too deep: 4 levels at most",
		"(L Z1)":                       "2:1: this forever-loop has no wait",
		"(0 K0)":                       "2:1: this forever-loop has no wait",
		"(L M0,-1,0 (L K0 W1))":        "2:1: this forever-loop could go round with no wait",
		"(L (5 K0,0..9 W1))":           "2:1: this forever-loop could go round with no wait",
		"(L W1.5)":                     "2:5: W: 1.5 must be a whole number",
		"@kdi":                         `2:1: unknown child "kdi"; did you mean "kid"?`,
		"@Kid":                         `2:1: unknown child "Kid"; did you mean "kid"?`,
		"@kid:0..2":                    `2:1: "kid" has no script 2: the scripts are 0 to 1`,
		"@kid,1.5":                     "2:6: a child's count: 1.5 must be a whole number",
		"@kid,1,2":                     "2:1: wrong operands for @",
		"@,3":                          "2:2: expected an animation's name after @",
		"W1 @a":                        "2:4: scripts start each other in a cycle: a -> a",
		"W1 (65536 (16 Z1)) W1":        "2:4: too much work",
		"(9 @kid,65536) W1":            "2:1: too much work",
		"(1..9 @kid,0..65536) W1":      "2:1: too much work",
		"Z" + strings.Repeat("9", 400): "2:2: Z: +Inf is out of range",
	} {
		wantOneFault(t, withScript(commands), want)
	}
}

func TestRefusedFields(t *testing.T) {
	for fields, want := range map[string]string{
		`sise 5,5`:                         `2:1: unknown field "sise"; did you mean "size"?`,
		`scirpt { W1 }`:                    `2:1: unknown field "scirpt"; did you mean "script"?`,
		`speed 0,1,0`:                      "2:1: speed belongs inside pre_script",
		`pre_script { v 1 }`:               "2:14: v belongs outside pre_script",
		`v 1 V 2`:                          "2:5: v is given twice: first on line 2",
		`wrap wrap`:                        "2:6: wrap is given twice",
		`pre_script{} pre_script{}`:        "2:14: pre_script is given twice",
		`v 256`:                            "2:3: v: 256 is out of range: it must be from 0 to 255",
		`v 1..2`:                           "2:3: v: only a command can take a range",
		`v = 5`:                            `2:3: expected v NUMBER, found "="`,
		`size 5 5`:                         "2:8: expected a comma or the next field",
		`mode 2`:                           "2:6: mode: 2 is out of range",
		`amb ad`:                           `2:5: amb has no value "ad"`,
		`amb -1`:                           "2:5: amb: -1 is out of range",
		`facing 1`:                         "2:8: expected facing camera|velocity|ground",
		`wrap 1`:                           "2:6: wrong number of values: wrap has 1",
		`texdev 8`:                         "2:8: wrong number of values: texdev has 1; write texdev columns,rows",
		`texdev 0,1 n_anime 5`:             "2:8: texdev: 0 is out of range: it must be from 1 to 256",
		`texdev 2,2 n_anime 5`:             "2:12: n_anime 5 is more than the 4 cells of texdev 2,2",
		`tex "a.png"`:                      "2:1: an animation with a tex needs a size",
		`size 1 tex ""`:                    "2:12: tex is empty",
		`size 1 tex "a.png`:                "2:12: this string has no closing quote",
		`size 1 tex a.png`:                 `2:12: expected tex "file.png"`,
		`pre_script { scr_num 1 }`:         "2:14: scr_num 1 does not exist: there is only script 0",
		`pre_script { s_anim 1 }`:          "2:14: s_anim 1 is past n_anime",
		`script{}script{}script{}script{}`: "3:1: too many scripts: an animation has 4 at most",
		`script { W1`:                      `2:1: unbalanced brackets: this script block has no closing "}"`,
	} {
		wantOneFault(t, "anime a {\n"+fields+"\nscript { W1 } }", want)
	}
}

func chain(length int) string {
	var src strings.Builder
	for i := 1; i < length; i++ {
		fmt.Fprintf(&src, "anime a%d { script { @a%d } }\n", i, i+1)
	}
	return src.String() + fmt.Sprintf("anime a%d { script { W1 } }", length)
}

func TestRefusedFiles(t *testing.T) {
	for src, want := range map[string]string{
		"anime a { }":                               `1:7: "a" has no script`,
		"anime a-b { script {} }":                   `1:8: expected a name made of letters`,
		"anim a { script {} }":                      `1:1: expected "anime NAME {", found "anim"`,
		"anime a { script {} } }":                   `1:23: unbalanced brackets: this "}" has no "{"`,
		"anime a { script {}\nanime b { script{} }": `1:1: unbalanced brackets: this anime block`,
		"/* anime":                                  "1:1: this comment is never closed",
		"a\x00n\x00i\x00m\x00e\x00":                 "1:1: the file looks like UTF-16 with no byte-order mark: save it as UTF-8",
		"\x00/\x00/\x71\x59":                        "1:1: the file looks like UTF-16 with no byte-order mark",
		"anime a{script{}}\nanime a{script{}}":      `2:7: the name "a" is given twice: first in f:1`,
		"anime a{script{@b}}\nanime b{script{@a}}":  "2:16: scripts start each other in a cycle: a -> b -> a",
		chain(MaxNesting + 1):                       "1:21: children nest too deep",
		chain(50_000):                               "49992:25: children nest too deep",
		strings.Repeat(" ", MaxFileSize+1):          "1:1: the file is over 16 MiB",
	} {
		wantOneFault(t, src, want)
	}
}

func TestLimitsAdmitWhatIsLegal(t *testing.T) {
	for _, commands := range []string{
		"(L (L G0,-1,0 K0 W1) S0,10,0)",
		"(L P0,9,0 (L K0 W1) W1)",
		"(L EL)",
		"(65536 (65536 (65536 (65536 W1))))",
		"(L @kid,65536 W1)",
		"(65536 (L K0 W1) @kid,1000)",
		"EE (65536 (65536 Z1))",
	} {
		mustRead(t, withScript(commands))
	}
	mustRead(t, chain(MaxNesting))
	mustRead(t, "anime a { script { @a:1 } script { W1 } }")
	mustRead(t, "// nothing")
}

func TestWorkIsCountedExactly(t *testing.T) {
	// 1 for "(", 65535 passes of 15 commands and a ")", and 1 for the W leave room for 14 more.
	heavy := "(65535 " + strings.Repeat("Z1", 15) + ")"
	fill := strings.Repeat("Z1", 14)
	mustRead(t, withScript(heavy+fill+"W1"))
	wantOneFault(t, withScript(heavy+fill+"Z1\nW1"), "3:1: too much work")

	// The end of one pass and the start of the next fall in the same tick.
	half := "(40000 " + strings.Repeat("Z1", 15) + ")"
	mustRead(t, withScript("(1 "+half+" W1 "+half+")"))
	wantOneFault(t, withScript("(2 "+half+" W1 "+half+")"), "2:1: too much work")
	wantOneFault(t, withScript("(5 "+half+" K0 W1)\n"+half), "3:1: too much work")

	// Only a child's first tick falls in its parent's.
	mustRead(t, "anime a { script { @b,2 } } anime b { script { W1 "+half+" } }")
	wantOneFault(t, "anime a { script { @b,2 } } anime b { script { "+half+" W1 } }", "1:20: too much work")
}

func TestOneRunReportsEveryFaultInOrder(t *testing.T) {
	_, faults := read("anime a {\n script { @b\n Q1\n A5\n (L Z1) }\n v 300\n colour 1 }")
	var lines []int32
	for _, f := range faults {
		lines = append(lines, f.Pos.Line)
	}
	if !slices.Equal(lines, []int32{2, 3, 4, 5, 6, 7}) {
		t.Errorf("got:\n%v", faults)
	}
}

func TestErrorsAreCapped(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	for _, commands := range []string{strings.Repeat("Q ", 5000), strings.Repeat("(", 5000), strings.Repeat("@"+long+" ", 150)} {
		_, faults := read(withScript(commands))
		if len(faults) != MaxErrors+1 || !strings.HasPrefix(faults[MaxErrors].Cause, "too many errors") || len(faults.Error()) > 30_000 {
			t.Errorf("%.20s: %d errors in %d bytes", commands, len(faults), len(faults.Error()))
		}
	}
}

// BenchmarkLoad shows that the rate holds as files grow to the limit.
func BenchmarkLoad(b *testing.B) {
	shapes := map[string]func(size int) string{
		"commands":   func(size int) string { return withScript(strings.Repeat("(3 G0,-1.5,0 @kid W1)", size/22)) },
		"animations": func(size int) string { return chain(size / 42) },
		"comment":    func(size int) string { return "/*" + strings.Repeat("*", size-2) },
	}
	for name, shape := range shapes {
		for _, size := range []int{MaxFileSize / 16, MaxFileSize} {
			b.Run(fmt.Sprintf("%s/%dMiB", name, size>>20), func(b *testing.B) {
				src := shape(size)
				b.SetBytes(int64(len(src)))
				for b.Loop() {
					_, _ = read(src)
				}
			})
		}
	}
}
