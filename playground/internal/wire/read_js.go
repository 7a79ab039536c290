package wire

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"syscall/js"
)

// Read returns a JavaScript value as a T, which may be any type that JSON takes. A struct's field is read from the property of
// the same name, with or without its first capital. Whatever is null or missing is left zero.
func Read[T any](from js.Value) (value T, err error) {
	err = read(from, reflect.ValueOf(&value).Elem())
	return value, err
}

func read(from js.Value, to reflect.Value) error {
	switch given, kind := from.Type(), to.Kind(); {
	case given == js.TypeNull || given == js.TypeUndefined:
	case kind == reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		return read(from, to.Elem())
	case given == js.TypeBoolean && kind == reflect.Bool:
		to.SetBool(from.Bool())
	case given == js.TypeString && kind == reflect.String:
		to.SetString(from.String())
	case given == js.TypeNumber:
		return readNumber(from.Float(), to)
	case given == js.TypeObject && (kind == reflect.Slice || kind == reflect.Array):
		return readList(from, to)
	case given == js.TypeObject && kind == reflect.Struct:
		return readStruct(from, to)
	default:
		return fmt.Errorf("expected a %v, not a %v", kind, given)
	}
	return nil
}

func readNumber(n float64, to reflect.Value) error {
	// JavaScript's integers are exact up to 2⁵³.
	switch whole := n == math.Trunc(n) && math.Abs(n) <= 1<<53; {
	case to.CanFloat() && !to.OverflowFloat(n):
		to.SetFloat(n)
	case to.CanInt() && whole && !to.OverflowInt(int64(n)):
		to.SetInt(int64(n))
	case to.CanUint() && whole && n >= 0 && !to.OverflowUint(uint64(n)):
		to.SetUint(uint64(n))
	default:
		return fmt.Errorf("%v doesn't fit in a %v", n, to.Kind())
	}
	return nil
}

func readList(from js.Value, to reflect.Value) error {
	if to.Kind() == reflect.Slice {
		length := from.Length()
		to.Set(reflect.MakeSlice(to.Type(), length, length))
	}
	for i := range to.Len() {
		if err := read(from.Index(i), to.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func readStruct(from js.Value, to reflect.Value) error {
	for i := range to.NumField() {
		f, property := to.Type().Field(i), from
		// An embedded struct's fields are properties of the same object.
		if !f.Anonymous {
			if property = from.Get(strings.ToLower(f.Name[:1]) + f.Name[1:]); property.IsUndefined() {
				property = from.Get(f.Name)
			}
		}
		if err := read(property, to.Field(i)); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}
