package libgdx

import (
	"cmp"
	"math"
	"slices"

	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
)

// A brood is what the emitter's progress decides about the particles that are born at one time.
type brood struct{ life, lifeOffset, width, height value.Range }

func (e *Emitter) broodAt(progress float64) brood {
	b := brood{life: e.Life.track().At(progress), lifeOffset: e.LifeOffset.track().At(progress).Within(0, math.Inf(1))}
	if e.Shape != "point" {
		b.width, b.height = e.Width.track().At(progress), e.Height.track().At(progress)
	}
	return b
}

func (b *brood) parts() [4]*value.Range {
	return [4]*value.Range{&b.life, &b.lifeOffset, &b.width, &b.height}
}

// remaining returns the seconds for which a particle lives once its offset has aged it.
func (b *brood) remaining() value.Range {
	left := value.Track{{Draw: b.life, Weight: value.Constant(1)}, {Draw: b.lifeOffset, Weight: value.Constant(-1)}}
	return left.At(0).Times(1.0 / 1000)
}

// A kind is some similar broods, which are written as one animation. It has their mean, and how many particles they hold.
type kind struct {
	brood
	particles float64
	// burst says that some of them are a large part of the emitter's, and start on one tick.
	burst bool
}

func (k *kind) add(b kind) {
	k.particles, k.burst = k.particles+b.particles, k.burst || b.burst
	share := b.particles / k.particles
	for i, part := range b.parts() {
		mean := k.parts()[i]
		*mean = value.Range{From: mean.From + (part.From-mean.From)*share, To: mean.To + (part.To-mean.To)*share}
	}
}

// group sorts single broods into at most so many groups of similar ones, and returns the group of each.
func (e *Emitter) group(broods []kind, most int) (groups []int, count int) {
	var life, side float64
	for _, b := range broods {
		life, side = max(life, math.Abs(b.life.Peak())), max(side, math.Abs(b.width.Peak()), math.Abs(b.height.Peak()))
	}
	// A shape's size matters less the farther a particle reaches beyond it.
	reach := math.Abs(e.Velocity.track().Integral().At(1).Mean())*life/1000 + math.Abs(e.XScale.track().Integral().At(1).Mean())
	scales := [4]float64{life, life, 2 * (side + reach), 2 * (side + reach)}

	for tolerance := 0.035; ; tolerance *= 1.15 {
		var leaders []kind
		groups = groups[:0]
		for _, b := range broods {
			near := func(leader kind) bool {
				// A burst's particles all end at once, so any error in their life is plain to see.
				if leader.burst {
					return b.distance(&leader.brood, scales) <= tolerance/4
				}
				return b.distance(&leader.brood, scales) <= tolerance
			}
			// The group of the tick before is tried first, so that groups change as seldom as they can.
			i := slices.IndexFunc(leaders, near)
			if n := len(groups); n > 0 && near(leaders[groups[n-1]]) {
				i = groups[n-1]
			} else if i < 0 {
				i, leaders = len(leaders), append(leaders, b)
			}
			if groups = append(groups, i); len(leaders) > most {
				break
			}
		}
		if len(leaders) <= most {
			return longestFirst(groups, leaders), len(leaders)
		}
	}
}

// distance returns the most by which a part of two broods differs, as a share of that part's scale.
func (b *brood) distance(other *brood, scales [4]float64) (most float64) {
	for i, part := range b.parts() {
		to := other.parts()[i]
		most = max(most, max(math.Abs(part.From-to.From), math.Abs(part.To-to.To))/max(scales[i], 1e-9))
	}
	return most
}

// longestFirst renumbers the groups by their leaders' lives, so that the source lists them in order.
func longestFirst(groups []int, leaders []kind) []int {
	order := make([]int, len(leaders))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(leaders[b].life.Mean(), leaders[a].life.Mean()) })
	for i, group := range groups {
		groups[i] = slices.Index(order, group)
	}
	return groups
}

// These are how many kinds of particle an emitter is written as, if it has one case and if it has several.
const (
	mostKinds        = 8
	mostKindsOfCases = 14
)

// sortIntoKinds gives each birth of the cases its group, and returns the kind of each group.
func (e *Emitter) sortIntoKinds(cases []*lifeCase) []kind {
	var broods []kind
	for _, c := range cases {
		for i, particles := range c.particlesOfBroods() {
			if particles > 0 {
				broods = append(broods, kind{c.broods[i], particles * c.share.Width(), !c.births.Endless && particles > 0.3*c.births.Peak})
			}
		}
	}
	most := mostKinds
	if len(cases) > 1 {
		most = mostKindsOfCases
	}
	groups, count := e.group(broods, most)

	kinds, group := make([]kind, count), 0
	for _, c := range cases {
		if len(groups) > 0 {
			group = groups[0]
		}
		for i, particles := range c.particlesOfBroods() {
			// A tick that has no births stays in the group of the one before.
			if particles > 0 {
				group = groups[0]
				kinds[group].add(broods[0])
				groups, broods = groups[1:], broods[1:]
			}
			for tick := i; tick < len(c.births.Ticks); tick += len(c.broods) {
				if birth := &c.births.Ticks[tick]; birth.Group != script.Paused {
					birth.Group = group
				}
			}
		}
	}
	return kinds
}
