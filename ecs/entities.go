// Package ecs stores entities: rows of dense columns, kept in blocks of one size,
// and slots with generations for the things that need a lasting name.
//
// Nothing here ever copies its contents to grow, and nothing allocates while
// the number of entities holds steady. Games don't need to import it.
package ecs

import "cmp"

// An Entity names a slot for as long as it is in use. The zero Entity names nothing.
type Entity struct {
	// generation has 64 bits so that no amount of reuse brings an old one back.
	generation uint64
	index      uint32
}

// Index returns the entity's slot, which is reused after the entity is removed.
func (e Entity) Index() uint32 { return e.index }

// Generation returns a number that no other entity of the same Slots ever has.
func (e Entity) Generation() uint64 { return e.generation }

// Compare orders entities by when they were added.
func (e Entity) Compare(other Entity) int { return cmp.Compare(e.generation, other.generation) }

const pageSlots = 1024

// A page keeps its generations together, so that asking after many entities reads little memory.
type page[T any] struct {
	// A generation is 0 while its slot is free.
	generations [pageSlots]uint64
	values      [pageSlots]T
}

// Slots holds one T for each entity, at a fixed address. Its zero value is empty.
type Slots[T any] struct {
	pages []*page[T]
	free  []uint32
	made  uint32
	// issued counts the entities that there have been.
	issued uint64
}

func (s *Slots[T]) generation(index uint32) *uint64 {
	return &s.pages[index/pageSlots].generations[index%pageSlots]
}

// Add returns a new entity and its value, which is zero.
func (s *Slots[T]) Add() (Entity, *T) {
	index := s.made
	if last := len(s.free) - 1; last >= 0 {
		index, s.free = s.free[last], s.free[:last]
	} else {
		s.made++
		if int(index/pageSlots) == len(s.pages) {
			s.pages = append(s.pages, new(page[T]))
		}
	}
	s.issued++
	*s.generation(index) = s.issued
	return s.Entity(index), s.At(index)
}

// Remove frees the slot at index, which must be in use.
func (s *Slots[T]) Remove(index uint32) {
	var zero T
	*s.At(index) = zero
	*s.generation(index) = 0
	s.free = append(s.free, index)
}

// Get returns e's value, or nil if e has been removed.
func (s *Slots[T]) Get(e Entity) *T {
	if number := int(e.index / pageSlots); number < len(s.pages) && e.generation != 0 {
		if p := s.pages[number]; p.generations[e.index%pageSlots] == e.generation {
			return &p.values[e.index%pageSlots]
		}
	}
	return nil
}

// At returns the value in the slot at index.
func (s *Slots[T]) At(index uint32) *T { return &s.pages[index/pageSlots].values[index%pageSlots] }

// Entity returns the entity in the slot at index, which must be in use.
func (s *Slots[T]) Entity(index uint32) Entity { return Entity{*s.generation(index), index} }

// All yields the index and value of each slot in use.
func (s *Slots[T]) All(yield func(uint32, *T) bool) {
	for index := range s.made {
		if *s.generation(index) != 0 && !yield(index, s.At(index)) {
			return
		}
	}
}
