//go:build js

// Engine is the program that the playground loads first. It plays the script, and answers the editor's questions about it.
package main

import (
	"syscall/js"

	"github.com/anime/anime/internal/studio/stage"
	"github.com/anime/anime/playground/internal/answer"
	"github.com/anime/anime/playground/internal/project"
	"github.com/anime/anime/playground/internal/show"
	"github.com/anime/anime/playground/internal/wire"
)

// An engine holds the state that lasts between calls.
type engine struct {
	project  *project.Project
	playback *show.Playback
	shoot    *show.Shoot
	screen   screen
}

type none struct{}

func main() {
	e := &engine{project: project.New("")}
	answer.Serve(map[string]answer.Method{
		"play":    answer.Typed(e.play),
		"draw":    answer.Typed(e.draw),
		"frame":   answer.Typed(e.frame),
		"measure": answer.Typed(e.measure),

		"startFilm":   answer.Typed(e.startFilm),
		"nextPicture": answer.Typed(e.nextPicture),
		"bundle":      answer.Typed(e.bundle),
		"goLines":     answer.Typed(e.goLines),
		"unpack":      answer.Typed(e.unpack),

		"markup":    answer.Typed(e.markup),
		"diagnose":  answer.Typed(e.diagnose),
		"complete":  answer.Typed(e.complete),
		"hover":     answer.Typed(e.hover),
		"signature": answer.Typed(e.signature),
		"format":    answer.Typed(e.format),
		"recolor":   answer.Typed(e.recolor),
	}, e.receive)
}

func (e *engine) receive(c *answer.Call) {
	if source, changed := c.Source(); changed {
		e.project.SetSource(source)
	}
	if assets, changed := c.Assets(); changed {
		e.project.SetAssets(assets)
	}
	// A subject may come from a link. One that is damaged is dropped, and the effect is then framed anew.
	if request := c.Request(); request.Type() == js.TypeObject && request.Get("subject").Truthy() {
		if subject, err := wire.Read[stage.Subject](request.Get("subject")); err != nil || !show.Plausible(subject) {
			request.Delete("subject")
		}
	}
}
