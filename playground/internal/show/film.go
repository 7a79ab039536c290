package show

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"time"

	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/studio/movie"
	"github.com/anime/anime/internal/studio/stage"
)

// mostFilmed bounds a film's pixels, which are all held at once.
const mostFilmed = 32 << 20

// A Film is square pictures of some of a scene's ticks, as a "gif" or a "sheet".
type Film struct {
	Scene
	Camera                   *Camera
	Format                   string
	Side, From, Ticks, Every int
}

// Shoot returns the film's file, and for a sheet also the fields that play it. It stops early if the effect ends. It calls
// progress on every tick, with the number of pictures drawn so far.
func (f Film) Shoot(c *LoadedScene, draw func(*Picture) (*image.RGBA, error), progress func(done, total int)) (file []byte, fields string, err error) {
	if min(f.Side, f.Ticks, f.Every) < 1 || f.From < 0 || max(f.From, f.Ticks, f.Every) > longestTimeline || f.Side > load.MaxImageSide {
		return nil, "", errors.New("the film's size or ticks are out of range")
	}
	total := (f.Ticks + f.Every - 1) / f.Every
	if most := mostFilmed / (f.Side * f.Side); total > most {
		return nil, "", fmt.Errorf("that makes %d pictures, and at this size there is room for %d: take fewer ticks, or a smaller side", total, most)
	}
	var (
		player    stage.Player
		collector collector
		pictures  []*image.RGBA
	)
	size := image.Pt(f.Side, f.Side)
	view := f.Camera.orResting().View(c.subject, size, image.Rectangle{Max: size})
	for player.Start(c.take()); len(pictures) < total; {
		progress(len(pictures), total)
		if player.Seek(player.Tick + 1); player.Over() {
			break
		} else if player.Tick <= f.From+len(pictures)*f.Every {
			continue
		}
		picture, cost := collector.collect(c, player.World, view)
		if picture.Size = size; cost.refusal != nil {
			return nil, "", fmt.Errorf("the sprites can't be drawn: %w", cost.refusal)
		} else if cost.layers*float64(f.Side*f.Side) > mostFilled {
			return nil, "", fmt.Errorf("the sprites cover the picture about %.0f times over, which is too much at this size", cost.layers)
		}
		drawn, err := draw(picture)
		if err != nil {
			return nil, "", err
		}
		pictures = append(pictures, drawn)
	}
	if err := ending(player.Handle); err != nil {
		return nil, "", fmt.Errorf("the effect was ended: %w", err)
	} else if len(pictures) == 0 {
		return nil, "", fmt.Errorf("the effect is over by tick %d, so there is nothing to draw", player.Tick)
	}
	return f.encode(pictures, func() { progress(total, total) })
}

func (f Film) encode(pictures []*image.RGBA, alive func()) (_ []byte, fields string, err error) {
	file := progressWriter{alive: alive}
	if alive(); f.Format == "gif" {
		err = movie.WriteGIF(&file, pictures, time.Duration(f.Every)*time.Second/stage.TickRate)
	} else {
		var sheet *image.NRGBA
		sheet, fields = movie.Sheet(pictures)
		err = png.Encode(&file, sheet)
	}
	return file.data.Bytes(), fields, err
}

// A progressWriter reports progress while an encoder writes, so that the web page doesn't think that the worker has hung.
type progressWriter struct {
	data  bytes.Buffer
	alive func()
}

func (p *progressWriter) Write(data []byte) (int, error) {
	p.alive()
	return p.data.Write(data)
}
