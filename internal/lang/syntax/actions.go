package syntax

import (
	"math"
	"math/bits"
)

// An actionCache lets a file's equal commands share one Action, which is most of a command's size. It is a hash table with
// no chaining: an action that lands on a used slot replaces the one there.
type actionCache []*Action

func newActionCache(textSize int) actionCache {
	const bytesPerSlot, mostSlots = 8, 1 << 16
	return make(actionCache, min(textSize/bytesPerSlot+1, mostSlots))
}

// share returns a pointer to an Action that equals *a and never changes. The caller may then reuse a.
func (c actionCache) share(a *Action) *Action {
	const golden = 0x9e3779b97f4a7c15
	hash := (uint64(a.Link)<<32 | uint64(a.N)<<24 | uint64(a.Ease)<<16 | uint64(a.Form)<<8 | uint64(a.Op)) * golden
	for _, arg := range a.Args {
		hash = (hash>>32 ^ hash ^ uint64(math.Float32bits(arg.Lo))<<32 ^ uint64(math.Float32bits(arg.Hi)) ^ uint64(arg.Pick)) * golden
	}
	slot, _ := bits.Mul64(hash, uint64(len(c)))
	if c[slot] == nil || *c[slot] != *a {
		lasting := *a
		c[slot] = &lasting
	}
	return c[slot]
}
