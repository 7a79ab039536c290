// Package outbox holds what workers queue while they step sprites: births, deaths, lights and events. Workers can't change
// anything that they share, so other passes act on these afterwards, in a fixed order.
package outbox

import "github.com/anime/anime/internal/sim/store"

// A Box holds what a worker has queued while it ran one part of a generation.
type Box struct {
	Deaths []EffectCount
	// Postponed are sprites that have ended but are still in their blocks. Each block's are listed last row first.
	Postponed []Row
	// Admitted holds the Births of the generation before. The sprites that are now being born still refer to them.
	Births, Admitted []Birth
	Lights           []Light
	Events           []Event
}

// A Row is a sprite's place in the store.
type Row struct {
	Block *store.Block
	Row   int
}

// EffectCount is a number of sprites that one effect has lost, or gained.
type EffectCount struct {
	Effect uint32
	Count  int32
}

// New returns a Box with room to spare, since the pool may divide the same work differently on any tick.
func New() Box {
	return Box{Deaths: make([]EffectCount, 0, 256), Births: make([]Birth, 0, 4), Admitted: make([]Birth, 0, 4)}
}

// FloodSize returns how many births, lights or events in one generation count as a flood. Of a flood the earliest are kept, so
// which ones survive depends on their order.
func FloodSize(budget int) int { return max(budget, 1<<16) }
