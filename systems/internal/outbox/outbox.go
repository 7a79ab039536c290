package outbox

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

// FloodSize returns how many of a thing in one phase are a flood, of which the earliest are kept and not the same ones whatever their order.
func FloodSize(budget int) int { return max(budget, 1<<16) }
