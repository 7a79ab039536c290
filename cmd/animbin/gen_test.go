package main

import (
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// awkwardNames has keywords, digits first, a script with no capitals, combining marks, and names that collide in camel case.
const awkwardNames = `param running 1
param Running 0
param type 0
param 速さ 0
param area 1,1,0
param team "#ff0000"
anime charge { sheet "art/hero.json" size 1 mask { tex "art/mask.png" } script { box $area color $team forever { until let_go } } }
anime load like charge { }
anime fire_ball { tex "art/a dot.png" size 1 script { Z0..1$running Z0..1$Running W9 } }
anime fireBall { script { W1 } }
anime X_fireBall { script { W1 } }
anime func { script { W1 } }
anime 3d { script { W1 } }
anime 煙 { script { W1 } }
anime आग् { script { W1 } }
anime _ { script { W1 } }
anime a1_2 { script { W1 } }
anime a12 { script { W1 } }
`

const generatedGame = `package main

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"time"

	"game/far"
	"game/fx"

	"github.com/anime/anime"
)

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	e, err := fx.Load()
	must(err)
	for _, effect := range []*anime.Effect{e.X_fire_ball, e.X_fireBall, e.XFireBall, e.Func, e.X3d, e.X煙, e.XआगU094D, e.X, e.Load, e.A1_2, e.A12} {
		fmt.Print(effect.Name(), " ")
	}
	fmt.Println(fx.Param_running, fx.Param_Running, fx.ParamType, fx.Param速さ)
	handle := anime.NewWorld(anime.Config{}).Spawn(e.Charge, anime.SpawnOptions{})
	must(handle.SetParam(fx.ParamType, 1))
	must(handle.SetVector(fx.VectorArea, [3]float32{1, 2, 3}))
	must(handle.SetColor(fx.ColorTeam, color.White))
	must(handle.Signal(fx.SignalLetGo))
	copied, err := far.Load()
	must(err)
	fmt.Println(copied.X_fire_ball.Name())

	here, err := os.Getwd()
	must(err)
	_, _, err = fx.Watch("wrong")
	fmt.Println(filepath.ToSlash(strings.Replace(err.Error(), here, "HERE", 1)))

	live, library, err := far.Watch("far")
	must(err)
	source, err := os.ReadFile("fx/all.anime")
	must(err)
	before := live.Func.Info()
	must(os.WriteFile("fx/all.anime", []byte(strings.Replace(string(source), "func { script { W1", "func { script { W77", 1)), 0o666))
	for changed := false; !changed; time.Sleep(10 * time.Millisecond) {
		changed, err = library.Apply()
		must(err)
	}
	fmt.Println(before.MaxLife, live.Func.Info().MaxLife)
}
`

func TestGeneratedGoBuildsLoadsAndReloads(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the go command, which the short run under Wine lacks")
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	module := strings.Replace(contents(t, "../../go.mod"), "module github.com/anime/anime", "module game", 1) +
		"require github.com/anime/anime v0.0.0\nreplace github.com/anime/anime => \"" + filepath.ToSlash(root) + "\"\n"
	image := contents(t, releaseDir+"sheet.png")
	inFolderWith(t, map[string]string{
		"go.mod": module, "go.sum": contents(t, "../../go.sum"), "main.go": generatedGame,
		"fx/all.anime": awkwardNames, "fx/art/a dot.png": image, "fx/art/mask.png": image, "fx/art/hero.png": image,
		"fx/art/hero.json": `{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"image": "hero.png"}}`,
	})
	succeed(t, "gen", "-package", "fx", "-o", "fx/fx.go", "fx/*.anime")
	succeed(t, "gen", "-package", "far", "-o", "far/far.go", "fx/*.anime")
	for file, want := range map[string]string{"fx/fx.go": `//go:embed "art/a dot.png"`, "far/far.go": "const animeBundle"} {
		source := contents(t, file)
		if tidy, err := format.Source([]byte(source)); err != nil || string(tidy) != source || !strings.Contains(source, want) {
			t.Errorf("%s is not formatted, or lacks %s: %v", file, want, err)
		}
	}
	goCommand(t, "vet", "./...")
	const want = "fire_ball fireBall X_fireBall func 3d 煙 आग् _ load a1_2 a12 running Running type 速さ\nfire_ball\n" +
		"watching HERE/wrong: *.anime: no file matches this pattern\n1 77\n"
	if got := goCommand(t, "run", "."); got != want {
		t.Errorf("the game printed %q, want %q", got, want)
	}
}

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Env = append(os.Environ(), "GOWORK=off", "GOFLAGS=-mod=mod")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %q: %v\n%s", args, err, &stderr)
	}
	return string(output)
}

