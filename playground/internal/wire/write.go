// Package wire carries values between the web page and the Go program. It stands in for encoding/json, whose encoder
// would add to what the web page loads first.
//
// Requests are small, so they are read straight from JavaScript's values. An answer may hold thousands of tokens, and each call
// into JavaScript is slow, so answers are written as JSON.
package wire

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// JSON writes a value as encoding/json would. It takes booleans, numbers and strings, and pointers, slices, arrays and structs
// of those. It heeds a field's tag, but not a type's methods.
func JSON[T any](value T) (string, error) {
	w := writer{fields: map[reflect.Type][]field{}}
	w.write(reflect.ValueOf(value))
	return string(w.text), w.err
}

type writer struct {
	text []byte
	err  error
	// fields saves reading a struct's tags again for each element of a slice.
	fields map[reflect.Type][]field
}

type field struct {
	key       []byte
	index     []int
	omitEmpty bool
}

func (w *writer) write(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		w.text = strconv.AppendBool(w.text, v.Bool())
	case kind == reflect.String:
		w.text = appendString(w.text, v.String())
	case v.CanInt():
		w.text = strconv.AppendInt(w.text, v.Int(), 10)
	case v.CanUint():
		w.text = strconv.AppendUint(w.text, v.Uint(), 10)
	case v.CanFloat():
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			w.err = fmt.Errorf("the answer holds the number %v", v.Float())
		}
		w.text = strconv.AppendFloat(w.text, v.Float(), 'f', -1, v.Type().Bits())
	case (kind == reflect.Pointer || kind == reflect.Slice) && v.IsNil():
		w.text = append(w.text, "null"...)
	case kind == reflect.Pointer:
		w.write(v.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		w.text = append(w.text, '[')
		for i := range v.Len() {
			w.separate('[')
			w.write(v.Index(i))
		}
		w.text = append(w.text, ']')
	case kind == reflect.Struct:
		w.text = append(w.text, '{')
		for _, f := range w.fieldsOf(v.Type()) {
			if value := v.FieldByIndex(f.index); !f.omitEmpty || !value.IsZero() {
				w.separate('{')
				w.text = append(w.text, f.key...)
				w.write(value)
			}
		}
		w.text = append(w.text, '}')
	default:
		w.err = fmt.Errorf("the answer holds a %v", kind)
	}
}

// separate writes a comma, unless the list or the object has only just been opened.
func (w *writer) separate(opening byte) {
	if w.text[len(w.text)-1] != opening {
		w.text = append(w.text, ',')
	}
}

func (w *writer) fieldsOf(t reflect.Type) []field {
	fields, known := w.fields[t]
	if known {
		return fields
	}
	for _, f := range reflect.VisibleFields(t) {
		if f.IsExported() && !f.Anonymous {
			name, option, _ := strings.Cut(f.Tag.Get("json"), ",")
			fields = append(fields, field{append(appendString(nil, cmp.Or(name, f.Name)), ':'), f.Index, option == "omitempty"})
		}
	}
	w.fields[t] = fields
	return fields
}

func appendString(text []byte, s string) []byte {
	text = append(text, '"')
	for _, c := range []byte(s) {
		if c < ' ' || c == '"' || c == '\\' {
			const digits = "0123456789abcdef"
			text = append(text, '\\', 'u', '0', '0', digits[c>>4], digits[c&15])
		} else {
			text = append(text, c)
		}
	}
	return append(text, '"')
}
