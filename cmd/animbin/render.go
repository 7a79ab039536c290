package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/cmd/internal/cmdline"
	"github.com/anime/anime/internal/atomicfile"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/raster"
	"github.com/anime/anime/internal/studio/framing"
	"github.com/anime/anime/internal/studio/movie"
	"github.com/anime/anime/internal/studio/stage"
)

var renderCommand = command{
	name:      "render",
	arguments: "-o OUT [flags] FILE...",
	summary:   "draw an effect as a GIF or a PNG sprite sheet",
	help: `
Render plays an animation and draws it in software, so it needs no display.
The camera is chosen to fit the effect, whatever its units. With -param, -signal,
-target, -wind and -floor, render stands in for the game. The floor is not drawn.
-backdrop, -sun and -fog give the light and the fog that they do in the demo.
Glow is clipped and soft sprites are hard. Distortion needs -backdrop bricks,
to have something to bend.

An OUT that ends in .gif is a looping film. One that ends in .png is a sprite
sheet with transparency, and render prints the texdev and n_anime that fit it.

Examples:

	animbin render -o smoke.gif smoke.anime
	animbin render -o fire.gif fire.anime -skip 120 -ticks 90 -size 200x300
	animbin render -o sheet.png grenade.anime -ticks 64 -every 4 -size 128
	animbin render -o idle.gif exhaust.anime -param throttle=0.2
	animbin render -o shot.gif charge.anime -signal release@60
	animbin render -o sparks.gif sparks.anime -floor 0
	animbin render -o mist.gif campfire.anime -backdrop day -fog 0.6
	animbin render -o torch.gif torch.anime -y-down
`,
	define: func(flags *flag.FlagSet) action {
		r := renderer{size: pictureSize{256, 256}}
		flags.StringVar(&r.output, "o", "", "the .gif or .png `file` to write")
		flags.StringVar(&r.name, "anime", "", "the `name` of the animation (default: the first)")
		flags.IntVar(&r.ticks, "ticks", 180, "draw `N` ticks, or until the effect ends")
		flags.IntVar(&r.skip, "skip", 0, "run `N` ticks before drawing")
		flags.IntVar(&r.every, "every", 2, "draw one picture in `N` ticks")
		flags.Uint64Var(&r.seed, "seed", 1, "seed the effect with `N`")
		flags.Var(&r.size, "size", "each picture's size in pixels, as `WxH` or one number")
		r.scenery.define(flags)
		r.setting.define(flags)
		r.plane.Define(flags)
		return r.run
	},
}

const (
	maxSide = 8192
	// Both the pictures and a sheet of them are held in memory, at four bytes a pixel.
	maxPixels = 1 << 28
	maxTicks  = 60 * 60 * 60
)

type renderer struct {
	output, name       string
	ticks, skip, every int
	seed               uint64
	size               pictureSize
	scenery            scenery
	setting            setting
	plane              cmdline.Plane
	// settings are what the flags come to, once the files are loaded.
	settings stage.Settings
}

func (r *renderer) run(c console, files []string) error {
	format := strings.ToLower(filepath.Ext(r.output))
	if err := r.check(format); err != nil {
		return err
	}
	effect, err := r.load(files)
	if err != nil {
		return err
	}
	if format == ".gif" {
		r.scenery.makeOpaque()
	}
	status := newProgress(c.err)
	defer status.clear()
	status.show("framing")
	shot := framing.Find(effect, r.options())
	switch {
	case shot.Ticks <= r.skip && r.skip > 0:
		return fmt.Errorf("%s ends after tick %d, so -skip %d leaves nothing", effect.Name(), shot.Ticks, r.skip)
	case !shot.Seen:
		return fmt.Errorf("%s shows nothing in those ticks: a sprite needs a size, a colour, and a tex or mesh that isn't a number, and distort needs -backdrop bricks", effect.Name())
	}
	pictures, err := r.draw(effect, shot, status)
	if err != nil {
		return err
	}
	status.show("writing")
	if format == ".png" {
		return writeSheet(c, r.output, pictures)
	}
	return atomicfile.Write(r.output, func(w io.Writer) error {
		return movie.WriteGIF(w, pictures, time.Duration(r.every)*time.Second/60)
	})
}

