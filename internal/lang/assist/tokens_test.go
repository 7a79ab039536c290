package assist

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/anime/anime/internal/dev/proptest"
	"github.com/anime/anime/internal/lang/syntax"
)

func TestTokens(t *testing.T) {
	w, _ := typing("/* 🔥\n\n*/ param p 1 anime 𠮷 { tex \"a\" amb add script { (L ~<z-1..2$p Q Ar @𠮷,1..2$1) } }")
	var got []string
	for _, token := range w.Tokens(main) {
		got = append(got, textIn(t, w, main, token.Range)+"="+string(token.Kind)+map[bool]string{true: "!"}[token.Declares])
	}
	check(t, "tokens", strings.Join(got, " "), `/* 🔥=comment */=comment param=keyword p=parameter! 1=number anime=keyword 𠮷=animation! `+
		`tex=field "a"=string amb=field add=value script=keyword (=loop L=loop ~<=operator z=command -1=number ..=operator 2=number $=operator p=parameter `+
		`A=command r=command @=command 𠮷=animation 1=number ..=operator 2=number $=operator 1=value )=loop`)
}

func TestTokensOfWords(t *testing.T) {
	w, _ := typing(`const k "#fff" curve c steps { 0:1 } anime b like a { tex "#fff" with k 1 with a b script { over 1s { scale along c until go Z-$k } } }`)
	w.SetText("a.anime", "anime a { }")
	var got []string
	for _, token := range w.Tokens(main) {
		got = append(got, textIn(t, w, main, token.Range)+"="+string(token.Kind))
	}
	check(t, "tokens", strings.Join(got, " "), `const=keyword k=constant "#fff"=color curve=keyword c=curve steps=value 0=number 1=number `+
		`anime=keyword b=animation like=keyword a=animation tex=field "#fff"=string with=keyword k=constant 1=number with=keyword a=animation b=animation `+
		`script=keyword over=loop 1=number s=unit scale=command along=command c=curve until=command go=signal Z=command -$=operator k=constant`)
}

func TestColors(t *testing.T) {
	orange := Color{1, 128.0 / 255, 0, 1}
	for _, c := range []struct {
		command string
		shown   Color
		picked  Color
		want    string
	}{
		{"C128,32,0", Color{1, 0.25, 0, 1}, orange, `C"#ff8000"`},
		{"C255,51,0", Color{1, 0.2, 0, 1}, Color{0, 0.2, 1, 0.5}, `C"#0033ff80"`},
		{"~c 64, 32", Color{0.5, 0.5, 0.5, 0.25}, orange, `~c "#ff8000ff"`},
		{"C999,-1,0,200", Color{1, 0, 0, 1}, orange, `C"#ff8000",200`},
		{"C128,56,16,14..18", Color{1, 0.4375, 0.125, 0.125}, Color{0, 0, 1, 32.0 / 255}, `C"#0000ff",14..18`},
		{"color 0..64$1,0,128,$a", Color{0.25, 0, 1, 1}, orange, `color "#ff8000",$a`},
		{`color "#f00", 64`, Color{1, 0, 0, 0.5}, Color{0, 1, 0, 0.5}, `color "#00ff00", 64`},
		{`color "#FF000033"`, Color{1, 0, 0, 0.2}, Color{0, 1, 0, 0.2}, `color "#00ff0033"`},
		{`brighten "#000"`, Color{0, 0, 0, 1}, orange, `brighten "#ff8000"`},
	} {
		const around = `anime a { tex "#fff" script { V1,2,3 C$k,0,0 (2 %s W1) } }`
		w, _ := typing(fmt.Sprintf(around, c.command))
		swatches := w.Colors(main)
		check(t, "swatches", len(swatches), 1)
		check(t, c.command, swatches[0].Color, c.shown)
		edit, _ := w.Recolor(main, swatches[0].Range.Start, c.picked)
		check(t, c.command, applied(t, w, main, edit), fmt.Sprintf(around, c.want))
	}
	w, _ := typing(`const a "#100" param b "#200" gradient c { 0:"#300" 1:"#400" } anime d like e { edge 5,0,0 with a "#600" }`)
	var texts []string
	for _, s := range w.Colors(main) {
		texts = append(texts, textIn(t, w, main, s.Range))
	}
	check(t, "outside scripts", strings.Join(texts, " "), `"#100" "#200" "#300" "#400" 5,0,0 "#600"`)
}

