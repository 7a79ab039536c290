package contact

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/sweep"
)

// respondToPush does for a moving solid what the kernels Touch, Slide and Rebound do for a still one.
func (w *contactWorker) respondToPush(f *worldMoves, row int) {
	hit, met, contact := &w.pushes.pushes[row], &w.pushes.touches[row], w.rows.Optional[store.Contact]
	normal, skin := hit.normal, skinAt(hit.point, hit.normal, f.skin[row])
	gap := hit.start.Sub(hit.point).Dot(normal)
	stop, there := hit.point.Along(normal, skin), gap < float32(program.Leeway*skin)
	if there {
		stop = hit.start.Along(normal, max(skin-gap, 0))
	}
	index, again := met.add(touch{point: stop, normal: normal, part: hit.part})
	kept := 1 - contact[program.ContactGrip][row]
	if again {
		kept = 1
	}
	rest := f.position.Vec(row).Sub(stop)
	end, free := met.clear(stop.Along(rest.Along(normal, -rest.Dot(normal)), kept), index, skin)
	if !free || met.legs > mostLegs+1 {
		// It stops sliding. The way to the hit is clear of this part, whatever the planes of its other surfaces say.
		met.forgetOthersOf(index)
		end, free = met.clear(stop, index, skin)
	}
	if free {
		w.endAt(f, row, end.Tamed())
	} else {
		met.list[index].escaped = true
		w.endAt(f, row, f.position.Vec(row))
	}
	if free && !again {
		w.reboundFromPush(f, row, there)
	}
	if free || contact[program.ContactMode][row] == program.Stops {
		f.surface.Set(row, normal.X, normal.Y, normal.Z, program.HitNow)
	}
	w.hits[0][row] = 1
}

func (w *contactWorker) reboundFromPush(f *worldMoves, row int, there bool) {
	contact, normal := w.rows.Optional[store.Contact], w.pushes.pushes[row].normal
	if contact[program.ContactMode][row] == program.Stops {
		// Nothing will act on it once its loop has ended, so any speed would be kept for ever.
		f.speed.SetVec(row, affine.Vec{})
		return
	}
	velocity := w.surfaceVelocity(row)
	relative := f.speed.Vec(row).Sub(velocity)
	outward := relative.Dot(normal)
	along := relative.Along(normal, -outward)
	switch {
	case outward >= 0:
	case there && f.surface[program.SurfaceAge][row] > 0:
		outward = 0
	default:
		outward = float32(-outward * contact[program.ContactBounce][row])
	}
	f.speed.SetVec(row, velocity.Along(along, 1-contact[program.ContactGrip][row]).Along(normal, outward).Tamed())
}

// surfaceVelocity returns the velocity of the surface that pushes a row, to be compared with the row's speed.
func (w *contactWorker) surfaceVelocity(row int) affine.Vec {
	s, c := w.pushes, w.rows.Columns
	hit := &s.pushes[row]
	p := &w.tick.solids.parts[hit.part]
	if p.pace.velocity == (sweep.Pose{}) {
		return affine.Vec{}
	}
	s.stride = sweep.Stride{From: p.stride.To, To: p.stride.To.Along(p.pace.velocity, 1)}
	velocity := w.carried(p, &s.stride, hit.point).Sub(hit.point)
	if c.Is(store.Local) {
		// An attached sprite's speed leaves out its effect's motion. If the effect rides on the solid, nothing is left.
		fx, at, stride := w.EffectOf(c, row), c.Position.Vec(row), w.carried(p, &p.stride, s.origin.Vec(row)).Sub(s.origin.Vec(row))
		before := fx.PreviousFrame()
		if drift := fx.TickFrame().Point(at).Sub(before.Point(at)); drift != (affine.Vec{}) {
			velocity = stride.Sub(drift).Scaled(min(affine.Tame(velocity.Length()/stride.Length()), 1))
		}
	}
	halting := p.pace.halting
	if c.Is(store.Retimed) && w.EffectOf(c, row).Speed() > 1 {
		// The solid stands still during a fast effect's further rounds.
		velocity, halting = velocity.Scaled(1/w.EffectOf(c, row).Speed()), true
	}
	if approach := velocity.Dot(hit.normal); approach > 0 && halting {
		// The sprite would go on while the solid stands, and so float above it.
		velocity = velocity.Along(hit.normal, -approach)
	}
	return velocity.Tamed()
}
