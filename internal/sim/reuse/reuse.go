// Package reuse copies slices into memory that is already held.
package reuse

import "slices"

// Copy returns a copy of from, in old's memory if that is enough.
func Copy[T any](old, from []T) []T { return append(old[:0], from...) }

// Cover returns list, made long enough to have that index by adding copies of blank.
func Cover[T any](list []T, index uint32, blank T) []T {
	for len(list) <= int(index) {
		list = append(list, blank)
	}
	return list
}

// Grow adds an element to a list and returns it, holding whatever was in that memory before.
// Filling a large element in place is much faster than appending a copy of it.
func Grow[T any](list *[]T) *T {
	n := len(*list)
	if n == cap(*list) {
		*list = slices.Grow(*list, 1)
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

// Shrink moves at most the first n elements of a list to memory that just holds them, so that the old memory can be freed.
func Shrink[T any](list *[]T, n int) {
	// Unlike Clone, this lets go of an empty list's memory too.
	*list = append([]T(nil), (*list)[:min(n, len(*list))]...)
}

// Fit is Shrink for all of a list's elements.
func Fit[T any](list *[]T) { Shrink(list, len(*list)) }
