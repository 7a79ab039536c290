package load_test

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/classic"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

func samples(f *testing.F, pattern string) [][]byte {
	names, err := filepath.Glob("../../../" + pattern)
	if err != nil || len(names) == 0 {
		f.Fatalf("%s matches nothing: %v", pattern, err)
	}
	files := make([][]byte, len(names))
	for i, name := range names {
		if files[i], err = os.ReadFile(name); err != nil {
			f.Fatal(err)
		}
	}
	return files
}

const fuzzBudget = 300

// loadAndRun requires that a file is either refused with an Error, or runs within the budget and its own bounds.
func loadAndRun(t *testing.T, fsys fstest.MapFS, name string) (loaded bool) {
	lib, err := anime.Load(fsys, name)
	if err != nil {
		var fault *anime.Error
		if !errors.As(err, &fault) || fault.File != name || fault.Cause == "" {
			t.Fatalf("a refusal without a file or a cause: %#v", err)
		}
		return false
	}
	animations, err := load.Files(fsys, name)
	if err != nil {
		t.Fatal(err)
	}
	analysis.Vet(animations, analysis.Limits{Sprites: fuzzBudget}, &syntax.Report{})

	world := anime.NewWorld(anime.Config{Workers: 1, MaxSprites: fuzzBudget})
	world.SetCollider(collide.Plane(mgl32.Vec3{0, -1, 0}, mgl32.Vec3{1, 2, 0}))
	bound := int64(0)
	names := lib.Names()
	for _, name := range names[:min(len(names), 4)] {
		effect, err := lib.Effect(name)
		if err != nil {
			t.Fatal(err)
		}
		world.NewAnime(nil, 0, effect)
		bound += min(effect.Info().MaxSprites, fuzzBudget)
	}
	var frame anime.Frame
	var geometry anime.Geometry
	for tick := range 100 {
		if world.Step(); int64(world.Len()) > min(bound, fuzzBudget) {
			t.Fatalf("tick %d: %d sprites, over the bound of %d", tick, world.Len(), bound)
		}
		if tick%25 == 0 {
			world.Collect(&frame, anime.View{})
			frame.Geometry(&geometry, 0, frame.Len())
		}
	}
	return true
}

// sourcesInWords are short, so that a mutation is likely to leave one loadable.
var sourcesInWords = []string{
	`const n 30/s const t 0.1..1s anime a { script { forever { emit b, $n } } } anime c like a { with n 0..90/s$1 with t 2 }
	anime b { tex 1 size 1 follow wind 1 script { box 1,1,1 throw 1/s over $t { brake 1/s2 swirl 1/s2 limit 2/s ~tilt 9,0,0 } } }`,
	`curve p smooth { 0:-1 1:2 } gradient g steps { 0:"#fff" 0.5:"#ff000080" }
	anime a { tex 1 size 1 ramp g script { over 1s { scale along p color along g speed along p grow 0..1$p } } }`,
	`param v 1,1,0 param c "#f00" param w 4 in 1..9
	anime a { tex 1 size 1 radius 1 script { speed -$v over $w { ~color $c chance 0.5 { emit a:1 } bounce 1 { event 1 } until go { end } } } script { wait 1 } }`,
	`anime a { tex 1 size 1 texdev 2,2 crossfade script { repeat { play 0.1s } } } anime b { script { forever { push 0,-9.8/s2,0 land { emit a, 2 } } } }`,
}

// An editor loads a file after each keystroke, so every value is at some time seen half typed.
func TestHalfTypedValuesAreLoadedOrRefused(t *testing.T) {
	for _, src := range sourcesInWords {
		for at := range src {
			for _, typed := range []string{"$", "-$", "..", "..$", "0..1$", `"`, ",", "/", ":", "-"} {
				// The value is typed in front of what is there, or at the end of the file.
				for _, rest := range []string{" " + src[at:], ""} {
					loadAndRun(t, fstest.MapFS{"f.anime": {Data: []byte(src[:at] + typed + rest)}}, "f.anime")
				}
			}
		}
	}
}

