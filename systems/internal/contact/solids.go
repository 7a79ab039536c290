package contact

import (
	"slices"

	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/sweep"
)

// Solids holds the game's collider, and works out how its parts move from the colliders that the game sets in turn.
// As with an effect's matrix, an update's motion is spread over its ticks, so it is even at any frame rate.
type Solids struct {
	// latest is the collider that the game set last, and stale says that parts has yet to catch up with it.
	latest collide.Collider
	stale  bool
	// whole is the collider that parts was made from.
	whole collide.Collider
	SavedSolids
	// advanced says that the tick's first round is the next to run, and striding that some part moves during it.
	advanced, striding bool
	// prewarming says that the round is a prewarm's, which meets the collider just as the game has set it.
	prewarming bool
	pairing    pairing
}

// SavedSolids is where a world's solids are, and how they are moving. The collider itself is the game's to restore.
type SavedSolids struct {
	parts []part
	// unsettled says that some part has moved lately. While it is false, whole is swept as it is, and parts is not read.
	unsettled bool
	// firstUnswept is the serial number of the first sprite to be born since the last tick.
	firstUnswept uint32
}

func (s *SavedSolids) copyFrom(o *SavedSolids) {
	parts := reuse.Copy(s.parts, o.parts)
	*s = *o
	s.parts = parts
}

// A part is one of the colliders in an All.
type part struct {
	collider collide.Collider
	// solid is nil for a game's own collider, and then nothing below is used.
	solid sweep.Solid
	// from and target are its poses at the start and the end of an update.
	from, target sweep.Pose
	// stride is its motion on the last tick, which ends at its pose now.
	stride sweep.Stride
	// reshaped is the solid that it was on the last tick, if it has changed shape since.
	reshaped sweep.Solid
	pace     pace
	// moving says that its last stride has to be swept as motion.
	moving bool
}

// Set takes the game's collider, which may be nil.
func (s *Solids) Set(collider collide.Collider) { s.latest, s.stale = collider, true }

// BeginUpdate starts an update that lasts for a number of ticks, which need not be whole.
func (s *Solids) BeginUpdate(ticks float64) {
	s.catchUp()
	for i := 0; s.unsettled && i < len(s.parts); i++ {
		s.parts[i].pace.measure(&s.parts[i].target, ticks)
	}
}

// Advance moves the solids for a tick. fraction is how far through its update the tick is.
func (s *Solids) Advance(fraction float32) {
	s.catchUp()
	s.advanced, s.striding = true, false
	for i := 0; s.unsettled && i < len(s.parts); i++ {
		p := &s.parts[i]
		now := p.target
		// The clock runs a tick that is all but due, so the last of an update may fall a hair before or after its end.
		if fraction < 0.9999 {
			now = p.from.Along(p.target.Sub(p.from), float64(fraction))
		}
		p.stride, p.reshaped = sweep.Stride{From: p.stride.To, To: now, Old: p.reshaped}, nil
		p.moving = p.stride.From != now || p.stride.Old != nil || p.pace.velocity != sweep.Pose{}
		s.striding = s.striding || p.moving
	}
}

// EndTick takes the serial number of the next sprite to be born.
func (s *Solids) EndTick(nextSerial uint32) { s.firstUnswept = nextSerial }

// EndUpdate ends the update that BeginUpdate started.
func (s *Solids) EndUpdate() {
	if s.advanced = false; !s.unsettled {
		return
	}
	s.unsettled = false
	for i := range s.parts {
		p := &s.parts[i]
		p.from = p.target
		s.unsettled = s.unsettled || p.moving || p.stride.To != p.target || p.reshaped != nil || !p.pace.resting(&p.target)
	}
}

// beginRound reports whether solids move during a round, which they do only in a tick's first.
func (s *Solids) beginRound(round store.Round) (pushing bool) {
	pushing, s.prewarming = s.advanced && s.striding, round == 0 && !s.advanced
	if !s.advanced {
		s.catchUp()
	}
	s.advanced = false
	return pushing
}

// sweepStill sweeps moves against the parts that stand still during a round.
func (s *Solids) sweepStill(moves *collide.Moves, pushing bool) {
	if !s.unsettled || s.prewarming {
		s.whole.Sweep(moves)
		return
	}
	for i := range s.parts {
		switch p := &s.parts[i]; {
		case p.solid == nil || !pushing && p.reshaped != nil:
			p.collider.Sweep(moves)
		case !pushing || !p.moving:
			p.solid.SweepAt(&p.stride.To, (*sweep.Sealed)(moves))
		}
	}
}

// Shift moves the poses along with the world, so that a collider which the game shifts as far has not moved.
func (s *Solids) Shift(offset affine.Vec) {
	for i := range s.parts {
		p := &s.parts[i]
		if p.solid == nil {
			continue
		}
		origin := p.solid.Shifted(sweep.Pose{}, offset)
		for _, rate := range [...]*sweep.Pose{&p.pace.rate, &p.pace.velocity} {
			*rate = p.solid.Shifted(*rate, offset).Sub(origin)
		}
		for _, pose := range [...]*sweep.Pose{&p.from, &p.target, &p.stride.From, &p.stride.To, &p.pace.last} {
			*pose = p.solid.Shifted(*pose, offset)
		}
	}
	s.stale = true
}

// Save copies the solids' motion.
func (s *Solids) Save(to *SavedSolids) { to.copyFrom(&s.SavedSolids) }

// Restore brings back the solids' motion, from which the collider that is set by the next update will follow on.
func (s *Solids) Restore(from *SavedSolids) {
	s.copyFrom(from)
	s.stale = true
}

// catchUp makes parts from the latest collider. Each takes over the motion of the old part that it follows on from.
func (s *Solids) catchUp() {
	if !s.stale {
		return
	}
	s.whole, s.stale = s.latest, false
	pairs := &s.pairing
	pairs.pair(s.parts, s.whole)
	if !pairs.inPlace(len(s.parts)) {
		old := s.parts
		s.parts = slices.Grow(pairs.spare[:0], len(pairs.next))[:len(pairs.next)]
		for i := range pairs.next {
			if was := pairs.next[i].old; was != none {
				s.parts[i] = old[was]
			}
		}
		clear(old)
		pairs.spare = old
	}
	for i := range pairs.next {
		s.unsettled = s.parts[i].become(&pairs.next[i]) || s.unsettled
	}
	clear(pairs.next)
}

// become turns a part into the one that follows on from it, and reports whether it has changed.
func (p *part) become(next *successor) (changed bool) {
	old, change := p.solid, next.change
	if old == next.solid && next.pose != p.target {
		// The game has shifted the world, and has left this part as it was.
		change = sweep.Unrelated
	}
	changed = change != sweep.Unrelated && (change != sweep.Moves || next.pose != p.target)
	p.collider, p.solid, p.target = next.collider, next.solid, next.pose
	switch change {
	case sweep.Moves:
	case sweep.Reshapes:
		if p.from, p.pace = p.target, paceAt(&p.target); p.reshaped == nil {
			p.reshaped = old
		}
	case sweep.Unrelated:
		p.pace = paceAt(&p.target)
		fallthrough
	case sweep.Jumps:
		p.from, p.stride, p.reshaped, p.moving = p.target, sweep.Stride{From: p.target, To: p.target}, nil, false
	}
	return changed
}
