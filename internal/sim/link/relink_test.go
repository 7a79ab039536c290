package link_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/alloctest"
	"github.com/anime/anime/internal/dev/enginetest"
)

// picture describes all that a world shows and has signalled, in order.
func picture(w *anime.World) string {
	var text strings.Builder
	var frame anime.Frame
	var geometry anime.Geometry
	w.Collect(&frame, enginetest.Perspective)
	frame.Geometry(&geometry, 0, frame.Len())
	fmt.Fprintln(&text, enginetest.Hash(w), geometry.Corners)
	for _, e := range w.Events() {
		fmt.Fprintln(&text, e.Number, e.Position)
	}
	for _, l := range w.Lights() {
		fmt.Fprintln(&text, l.Radius, l.Position)
	}
	return text.String()
}

func TestRelinkingKeepsEverySpritesMaterial(t *testing.T) {
	for _, fields := range []string{"solid amb add", "solid amb sub", "solid", "amb add", "solid amb add facing ribbon"} {
		library := enginetest.CompileText(t, `
			anime tail { tex "builtin:smoke" size 1 facing ribbon script { W9 } }
			anime a { tex "builtin:glow" size 3 `+fields+` script { (L W1) } }`)
		w := anime.NewWorld(anime.Config{})
		w.Spawn(enginetest.LookUp(t, library, "a"), anime.SpawnOptions{})
		w.Step()
		before := picture(w)
		enginetest.Reload(t, w, "anime other { script { W1 } }")
		if after := picture(w); after != before {
			t.Errorf("%s: got %s, want %s", fields, after, before)
		}
	}
}

func TestAnUnchangedEffectPlaysOnExactlyWhereverItMovesInTheLibrary(t *testing.T) {
	for _, source := range []string{enginetest.EveryShape, enginetest.Busy, enginetest.Trailing} {
		// The other animations change the numbers of its ops and deltas, and which of them share a page.
		padded := func(n int) *anime.Library {
			text := ""
			for i := range n {
				text += fmt.Sprintf("anime pad%d { tex 1 size 1 script { (9 G0,%d,0 V-1 W1) W2 } }\n", i, i)
			}
			before, after, _ := strings.Cut(source, "\nanime main")
			main, children, _ := strings.Cut(after, "\n")
			return enginetest.CompileText(t, before+"\nanime main"+main+"\n"+text+children+` anime cord { tex 1 size 1 facing ribbon script { W30 } }`)
		}
		first := padded(3)
		worlds, handles := [2]*anime.World{}, [2]anime.Handle{}
		for i := range worlds {
			worlds[i] = anime.NewWorld(anime.Config{})
			for number := 1; number <= 2; number++ {
				enginetest.Must(t, worlds[i].BindTexture(number, image.NewRGBA(image.Rect(0, 0, 8, 8))))
			}
			handles[i] = worlds[i].Spawn(enginetest.LookUp(t, first, "main"), anime.SpawnOptions{})
		}
		var snapshots [2]anime.Snapshot
		for tick := range 24 {
			for i, w := range worlds {
				enginetest.Must(t, handles[i].Emit(enginetest.LookUp(t, first, "cord"), enginetest.Along(float32(tick)), mgl32.Vec3{}))
				switch tick {
				case 2, 11:
					enginetest.Must(t, w.Save(&snapshots[i]))
				case 9, 18:
					enginetest.Must(t, w.Restore(&snapshots[i]))
				}
			}
			if tick%4 == 3 {
				enginetest.Must(t, worlds[0].Reload(padded(tick%7)))
			}
			worlds[0].Update(enginetest.Tick + enginetest.Quarter)
			worlds[1].Update(enginetest.Tick + enginetest.Quarter)
			if picture(worlds[0]) != picture(worlds[1]) {
				t.Fatalf("the reloads show on tick %d of %s", tick, source)
			}
		}
	}
}

// librarySize is the size of each image, and of the source, in the libraries that saved loads.
const librarySize = 1 << 20

// saved returns a function that loads a library anew, as a save does. The pixels of same.png never
// change, and those of edited.png always do. Both files differ each time, so no image is shared.
func saved(t *testing.T, source string) func() *anime.Library {
	saves := 0
	encode := func(red uint8) *fstest.MapFile {
		var file bytes.Buffer
		enginetest.Must(t, png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 512, 512), color.Palette{color.RGBA{R: red, A: 255}, color.Gray{uint8(saves)}})))
		return &fstest.MapFile{Data: file.Bytes()}
	}
	return func() *anime.Library {
		saves++
		text := source + "\n// " + strings.Repeat("long ", librarySize/5)
		library, err := anime.Load(fstest.MapFS{"a.anime": {Data: []byte(text)}, "same.png": encode(0), "edited.png": encode(uint8(saves))}, "a.anime")
		enginetest.Must(t, err)
		return library
	}
}

