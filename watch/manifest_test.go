package watch

import (
	"fmt"
	"image/color"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/lang/load"
)

func TestEachWayOfSavingIsOneSave(t *testing.T) {
	const step = period * 3 / 4
	for how, save := range map[string]func(g *game, text string){
		"in place": func(g *game, text string) { g.write("fx/a.anime", text) },
		"renamed over it": func(g *game, text string) {
			g.write("fx/.a.tmp", text)
			g.check(os.Rename(g.path("fx/.a.tmp"), g.path("fx/a.anime")))
		},
		"moved to a backup first": func(g *game, text string) {
			g.check(os.Rename(g.path("fx/a.anime"), g.path("fx/a.anime~")))
			time.Sleep(step)
			g.write("fx/a.anime", text)
		},
		"truncated, then written in parts": func(g *game, text string) {
			for _, length := range []int{0, 10, 20, len(text)} {
				time.Sleep(step)
				g.write("fx/a.anime", text[:length])
			}
		},
		"with its folder": func(g *game, text string) {
			g.check(os.RemoveAll(g.path("fx")))
			time.Sleep(step)
			g.write("fx/a.anime", text)
		},
	} {
		t.Run(how, func(t *testing.T) {
			play(t, func(g *game) {
				g.load("fx/*.anime")
				// The pauses vary when a save falls between two checks, and whether two saves get the same file time.
				for size, pause := range []int{1, 37, 3041, 13, 5020} {
					time.Sleep(time.Duration(pause) * time.Millisecond)
					save(g, dot("a", size+2))
					g.want(1)
					g.wantSize(started(g.effect("a")), float32(size+2))
				}
			}, "fx/a.anime", dot("a", 1))
		})
	}
}

func TestNewFilesThatMatchAreLoaded(t *testing.T) {
	play(t, func(g *game) {
		g.load("*.anime", "*/*.anime")
		for _, other := range []string{".#a.anime", "._a.anime", "a.anime~", "game.log", "one/notes.txt"} {
			g.write(other, "not a script")
		}
		g.want(0)
		for i, file := range []string{"c.anime", "one/d.anime", "two/e.anime"} {
			g.write(file, dot(fmt.Sprint("new", i), i+2))
			g.want(1)
			g.wantSize(started(g.effect(fmt.Sprint("new", i))), float32(i+2))
		}
	}, "a.anime", dot("a", 1), "one/b.anime", dot("b", 1))
}

func TestImagesAndMeshesAreWatched(t *testing.T) {
	const triangle = "v 0 0 0\nv %d 0 0\nv 0 1 0\nf 1 2 3\n"
	play(t, func(g *game) {
		g.load("fx/*.anime")
		g.world.Spawn(g.effect("a"), anime.SpawnOptions{})
		g.write("fx/a.anime", strings.Replace(dot("a", 1), "builtin:glow", `../art/dot.png`, 1))
		g.want(0, "missing image")
		for _, c := range []color.RGBA{{255, 0, 0, 255}, {0, 0, 255, 255}} {
			g.write("art/dot.png", pixel(c))
			g.want(1)
			if got := firstQuad(g.world).Image.At(0, 0); got != c {
				g.Errorf("the image is %v, want %v", got, c)
			}
		}
		g.write("art/dot.png", pixel(color.RGBA{})[:30])
		g.want(0, "can't be decoded")
		g.write("art/dot.png", pixel(color.RGBA{}))

		g.write("fx/b.anime", `anime b { mesh "b.obj" size 1 script { (L W1) } }`)
		var reach [2]float32
		for i := range reach {
			g.write("fx/b.obj", fmt.Sprintf(triangle, 2+i*6))
			g.want(1)
			h := g.world.Spawn(g.effect("b"), anime.SpawnOptions{Prewarm: time.Second})
			_, hi, _ := h.Bounds()
			reach[i] = hi.X()
		}
		if reach[0] < 2 || reach[0] >= 8 || reach[1] < 8 {
			g.Errorf("the mesh reached %v", reach)
		}
	}, "fx/a.anime", dot("a", 1))
}

// caseless is a folder of lower-case names as macOS and Windows see it.
type caseless struct{ fs.FS }

func (c caseless) Open(name string) (fs.File, error) { return c.FS.Open(strings.ToLower(name)) }

func TestNamesInAnotherLetterCase(t *testing.T) {
	play(t, func(g *game) {
		g.check(g.loadFrom(caseless{os.DirFS(g.folder)}, "FX/A.anime"))
		g.write("fx/dot.png", pixel(color.RGBA{255, 0, 0, 255}))
		g.want(1)
		g.write("fx/a.anime", dot("a", 2))
		g.want(1)
	}, "fx/a.anime", strings.Replace(dot("a", 1), "builtin:glow", "Dot.PNG", 1), "fx/dot.png", pixel(color.RGBA{}))
}

func TestALinkIsFollowed(t *testing.T) {
	play(t, func(g *game) {
		err := os.Symlink(g.path("real/a.txt"), g.path("a.anime"))
		if _, absent := os.Lstat(g.path("a.anime")); absent != nil && runtime.GOOS == "windows" {
			g.Skip("Windows may not allow links, and Wine only pretends to make them: ", err)
		}
		g.check(err)
		g.load("*.anime")
		g.write("real/a.txt", dot("a", 2))
		g.want(1)
	}, "real/a.txt", dot("a", 1))
}

// meddling calls a function before each Open, but not before a Stat.
type meddling struct {
	fs.StatFS
	before func(name string)
}

func (m meddling) Open(name string) (fs.File, error) {
	m.before(name)
	return m.StatFS.Open(name)
}

func TestASaveDuringALoadIsNeitherTornNorMissed(t *testing.T) {
	play(t, func(g *game) {
		time.Sleep(time.Minute)
		opens := 0
		g.check(g.loadFrom(meddling{os.DirFS(g.folder).(fs.StatFS), func(name string) {
			// b is old, so only a load opens it. By then a has been read.
			if name == "b.anime" {
				if opens++; opens == 2 {
					g.write("a.anime", dot("a", 3))
				}
			}
		}}, "a.anime", "b.anime"))
		g.write("a.anime", "anime a {")
		g.want(1)
		g.wantSize(started(g.effect("a")), 3)
	}, "a.anime", dot("a", 1), "b.anime", dot("b", 1))
}

func TestAMissingFileByItsFullPathGetsItsHint(t *testing.T) {
	play(t, func(g *game) {
		if err := g.loadFrom(load.OS, g.path("smok.anime")); err == nil || !strings.Contains(err.Error(), `did you mean "smoke.anime"`) {
			g.Errorf("got %v", err)
		}
	}, "smoke.anime", dot("a", 1))
}

// BenchmarkCheck measures the cost of finding that none of 100 files has changed.
func BenchmarkCheck(b *testing.B) {
	b.Chdir(b.TempDir())
	for i := range 100 {
		name := fmt.Sprint("a", i)
		if os.WriteFile(name+".anime", []byte(dot(name, 1)), 0o600) != nil || os.Chtimes(name+".anime", time.Unix(1e9, 0), time.Unix(1e9, 0)) != nil {
			b.Fatal("cannot write ", name)
		}
	}
	_, seen := read(os.DirFS("."), []string{"*.anime"})
	for b.Loop() {
		if seen.refresh() {
			b.Fatal("a file changed")
		}
	}
}
