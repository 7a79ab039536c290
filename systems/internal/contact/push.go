package contact

import (
	"math"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/sweep"
)

// This file sweeps a block's moves on a tick in which some solid moves.
//
// A moving solid is swept in its new pose, against the move as the solid sees it: from where the sprite's start would be if it had
// gone along with the solid. A hit changes only where the sprite is to end. The way there is the next leg, which is swept against
// the still solids as any leg is, so nothing is ever pushed through one of those.

// mostPushedLegs is enough to be pushed into a corner: for three surfaces, and to meet the moving one again after each.
const mostPushedLegs = 8

// pushScratch is what is known of each row during such a sweep.
type pushScratch struct {
	// origin is where each move began.
	origin  ecs.Column4
	pushes  [len(ecs.Column{})]push
	touches [len(ecs.Column{})]touches
	// surface stands in for that of a block that sits the round out.
	surface     ecs.Column4
	open, found kernel.RowSet
	list, near  kernel.RowList
	stride      sweep.Stride
}

// A push is a hit on a moving solid.
type push struct {
	part int
	// start is the move's start, carried along with the solid.
	start, point, normal affine.Vec
	// share is how far through the move the hit is.
	share float32
}

func (w *contactWorker) scratchForPushes() *pushScratch {
	if w.pushes == nil {
		w.pushes = new(pushScratch)
	}
	return w.pushes
}

// sweepPushed is sweep for a tick in which some solid moves.
func (w *contactWorker) sweepPushed(f *worldMoves) (anyHit bool) {
	s, legs, n := w.scratchForPushes(), w.legs, w.rows.N
	kernel.CopyVec(n, kernel.From(&s.origin, 0), kernel.From(f.start, 0))
	w.startLegs(f)
	modes := &w.rows.Optional[store.Contact][program.ContactMode]
	for row := range n {
		s.touches[row].count = 0
	}
	for leg := 1; leg <= mostPushedLegs; leg++ {
		w.sweepLeg(f, &w.from, kernel.At(&modes[0]))
		s.open, s.found = kernel.RowSet{}, kernel.RowSet{}
		for row := 0; row < n && leg < mostPushedLegs; row++ {
			// After the first leg, a still solid that is in the way comes first.
			if modes[row] > 0 && (leg == 1 || w.normal.Vec(row) == affine.Vec{}) {
				s.open.Add(row)
			}
		}
		w.findPushes(f, s.open.List(n, &s.list), leg == 1)
		pushed := s.found.List(n, &s.list)
		if !legs.AnyHit && len(pushed) == 0 {
			break
		}
		for _, row := range pushed {
			w.normal.SetVec(int(row), affine.Vec{})
		}
		w.respond(f, leg == mostPushedLegs)
		w.noteStillHits(f)
		for _, row := range pushed {
			w.respondToPush(f, int(row))
		}
		anyHit, modes = true, &w.hits[0]
	}
	return anyHit
}

// noteStillHits records the surfaces that the last leg met. A sprite stops at its third, as it does in a still world.
func (w *contactWorker) noteStillHits(f *worldMoves) {
	for row, hit := range w.hits[0][:w.rows.N] {
		if hit == 0 {
			continue
		}
		met, from := &w.pushes.touches[row], w.from.Vec(row)
		if met.add(touch{point: from, normal: w.normal.Vec(row), part: none}); met.still() >= mostLegs {
			w.endAt(f, row, from)
		}
	}
}

// endAt changes where a row's move is to end, so that its next leg goes there.
func (w *contactWorker) endAt(f *worldMoves, row int, end affine.Vec) {
	f.motion.AddVec(row, end.Sub(f.position.Vec(row)))
	f.position.SetVec(row, end)
	w.delta.SetVec(row, end.Sub(w.from.Vec(row)))
}

// findPushes finds the first moving solid that each of some rows meets, unless it meets a still one sooner.
func (w *contactWorker) findPushes(f *worldMoves, rows []uint16, firstLeg bool) {
	s, parts := w.pushes, w.tick.solids.parts
	for i := 0; i < len(parts) && len(rows) > 0; i++ {
		p := &parts[i]
		if !p.moving {
			continue
		}
		near := w.rowsNear(f, p, rows)
		if len(near) == 0 {
			continue
		}
		early := w.bornEarly(p, near)
		sealed := w.legs.ScaledInner(1)
		for _, r := range near {
			row, stride := int(r), &p.stride
			if early.Has(row) {
				stride = &s.stride
			}
			if firstLeg || !s.touches[row].escapes(i) {
				sealed.Legs().Add(row, p.solid.Carry(stride, w.Effects.FlipY(s.origin.Vec(row))), w.Effects.FlipY(f.position.Vec(row)))
			}
		}
		w.sweepSeen(f, i, sealed)
	}
}