func TestOldLibrariesGo(t *testing.T) {
	const source = `param heat 1
		anime host { range 99 script { (L M0..1$heat,0,0 W1) } }
		anime torch { tex "same.png" size 1 script { (L !noise 0..1$heat,1 W1) } }
		anime spark { tex "edited.png" size 1 script { W2 } }
		anime ember { tex "edited.png" size 1 script { W100 } }`
	for name, c := range map[string]struct {
		use  func(*anime.World, anime.Handle, *anime.Library) error
		wait int
		most uint64
	}{
		"an Emit from each": {func(w *anime.World, h anime.Handle, l *anime.Library) error {
			return h.Emit(enginetest.LookUp(t, l, "spark"), mgl32.Vec3{}, mgl32.Vec3{})
		}, 0, 4},
		"sprites that outlive the last save": {func(w *anime.World, h anime.Handle, l *anime.Library) error {
			return h.Emit(enginetest.LookUp(t, l, "ember"), mgl32.Vec3{}, mgl32.Vec3{})
		}, 200, 4},
		"an unchanged effect from each": {func(w *anime.World, _ anime.Handle, l *anime.Library) error {
			// Each of these has a block of its own, which is about a quarter of the image's size.
			return w.Spawn(enginetest.LookUp(t, l, "torch"), anime.SpawnOptions{}).Err()
		}, 0, 12},
	} {
		load, w := saved(t, source), anime.NewWorld(anime.Config{})
		h := w.Spawn(enginetest.LookUp(t, load(), "host"), anime.SpawnOptions{})
		w.Step()
		before := enginetest.LiveHeap()
		for range 30 {
			library := load()
			enginetest.Must(t, w.Reload(library))
			enginetest.Must(t, c.use(w, h, library))
			enginetest.Steps(w, 3)
		}
		enginetest.Steps(w, c.wait)
		if after := enginetest.LiveHeap(); after > before+c.most*librarySize || !h.Alive() {
			t.Errorf("%s: the heap grew by %d KB", name, (after-before)>>10)
		}
	}
}

func TestAnEffectOnATrimmedLibraryStillSleepsAndRestarts(t *testing.T) {
	const source = `anime unused { script { W1 } } anime a { range 10 script { N1 (300 M1,0,0 W1) } }`
	w := anime.NewWorld(anime.Config{})
	h := w.Spawn(enginetest.LookUp(t, enginetest.CompileText(t, source), "a"), anime.SpawnOptions{})
	for range 2 {
		w.Step()
		enginetest.Reload(t, w, source)
	}
	w.SetViewers(enginetest.Along(99))
	enginetest.Steps(w, 48)
	w.SetViewers(enginetest.Along(0))
	enginetest.Steps(w, 50)
	enginetest.WantPlaces(t, w, "a", enginetest.Along(100))
	enginetest.Reload(t, w, strings.Replace(source, "N1", "N2", 1))
	if w.Step(); !slices.ContainsFunc(w.Events(), func(e anime.Event) bool { return e.Number == 2 && e.Handle == h }) {
		t.Errorf("it raised %v", w.Events())
	}
}

func TestAReloadedWorldAllocatesNothingInSteadyTicks(t *testing.T) {
	const source = `anime a { script { (L @b W1) } } anime b { script { W9 } }`
	if count := alloctest.Count(func() func() {
		w, h := enginetest.Play(t, source, anime.SpawnOptions{}, 20)
		enginetest.Must(t, h.Emit(enginetest.FirstEffect(t, `anime b { script { (L W1) } }`), mgl32.Vec3{}, mgl32.Vec3{}))
		enginetest.Reload(t, w, source)
		return func() { enginetest.Steps(w, 300) }
	}); count != 0 {
		t.Errorf("%d allocations", count)
	}
}

func TestLibrariesThatHaveStoppedPlayingGoWithoutAReload(t *testing.T) {
	load, w := saved(t, `anime a { tex "edited.png" size 1 script { W1 } }`), anime.NewWorld(anime.Config{})
	before := enginetest.LiveHeap()
	for range 100 {
		w.Spawn(enginetest.LookUp(t, load(), "a"), anime.SpawnOptions{})
		enginetest.Steps(w, 3)
	}
	if after := enginetest.LiveHeap(); after > before+64*librarySize || w.Len() > 0 {
		t.Errorf("the heap grew by %d KB", (after-before)>>10)
	}
}

func TestTheGalleryPlaysOnExactlyThroughReloads(t *testing.T) {
	load := func() *anime.Library {
		library, err := anime.Load(os.DirFS("../../../effects"), "*.anime")
		enginetest.Must(t, err)
		return library
	}
	first, later := load(), []*anime.Library{load(), load()}
	for i, name := range first.Names() {
		reloaded, untouched := anime.NewWorld(anime.Config{}), anime.NewWorld(anime.Config{})
		for _, w := range []*anime.World{reloaded, untouched} {
			w.SetCollider(enginetest.Ground)
			w.Spawn(enginetest.EffectAt(first, i), anime.SpawnOptions{Position: mgl32.Vec3{0, 1, 0}})
		}
		for _, library := range later {
			enginetest.Steps(reloaded, 5)
			enginetest.Must(t, reloaded.Reload(library))
		}
		enginetest.Steps(reloaded, 20)
		if enginetest.Steps(untouched, 30); enginetest.Hash(reloaded) != enginetest.Hash(untouched) {
			t.Errorf("the reloads changed %s", name)
		}
	}
}
