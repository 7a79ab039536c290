package gpu

import (
	"image/color"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/anime/anime"
)

// Both frames are the top half of corners.png, in a source of 16×16. The second is stored turned clockwise, so upright it
// is a column with green above red.
const packedCorners = `{"frames": [
	{"filename": "a", "frame": {"x": 0, "y": 0, "w": 16, "h": 8}, "trimmed": true, "spriteSourceSize": {"x": 0, "y": 8, "w": 16, "h": 8}, "sourceSize": {"w": 16, "h": 16}},
	{"filename": "b", "frame": {"x": 0, "y": 0, "w": 8, "h": 16}, "rotated": true, "trimmed": true, "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 16}, "sourceSize": {"w": 16, "h": 16}}
], "meta": {"image": "corners.png"}}`

func TestPackedFramesOfTheGamesAtlas(t *testing.T) {
	s := newRig(t, 64, 64)
	for source, want := range map[string][4]color.RGBA{
		`script { W9 }`:                               {backdrop, backdrop, red, green},
		`script { A1 W9 }`:                            {green, backdrop, red, backdrop},
		`scroll 0.5,0 script { A1 W9 }`:               {backdrop, green, backdrop, red},
		`mask { tex "builtin:square" } script { W9 }`: {backdrop, backdrop, red, green},
		`crossfade amb add script { C32 W2 An W9 }`:   {rgb(90, 152, 150), backdrop, rgb(154, 120, 150), rgb(90, 152, 150)},
	} {
		library, err := anime.Load(fstest.MapFS{
			"a.anime": {Data: []byte(`anime a { sheet "a.json" tex 1 filter nearest size 64 ` + source + ` }`)}, "a.json": {Data: []byte(packedCorners)},
		}, "a.anime")
		check(t, err)
		effect, err := library.Effect("a")
		check(t, err)
		world := anime.NewWorld(anime.Config{})
		check(t, world.BindTexture(1, images["corners.png"]))
		world.Spawn(effect, anime.SpawnOptions{})
		if world.Step(); strings.HasPrefix(source, "crossfade") {
			world.Step()
		}
		s.expectFrame(t, source, collect(world, front), 1, pixels{{16, 16}: want[0], {48, 16}: want[1], {16, 48}: want[2], {48, 48}: want[3]})
	}
}
