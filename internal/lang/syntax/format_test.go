package syntax

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/anime/anime/internal/dev/proptest"
)

func TestCanonicalLayout(t *testing.T) {
	const want = `// header

// about a
anime a {  // opener
    tex     "builtin:glow"
    size    5,6  # two
    amb     add  /* one */
    wrap
    pre_script { pos 0,1,0 speed 0.5,0,0 }
    script  { Ar (7 Z200,200 An W1..3) (L W1) EE }
    // between
    script {
        S0,1,0 W2  // rise
        (3
            // inside
            W1
        )
    }
    script {
        P1000,1000,1000 S1000,1000,1000
        (60 G1000,1000,1000 M1000,1000,1000 Z1000,1000 V-8,-8,-8 W1)
        @b:1,2
    }
}  // closer

anime b {
    script  { }
}
`
	const typed = "\uFEFF// header  \r\n\r\n\r\n// about a\r\nANIME a{ // opener\n" + `tex"builtin:glow" SIZE 5 , 6 # two
	amb 1/* one */wrap pre_script{pos 0,+1,0
	speed .50,0,0}script{ar
	(7z200,200anw3..1)(0 Ｗ１)e}

	// between
	script{s0,1,0 w2// rise
	(3
	// inside
	w1
	)}script{P1000,1000,1000S1000,1000,1000(60G1000,1000,1000M1000,1000,1000Z1000,1000V-8,-8,-8W1)@b:1,2}}// closer
	anime b{script{}}`
	got, err := Format("f", []byte(typed))
	if err != nil || string(got) != want {
		t.Errorf("error %v, got:\n%s", err, got)
	}
}

func TestFormatWritesOnlyUTF8(t *testing.T) {
	const shiftJIS = "\x89\x8c"
	for src, want := range map[string]string{
		"\n// " + shiftJIS + "\n// " + shiftJIS:                   "f:2:1: ",
		`anime a { tex "` + shiftJIS + `.png" size 1 script {} }`: "f:1:11: ",
	} {
		mustRead(t, src)
		want += "this is not UTF-8, but Shift-JIS or another older encoding: save the file as UTF-8 to format it"
		if got, err := Format("f", []byte(src)); err == nil || err.Error() != want {
			t.Errorf("got %q and error %v, want %s", got, err, want)
		}
	}
	if got, err := Format("f", []byte("\xff\xfe#\x00\x59\x71")); err != nil || string(got) != "#煙\n" {
		t.Errorf("UTF-16 became %q, error %v", got, err)
	}
}

// meaning describes a file's tree, without its positions and the names that Print may change.
func meaning(t rapid.TB, src []byte) string {
	var report Report
	animations := ResolveWith([]*File{Parse("f", src, &report)}, &report, Options{Partial: true})
	if err := report.Err(); err != nil {
		t.Fatalf("%s\n%v", src, err)
	}
	return describeTree(animations)
}

func describeTree(animations []*Animation) string {
	var text strings.Builder
	var describe func(Script)
	describe = func(s Script) {
		for _, c := range s {
			action := *c.Action
			action.Block = nil
			if fmt.Fprintf(&text, "%+v\n", action); c.Block != nil {
				describe(*c.Block)
			}
		}
		text.WriteString("end\n")
	}
	for _, original := range animations {
		a := *original
		for _, s := range a.Scripts {
			describe(s)
		}
		for _, c := range append(slices.Clip(a.Curves), a.Shading.Ramp) {
			if c != nil {
				fmt.Fprintln(&text, c.Span, c.Lanes, c.Keys)
			}
		}
		for _, use := range a.Params {
			fmt.Fprintln(&text, use.Name, use.Lane, a.Declared[use.Index].valueText())
		}
		for _, asset := range a.Assets() {
			asset.File, asset.Pos = "", Pos{}
		}
		children := sourceName(fmt.Sprint(a.Name, a.Children))
		a.Name, a.Unlisted, a.Pos, a.likePos, a.RectPos = "", false, Pos{}, Pos{}, Pos{}
		a.source, a.Tag.Pos = cursor{}, Pos{}
		a.Scripts, a.Curves, a.Shading.Ramp, a.Params, a.Declared, a.Children = nil, nil, nil, nil, nil, nil
		fmt.Fprintf(&text, "%s %+v\n", children, a)
	}
	return text.String()
}

