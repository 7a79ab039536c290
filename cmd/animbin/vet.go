package main

import (
	"flag"

	"github.com/anime/anime/internal/lang/analysis"
)

var vetCommand = command{
	name:      "vet",
	arguments: "[-max-sprites N] [-max-work N] FILE...",
	summary:   "report errors and likely mistakes",
	help: `
Vet checks the files as one library. If they have no errors it warns of:

	an r form that always gives 0
	commands that can never run
	a sheet whose size isn't a multiple of texdev
	a sprite that can never be seen
	an image on black with no transparency, which draws a black square
	a built-in sheet with no texdev
	a colour over 255, an alpha over 128, or a colour written from 0 to 1
	a field or a command that does nothing, such as stretch without facing velocity
	an emit whose fractions never add up to a child
	an effect whose live count grows without bound
	an effect that may run so many commands in one tick that a world ends it

It exits with status 1 if it reports anything.

Examples:

	animbin vet effects/*.anime
	animbin vet -max-sprites 2000 effects/*.anime
	animbin vet -max-sprites 2000 -max-work 50000 mod.anime
`,
	define: func(flags *flag.FlagSet) action {
		budget := flags.Int64("max-sprites", 0, "also report any script that may have more than `N` live sprites (0: no limit)")
		work := flags.Int64("max-work", 0, "also report any script that may run more than `N` commands in one tick (0: no limit)")
		return func(_ console, files []string) error {
			if *budget < 0 {
				return usageError("-max-sprites must not be negative")
			}
			if *work < 0 {
				return usageError("-max-work must not be negative")
			}
			loader, animations, err := loadFiles(files)
			if err != nil {
				return err
			}
			analysis.Vet(animations, analysis.Limits{Sprites: *budget, Work: *work}, &loader.Report)
			return loader.Report.Err()
		}
	},
}
