package ecs

// CopyFrom makes s hold what other does. Entities that s has issued and other doesn't hold stay dead for good.
func (s *Slots[T]) CopyFrom(other *Slots[T]) {
	for first := 0; first < int(max(s.made, other.made)); first += pageSlots {
		number := first / pageSlots
		p := s.ownPage(number)
		kept, used := min(max(int(other.made)-first, 0), pageSlots), min(max(int(s.made)-first, 0), pageSlots)
		if kept > 0 {
			copy(p.generations[:kept], other.pages[number].generations[:])
			copy(p.values[:kept], other.pages[number].values[:])
		}
		if used > kept {
			clear(p.generations[kept:used])
			clear(p.values[kept:used])
		}
	}
	s.made = other.made
	s.free.copyFrom(&other.free)
}