func TestCurvesAndTextures(t *testing.T) {
	w, _ := typing(`const k $j const j 0.5 const hot "#ff000033" const wide 1,2
		curve a smooth { 0:-1 $k : -$k } gradient b { 1:$hot } curve c { 0:$wide } curve d { 0:"#fff" } curve e { 0:1 1: }
		anime f { tex "a.png" mesh "b.obj" mask { tex "c.png" } }`)
	var got []string
	for _, c := range w.Curves(main) {
		got = append(got, fmt.Sprint(c.Name, " ", c.Gradient, " ", c.Span, textIn(t, w, main, c.Range)))
		for _, key := range c.Keys {
			got = append(got, fmt.Sprint(textIn(t, w, main, key.Range), "=", key.Time, key.Value, key.Color))
		}
	}
	for _, r := range w.Textures(main) {
		got = append(got, textIn(t, w, main, r))
	}
	check(t, "curves", strings.Join(got, "|"), `a false smooth{ 0:-1 $k : -$k }|0:-1=0 -1 {0 0 0 0}|$k : -$k=0.5 -0.5 {0 0 0 0}|`+
		`b true { 1:$hot }|1:$hot=1 0 {1 0 0 0.2}|"a.png"|"c.png"`)
}

func TestNumbersAreDraggedInTheirUnits(t *testing.T) {
	w, _ := typing("const n 5 const life 1..2s param w 40 in 10..500 anime a { script { over 1..2s { drag 0.3/s alpha 1 emit a, 30/s } } }")
	var got []string
	for _, n := range w.Numbers(main) {
		got = append(got, fmt.Sprintf("%s:%.4g:%.4g:%g", textIn(t, w, main, n.Range), n.Min, n.Max, n.Step))
	}
	check(t, "numbers", strings.Join(got, " "), "5:-6.554e+04:6.554e+04:1 1:-1092:1092:0.1 2:-1092:1092:0.1 40:10:500:1 10:-6.554e+04:6.554e+04:1 "+
		"500:-6.554e+04:6.554e+04:1 1:0.1:1092:0.1 2:0.1:1092:0.1 0.3:0:6.554e+04:0.01 1:0:1:0.1 30:0:3.932e+06:1")
}

func TestTheReferenceHasEveryCommandOnce(t *testing.T) {
	counts := map[string]int{}
	for _, topic := range Reference()[:2] {
		for _, e := range topic.Entries {
			counts[e.Name]++
		}
	}
	for op := range syntax.Ops {
		check(t, op.Spec().Name, counts[op.Spec().Word], bit(op != syntax.OpEndLoop))
	}
}

func TestNumbers(t *testing.T) {
	w, _ := typing("param p 1 anime a { tile 25 script { (30 G0,-0.003,1.250 V-4 B2,9..90$1 W1) } }")
	var got []string
	for _, n := range w.Numbers(main) {
		check(t, "value", textIn(t, w, main, n.Range) == "1.250" || textIn(t, w, main, n.Range) == strconv.FormatFloat(n.Value, 'f', -1, 64), true)
		got = append(got, fmt.Sprintf("%.*f:%g:%g:%g", n.Decimals, n.Value, n.Min, n.Max, n.Step))
	}
	check(t, "numbers", strings.Join(got, " "), "1.0:0:1:0.1 25:1:65536:1 30:1:65536:1 0.00:-65536:65536:0.01 -0.0030:-65536:65536:0.0001 "+
		"1.250:-65536:65536:0.001 -4:-65536:65536:1 2.0:-65536:65536:0.1 9.0:0:180:0.1 90:0:180:1 1:0:65536:1")
}

