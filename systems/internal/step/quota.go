package step

import (
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/share"
	"github.com/anime/anime/systems/internal/outbox"
)

// A quota limits the children, lights or events that one worker queues in a generation, and so the memory that a flood takes. It
// refuses only what would be past an effect's share anyway, so the outcome doesn't depend on which worker ran what.
type quota struct {
	// free is how many more may be queued before the quota starts to count them by effect, and flood is what free starts at.
	free, flood int
	// Each claim's Wanted is how many its effect has queued since the counting started. tallies has an element for each claim.
	claims  share.Claims
	tallies []quotaTally
	// undivided counts those queued since the claims were last divided.
	undivided int
}

type quotaTally struct {
	refused uint64
	closed  bool
}

// quotaSlack is how many floods' worth a worker keeps. An effect that is then ended for its work loses what it queued, and the
// slack leaves enough for the others all the same.
const quotaSlack = 4

func (q *quota) restart(budget int) {
	q.free, q.flood, q.undivided, q.tallies = outbox.FloodSize(budget), outbox.FloodSize(budget), 0, q.tallies[:0]
	q.claims.Reset()
}

// take returns how many of n an effect may queue.
func (q *quota) take(effects *running.Set, slot uint32, n int) int {
	if q.free >= n {
		q.free -= n
		return n
	}
	return q.ration(effects, slot, n)
}

// ration is take during a flood. From time to time it divides the room among the effects, and closes the quota to those that are
// past their share.
func (q *quota) ration(effects *running.Set, slot uint32, n int) int {
	q.free = 0
	claim := effects.Budget.Claim(&q.claims, slot)
	if len(q.tallies) < len(q.claims.List) {
		q.tallies = append(q.tallies, quotaTally{})
	}
	tally, taken := &q.tallies[q.claims.Place(slot)], min(n, q.flood-claim.Wanted)
	if tally.closed {
		taken = 0
	}
	claim.Wanted, tally.refused = claim.Wanted+taken, tally.refused+uint64(n-taken)
	if q.undivided += taken; q.undivided >= q.flood {
		q.undivided = 0
		q.claims.Divide(quotaSlack * q.flood)
		for i, claim := range q.claims.List {
			q.tallies[i].closed = q.tallies[i].closed || claim.Share < claim.Wanted
		}
	}
	return taken
}

// refused returns how many were refused to the effects that still run.
func (q *quota) refused(effects *running.Set) (sum uint64) {
	for i, tally := range q.tallies {
		if !effects.At(q.claims.List[i].Effect.Index()).Killed {
			sum += tally.refused
		}
	}
	return sum
}
