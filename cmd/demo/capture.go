package main

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"log"
	"time"

	"github.com/anime/anime/internal/atomicfile"
	"github.com/anime/anime/internal/studio/movie"
	"github.com/anime/anime/internal/studio/stage"
)

const (
	ticksPerPicture = 2
	// A recording is held in memory, at four bytes a pixel, until it is encoded.
	maxRecordedPixels = 1 << 28
)

// capture runs the ticks with no window on screen, and saves the pictures that were asked for.
func capture(s *studio, p *painter, o options) error {
	ticks := o.ticks
	switch {
	case ticks < 0 && o.record != "":
		ticks = s.subject.Ticks
	case ticks < 0:
		ticks = s.subject.Fullest
	}
	if o.record != "" {
		if err := record(s, p, o, ticks); err != nil {
			return err
		}
	}
	s.timeTicks(func() { s.player.Seek(ticks) })
	var h hud
	if err := h.fit(o.size, 1); err != nil {
		return err
	}
	// The first picture also uploads the textures, so the second is the one that is timed.
	for range 2 {
		s.meters.settle()
		if err := p.paintScene(s, h.view(s), o.size); err != nil {
			return err
		}
	}
	if o.screenshot == "" {
		return nil
	}
	s.meters.settle()
	p.paintText(s, h)
	return save(o.screenshot, func(w io.Writer) error { return png.Encode(w, p.Picture()) })
}

func record(s *studio, p *painter, o options, ticks int) error {
	if most := maxRecordedPixels / (o.size.X * o.size.Y) * ticksPerPicture; ticks > most {
		return fmt.Errorf("at %d×%d, -record takes %d ticks at most: lower -ticks or -size", o.size.X, o.size.Y, most)
	}
	view := s.camera.View(s.subject, o.size, image.Rectangle{Max: o.size})
	var pictures []*image.RGBA
	for tick := 1; tick <= ticks; tick += ticksPerPicture {
		s.player.Seek(tick)
		if err := p.paintScene(s, view, o.size); err != nil {
			return err
		}
		pictures = append(pictures, p.Picture())
	}
	return save(o.record, func(w io.Writer) error {
		return movie.WriteGIF(w, pictures, ticksPerPicture*time.Second/stage.TickRate)
	})
}

func save(name string, fill func(io.Writer) error) error {
	if err := atomicfile.Write(name, fill); err != nil {
		return err
	}
	log.Print("saved ", name)
	return nil
}
