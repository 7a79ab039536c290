package packed

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/buger/jsonparser"

	"github.com/anime/anime/internal/lang/syntax"
)

// This file walks a JSON text. It uses jsonparser, because encoding/json would add over half a megabyte to a game's wasm.

// A value is a part of a JSON text. The zero value is one that is absent, and reads as null does.
type value struct {
	// key is the nearest one that leads to the value.
	key  string
	kind jsonparser.ValueType
	// raw is the value's text, without a string's quotes, and end is the offset of what follows the value.
	raw []byte
	end int
}

// A reader keeps the first fault that it meets, and from then on finds every value empty.
type reader struct {
	text string
	err  error
}

func (r *reader) root() value {
	return value{kind: jsonparser.Object, raw: []byte(r.text), end: len(r.text)}
}

// is reports whether v is of a kind. Any other kind but null is a fault.
func (r *reader) is(v value, kind jsonparser.ValueType) bool {
	if r.err == nil && v.kind != kind && v.kind != jsonparser.Null && v.kind != jsonparser.NotExist {
		r.err = fmt.Errorf("%s can't be a JSON %s", syntax.Quote(v.key), v.kind)
	}
	return r.err == nil && v.kind == kind
}

// check records an error from jsonparser. offset is the end of what is known to be well formed.
func (r *reader) check(err error, offset int) {
	if err == nil || r.err != nil {
		return
	}
	before := strings.TrimSuffix(r.text, strings.TrimLeft(r.text[offset:], " \t\n"))
	column := 1 + utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:])
	r.err = fmt.Errorf("it is not valid JSON: what follows line %d, column %d is malformed or cut short", 1+strings.Count(before, "\n"), column)
}

// members visits the values of an object, in the order of the text.
func (r *reader) members(object value, visit func(value)) {
	if !r.is(object, jsonparser.Object) {
		return
	}
	start := object.end - len(object.raw)
	reached := start + 1
	err := jsonparser.ObjectEach(object.raw, func(key, raw []byte, kind jsonparser.ValueType, end int) error {
		reached = start + end
		visit(value{string(key), kind, raw, reached})
		return r.err
	})
	r.check(err, reached)
}

// elements visits the values of an array.
func (r *reader) elements(array value, visit func(value)) {
	if !r.is(array, jsonparser.Array) {
		return
	}
	start := array.end - len(array.raw)
	reached := start + 1
	_, err := jsonparser.ArrayEach(array.raw, func(raw []byte, kind jsonparser.ValueType, offset int, err error) {
		if err == nil && r.err == nil {
			reached = start + offset + len(raw)
			visit(value{array.key, kind, raw, reached})
		}
	})
	r.check(err, reached)
}

// member returns an object's value for a key. If the key is repeated, the last one counts. It isn't inlined, because each
// call would add a copy of its closure to a game.
//
//go:noinline
func (r *reader) member(object value, key string) (found value) {
	r.members(object, func(v value) {
		if v.key == key {
			found = v
		}
	})
	return found
}

func (r *reader) number(v value) float64 {
	if !r.is(v, jsonparser.Number) {
		return 0
	}
	n, err := jsonparser.ParseFloat(v.raw)
	r.check(err, v.end-len(v.raw))
	return n
}

func (r *reader) string(v value) string {
	if !r.is(v, jsonparser.String) {
		return ""
	}
	text, err := jsonparser.ParseString(v.raw)
	r.check(err, v.end-len(v.raw))
	return text
}

func (r *reader) flag(v value) bool { return r.is(v, jsonparser.Boolean) && string(v.raw) == "true" }
