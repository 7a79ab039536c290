package show

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/studio/stage"
)

// mostFilmed bounds a film's pixels, which are all held at once.
const mostFilmed = 32 << 20

// A Film is square pictures of some of a scene's ticks.
type Film struct {
	Scene
	Camera                   *Camera
	Transparent              bool
	Side, From, Ticks, Every int
}

// A Shoot makes a film's pictures one at a time, so that the web page can show its progress and stop it.
type Shoot struct {
	// Total is how many pictures there are, unless the effect ends first.
	Total int

	film      Film
	loaded    *LoadedScene
	view      anime.View
	player    stage.Player
	collector collector
	taken     int
}

// Start checks the film's size, and begins its shoot.
func (f Film) Start(c *LoadedScene) (*Shoot, error) {
	if min(f.Side, f.Ticks, f.Every) < 1 || f.From < 0 || max(f.From, f.Ticks, f.Every) > longestTimeline || f.Side > load.MaxImageSide {
		return nil, errors.New("the film's size or ticks are out of range")
	}
	total := (f.Ticks + f.Every - 1) / f.Every
	if most := mostFilmed / (f.Side * f.Side); total > most {
		return nil, fmt.Errorf("that makes %d pictures, and at this size there is room for %d: take fewer ticks, or a smaller side", total, most)
	}
	size := image.Pt(f.Side, f.Side)
	if f.Transparent {
		c.Setup.Backdrop = stage.Clear.String()
	}
	s := &Shoot{Total: total, film: f, loaded: c, view: f.Camera.orResting().View(c.subject, size, image.Rectangle{Max: size})}
	s.player.Start(c.take())
	return s, nil
}

// Next returns the next picture. That is nil if the film is over, or if it takes more than one time slice to reach its tick.
func (s *Shoot) Next() (_ *Picture, over bool, err error) {
	for deadline := time.Now().Add(slice); s.taken < s.Total; {
		if s.player.Seek(s.player.Tick + 1); s.player.Over() {
			break
		} else if s.player.Tick > s.film.From+s.taken*s.film.Every {
			picture, err := s.take()
			return picture, false, err
		} else if time.Now().After(deadline) {
			return nil, false, nil
		}
	}
	if err := ending(s.player.Handle); err != nil {
		return nil, true, fmt.Errorf("the effect was ended: %w", err)
	} else if s.taken == 0 {
		return nil, true, fmt.Errorf("the effect is over by tick %d, so there is nothing to draw", s.player.Tick)
	}
	return nil, true, nil
}

func (s *Shoot) take() (*Picture, error) {
	picture, cost := s.collector.collect(s.loaded, s.loaded.Setup, s.player.World, s.view)
	if cost.refusal != nil {
		return nil, fmt.Errorf("the sprites can't be drawn: %w", cost.refusal)
	} else if cost.layers*float64(s.film.Side*s.film.Side) > mostFilled {
		return nil, fmt.Errorf("the sprites cover the picture about %.0f times over, which is too much at this size", cost.layers)
	}
	picture.Size = image.Pt(s.film.Side, s.film.Side)
	s.taken++
	return picture, nil
}
