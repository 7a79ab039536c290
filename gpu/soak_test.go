package gpu

import (
	"flag"
	"fmt"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/anime/anime"
)

var soakTicks = flag.Int("soak", 4000, "the ticks that TestSoak runs")

// TestSoak draws a world whose effects, libraries and bound images keep changing.
func TestSoak(t *testing.T) {
	const source = `
		anime emitter { script { (L @sheet @bound @flat W%d) } }
		anime sheet { tex "rgb.png" texdev 3,3 size 4 script { Ar B1 W1..9 } }
		anime bound { tex 1 size 4 amb sub script { B1 W1..9 } }
		anime flat { tex "builtin:ring" size 4 facing ground script { W1..9 } }`
	s, world, random := newRig(t, 16, 16), anime.NewWorld(anime.Config{}), rand.New(rand.NewPCG(1, 2))
	var (
		frame          anime.Frame
		emitter        *anime.Effect
		handles        [4]anime.Handle
		objects, bytes []int
	)
	for tick := range *soakTicks {
		if tick%100 == 0 {
			library := load(t, fmt.Sprintf(source, 2+tick/100%2))
			check(t, world.Reload(library))
			var err error
			emitter, err = library.Effect("emitter")
			check(t, err)
			// One too wide to share a layer, which gets a texture of its own.
			check(t, world.BindTexture(1, blocks(100, 20, slices.Repeat([]color.Color{red}, 20)...)))
		}
		switch h := &handles[random.IntN(len(handles))]; random.IntN(20) {
		case 0:
			h.Kill()
			*h = world.Spawn(emitter, anime.SpawnOptions{})
		case 1:
			h.Stop()
		}
		world.Step()
		world.Collect(&frame, front)
		s.draw(&frame)
		if (tick+1)%(*soakTicks/4) == 0 {
			objects, bytes = append(objects, liveObjects()), append(bytes, s.renderer.Stats().TextureBytes)
		}
	}
	t.Logf("at each quarter: %v objects, %v bytes", objects, bytes)
	if slices.Max(objects) > objects[0] || slices.Max(bytes) > bytes[0] {
		t.Error("the renderer grew")
	}
	if s.renderer.Close(); liveObjects() != 0 {
		t.Errorf("%d objects are left after Close", liveObjects())
	}
}
