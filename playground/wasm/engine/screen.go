//go:build js

package main

import (
	"image"
	"syscall/js"

	"github.com/anime/anime/internal/studio/paint"
	"github.com/anime/anime/playground/internal/show"
)

// A screen draws on the canvas that it is first given. Most engines never draw, so it asks for a context only when it first does.
type screen struct{ painter *paint.Screen }

func (s *screen) show(canvas js.Value, picture *show.Picture) error {
	if err := s.open(canvas); err != nil {
		return err
	}
	defer s.painter.Wait()
	return s.painter.Show(shotOf(picture))
}

func (s *screen) read(canvas js.Value, picture *show.Picture) (*image.RGBA, error) {
	if err := s.open(canvas); err != nil {
		return nil, err
	}
	return s.painter.Picture(shotOf(picture))
}

func (s *screen) open(canvas js.Value) (err error) {
	if s.painter == nil {
		s.painter, err = paint.NewScreen(canvas)
	}
	return err
}

func shotOf(p *show.Picture) paint.Shot {
	return paint.Shot{Subject: p.Subject, View: p.View, Size: p.Size, Frame: p.Frame, Solid: p.Solid, Weather: p.Weather}
}