func comments(src []byte) []string {
	var o transcriber
	text, _ := Decode(src)
	o.read(text, true)
	var texts []string
	for _, p := range o.pieces {
		if p.kind == commentPiece {
			texts = append(texts, strings.TrimSpace(p.text))
		}
	}
	return texts
}

func checkFormat(t rapid.TB, src []byte) {
	t.Helper()
	want := meaning(t, src)
	for style := range InLetters + 1 {
		once, err := FormatIn(style, "f", src)
		if err != nil {
			t.Fatalf("%s\n%v", src, err)
		}
		if twice, err := FormatIn(style, "f", once); err != nil || !bytes.Equal(once, twice) {
			t.Fatalf("style %d is not idempotent (error %v):\n%s\nthen:\n%s", style, err, once, twice)
		}
		if meaning(t, once) != want {
			t.Fatalf("the meaning changed:\n%s\nbecame:\n%s", src, once)
		}
		if !slices.Equal(comments(once), comments(src)) {
			t.Fatalf("the comments changed:\n%s\nbecame:\n%s", src, once)
		}
	}
	var report Report
	files := []*File{Parse("f", src, &report)}
	animations := Resolve(files, &report)
	if report.Err() != nil || len(animations) == 0 {
		return
	}
	for _, text := range [][]byte{Print(animations, animations[0].Declared...), Join(files, nil)} {
		if meaning(t, text) != want {
			t.Fatalf("printing changed the meaning:\n%s\nbecame:\n%s", src, text)
		}
	}
}

func TestFormatWithCommentsAnywhere(t *testing.T) {
	proptest.Seed(t, 60)
	tokens := strings.Fields(`anime a { tex 0 size 0 , 6 wrap amb add pre_script { pos 1 , 2 , 3 scr_num 1 }
		script { Gr 5 , 5 , 5 ( L ( 2 .. 3 P1000.125,2000.125,3000.125 S1000.125,2000.125,3000.125 M1000.125,2000.125,3000.125 W 1 )
		@ b : 0 , 2 V1,2,3,4 ) EE } script { ( 2 ~< Z 3 .. 1 $ p ~ !scale 2 !aim @ b /2 ) } } param p 1 param q 0 in 0 .. 2 const k 1s , "#fff" curve c smooth { 0 : 1 1 : -$ p2 } const p2 2
		anime d like b { with p2 3 mask { tex 1 } script { over 1s { scale along c , c until go { emit b , 2 } emit b , 0 .. 9 $ p/s } repeat { wait 1 frame next } } } anime b { mesh "builtin:cube" size 1 pivot 0 , -1 glow 0 solid facing ground script { Wr } }`)
	gaps := []string{" ", " ", "\n", "\n\n\n", " // c \n", "\n# c\n", "/* c */", "\n/* c\n  d */ ", " /*c*/ /*d*/ // e\n"}
	rapid.Check(t, func(t *rapid.T) {
		kinds := rapid.IntRange(1, len(gaps)).Draw(t, "kinds")
		gap := rapid.SampledFrom(gaps[:kinds])
		src := gap.Draw(t, "gap")
		for _, token := range tokens {
			src += token + gap.Draw(t, "gap")
		}
		checkFormat(t, []byte(src))
	})
}