func (r *renderer) options() framing.Options {
	return framing.Options{
		Seed: r.seed, Steer: r.settings.Steer, Target: r.settings.Target, Collider: r.setting.collider(r.plane),
		Skip: r.skip, Ticks: r.ticks, Size: image.Point(r.size), NoDistortion: !r.scenery.showsDistortion(),
		Config: anime.Config{YDown: r.plane.YDown}, Tilt: r.plane.Tilt,
	}
}

func (r *renderer) check(format string) error {
	switch {
	case r.output == "":
		return usageError("-o is required")
	case format != ".gif" && format != ".png":
		return usageError("the output's name must end in .gif or .png")
	case min(r.ticks, r.every) < 1 || r.skip < 0 || max(r.ticks, r.every, r.skip) > maxTicks:
		return usageError(fmt.Sprintf("-ticks and -every must be from 1 to %d, and -skip from 0", maxTicks))
	}
	return nil
}

func (r *renderer) load(files []string) (*anime.Effect, error) {
	effect, settings, err := r.setting.load(files, r.name, r.plane)
	if err != nil {
		return nil, err
	}
	r.settings = settings
	return (*anime.Effect)(effect), checkOutputs([]string{r.output}, effect.Library().Files())
}

func (r *renderer) draw(effect *anime.Effect, shot framing.Shot, status *progress) ([]*image.RGBA, error) {
	size := image.Point(r.size)
	pictures := make([]*image.RGBA, (shot.Ticks-r.skip+r.every-1)/r.every)
	if len(pictures) > maxPixels/(size.X*size.Y) {
		return nil, usageError(fmt.Sprintf("%d pictures of %v are too many pixels: lower -ticks or -size, or raise -every", len(pictures), &r.size))
	}
	run := r.options().Start(effect)
	if err := run.Handle.Err(); err != nil {
		return nil, err
	}
	var frame anime.Frame
	var rasteriser raster.Rasteriser
	ticks, view, empty := r.skip+1, shot.View(size), r.scenery.picture(size)
	for i := range pictures {
		status.show(fmt.Sprintf("drawing picture %d of %d", i+1, len(pictures)))
		for range ticks {
			run.Step()
		}
		ticks = r.every
		view.Lighting = r.scenery.lighting(shot, view, run.World.Lights())
		run.World.Collect(&frame, view)
		pictures[i] = image.NewRGBA(image.Rectangle{Max: size})
		copy(pictures[i].Pix, empty.Pix)
		rasteriser.Draw(pictures[i], (*drawlist.List)(&frame).Contents())
	}
	return pictures, nil
}

type pictureSize image.Point

func (s *pictureSize) String() string { return fmt.Sprintf("%dx%d", s.X, s.Y) }

func (s *pictureSize) Set(text string) error {
	width, height, both := strings.Cut(strings.ToLower(text), "x")
	if !both {
		height = width
	}
	x, errX := strconv.Atoi(width)
	y, errY := strconv.Atoi(height)
	if errX != nil || errY != nil || min(x, y) < 1 || max(x, y) > maxSide {
		return fmt.Errorf("want a size such as 256 or 320x200, from 1 to %d a side", maxSide)
	}
	*s = pictureSize{x, y}
	return nil
}

// A background is opaque, or zero if none was given.
type background color.RGBA

func (b *background) String() string { return "" }

func (b *background) Set(text string) error {
	digits := strings.TrimPrefix(text, "#")
	value, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return errors.New("want six hexadecimal digits, such as 202830")
	}
	*b = background{uint8(value >> 16), uint8(value >> 8), uint8(value), 255}
	return nil
}
