//go:build js

package main

import (
	"errors"
	"time"

	"github.com/anime/anime/internal/studio/paint"
	"github.com/anime/anime/playground/internal/answer"
	"github.com/anime/anime/playground/internal/project"
	"github.com/anime/anime/playground/internal/show"
	"github.com/anime/anime/playground/internal/wire"
)

// measureTime is the longest time that is spent on the timeline's plot.
const measureTime = 4 * time.Second

type played struct {
	Program *show.Program `json:"program"`
	Empty   bool          `json:"empty"`
}

func (e *engine) play(_ *answer.Call, r struct {
	show.Scene
	Tick  int
	Exact bool
	Solo  string
}) (played, error) {
	loaded, err := show.LoadScene(e.project, r.Scene)
	if errors.Is(err, project.ErrBroken) {
		return played{Empty: errors.Is(err, project.ErrEmpty)}, nil
	} else if err != nil {
		return played{}, err
	}
	program := loaded.Program()
	loaded.Solo(r.Solo)
	e.playback = show.Play(loaded, e.playback, r.Tick, r.Exact)
	return played{Program: program}, nil
}

func (e *engine) draw(c *answer.Call, r show.Request) (show.Status, error) {
	if e.playback == nil {
		return show.Status{}, project.ErrBroken
	}
	picture, status := e.playback.Next(r)
	if picture == nil {
		return status, nil
	}
	err := e.screen.show(c.Canvas(), picture)
	if status.Lost = errors.Is(err, paint.ErrContextLost); status.Lost {
		return status, nil
	}
	return status, err
}

type framed struct {
	Subject string `json:"subject"`
	Suits   bool   `json:"suits"`
}

func (e *engine) frame(_ *answer.Call, r struct {
	show.Scene
	Hold bool
}) (framed, error) {
	loaded, err := show.LoadScene(e.project, r.Scene)
	if err != nil {
		return framed{}, err
	}
	subject, suits := loaded.Frame(r.Hold)
	text, err := wire.JSON(subject)
	return framed{text, suits}, err
}

func (e *engine) measure(_ *answer.Call, scene show.Scene) (show.Measurement, error) {
	loaded, err := show.LoadScene(e.project, scene)
	if err != nil {
		return show.Measurement{}, err
	}
	return loaded.Measure(time.Now().Add(measureTime)), nil
}
