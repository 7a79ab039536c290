package cmdline

import (
	"errors"
	"flag"

	"github.com/anime/anime/internal/studio/stage"
)

// DefineWeather adds -backdrop, -sun and -fog. byDefault is what the help says that there is without -backdrop.
func DefineWeather(flags *flag.FlagSet, weather *stage.Weather, byDefault string) {
	flags.Func("backdrop", "the `name` of the backdrop and its light: dusk, bricks, day or black (default: "+byDefault+")", func(name string) error {
		backdrop, known := stage.BackdropNamed(name)
		if !known || backdrop == stage.Clear {
			return errors.New("want dusk, bricks, day or black")
		}
		weather.Backdrop = backdrop
		return nil
	})
	flags.Func("sun", "the sun's `strength`, from 0 for the backdrop's own light to 1 for full sunshine", share(&weather.Sun))
	flags.Func("fog", "the fog's `thickness`, from 0 to 1, which hides the effect's far side", share(&weather.Fog))
}

func share(into *float32) func(string) error {
	return func(text string) error {
		value, ok := Number(text)
		if !ok || value < 0 || value > 1 {
			return errors.New("want a number from 0 to 1")
		}
		*into = value
		return nil
	}
}
