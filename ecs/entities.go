// Package ecs stores entities: rows of dense columns, kept in blocks of one size,
// and slots with generations for the things that need a lasting name.
//
// Nothing here ever copies its contents to grow, and nothing allocates while
// the number of entities holds steady. Games don't need to import it.
package ecs

// An Entity names a slot for as long as it is in use. The zero Entity names nothing.
type Entity struct {
	// generation has 64 bits so that no amount of reuse brings an old one back.
	generation uint64
	index      uint32
}

// Index returns the entity's slot, which is reused after the entity is removed.
func (e Entity) Index() uint32 { return e.index }

const pageSlots = 1024

type slot[T any] struct {
	// generation is odd while the slot is in use.
	generation uint64
	value      T
}

// Slots holds one T for each entity, at a fixed address. Its zero value is empty.
type Slots[T any] struct {
	pages []*[pageSlots]slot[T]
	free  []uint32
	made  uint32
}

func (s *Slots[T]) slot(index uint32) *slot[T] { return &s.pages[index/pageSlots][index%pageSlots] }

// Add returns a new entity and its value, which is zero.
func (s *Slots[T]) Add() (Entity, *T) {
	index := s.made
	if last := len(s.free) - 1; last >= 0 {
		index, s.free = s.free[last], s.free[:last]
	} else if s.made++; index%pageSlots == 0 {
		s.pages = append(s.pages, new([pageSlots]slot[T]))
	}
	slot := s.slot(index)
	slot.generation++
	return Entity{slot.generation, index}, &slot.value
}

// Remove frees the slot at index, which must be in use.
func (s *Slots[T]) Remove(index uint32) {
	freed := s.slot(index)
	*freed = slot[T]{generation: freed.generation + 1}
	s.free = append(s.free, index)
}

// Get returns e's value, or nil if e has been removed.
func (s *Slots[T]) Get(e Entity) *T {
	if e.generation == 0 || e.index >= s.made || s.slot(e.index).generation != e.generation {
		return nil
	}
	return s.At(e.index)
}

// At returns the value in the slot at index.
func (s *Slots[T]) At(index uint32) *T { return &s.slot(index).value }

// Entity returns the entity in the slot at index, which must be in use.
func (s *Slots[T]) Entity(index uint32) Entity { return Entity{s.slot(index).generation, index} }

// All yields the index and value of each slot in use.
func (s *Slots[T]) All(yield func(uint32, *T) bool) {
	for index := range s.made {
		if slot := s.slot(index); slot.generation%2 == 1 && !yield(index, &slot.value) {
			return
		}
	}
}
