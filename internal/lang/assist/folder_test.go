package assist

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

func TestDiagnosticsUnderlineTheFault(t *testing.T) {
	for _, c := range []struct{ text, underlined, message string }{
		{"anime a { script { /* 🔥é */ @sparc,3 W1 } }", "@sparc,3", `error unknown child "sparc"; did you mean "spark"?`},
		{"anime 𠮷 { script { wiat 3 } }", "wiat", `error unknown command "wiat"`},
		{"anime a {\r\n script { !scael 3 } }", "!scael", `error unknown command "!scael"`},
		{"\uFEFFanime a { sise 3 script { W1 } }", "sise", `error unknown field "sise"`},
		{"anime a { texdev 0,2 script { W1 } }", "0,2", "error texdev: 0 is out of range"},
		{"anime a { script { B1,0..900 W1 } }", "0..900", "error B: 900 is out of range"},
		{"anime a { script { Z0..1$cold W1 } }", "$cold", `error unknown parameter "cold"`},
		{"anime a { script { throw 1..2/s2, 9 wait 1 } }", "1..2/s2", "error throw: the unit /s2"},
		{"anime a { script { ~Z1,2 W1 } }", "~Z1,2", "error ~ must be inside"},
		{`anime a { tex "no 🔥.png" size 1 script { W1 } }`, `"no 🔥.png"`, `error missing image "no 🔥.png": no such file`},
		{"anime a { script { W1 }", "anime", "error unbalanced brackets"},
		{"anime a { script { W1 } }\nanime", "", "error expected a name"},
		{"anime idle { stretch 2 script { N1 } }", "idle", "warning stretch does nothing"},
		{"anime a { script { Sr1,1,1 N1 } }", "Sr1,1,1", "warning Sr1,1,1 always gives 0"},
	} {
		w, _ := typing(c.text)
		list := w.Folder(".").Diagnostics()
		if len(list) != 1 {
			t.Errorf("%q: got %v", c.text, list)
			continue
		}
		check(t, c.text, textIn(t, w, list[0].File, list[0].Range), c.underlined)
		if got := fmt.Sprint(list[0].Severity, " ", list[0].Message); !strings.HasPrefix(got, c.message) {
			t.Errorf("%q: got %q, want %q", c.text, got, c.message)
		}
		check(t, "has animations", w.Folder(".").Animations() != nil, list[0].Severity == Warning)
	}
}

func TestAFolderIsItsBuffersOverItsFiles(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte("anime b {\r\nscript { @gone } }"))
	if err != nil {
		t.Fatal(err)
	}
	disk := fstest.MapFS{
		"fx/a.anime": {Data: []byte("broken")}, "fx/B[1].ANIME": {Data: wide}, "fx/._a.anime": {Data: []byte{0, 5}},
		"fx/folder.anime/c.anime": {Data: []byte("broken")}, "other.anime": {Data: []byte("broken")},
	}
	w := New(disk)
	w.SetText("fx/a.anime", "anime a { script { @b } }")
	check(t, "sources", fmt.Sprint(w.Folder("fx").Sources()), "[fx/B[1].ANIME fx/a.anime]")
	check(t, "diagnostics", fmt.Sprint(w.Folder("fx").Diagnostics()), `[{fx/B[1].ANIME {{1 9} {1 14}} error unknown child "gone"}]`)
	w.SetText("fx/unsaved.anime", "anime gone { script { N1 } }")
	check(t, "with an unsaved file", len(w.Folder("fx").Diagnostics()), 0)
	w.Remove("fx/a.anime")
	check(t, "once closed", w.Folder("fx").Diagnostics()[0].File, "fx/a.anime")
	disk["fx/a.anime"].Data = make([]byte, syntax.MaxFileSize+1)
	w.Refresh()
	check(t, "once too large", w.Folder("fx").Diagnostics()[0].Message, "the file is over 16 MiB")
}

func TestTooManyErrorsAreSaidInAFile(t *testing.T) {
	w, _ := typing("anime a { script { " + strings.Repeat("Q\n", 400) + "} }")
	list := w.Folder(".").Diagnostics()
	last := list[len(list)-1]
	check(t, "last", last.File+": "+last.Message, "main.anime: too many errors: only the first 100 are shown")
	check(t, "tokens", len(w.Tokens(main)), 3)
}

func TestAnImageIsDecodedAgainOnlyIfItChanged(t *testing.T) {
	w, _ := typing("")
	setImage := func(side int) {
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
			t.Fatal(err)
		}
		w.Set("dot.png", file.Bytes())
	}
	afterEdit := func(script string) *image.RGBA {
		w.SetText(main, `anime a { tex "dot.png" size 1 script { `+script+` } }`)
		if animations := w.Folder(".").Animations(); animations != nil {
			return animations[0].Texture.Image
		}
		return nil
	}
	setImage(2)
	first := afterEdit("W1")
	check(t, "broken", afterEdit("W"), nil)
	check(t, "after edits", afterEdit("W2"), first)
	loaded, err := load.Files(w, main)
	if err != nil {
		t.Fatal(err)
	}
	check(t, "loaded from the workspace", loaded[0].Texture.Image, first)
	setImage(3)
	check(t, "width", afterEdit("W2").Rect.Dx(), 3)
}

func TestTheGalleryIsClean(t *testing.T) {
	w := New(effects.FS)
	check(t, "sources", len(w.Folder(".").Sources()), len(effects.Names()))
	check(t, "diagnostics", fmt.Sprint(w.Folder(".").Diagnostics()), "[]")
}

// BenchmarkEdit does all that an editor asks after a keystroke in the gallery's largest file.
func BenchmarkEdit(b *testing.B) {
	text, err := effects.FS.ReadFile("grenade.anime")
	if err != nil {
		b.Fatal(err)
	}
	for name, w := range map[string]*Workspace{"alone": New(nil), "in the gallery": New(effects.FS)} {
		b.Run(name, func(b *testing.B) {
			edit := func() {
				w.SetText("grenade.anime", string(text))
				w.Folder(".").Diagnostics()
				w.Tokens("grenade.anime")
				w.Colors("grenade.anime")
				w.Numbers("grenade.anime")
				w.Complete("grenade.anime", Position{4, 8})
			}
			edit()
			for b.Loop() {
				edit()
			}
		})
	}
}
