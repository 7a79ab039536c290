package effects_test

import (
	"bytes"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

// budget is the most sprites that one effect of the gallery may be able to reach.
const budget = 12_000

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func animations(t *testing.T) []*syntax.Animation {
	t.Helper()
	all, err := load.Files(effects.FS, "*.anime")
	check(t, err)
	return all
}

func spawn(t *testing.T, name string) (*anime.World, anime.Handle) {
	t.Helper()
	return spawnWith(t, name, anime.SpawnOptions{})
}

func spawnWith(t *testing.T, name string, options anime.SpawnOptions) (*anime.World, anime.Handle) {
	t.Helper()
	lib, err := effects.Load()
	check(t, err)
	effect, err := lib.Effect(name)
	check(t, err)
	world := anime.NewWorld(anime.Config{Seed: 1, Workers: 1})
	handle := world.Spawn(effect, options)
	check(t, handle.Err())
	return world, handle
}

func TestNamesListsEveryFileOnce(t *testing.T) {
	files, err := fs.Glob(effects.FS, "*")
	check(t, err)
	var want []string
	for _, name := range effects.Names() {
		want = append(want, name+".anime")
	}
	slices.Sort(want)
	if !slices.Equal(files, want) {
		t.Errorf("the files are %v, but Names gives %v", files, want)
	}
}

func TestEachFileStandsAlone(t *testing.T) {
	for _, name := range effects.Names() {
		lib, err := anime.Load(effects.FS, name+".anime")
		check(t, err)
		if first := lib.Names()[0]; first != name {
			t.Errorf("%s.anime starts with %s", name, first)
		}
		for _, part := range lib.Names()[1:] {
			if !strings.HasPrefix(part, name+"_") {
				t.Errorf("%s does not begin with %s_", part, name)
			}
		}
	}
}

func TestFormatted(t *testing.T) {
	for _, name := range effects.Names() {
		text, err := effects.FS.ReadFile(name + ".anime")
		check(t, err)
		formatted, err := syntax.Format(name, text)
		check(t, err)
		if !bytes.Equal(text, formatted) {
			t.Errorf("%s.anime needs animbin fmt -w", name)
		}
	}
}

func TestWrittenInWords(t *testing.T) {
	for _, name := range effects.Names() {
		text, err := effects.FS.ReadFile(name + ".anime")
		check(t, err)
		inWords, err := syntax.FormatIn(syntax.InWords, name, text)
		check(t, err)
		if !bytes.Equal(text, inWords) {
			t.Errorf("%s.anime needs animbin fmt -words -w", name)
		}
	}
}

// Files that are loaded together share their names, so a game's own must not clash with the gallery's.
func TestCurvesAndConstantsBeginWithTheEffectsName(t *testing.T) {
	declaration := regexp.MustCompile(`(?m)^(?:const|curve|gradient) (\w+)`)
	for _, name := range effects.Names() {
		text, err := effects.FS.ReadFile(name + ".anime")
		check(t, err)
		for _, match := range declaration.FindAllStringSubmatch(string(text), -1) {
			if !strings.HasPrefix(match[1], name+"_") {
				t.Errorf("%s does not begin with %s_", match[1], name)
			}
		}
	}
}

func TestVetIsClean(t *testing.T) {
	var report syntax.Report
	analysis.Vet(animations(t), analysis.Limits{Sprites: budget}, &report)
	check(t, report.Err())
}

func commands(t *testing.T) (all []syntax.Command) {
	t.Helper()
	for _, a := range animations(t) {
		for _, script := range a.Scripts {
			for c := range script.All {
				all = append(all, *c)
			}
		}
	}
	return all
}

func TestEveryCommandIsUsed(t *testing.T) {
	used, spread := map[syntax.Op]bool{}, map[syntax.Op]bool{}
	for _, c := range commands(t) {
		used[c.Op] = true
		spread[c.Op] = spread[c.Op] || c.Ease != syntax.AtOnce
	}
	for op := range syntax.Ops {
		if !used[op] {
			t.Errorf("no effect uses %s", op.Spec().Name)
		}
		if op.Spec().Facts&syntax.Spreads != 0 && !spread[op] {
			t.Errorf("no effect uses ~%s", op.Spec().Name)
		}
	}
}

func TestEveryFormIsUsed(t *testing.T) {
	type test = func(syntax.Command) bool
	form := func(f syntax.Form) test { return func(c syntax.Command) bool { return c.Form == f } }
	ease := func(e syntax.Ease) test { return func(c syntax.Command) bool { return c.Ease == e } }
	pick := func(p syntax.Pick) test {
		return func(c syntax.Command) bool {
			return slices.ContainsFunc(c.Args[:], func(o syntax.Operand) bool { return o.Picked() && o.Pick == p })
		}
	}
	all := commands(t)
	for name, uses := range map[string]test{
		"r": form(syntax.Random), "n": form(syntax.Next), "L": form(syntax.Forever), "a rate": form(syntax.Rate),
		"~": ease(syntax.Linear), "~<": ease(syntax.EaseIn), "~>": ease(syntax.EaseOut), "~<>": ease(syntax.EaseInOut),
		"$0": pick(syntax.EffectDie), "$1": pick(syntax.EffectDie + 1), "a parameter": pick(syntax.FirstParam),
		"a distance":     func(c syntax.Command) bool { return c.ByDistance() },
		"a picked count": func(c syntax.Command) bool { return c.KeepsFraction() },
		"a cause block":  func(c syntax.Command) bool { return c.RunsOnCause() },
		"a reach":        func(c syntax.Command) bool { return c.Reaches() },
	} {
		if !slices.ContainsFunc(all, uses) {
			t.Errorf("no effect uses %s", name)
		}
	}
}

func TestEveryFieldIsUsed(t *testing.T) {
	// Print leaves out comments, and fields that have their defaults.
	text := " " + strings.Join(strings.Fields(string(syntax.Print(animations(t)))), " ")
	for _, field := range []string{
		"tex", "texdev", "n_anime", "raise", "size", "v", "mode", "pos", "speed", "scr_num", "s_anim",
		"amb half", "amb add", "amb sub", "amb quarter", "facing velocity", "facing ground", "filter nearest",
		"wrap", "stretch", "flat", "tint", "attach", "inherit", "trail",
		"facing ribbon", "facing upright", "facing eye", "facing tumble",
		"align", "pivot", "tile", "crossfade", "mesh", "solid", "glow", "soft", "distort",
		"amb screen", "amb multiply", "lit", "fog", "erode", "edge", "scroll", "times", "mask", "warp", "ramp", "fill", "rim",
		"follow", "radius", "wind", "layer",
	} {
		if !strings.Contains(text, " "+field+" ") {
			t.Errorf("no effect uses %s", field)
		}
	}
}

func TestEveryEffectDrawsAndDrainsWhenStopped(t *testing.T) {
	for _, name := range effects.Names() {
		world, handle := spawn(t, name)
		for range 10 {
			world.Step()
		}
		var frame anime.Frame
		world.Collect(&frame, anime.View2D(4, 4))
		if frame.Len() == 0 {
			t.Errorf("%s draws nothing after 10 ticks", name)
		}
		handle.Stop()
		for range 7 * 60 {
			world.Step()
		}
		if handle.Alive() {
			t.Errorf("%s still has %d sprites 7 s after it was stopped", name, world.Len())
		}
	}
}

func TestShooterSeesOnlyTheLightAndSmokeOfAMuzzleFlash(t *testing.T) {
	world, _ := spawn(t, "muzzle_flash")
	world.Step()
	glowing := func(firstPerson bool) (count int) {
		var frame anime.Frame
		world.Collect(&frame, anime.View{FirstPerson: firstPerson})
		for i := range frame.Len() {
			if frame.Quad(i).Blend == anime.BlendAdd {
				count++
			}
		}
		return count
	}
	if others, own, lights := glowing(false), glowing(true), len(world.Lights()); others == 0 || own != 0 || lights != 1 {
		t.Errorf("others see %d flames and the shooter %d, with %d lights; want some, 0 and 1", others, own, lights)
	}
}