// rowsNear returns those of some rows whose moves may touch a part anywhere on its way.
func (w *contactWorker) rowsNear(f *worldMoves, p *part, rows []uint16) []uint16 {
	solid, bounded := p.solid.(sweep.Bounded)
	if !bounded {
		return rows
	}
	var corners [6]affine.Vec
	for i, pose := range [...]*sweep.Pose{&p.stride.From, &p.stride.To, &p.target} {
		corners[2*i], corners[2*i+1] = solid.BoundsAt(pose)
	}
	for axis := range 3 {
		lo, hi := float32(affine.Most), float32(-affine.Most)
		for _, corner := range corners {
			at := w.Effects.FlipY(corner).Array()[axis]
			lo, hi = min(lo, at), max(hi, at)
		}
		rows = sweep.Within(rows, &w.pushes.near, &w.pushes.origin[axis], &f.position[axis], lo-w.legs.Widest, hi+w.legs.Widest)
	}
	return rows
}

// sweepSeen sweeps moves as one part sees them, and keeps each hit that is its row's first so far.
func (w *contactWorker) sweepSeen(f *worldMoves, index int, sealed *sweep.Sealed) {
	s, p, seen, flip := w.pushes, &w.tick.solids.parts[index], sealed.Legs(), w.Effects.FlipY
	if p.solid.SweepAt(&p.stride.To, sealed); !seen.AnyHit {
		return
	}
	for _, r := range seen.Rows() {
		row := int(r)
		if seen.Normal.Vec(row) == (affine.Vec{}) {
			continue
		}
		hit := push{part: index, start: flip(seen.From.Vec(row)), point: flip(seen.To.Vec(row)), normal: flip(seen.Normal.Vec(row))}
		if seen.Radius != nil {
			// A push is swept as the next leg, so a sunk sprite can be sent straight to where it should be.
			hit.point = hit.point.Along(hit.normal, seen.Sunk(row))
		}
		origin, end := s.origin.Vec(row), f.position.Vec(row)
		gap := hit.start.Sub(hit.point).Dot(hit.normal)
		if gap >= float32(program.Leeway*skinAt(hit.point, hit.normal, f.skin[row])) {
			hit.share = shareOf(hit.start, hit.point, end)
		}
		if w.normal.Vec(row) != (affine.Vec{}) && shareOf(origin, w.to.Vec(row), end) <= hit.share {
			continue
		}
		// Of two that it touches already, the one that it presses on comes first.
		best, way := &s.pushes[row], end.Sub(origin)
		if !s.found.Has(row) || hit.share < best.share || hit.share == best.share && way.Dot(hit.normal) < way.Dot(best.normal) {
			*best = hit
			s.found.Add(row)
		}
	}
}

// shareOf returns how far a point is along the way from start to end.
func shareOf(start, point, end affine.Vec) float32 {
	return affine.Tame(point.Sub(start).Length() / end.Sub(start).Length())
}

// skinAt returns how far short of a surface a sprite stops, as the kernel Touch works it out.
func skinAt(point, normal affine.Vec, least float32) float32 {
	size := func(a, b float32) float32 { return float32(math.Abs(float64(float32(a * b)))) }
	return least + float32(program.SkinShare*(size(point.X, normal.X)+size(point.Y, normal.Y)+size(point.Z, normal.Z)))
}

// carried is Carry for a point in the engine's coordinates.
func (w *contactWorker) carried(p *part, stride *sweep.Stride, point affine.Vec) affine.Vec {
	return w.Effects.FlipY(p.solid.Carry(stride, w.Effects.FlipY(point)))
}

// pushIdle moves rows that sit the round out, as a slow or paused effect's do, out of the way of the moving solids.
// It changes nothing but positions.
func (w *contactWorker) pushIdle() {
	c, n, s := w.rows.Columns, w.rows.N, w.scratchForPushes()
	w.measureRadii()
	for row := range n {
		at, skin := w.Effects.WorldPosition(c, row, c.Position.Vec(row)), float32(program.Skin)
		if c.Is(store.Local) {
			skin = localSkin(w.EffectOf(c, row).TickFrame(), at)
		}
		w.start.Set(row, at.X, at.Y, at.Z, skin)
		w.position.SetVec(row, at)
		w.motion.SetVec(row, affine.Vec{})
		w.speed.SetVec(row, affine.Vec{})
		s.surface.Set(row, 0, 0, 0, 0)
	}
	if !w.sweepPushed(&worldMoves{&w.start, &w.position, &w.speed, &w.motion, &s.surface, &w.start[3]}) {
		return
	}
	for row, age := range s.surface[program.SurfaceAge][:n] {
		switch {
		case age != program.HitNow:
		case !c.Is(store.Local):
			c.Position.SetVec(row, w.position.Vec(row))
		default:
			if toLocal := w.EffectOf(c, row).ToLocal(); toLocal.Exists() {
				c.Position.SetVec(row, toLocal.Point(w.position.Vec(row)))
			}
		}
	}
}