func FuzzSource(f *testing.F) {
	for _, src := range samples(f, "testdata/*/*.anime") {
		f.Add(src)
	}
	for _, script := range []string{
		"(L D2 S1,1,1 Z65536 R65536,65536 W1)", "(L (L G0,-1,0 K0 W1) S0,10,0)", "(L K0,5 (L K0,9 W1) W1)",
		"(L @b,65536 W1)", "@b:0..1,0..3 Wr EL", "(L H1..9 Y90 O5 B-5,0..20 F9 N1 W1)",
	} {
		f.Add([]byte("anime a { tex 1 size 1 trail script { " + script + " } } anime b { inherit 1 script { W9 } script { EL } }"))
	}
	for _, script := range []string{
		"(9..1$1 ~<>C1,2,3 ~!scale -1 !noise 1,2,3 !pull 1,0..2$p W1 An)", "S1,-1,0 (L !bounce 1,0.5 !aim @b,0..1$p @b/0.5 W2)", "(L !ball 9 (9 G0,-1,0 !land W1) @b W1)",
	} {
		f.Add([]byte(`param p 0.5 anime a { mesh "builtin:rock" size 1 solid facing tumble script { ` + script +
			` } } anime b { tex "builtin:glow" texdev 2,1 size 1 facing ribbon align tile 1 crossfade soft 1 script { (3 W3 An) } }`))
	}
	f.Add(samples(f, "internal/lang/syntax/testdata/forms.anime")[0])
	for _, src := range sourcesInWords {
		f.Add([]byte(src))
	}
	sheet := samples(f, "testdata/release/sheet.png")[0]
	f.Fuzz(func(t *testing.T, src []byte) {
		loadAndRun(t, fstest.MapFS{"f.anime": {Data: src}, "sheet.png": {Data: sheet}}, "f.anime")
	})
}

func FuzzBundle(f *testing.F) {
	f.Add(samples(f, "testdata/release/release.animb")[0], true)
	f.Add([]byte("\x89ANIMB\r\n\x01\x00\x00\x00size\x14\x00\x00\x00anime a{script{W1}} csum"), true)
	f.Add([]byte("\x89ANIMB\r\n"), false)
	for _, src := range sourcesInWords {
		l := load.New(fstest.MapFS{"f.anime": {Data: []byte(src)}})
		l.AddFiles("f.anime")
		if _, err := l.Finish(); err != nil {
			f.Fatal(err)
		}
		data, err := l.Bundle().Encode()
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data, true)
	}
	f.Fuzz(func(t *testing.T, data []byte, seal bool) {
		// Without a matching size and checksum, a mutation would never get past the header.
		if seal && len(data) >= 20 {
			data = append([]byte(nil), data[:len(data)-4]...)
			binary.LittleEndian.PutUint32(data[12:], uint32(len(data)+4))
			data = binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
		}
		loadAndRun(t, fstest.MapFS{"f.animb": {Data: data}}, "f.animb")
	})
}

func FuzzClassic(f *testing.F) {
	for _, text := range samples(f, "testdata/conformance/*.classic.hex") {
		data, err := hex.DecodeString(strings.TrimSpace(string(text)))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		a, err := classic.Decode("a", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "offset ") {
				t.Fatalf("a refusal without an offset: %v", err)
			}
			return
		}
		src := syntax.Print([]*syntax.Animation{a})
		if !loadAndRun(t, fstest.MapFS{"f.anime": {Data: src}}, "f.anime") {
			t.Fatalf("the dump doesn't load:\n%s", src)
		}
		var report syntax.Report
		animations := syntax.Resolve([]*syntax.File{syntax.Parse("f", src, &report)}, &report)
		again := classic.Encode(animations[0], &report)
		if report.Err() != nil || !strings.HasPrefix(string(data), string(again)) {
			t.Fatalf("%x came back as %x, error %v", data, again, report.Err())
		}
	})
}
