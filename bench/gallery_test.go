package bench

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
)

// gallery plays copies of every effect in package effects. With ten, it is the README's real scene.
func gallery(tb testing.TB, copies int) level {
	tb.Helper()
	library, err := effects.Load()
	if err != nil {
		tb.Fatal(err)
	}
	l := newLevel(lookUp(tb, library, effects.Names()), copies)
	l.aimed = true
	return l
}

// renamedGalleries is like gallery, but gives each copy animations of its own. They are all in one library, which is then
// about the size of a game's.
func renamedGalleries(tb testing.TB, copies int) level {
	tb.Helper()
	animationName, files := regexp.MustCompile(`([ ,$])((?:`+strings.Join(effects.Names(), "|")+`)(?:_\w+|\b))`), fstest.MapFS{}
	var names []string
	for i := range copies {
		prefix := fmt.Sprintf("copy%d_", i)
		for _, name := range effects.Names() {
			source, err := fs.ReadFile(effects.FS, name+".anime")
			if err != nil {
				tb.Fatal(err)
			}
			files[prefix+name+".anime"] = &fstest.MapFile{Data: animationName.ReplaceAll(source, []byte("${1}"+prefix+"${2}"))}
			names = append(names, prefix+name)
		}
	}
	library, err := anime.Load(files, "*.anime")
	if err != nil {
		tb.Fatal(err)
	}
	l := gallery(tb, copies)
	l.effects = lookUp(tb, library, names)
	return l
}

func yard(tb testing.TB) level {
	tb.Helper()
	library, err := anime.Load(os.DirFS("workloads/scenes"), "yard.anime")
	if err != nil {
		tb.Fatal(err)
	}
	return newLevel(lookUp(tb, library, []string{"chimney", "quarry", "grinder", "shower"}), 40)
}

func BenchmarkGallery(b *testing.B) {
	for _, size := range []struct {
		name   string
		copies int
	}{{"one", 1}, {"ten", 10}, {"forty", 40}} {
		b.Run(size.name, func(b *testing.B) {
			l := gallery(b, size.copies)
			raceLevels(b, namedLevel{"at60", l}, namedLevel{"at144", l.at(144)})
		})
	}
}

// BenchmarkGalleryParts compares a frame of the real scene with its Collect alone, with two workers, and with Step.
func BenchmarkGalleryParts(b *testing.B) {
	l := gallery(b, 10)
	s := l.play()
	race(b, perSprite, s.whole("engine"), s.collecting("collect"), l.inWorld(newWorld(2)).whole("two"), l.at(stepped).play().whole("stepped"), copy64(100_000))
}

// BenchmarkGalleries shows what a game's size of library adds to the gallery's cost, and what turning owners do.
func BenchmarkGalleries(b *testing.B) {
	l := gallery(b, 8)
	raceLevels(b, namedLevel{"still", l}, namedLevel{"copied", l.on(turningOwners)}, namedLevel{"renamed", renamedGalleries(b, 8).on(turningOwners)})
}

func BenchmarkLevels(b *testing.B) {
	flat := gallery(b, 2)
	flat.flat = true
	raceLevels(b, namedLevel{"flat", flat}, namedLevel{"yard", yard(b)})
}

func TestGalleryAndYardCarryTheirLoad(t *testing.T) {
	wantLoad(t, "the gallery", gallery(t, 1), 9_500)
	wantLoad(t, "the gallery at 144 Hz", gallery(t, 1).at(144), 9_500)
	wantLoad(t, "the yard", yard(t), 59_000)
}

// The comparison is fair only if renaming changes nothing but the library.
func TestRenamedGalleriesPlayAsCopiesDo(t *testing.T) {
	renamed := renamedGalleries(t, 2).on(turningOwners)
	if got, want := renamed.play().live(), gallery(t, 2).on(turningOwners).play().live(); got != want || len(renamed.effects) != 2*len(effects.Names()) {
		t.Errorf("%d effects have %d sprites, want %d sprites", len(renamed.effects), got, want)
	}
}
