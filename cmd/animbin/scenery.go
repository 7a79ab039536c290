package main

import (
	"flag"
	"image"
	"image/color"
	"image/draw"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/cmd/internal/cmdline"
	"github.com/anime/anime/internal/studio/framing"
	"github.com/anime/anime/internal/studio/stage"
)

// A scenery is what render shows an effect in: the light and the fog of the demo's stage, before a flat background.
type scenery struct {
	weather    stage.Weather
	background background
}

// gifBackground is not quite black, so that dark smoke shows against it.
var gifBackground = background{24, 26, 32, 255}

func (s *scenery) define(flags *flag.FlagSet) {
	s.weather.Backdrop = stage.Clear
	cmdline.DefineWeather(flags, &s.weather, "none, and white light")
	flags.Var(&s.background, "background", "a colour, as `RRGGBB` (default: the backdrop's, or dark grey for a GIF and none for a PNG)")
}

// makeOpaque gives the scenery a background if it has none.
func (s *scenery) makeOpaque() {
	if s.background.A == 0 && s.weather.Backdrop == stage.Clear {
		s.background = gifBackground
	}
}

// showsDistortion reports whether the background has anything to bend.
func (s *scenery) showsDistortion() bool {
	return s.weather.Backdrop == stage.Bricks && s.background.A == 0
}

// lighting returns the light for a view of a shot. On a background of the user's, the fog has that colour.
func (s *scenery) lighting(shot framing.Shot, view anime.View, lights []anime.Light) *anime.Lighting {
	box := stage.Box{Lo: shot.Lo, Hi: shot.Hi}
	lighting := s.weather.Lighting(stage.Subject{Center: box.Center(), Half: box.Half(), Flat: shot.Flat}, view, lights)
	if c := s.background; c.A != 0 {
		lighting.FogColor = mgl32.Vec3{float32(c.R), float32(c.G), float32(c.B)}.Mul(1.0 / 255)
	}
	return lighting
}

// picture returns the background alone.
func (s *scenery) picture(size image.Point) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	fill := func(area image.Rectangle, c color.RGBA) {
		draw.Draw(picture, area, image.NewUniform(c), image.Point{}, draw.Src)
	}
	palette := s.weather.Palette()
	fogged := func(c mgl32.Vec3) color.RGBA {
		c = c.Add(palette.Fog.Sub(c).Mul(s.weather.Fog))
		level := func(x float32) uint8 { return uint8(255*min(x, 1) + 0.5) }
		return color.RGBA{level(c[0]), level(c[1]), level(c[2]), 255}
	}
	switch {
	case s.background.A != 0 || s.weather.Backdrop == stage.Clear:
		fill(picture.Rect, color.RGBA(s.background))
	case s.weather.Backdrop != stage.Bricks:
		fill(picture.Rect, fogged(palette.Horizon))
	default:
		const rows, mortar = 20, 0.2
		light, height := palette.Ambient.Add(palette.Sun).Mul(palette.Stone), max(size.Y/rows, 3)
		fill(picture.Rect, fogged(light.Mul(mortar)))
		for row := range size.Y/height + 1 {
			for column := range size.X/(2*height) + 2 {
				brick := image.Rect(1, 1, 2*height, height).Add(image.Pt(2*column-row%2, row).Mul(height))
				tone := 0.45 + 0.03*float32((3*column+row*row)%7)
				fill(brick, fogged(light.Mul(tone)))
			}
		}
	}
	return picture
}
