package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/anime/anime/cmd/internal/cmdline"
	"github.com/anime/anime/internal/studio/stage"
)

const (
	maxSide   = 8192
	maxStress = 1_000_000
)

const usage = `Usage: demo [flags] [FILE...]

Plays the first animation of the given .anime or .animb files, or the built-in
gallery, and reloads whenever a file, an image or a mesh is saved.

Examples:
  demo -effect campfire
  demo my.anime
  demo -effect campfire -sun 0.5 -fog 0.7
  demo -effect grenade -ticks 20 -screenshot out.png
  demo -effect portal -record out.gif
  demo -effect dust -stress 2000
  demo my.anime -param throttle=0.5 -target 2,1,0
  demo charge.anime -signal release@60 -wind 0.02,0,0
  demo torch.anime -y-down

Flags, which may also follow the files:
`

type options struct {
	files                   []string
	effect                  string
	screenshot, record      string
	list, bare, firstPerson bool
	ldr                     bool
	weather                 stage.Weather
	stress                  int
	// ticks is -1 if it wasn't given.
	ticks    int
	seed     uint64
	size     image.Point
	steering cmdline.Steering
	plane    cmdline.Plane
}

// unattended reports whether the run ends by itself, with no window on screen.
func (o options) unattended() bool { return o.ticks >= 0 || o.screenshot != "" || o.record != "" }

func (o *options) flagSet() *flag.FlagSet {
	flags := flag.NewFlagSet("demo", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.effect, "effect", "", "play the animation with this `name`")
	flags.BoolVar(&o.list, "list", false, "print the effects' names and exit; needs no display")
	flags.BoolVar(&o.bare, "bare", false, "start with the text hidden")
	flags.BoolVar(&o.firstPerson, "first-person", false, "start in the first-person view")
	flags.BoolVar(&o.ldr, "ldr", false, "start in stored colour values, with no bloom, soft edges or distortion")
	cmdline.DefineWeather(flags, &o.weather, "dusk")
	flags.Uint64Var(&o.seed, "seed", 1, "the world's `seed`")
	o.steering.Define(flags)
	o.plane.Define(flags)
	flags.Func("stress", "keep `N` copies of the effect playing at once", whole(&o.stress, 1, maxStress))
	flags.Func("ticks", "run `N` ticks without showing a window, then exit", whole(&o.ticks, 0, 1<<31-1))
	flags.Func("screenshot", "save the last tick as a PNG `file` and exit", output(&o.screenshot))
	flags.Func("record", "save the ticks as a GIF `file`, without text, and exit", output(&o.record))
	flags.Func("size", "the picture's size, as `WxH` (default 1280x720, or 640x360 with -record)", func(text string) error {
		width, height, _ := strings.Cut(strings.ToLower(text), "x")
		if whole(&o.size.X, 1, maxSide)(width) != nil || whole(&o.size.Y, 1, maxSide)(height) != nil {
			return fmt.Errorf("want a size like 1280x720, with sides from 1 to %d", maxSide)
		}
		return nil
	})
	return flags
}

func whole(into *int, lo, hi int) func(string) error {
	return func(text string) (err error) {
		if *into, err = strconv.Atoi(text); err != nil || *into < lo || *into > hi {
			return fmt.Errorf("want a whole number from %d to %d", lo, hi)
		}
		return nil
	}
}

// output parses the name of a picture. It refuses an effect file's name, which "demo -record my.anime" would overwrite.
func output(into *string) func(string) error {
	return func(name string) error {
		if extension := strings.ToLower(filepath.Ext(name)); name == "" || extension == ".anime" || extension == ".animb" {
			return errors.New("want a name for the picture")
		}
		*into = name
		return nil
	}
}

func parseOptions(args []string) (options, error) {
	o := options{ticks: -1}
	files, err := cmdline.Parse(o.flagSet(), args)
	if err != nil {
		return o, err
	}
	o.files = files
	if o.record != "" && o.ticks == 0 {
		return o, errors.New("-record needs at least one tick")
	}
	if o.size == (image.Point{}) {
		o.size = image.Pt(1280, 720)
		if o.record != "" {
			o.size = image.Pt(640, 360)
		}
	}
	return o, nil
}

func printUsage(w io.Writer) {
	_, _ = io.WriteString(w, usage)
	flags := new(options).flagSet()
	flags.SetOutput(w)
	flags.PrintDefaults()
}
