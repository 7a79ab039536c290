//go:build js

package main

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"syscall/js"

	"github.com/anime/anime/internal/studio/paint"
	"github.com/anime/anime/playground/internal/show"
)

// A screen draws on the worker's canvas. Most workers never draw, so it asks for a context only when it first does.
type screen struct{ painter *paint.Screen }

func (s *screen) show(picture *show.Picture, backdrop string) error {
	if err := s.open(); err != nil {
		return err
	}
	return s.painter.Show(shotOf(picture, backdrop))
}

func (s *screen) read(picture *show.Picture, backdrop string) (*image.RGBA, error) {
	if err := s.open(); err != nil {
		return nil, err
	}
	return s.painter.Picture(shotOf(picture, backdrop))
}

func (s *screen) open() (err error) {
	if s.painter == nil {
		s.painter, err = paint.NewScreen(js.Global().Get("canvas"))
	}
	if errors.Is(err, paint.ErrNoWebGL2) {
		return fmt.Errorf("nothing can be drawn, as %w. You can still edit, check and share the script, and export it for a game", err)
	}
	return err
}

func shotOf(p *show.Picture, backdrop string) paint.Shot {
	named := slices.IndexFunc(paint.Backdrops, func(b paint.Backdrop) bool { return b.String() == backdrop })
	return paint.Shot{
		Subject: p.Subject, View: p.View, Size: p.Size, Frame: p.Frame, Lights: p.Lights, Solid: p.Solid,
		Backdrop: paint.Backdrops[max(named, 0)],
	}
}