func FuzzFormat(f *testing.F) {
	samples, err := filepath.Glob("../../../testdata/*/*.anime")
	if err != nil || len(samples) == 0 {
		f.Fatalf("no samples: %v", err)
	}
	for _, name := range append(samples, "testdata/forms.anime") {
		src, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(src)
	}
	f.Add([]byte("/*a*/anime/*b*/x{#c\nscript{(L//d\nW1)}/*e\n*/}"))
	f.Add([]byte("#\x89\x8c"))
	f.Fuzz(func(t *testing.T, src []byte) {
		var report Report
		if ResolveWith([]*File{Parse("f", src, &report)}, &report, Options{Partial: true}); report.Err() != nil {
			return
		}
		if _, err := Format("f", src); err != nil && !utf8.Valid(src) && strings.Contains(err.Error(), "this is not UTF-8") {
			return
		}
		checkFormat(t, src)
	})
}

func TestEveryFormKeepsItsSpelling(t *testing.T) {
	src, err := os.ReadFile("testdata/forms.anime")
	if err != nil {
		t.Fatal(err)
	}
	src = []byte(UnixLines(string(src)))
	mustRead(t, string(src))
	checkFormat(t, src)
	if got, err := Format("f", src); err != nil || !bytes.Equal(got, src) {
		t.Errorf("error %v, got:\n%s", err, got)
	}
}

func TestFormatConverts(t *testing.T) {
	for _, c := range []struct {
		style    Style
		from, to string
	}{
		{InWords, "Ar B1,0..9 (30 G0,-1,0 !land W1) @b:1,2 T1", "frame random  throw 1, 0..9  over 30 { push 0,-1,0  land }  emit b:1, 2  blend add"},
		{InWords, "(L W1) (2 W1 An) (2 (2 W1) W1)", "forever { }  repeat 2 { wait 1  frame next }  repeat 2 { over 2 { }  wait 1 }"},
		{InWords, "Wr Gr1,1,1 T9 (0 W2)", "Wr Gr1,1,1  blend 9  repeat { wait 2 }"},
		{InLetters, `over 0.5..1s { push 0,-36/s2,0 land { end } } blend sub`, `(30..60 G0,-0.01,0 !land { EE } W1) T2`},
		{InLetters, `repeat { color "#fff" grow $a wait 1s frame next }`, `(L C"#fff" Z$a W60 An)`},
		{InLetters, "forever { emit b, 6/s grow $a/s brake 6/s blend screen }", "(L emit b, 6/s  grow $a/s  brake 6/s  blend screen  W1)"},
		{InLetters, "push $a,6/s noise $a, 6/s", "G$a,0.1  noise $a, 6/s"},
	} {
		want := "anime a {\n    script  { " + c.to + " }\n}\n"
		if got, err := FormatIn(c.style, "f", []byte("anime a { script { "+c.from+" } }")); err != nil || string(got) != want {
			t.Errorf("%s gave, with error %v:\n%s", c.from, err, got)
		}
	}
}

// A file with a few of its tokens swapped for others is either refused with a place, or means the same in every spelling.
func TestEditedFormsAreRefusedOrKeepTheirMeaning(t *testing.T) {
	proptest.Seed(t, 60)
	src, err := os.ReadFile("testdata/forms.anime")
	if err != nil {
		t.Fatal(err)
	}
	text := UnixLines(string(src))
	tokens := Tokens(text)
	rapid.Check(t, func(t *rapid.T) {
		edited := text
		places := rapid.SliceOfNDistinct(rapid.IntRange(0, len(tokens)-1), 1, 3, rapid.ID).Draw(t, "places")
		slices.Sort(places)
		for _, i := range slices.Backward(places) {
			old, others := tokens[i], tokens
			if rapid.IntRange(0, 3).Draw(t, "alike") > 0 {
				others = slices.DeleteFunc(slices.Clone(tokens), func(other Token) bool { return other.Kind != old.Kind })
			}
			other := rapid.SampledFrom(others).Draw(t, "other")
			edited = edited[:old.Start] + text[other.Start:other.End] + edited[old.End:]
		}
		_, faults := read(edited)
		if faults == nil {
			checkFormat(t, []byte(edited))
		} else if faults[0].Pos.Line == 0 {
			t.Fatalf("a fault has no place: %v", faults[0])
		}
	})
}
