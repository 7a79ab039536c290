package pool

import (
	"slices"
	"time"
)

// A governor finds out whether sharing work among cores pays. On some machines it doesn't, because cores that share no cache
// spend longer passing sprites about than they save. It times whole ticks with their Collects, since the cost of a pass depends
// on which core ran the pass before.
//
// Now and then it runs a trial, which tries the other way for a few ticks, and it keeps whichever way was faster.
type governor struct {
	alone, trying bool
	// spent and rows add up the current tick.
	spent time.Duration
	rows  int
	// costs holds the time for each row on the last few ticks. ticks counts the ticks since the last trial began or ended.
	costs [window]float64
	ticks int
	// rival is what the other way cost when it last ran.
	rival float64
	// rest is how many ticks the next trial may wait, beyond leastRest.
	rest int
}

const (
	window = 7
	// A trial has one tick more than is timed, because its first only moves the sprites between caches.
	trialTicks          = 1 + window
	leastRest, mostRest = 16, 800
	// mostSharedRest is the longest rest while sharing. It is the shorter limit, since sharing in vain is worse than missing a
	// gain.
	mostSharedRest = 200
	// A trial is given up after glanceTicks if even its best tick has cost rout times as much as the other way.
	glanceTicks, rout = 3, 1.25
	// trialShare is about how much of all the time goes on trials that lose.
	trialShare = 0.01
	// sharingToll is the factor that sharing must win by, since it takes cores from the rest of the game.
	sharingToll = 1.1
)

func (g *governor) add(spent time.Duration, rows int) {
	g.spent += spent
	g.rows += rows
}

func (g *governor) decide() {
	if g.rows == 0 {
		return
	}
	g.costs[g.ticks%window] = float64(g.spent+1) / float64(g.rows)
	g.spent, g.rows = 0, 0
	g.ticks++
	switch cost := g.cost(); {
	case g.trying && g.ticks == trialTicks:
		g.endTrial(cost)
	case g.trying && g.ticks == glanceTicks && g.withToll(slices.Min(g.costs[:glanceTicks])) > rout*g.rival:
		g.endTrial(g.withToll(slices.Min(g.costs[:glanceTicks])))
	case g.trying || g.ticks < leastRest:
	// Sharing can stop paying at any time, as when the system moves a thread.
	case g.ticks >= leastRest+g.rest || !g.alone && (cost > g.rival || g.ticks >= mostSharedRest):
		g.alone, g.trying, g.ticks, g.rival = !g.alone, true, 0, cost
	}
}

func (g *governor) endTrial(cost float64) {
	wasted := (cost/g.rival - 1) * float64(g.ticks)
	g.trying, g.ticks = false, 0
	if cost < g.rival {
		g.rest = 0
		return
	}
	// The rest at most doubles, so that one unlucky trial doesn't settle things for long.
	g.alone, g.rival, g.rest = !g.alone, cost, min(2*g.rest+leastRest, int(min(wasted/trialShare, mostRest)))
}

// cost returns the median of the last ticks.
func (g *governor) cost() float64 {
	sorted := g.costs
	slices.Sort(sorted[:])
	return g.withToll(sorted[window/2])
}

func (g *governor) withToll(cost float64) float64 {
	if g.alone {
		return cost
	}
	return cost * sharingToll
}
