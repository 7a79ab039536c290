// Package effects is the gallery: ready-made effects to use as they are, or to
// copy and change.
//
// The effects are measured in metres, with Y up and the ground at 0, and are timed for 60 ticks a second. The exception is
// pixel_hit, which is measured in pixels. They use only built-in textures, so they need no other files.
package effects

import (
	"embed"

	"github.com/anime/anime"
)

// FS holds the scripts: NAME.anime for each of [Names]. Each file loads on its
// own, and its other animations have names that begin with NAME_.
//
//go:embed *.anime
var FS embed.FS

// Load compiles the whole gallery into a new library.
func Load() (*anime.Library, error) {
	return anime.Load(FS, "*.anime")
}

// Names lists the effects that are meant to be spawned, in the order in which the gallery shows them. The library's other
// animations are their children.
func Names() []string {
	return []string{
		"portal", "grenade", "campfire", "shield", "spell", "waterfall", "slash", "tornado",
		"explosion", "charge", "blaze", "healing", "beam", "shockwave", "rocket", "chain_lightning",
		"laser", "fireworks", "orbs", "rubble", "missiles", "leaves", "exhaust", "lightning",
		"haze", "decals", "smoke", "sparks", "tyre_dust", "beacon", "welding", "fountain",
		"confetti", "rain", "snow", "bubbles", "muzzle_flash", "dust", "breath", "dizzy", "pixel_hit",
	}
}
