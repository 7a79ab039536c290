//go:build js

package main

import (
	"github.com/anime/anime/internal/lang/assist"
	"github.com/anime/anime/playground/internal/answer"
	"github.com/anime/anime/playground/internal/project"
)

// These methods pass the editor's questions on to the language service.

type markup struct {
	Tokens   []assist.Token  `json:"tokens"`
	Colors   []assist.Swatch `json:"colors"`
	Numbers  []assist.Number `json:"numbers"`
	Curves   []assist.Curve  `json:"curves"`
	Textures []assist.Range  `json:"textures"`
}

func (e *engine) markup(*answer.Call, none) (markup, error) {
	w := e.project.Assist
	return markup{w.Tokens(project.File), w.Colors(project.File), w.Numbers(project.File), w.Curves(project.File), w.Textures(project.File)}, nil
}

func (e *engine) diagnose(*answer.Call, none) ([]assist.Diagnostic, error) {
	return e.project.Assist.Folder(".").Diagnostics(), nil
}

func (e *engine) complete(_ *answer.Call, at assist.Position) ([]assist.Completion, error) {
	return e.project.Assist.Complete(project.File, at), nil
}

func (e *engine) hover(_ *answer.Call, at assist.Position) (*assist.Hover, error) {
	return found(e.project.Assist.Hover(project.File, at))
}

func (e *engine) signature(_ *answer.Call, at assist.Position) (*assist.Hover, error) {
	return found(e.project.Assist.Signature(project.File, at))
}

func (e *engine) format(*answer.Call, none) ([]assist.Edit, error) {
	return e.project.Assist.Format(project.File)
}

func (e *engine) recolor(_ *answer.Call, r struct {
	At    assist.Position
	Color assist.Color
}) (*assist.Edit, error) {
	return found(e.project.Assist.Recolor(project.File, r.At, r.Color))
}

func found[T any](value T, ok bool) (*T, error) {
	if !ok {
		return nil, nil
	}
	return &value, nil
}
