//go:build js

package main

import (
	"errors"
	"image"
	"syscall/js"
	"time"

	"github.com/anime/anime/internal/lang/assist"
	"github.com/anime/anime/internal/studio/paint"
	"github.com/anime/anime/playground/internal/project"
	"github.com/anime/anime/playground/internal/show"
	"github.com/anime/anime/playground/internal/wire"
)

// measureTime is the longest time that is spent on the timeline's plot.
const measureTime = 10 * time.Second

type none struct{}

func (e *engine) methods() map[string]method {
	editor := e.project.Assist
	return map[string]method{
		"play":    typed(e.play),
		"draw":    typed(e.draw),
		"frame":   typed(e.frame),
		"measure": typed(e.measure),
		"film":    typed(e.film),
		"bundle":  typed(e.bundle),
		"goLines": typed(e.goLines),
		"unpack":  typed(e.unpack),

		"markup": typed(func(none) (markup, error) {
			return markup{editor.Tokens(project.File), editor.Colors(project.File), editor.Numbers(project.File)}, nil
		}),
		"diagnose": typed(func(none) ([]assist.Diagnostic, error) { return editor.Folder(".").Diagnostics(), nil }),
		"complete": typed(func(at assist.Position) ([]assist.Completion, error) { return editor.Complete(project.File, at), nil }),
		"hover":    typed(func(at assist.Position) (*assist.Hover, error) { return found(editor.Hover(project.File, at)) }),
		"signature": typed(func(at assist.Position) (*assist.Hover, error) {
			return found(editor.Signature(project.File, at))
		}),
		"format": typed(func(none) ([]assist.Edit, error) { return editor.Format(project.File) }),
		"recolor": typed(func(r recolor) (*assist.Edit, error) {
			return found(editor.Recolor(project.File, r.At, r.Color))
		}),
	}
}

type markup struct {
	Tokens  []assist.Token  `json:"tokens"`
	Colors  []assist.Swatch `json:"colors"`
	Numbers []assist.Number `json:"numbers"`
}

type recolor struct {
	At    assist.Position
	Color assist.Color
}

func found[T any](value T, ok bool) (*T, error) {
	if !ok {
		return nil, nil
	}
	return &value, nil
}

func (e *engine) play(r struct {
	show.Scene
	Tick  int
	Exact bool
}) (*show.Program, error) {
	loaded, err := show.LoadScene(e.project, r.Scene)
	if errors.Is(err, project.ErrBroken) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	e.playback = show.Play(loaded, r.Tick, r.Exact)
	return loaded.Program(), nil
}

func (e *engine) draw(r show.Request) (show.Status, error) {
	if e.playback == nil {
		return show.Status{}, project.ErrBroken
	}
	picture, status := e.playback.Next(r)
	if picture == nil {
		return status, nil
	}
	err := e.screen.show(picture, r.Setup.Backdrop)
	if e.drawn, status.Lost = err == nil, errors.Is(err, paint.ErrContextLost); status.Lost {
		return status, nil
	}
	return status, err
}

func (e *engine) frame(scene show.Scene) (string, error) {
	loaded, err := show.LoadScene(e.project, scene)
	if err != nil {
		return "", err
	}
	return wire.JSON(loaded.Frame())
}

func (e *engine) measure(scene show.Scene) (show.Measurement, error) {
	loaded, err := show.LoadScene(e.project, scene)
	if err != nil {
		return show.Measurement{}, err
	}
	return loaded.Measure(time.Now().Add(measureTime)), nil
}

func (e *engine) film(f show.Film) (fields string, err error) {
	loaded, err := show.LoadScene(e.project, f.Scene)
	if err != nil {
		return "", err
	}
	backdrop := f.Setup.Backdrop
	if f.Format == "sheet" {
		backdrop = paint.Clear.String()
	}
	draw := func(picture *show.Picture) (*image.RGBA, error) { return e.screen.read(picture, backdrop) }
	file, fields, err := f.Shoot(loaded, draw, func(done, total int) { js.Global().Call("progress", done, total) })
	e.files = [][]byte{file}
	return fields, err
}

func (e *engine) bundle(none) (*none, error) {
	file, err := e.project.Bundle()
	e.files = [][]byte{file}
	return nil, err
}

func (e *engine) goLines(r struct {
	show.Scene
	File string
}) (string, error) {
	loaded, err := show.LoadScene(e.project, r.Scene)
	if err != nil {
		return "", err
	}
	return loaded.GoLines(r.File), nil
}

type unpacked struct {
	Source *string  `json:"source"`
	Assets []string `json:"assets"`
}

func (e *engine) unpack(r struct{ Name string }) (unpacked, error) {
	source, assets, err := project.Unpack(r.Name, e.given)
	answer := unpacked{source, []string{}}
	for _, asset := range assets {
		answer.Assets, e.files = append(answer.Assets, asset.Name), append(e.files, asset.Data)
	}
	return answer, err
}
