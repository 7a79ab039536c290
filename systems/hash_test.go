package systems_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

var rerecord = flag.Bool("record", false, "rewrite testdata/hashes.txt")

// hashes runs each file of a folder for 300 ticks, and returns a line for each.
// start is called before every tick.
func hashes(t *testing.T, folder string, workers int, start func(w *anime.World, library *anime.Library, name string, tick int)) string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	var lines strings.Builder
	for _, entry := range entries {
		name, isSource := strings.CutSuffix(entry.Name(), ".anime")
		if !isSource {
			continue
		}
		library, err := anime.Load(os.DirFS(folder), entry.Name())
		if err != nil {
			t.Fatal(err)
		}
		w := anime.NewWorld(anime.Config{Seed: 1, Workers: workers})
		for tick := range 300 {
			start(w, library, name, tick)
			w.Update(time.Second / 60)
		}
		if w.Len() == 0 {
			t.Fatalf("%s left nothing to hash", name)
		}
		fmt.Fprintf(&lines, "%s/%s %d %016x\n", folder, name, w.Len(), enginetest.Hash(w))
	}
	return lines.String()
}

func startWorkload(w *anime.World, library *anime.Library, name string, tick int) {
	if name == "crowd" {
		for i := range 400 {
			w.Spawn(enginetest.EffectAt(library, (tick*400+i)%len(library.Names())), anime.SpawnOptions{Position: mgl32.Vec3{float32(i), 0, float32(tick)}})
		}
	} else if tick == 0 {
		w.Spawn(enginetest.EffectAt(library, 0), anime.SpawnOptions{})
	}
}

// startGallery starts an effect now and then: still, aimed, and following a mirrored matrix that shears.
func startGallery(w *anime.World, library *anime.Library, _ string, tick int) {
	if tick%49 != 0 {
		return
	}
	effect, updates := enginetest.EffectAt(library, 0), 0
	w.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{1, 2, 3}, Scale: 1.5})
	w.Spawn(effect, anime.SpawnOptions{Direction: mgl32.Vec3{1, 2, 3}})
	w.Spawn(effect, anime.SpawnOptions{Follow: func() (mgl32.Mat4, bool) {
		updates++
		return mgl32.Mat4{0: -1, 1: float32(updates) / 64, 5: 1, 10: 1, 12: float32(updates) / 8, 15: 1}, updates < 100
	}})
}

// The recorded hashes come from one build, and this test holds every other to them:
// AVX2 or portable, amd64 or arm64, with any number of workers.
func TestHashesAreTheSameEverywhere(t *testing.T) {
	t.Chdir("..")
	const path = "testdata/hashes.txt"
	for _, workers := range []int{1, 3} {
		got := hashes(t, "bench/workloads", workers, startWorkload) + hashes(t, "effects", workers, startGallery) +
			pictureHashes(t, "picture", everyLook, workers) + pictureHashes(t, "steered", enginetest.EveryShape, workers) +
			pictureHashes(t, "words", enginetest.EveryWord, workers)
		if *rerecord && workers == 1 {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if got != string(want) {
			t.Errorf("with %d workers, %s lacks %q, and has %q besides. If a script or the engine was meant to change, run: go test ./systems -run Hash -record",
				workers, path, linesNotIn(got, string(want)), linesNotIn(string(want), got))
		}
	}
}

func linesNotIn(text, other string) []string {
	others := slices.Collect(strings.Lines(other))
	return slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool { return slices.Contains(others, line) })
}
