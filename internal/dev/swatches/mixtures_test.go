//go:build !js

package swatches

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/raster"
)

// A take is one playing of a swatch.
type take struct {
	*Swatch
	t      *testing.T
	world  *anime.World
	handle anime.Handle
	view   anime.View
}

func newTake(t *testing.T, s *Swatch, config anime.Config) *take {
	config.YDown = true
	world := anime.NewWorld(config)
	handle, err := s.Spawn(world)
	check(t, err)
	return &take{s, t, world, handle, s.View()}
}

func (k *take) step(ticks int) *take {
	for range ticks {
		k.world.Step()
	}
	return k
}

func (k *take) drawOn(img *image.RGBA) *image.RGBA {
	var frame anime.Frame
	k.world.Collect(&frame, k.view)
	new(raster.Rasteriser).Draw(img, (*drawlist.List)(&frame).Contents())
	return img
}

func (k *take) picture() *image.RGBA { return k.drawOn(Background()) }

const tick = time.Second / 60

// detours are other ways to reach a swatch's picture, from a take that has yet to run a tick.
var detours = map[string]func(k *take) *image.RGBA{
	"culled": func(k *take) *image.RGBA {
		k.view.Cull = true
		return k.step(k.Ticks).picture()
	},
	"with workers": func(k *take) *image.RGBA {
		return newTake(k.t, k.Swatch, anime.Config{Workers: 3}).step(k.Ticks).picture()
	},
	"a layer at a time": func(k *take) *image.RGBA {
		k.step(k.Ticks)
		if strings.Count(k.Source, "solid") > 1 {
			return k.picture() // A solid sprite hides only what is in its own frame.
		}
		k.view.Layers = anime.LayerRange{From: -5, To: 1}
		img := k.picture()
		k.view.Layers = anime.LayerRange{From: 1, To: 2}
		return k.drawOn(img)
	},
	"restored": func(k *take) *image.RGBA {
		var saved anime.Snapshot
		check(k.t, k.step(3).world.Save(&saved))
		check(k.t, k.step(99).world.Restore(&saved))
		return k.step(k.Ticks - 3).picture()
	},
	"reloaded": func(k *take) *image.RGBA {
		library, err := k.Library()
		check(k.t, err)
		check(k.t, k.step(9).world.Reload(library))
		return k.step(k.Ticks - 9).picture()
	},
	"after a pause": func(k *take) *image.RGBA {
		k.step(9).handle.SetPaused(true)
		k.step(5).handle.SetPaused(false)
		return k.step(k.Ticks - 9).picture()
	},
	"at half speed": func(k *take) *image.RGBA {
		k.handle.SetSpeed(0.5)
		k.view.Rewind *= 2
		return k.step(2 * k.Ticks).picture()
	},
	"by Update": func(k *take) *image.RGBA {
		k.step(k.Ticks - 1).world.Update(time.Duration(float64(1-k.Rewind) * float64(tick)))
		return k.picture()
	},
	"shifted": func(k *take) *image.RGBA {
		offset, lighting := mgl32.Vec3{4096, -512, 256}, *k.Lighting
		k.step(k.Ticks).world.Shift(offset)
		lighting.Lights = []anime.Light{lighting.Lights[0]}
		lighting.Lights[0].Position = lighting.Lights[0].Position.Add(offset)
		k.view.View, k.view.Lighting = k.view.View.Mul4(mgl32.Translate3D(offset.Mul(-1).Elem())), &lighting
		return k.picture()
	},
}

func TestEveryWayToAMomentGivesItsPicture(t *testing.T) {
	for _, s := range Mixtures(16) {
		want := newTake(t, &s, anime.Config{}).step(s.Ticks).picture()
		for name, detour := range detours {
			if err := s.Compare(detour(newTake(t, &s, anime.Config{})), want); err != nil {
				t.Errorf("%s, %s: %v", s.Name, name, err)
			}
		}
	}
}
