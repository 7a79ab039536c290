//go:build js

// Wasm is the playground's engine. It runs in a worker, and answers the calls of src/engine/protocol.ts.
package main

import (
	"syscall/js"

	"github.com/anime/anime/internal/lang/bundle"
	"github.com/anime/anime/playground/internal/project"
	"github.com/anime/anime/playground/internal/show"
	"github.com/anime/anime/playground/internal/wire"
)

// An engine holds the state that lasts between calls.
type engine struct {
	project  *project.Project
	playback *show.Playback
	screen   screen
	// given is the file that came with the call. files are sent with its answer, and drawn says that the canvas's picture is too.
	given []byte
	files [][]byte
	drawn bool
}

// A method takes a request, and gives an answer in JSON.
type method func(request js.Value) (string, error)

func typed[Request, Result any](run func(Request) (Result, error)) method {
	return func(value js.Value) (string, error) {
		request, err := wire.Read[Request](value)
		if err != nil {
			return "", err
		}
		result, err := run(request)
		if err != nil {
			return "", err
		}
		return wire.JSON(result)
	}
}

func main() {
	e := &engine{project: project.New("")}
	methods := e.methods()
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		call, request := arguments[0], arguments[1]
		e.receive(call)
		answer, err := methods[call.Get("method").String()](request)
		if err != nil {
			return map[string]any{"refusal": err.Error()}
		}
		files := make([]any, len(e.files))
		for i, file := range e.files {
			array := js.Global().Get("Uint8Array").New(len(file))
			js.CopyBytesToJS(array, file)
			files[i] = array
		}
		return map[string]any{"json": answer, "files": files, "drawn": e.drawn}
	}))
	select {}
}

func (e *engine) receive(call js.Value) {
	e.given, e.files, e.drawn = nil, nil, false
	if file := call.Get("file"); !file.IsUndefined() {
		e.given = bytesOf(file)
	}
	if source := call.Get("source"); !source.IsUndefined() {
		e.project.SetSource(source.String())
	}
	if list := call.Get("assets"); !list.IsUndefined() {
		assets := make([]bundle.File, list.Length())
		for i := range assets {
			assets[i] = bundle.File{Name: list.Index(i).Get("name").String(), Data: bytesOf(list.Index(i).Get("data"))}
		}
		e.project.SetAssets(assets)
	}
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
