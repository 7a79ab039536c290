// Package nilcheck finds the nils that == misses because they are inside an interface.
package nilcheck

import "reflect"

// IsNil reports whether v is nil, or is an interface that holds a nil pointer or a nil function.
// A nil map or slice doesn't count, since its methods can use it as an empty one.
func IsNil[T any](v T) bool {
	value := reflect.ValueOf(v)
	return !value.IsValid() || (value.Kind() == reflect.Pointer || value.Kind() == reflect.Func) && value.IsNil()
}
