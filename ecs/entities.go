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

// retired is above any generation that a Slots could issue.
const retired = 1 << 63

// A page keeps its generations together, so that asking after many entities reads little memory.
type page[T any] struct {
	// A generation is 0 while its slot is free, and has the bit retired once its entity is.
	generations [pageSlots]uint64
	values      [pageSlots]T
}

// Slots holds one T for each entity, at a fixed address. Its zero value is empty.
type Slots[T any] struct {
	pages []*page[T]
	// blank stands in for each page that Shrink has freed.
	blank *page[T]
	// free has the free slots below made, which is above every slot in use.
	free bitSet
	made uint32
	// issued counts the entities that there have been.
	issued uint64
}

func (s *Slots[T]) generation(index uint32) *uint64 {
	return &s.pages[index/pageSlots].generations[index%pageSlots]
}

// Add returns a new entity and its value, which is zero. It takes the lowest free
// slot, so the choice depends only on which are in use, and the high pages drain.
func (s *Slots[T]) Add() (Entity, *T) {
	index, found := s.free.takeLowest()
	if !found {
		index = s.made
		s.made++
	}
	s.ownPage(int(index / pageSlots))
	s.issued++
	*s.generation(index) = s.issued
	return s.Entity(index), s.At(index)
}

// ownPage returns a page that may be written to. number may be one past the last.
func (s *Slots[T]) ownPage(number int) *page[T] {
	if number == len(s.pages) {
		s.pages = append(s.pages, new(page[T]))
	} else if s.pages[number] == s.blank {
		s.pages[number] = new(page[T])
	}
	return s.pages[number]
}

// Remove frees the slot at index, which must be in use.
func (s *Slots[T]) Remove(index uint32) {
	var zero T
	*s.At(index) = zero
	*s.generation(index) = 0
	s.free.add(index)
}

// Shrink frees the pages that hold no entity, and returns one more than the highest slot in use.
// It makes no difference to which slots later entities get.
func (s *Slots[T]) Shrink() (length int) {
	for s.made > 0 && *s.generation(s.made - 1) == 0 {
		s.made--
		s.free.remove(s.made)
	}
	if s.blank == nil {
		s.blank = new(page[T])
	}
	for number, p := range s.pages {
		if p.generations == s.blank.generations {
			s.pages[number] = s.blank
		}
	}
	return int(s.made)
}

// Get returns e's value, or nil if e has been removed.
func (s *Slots[T]) Get(e Entity) *T {
	if number := int(e.index / pageSlots); number < len(s.pages) && e.generation != 0 {
		if p := s.pages[number]; p.generations[e.index%pageSlots]&^retired == e.generation {
			return &p.values[e.index%pageSlots]
		}
	}
	return nil
}

// Retire makes Active false for the entity in a slot, which keeps its value until it is removed.
func (s *Slots[T]) Retire(index uint32) { *s.generation(index) |= retired }

// Active reports whether one of s's own entities has been neither retired nor removed. It doesn't read the entity's value.
func (s *Slots[T]) Active(e Entity) bool {
	return e.generation != 0 && s.pages[e.index/pageSlots].generations[e.index%pageSlots] == e.generation
}

// At returns the value in the slot at index.
func (s *Slots[T]) At(index uint32) *T { return &s.pages[index/pageSlots].values[index%pageSlots] }

// Entity returns the entity in the slot at index, which must be in use.
func (s *Slots[T]) Entity(index uint32) Entity { return Entity{*s.generation(index) &^ retired, index} }

// All yields the index and value of each slot in use.
func (s *Slots[T]) All(yield func(uint32, *T) bool) {
	for index := range s.made {
		if *s.generation(index) != 0 && !yield(index, s.At(index)) {
			return
		}
	}
}