func TestGenCopiesWhatEmbedCannotReach(t *testing.T) {
	files := []string{"a[1].anime", "it's.anime", "-a.anime", ".hidden/a.anime", "module/a.anime"}
	// Windows keeps this name for a device, so no file there can have it. For that reason embed refuses it everywhere.
	if runtime.GOOS != "windows" {
		files = append(files, "aux.anime")
	}
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			inFolderWith(t, map[string]string{file: tidySource, "module/go.mod": "module other"})
			succeed(t, "gen", "-package", "fx", "-o", "fx.go", "--", file)
			if source := contents(t, "fx.go"); strings.Contains(source, "//go:embed") || !strings.Contains(source, "const animeBundle") {
				t.Errorf("it embeds the file:\n%s", source)
			}
		})
	}
}

func TestGenLeavesItsOutputAloneOnAFault(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": tidySource, "bad.anime": "anime a {", "none.anime": "", "mine/mine.go": "package mine"})
	t.Setenv("GOPACKAGE", "")
	refuse(t, exitUsage, "-package is required", "gen", "-o", "fx.go", "a.anime")
	t.Setenv("GOPACKAGE", "fx")
	succeed(t, "gen", "-o", "fx.go", "a.anime")
	good := contents(t, "fx.go")
	succeed(t, "gen", "-o", "fx.go", "a.anime")

	refuse(t, exitUsage, "-o is required", "gen", "a.anime")
	refuse(t, exitUsage, "must end in .go", "gen", "-o", "a.anime", "a.anime")
	refuse(t, exitUsage, `"func" can't be the name of a Go package`, "gen", "-package", "func", "-o", "fx.go", "a.anime")
	refuse(t, exitFailure, "bad.anime:1:", "gen", "-o", "fx.go", "bad.anime")
	refuse(t, exitFailure, "none.anime holds no animation", "gen", "-o", "fx.go", "none.anime")
	refuse(t, exitFailure, "mine.go exists, and animbin gen didn't write it", "gen", "-o", "mine/mine.go", "a.anime")
	if !strings.Contains(good, "package fx") || contents(t, "fx.go") != good || contents(t, "mine/mine.go") != "package mine" {
		t.Error("a file has changed")
	}
}

func TestGenFitsThePackageBesideItsOutput(t *testing.T) {
	inFolderWith(t, map[string]string{
		"a.anime": "anime a { script { wait 1 } }", "fx/doc.go": "package sparkle\n", "fx/tool.go": "//go:build ignore\n\npackage main\n",
	})
	// This is what go generate sets for a line in the folder above.
	t.Setenv("GOPACKAGE", "main")
	refuse(t, exitUsage, "-package is required", "gen", "-o", "new/fx.go", "a.anime")
	refuse(t, exitFailure, "are in package sparkle, not fx", "gen", "-package", "fx", "-o", "fx/fx.go", "a.anime")
	succeed(t, "gen", "-o", "fx/fx.go", "a.anime")
	succeed(t, "gen", "-o", "fx/fx.go", "a.anime")
	if !strings.Contains(contents(t, "fx/fx.go"), "\npackage sparkle\n") {
		t.Error(contents(t, "fx/fx.go"))
	}
	refuse(t, exitFailure, "a package can hold one file from animbin gen", "gen", "-o", "fx/more.go", "a.anime")
}
