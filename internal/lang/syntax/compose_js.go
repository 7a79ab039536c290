package syntax

import (
	"strings"
	"syscall/js"
	"unicode"
)

// compose returns text in Unicode's NFC. It asks the browser to normalise it, which keeps the Unicode tables out of the
// wasm.
func compose(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	return js.Global().Get("String").Get("prototype").Get("normalize").Call("call", text).String()
}
