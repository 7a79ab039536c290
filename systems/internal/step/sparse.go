package step

import "github.com/anime/anime/internal/sim/reuse"

// A sparse is a map from small whole numbers. Listing or emptying it takes time only for the keys that are in it.
type sparse[T any] struct {
	keys   []uint32
	values []T
	// places has, for each number, 1 + its index in keys, or 0 if it isn't a key.
	places []int32
}

// find returns a key's value, or nil if it has none. The pointer is valid until a key is added.
func (s *sparse[T]) find(key uint32) *T {
	if int(key) >= len(s.places) || s.places[key] == 0 {
		return nil
	}
	return &s.values[s.places[key]-1]
}

// at is like find, but gives a new key the zero value.
func (s *sparse[T]) at(key uint32) (value *T, isNew bool) {
	if value := s.find(key); value != nil {
		return value, false
	}
	var zero T
	s.keys, s.values, s.places = append(s.keys, key), append(s.values, zero), reuse.Cover(s.places, key, 0)
	s.places[key] = int32(len(s.keys))
	return &s.values[len(s.values)-1], true
}

func (s *sparse[T]) reset() {
	for _, key := range s.keys {
		s.places[key] = 0
	}
	s.keys, s.values = s.keys[:0], s.values[:0]
}
