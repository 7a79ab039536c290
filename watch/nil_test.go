package watch

import (
	"archive/zip"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/anime/anime"
)

func TestApplyPassesOverNilWorlds(t *testing.T) {
	play(t, func(g *game) {
		g.load("a.anime")
		world := started(g.effect("a"))
		g.write("a.anime", dot("a", 2))
		time.Sleep(time.Second)
		for _, want := range []bool{true, false} {
			if changed, err := g.library.Apply(nil, new(anime.World), world); changed != want || err != nil {
				g.Fatalf("got %v and %v, want %v and no error", changed, err, want)
			}
		}
		g.wantSize(world, 2)
	}, "a.anime", dot("a", 1))
}

func TestANilOrZeroLibraryIsEmpty(t *testing.T) {
	for _, library := range []*Library{nil, new(Library)} {
		if effect, err := library.Effect("a"); effect != nil || err == nil || !strings.Contains(err.Error(), "didn't come from watch.Load") {
			t.Errorf("Effect gives %v and %v", effect, err)
		}
		if changed, err := library.Apply(anime.NewWorld(anime.Config{})); changed || err != nil || len(library.Names()) != 0 {
			t.Errorf("Apply gives %v and %v, and the names are %q", changed, err, library.Names())
		}
		library.Close()
	}
}

func TestANilFileSystemIsNamed(t *testing.T) {
	const want = "a.anime: no file system was given"
	for _, fsys := range []fs.FS{nil, (*zip.Reader)(nil)} {
		library, err := Load(fsys, "a.anime")
		library.Close()
		if err == nil || err.Error() != want {
			t.Errorf("watch.Load of %T gives %v", fsys, err)
		}
		if _, err := anime.Load(fsys, "a.anime"); err == nil || err.Error() != want {
			t.Errorf("anime.Load of %T gives %v", fsys, err)
		}
	}
}
