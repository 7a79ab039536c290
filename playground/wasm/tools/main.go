//go:build js

// Tools is the program that the playground fetches only when it is needed. It encodes films, and imports other engines' effects.
package main

import "github.com/anime/anime/playground/internal/answer"

func main() {
	var (
		r reel
		c converter
	)
	answer.Serve(map[string]answer.Method{
		"addPicture":   answer.Typed(r.add),
		"encodeFilm":   answer.Typed(r.encode),
		"importEffect": answer.Typed(c.convert),
	}, c.receive)
}
