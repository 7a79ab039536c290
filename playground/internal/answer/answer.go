//go:build js

// Package answer is how the playground's wasm programs take the calls of src/engine/protocol.ts.
package answer

import (
	"syscall/js"

	"github.com/anime/anime/internal/lang/bundle"
	"github.com/anime/anime/playground/internal/wire"
)

// A Call is one request, with the data that doesn't travel as JSON.
type Call struct {
	message, request js.Value
	// Files are sent with the answer.
	Files [][]byte
}

// Source returns the project's script, if that has changed since the last call.
func (c *Call) Source() (_ string, changed bool) {
	source := c.message.Get("source")
	return source.String(), !source.IsUndefined()
}

// Assets returns the project's files, if they have changed since the last call.
func (c *Call) Assets() (assets []bundle.File, changed bool) {
	list := c.message.Get("assets")
	if list.IsUndefined() {
		return nil, false
	}
	for i := range list.Length() {
		assets = append(assets, bundle.File{Name: list.Index(i).Get("name").String(), Data: bytesOf(list.Index(i).Get("data"))})
	}
	return assets, true
}

// File returns the file that came with the call.
func (c *Call) File() []byte { return bytesOf(c.message.Get("file")) }

// Canvas returns the canvas to draw on.
func (c *Call) Canvas() js.Value { return c.message.Get("canvas") }

// Request returns the request, as JavaScript has it.
func (c *Call) Request() js.Value { return c.request }

// KeepAlive tells the web page that a long call hasn't hung.
func (c *Call) KeepAlive() { c.message.Call("keepAlive") }

// A Method answers a call in JSON.
type Method func(*Call) (string, error)

// Typed makes a method of a function that takes its request, and gives its result, as Go values.
func Typed[Request, Result any](run func(*Call, Request) (Result, error)) Method {
	return func(c *Call) (string, error) {
		request, err := wire.Read[Request](c.request)
		if err != nil {
			return "", err
		}
		result, err := run(c, request)
		if err != nil {
			return "", err
		}
		return wire.JSON(result)
	}
}

// Serve answers calls for ever. It passes each to receive first.
func Serve(methods map[string]Method, receive func(*Call)) {
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		c := &Call{message: arguments[0], request: arguments[1]}
		receive(c)
		json, err := methods[c.message.Get("method").String()](c)
		if err != nil {
			return map[string]any{"refusal": err.Error()}
		}
		files := make([]any, len(c.Files))
		for i, file := range c.Files {
			array := js.Global().Get("Uint8Array").New(len(file))
			js.CopyBytesToJS(array, file)
			files[i] = array
		}
		return map[string]any{"json": json, "files": files}
	}))
	select {}
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
