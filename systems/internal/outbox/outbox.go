package outbox

import (
	"slices"
)

// An Box holds what must be done after a part of a phase.
type Box struct {
	Deaths []EffectCount
	// Admitted are the phase before's Births, which this one may be delivering.
	Births, Admitted []Birth
	Lights           []Light
	Events           []Event
}

// EffectCount is a number of sprites that one effect has lost, or gained.
type EffectCount struct {
	Effect uint32
	Count  int32
}

// New returns a roomy one, since the pool may cut the same work differently at any time.
func New() Box {
	return Box{Deaths: make([]EffectCount, 0, 256), Births: make([]Birth, 0, 4), Admitted: make([]Birth, 0, 4)}
}

// SortBySerial sorts a list from first on, and keeps the order of those with one number. keys is scratch space.
func SortBySerial[T any](list []T, first int, keys *[]uint64, serial func(*T) uint32) []T {
	n, order := len(list), (*keys)[:0]
	for i := first; i < n; i++ {
		order = append(order, uint64(serial(&list[i]))<<32|uint64(i))
	}
	if *keys = order; slices.IsSorted(order) {
		return list
	}
	slices.Sort(order)
	for _, key := range order {
		list = append(list, list[uint32(key)])
	}
	return slices.Delete(list, first, n)
}

// FloodSize returns how many of a thing in one phase are a flood, of which the earliest are kept and not the same ones whatever their order.
func FloodSize(budget int) int { return max(budget, 1<<16) }