func TestFormat(t *testing.T) {
	const tidy = "// 🔥\nanime a {\n    script  { W1 }\n}\n"
	for _, text := range []string{"// 🔥\nanime a{script{w1}}", "// 🔥\nanime a {\n\n\nscript { W1 }\n}\n", tidy + "\n\n"} {
		for _, end := range []string{"\n", "\r\n"} {
			w, _ := typing(strings.ReplaceAll(text, "\n", end))
			edits, err := w.Format(main)
			if err != nil || len(edits) != 1 || edits[0].Range.Start.Line == 0 {
				t.Fatalf("%q: got %v, %v", text, edits, err)
			}
			check(t, text, applied(t, w, main, edits[0]), strings.ReplaceAll(tidy, "\n", end))
		}
	}
	w, _ := typing(tidy)
	edits, err := w.Format(main)
	check(t, "tidy", fmt.Sprint(edits, err), "[] <nil>")
	w, _ = typing("anime a { script { W1 }")
	edits, err = w.Format(main)
	check(t, "broken", fmt.Sprint(edits, err), `[] main.anime:1:1: unbalanced brackets: this anime block has no closing "}"`)
}

// Whatever is typed, and wherever the cursor is, every range lies in the text and the tokens are in order.
func TestAnyTextGetsSoundAnswers(t *testing.T) {
	proptest.Seed(t, 1000)
	pieces := rapid.SampledFrom([]string{
		"anime a {", "anime", "param", "script {", "script", "pre_script {", "{", "}", "(", ")", " ", " ", "\n", "tex", `"`, "＂", "amb", "add", "size",
		"C", "W", "r", "L", "@", "spark", "$", "heat", "..", "1", "-0.5", ",", ":", "/", "~", "!", "pull", "/*", "*/", "//", "🔥", "𠮷", "Ｖ", "\uFEFF", "\x00",
		"const k", "curve c {", "gradient", " like ", " with ", " in ", "mask {", " over 1s {", " color ", " along ", " emit ", " until ", `"#f80"`, "0:", "$k", "-$", "/s",
	})
	rapid.Check(t, func(r *rapid.T) {
		text := rapid.SampledFrom([]string{"", "anime a {", "anime a { script {", "curve c {", "anime a like b {"}).Draw(r, "start") + strings.Join(rapid.SliceOfN(pieces, 0, 16).Draw(r, "text"), "")
		w, _ := typing(text)
		var end Position
		for _, token := range w.Tokens(main) {
			if start := token.Range.Start; textIn(t, w, main, token.Range) == "" || start.Line < end.Line || start.Line == end.Line && start.Character < end.Character {
				r.Fatalf("%v follows %v", token, end)
			}
			end = token.Range.End
		}
		for _, d := range w.Folder(".").Diagnostics() {
			textIn(t, w, d.File, d.Range)
		}
		for _, s := range w.Symbols(main) {
			if !strings.Contains(textIn(t, w, main, s.Range), textIn(t, w, main, s.NameRange)) {
				r.Fatalf("%v is not around its name", s)
			}
		}
		w.Colors(main)
		w.Numbers(main)
		w.Curves(main)
		w.Textures(main)
		for line, content := range append(strings.Split(text, "\n"), "") {
			for character := -1; character <= len(content); character++ {
				at := Position{line, character}
				if list := w.Complete(main, at); len(list) > 0 {
					applied(t, w, main, list[0].Edit)
				}
				h, _ := w.Hover(main, at)
				textIn(t, w, main, h.Range)
				h, _ = w.Signature(main, at)
				textIn(t, w, main, h.Range)
				edit, _ := w.Recolor(main, at, Color{})
				applied(t, w, main, edit)
				places, _ := w.Rename(main, at, "b")
				for _, p := range append(places, w.Definition(main, at)...) {
					textIn(t, w, p.File, p.Range)
				}
			}
		}
	})
}
