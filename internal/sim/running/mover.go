package running

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
)

// Movers follows the matrices of the effects that have one.
type Movers struct {
	set *Set
	// These are dense tables by slot, which cover each mover's. Kernels read the drawn frame and the last tick's for every
	// attached sprite, and a processor streams through a table far faster than it follows a pointer to each effect.
	drawn, tick  []kernel.Frame
	inputs       []input
	trajectories []trajectory
	turns        []turn
	// followers are the slots that have a Matrix or a Follow to read on every update. moving are those that have not yet come to rest.
	followers, moving []uint32
	// stepping says that the current update is a Step.
	stepping bool
	// anyInherits says that some effect has played a library that has Inherits.
	anyInherits bool
}

func (ms *Movers) copyFrom(o *Movers) {
	// An input that is left beyond the end would keep the game's matrix or function alive.
	clear(ms.inputs[min(len(o.inputs), len(ms.inputs)):])
	ms.drawn, ms.tick, ms.inputs = reuse.Copy(ms.drawn, o.drawn), reuse.Copy(ms.tick, o.tick), reuse.Copy(ms.inputs, o.inputs)
	ms.trajectories, ms.turns = reuse.Copy(ms.trajectories, o.trajectories), reuse.Copy(ms.turns, o.turns)
	ms.followers, ms.moving, ms.anyInherits = reuse.Copy(ms.followers, o.followers), reuse.Copy(ms.moving, o.moving), o.anyInherits
}

// shrink gives back the memory of all but the first slots.
func (ms *Movers) shrink(slots int) {
	ms.dropEnded()
	reuse.Shrink(&ms.drawn, slots)
	reuse.Shrink(&ms.tick, slots)
	reuse.Shrink(&ms.inputs, slots)
	reuse.Shrink(&ms.trajectories, slots)
	reuse.Shrink(&ms.turns, slots)
	reuse.Fit(&ms.moving)
	reuse.Fit(&ms.followers)
}

// A mover is the matrix of an effect that has one. This is the part that is seldom needed, and the rest is in the tables of Movers.
type mover struct {
	// movers is nil if the effect has no matrix.
	movers *Movers
	slot   uint32
	// teleports counts the times that the effect has been teleported.
	teleports uint16
	// deferred says that the latest matrix has not been applied, because it was unusable or the effect was paused.
	// unplaced says that no matrix has ever been applied.
	deferred, unplaced bool
	// velocity is kept up to date only if the effect plays a library that has Inherits.
	velocity velocityFilter
}

func (m *mover) input() *input           { return &m.movers.inputs[m.slot] }
func (m *mover) trajectory() *trajectory { return &m.movers.trajectories[m.slot] }
func (m *mover) drawn() *affine.Frame    { return &m.movers.drawn[m.slot].Frame }
func (m *mover) now() *affine.Frame      { return &m.movers.tick[m.slot].Frame }

// moving reports whether the effect has a matrix that has yet to come to rest.
func (m *mover) moving() bool { return m.movers != nil && m.trajectory().moving }

// An input is where a mover's matrix comes from, and what it last was.
type input struct {
	latest mgl32.Mat4
	// matrix or follow is read on every update, while the mover is among the followers.
	matrix *mgl32.Mat4
	follow func() (mgl32.Mat4, bool)
	// follower is 1 + its index in Movers.followers, or 0 if it isn't there.
	follower int
	scale    float32
	// inUse says that the effect in this slot has a mover. applied says that its drawn frame was made from latest.
	inUse, applied bool
}

// placeNew gives a new effect its place.
func (ms *Movers) placeNew(slot uint32, fx *Effect, options *host.Spawn) {
	fx.Scale = 1
	if options.Scale != 0 {
		fx.Scale = max(options.Scale, 1/affine.Limit)
	}
	switch {
	case options.Follow != nil || options.Matrix != nil:
		in := ms.admit(slot, fx)
		ms.followers = append(ms.followers, slot)
		in.follow, in.matrix, in.follower = options.Follow, options.Matrix, len(ms.followers)
		ms.set.Visibility.setFlag(slot, Unplaced, true)
		fx.mover.unplaced, fx.Unread = true, options.Follow != nil
		if !fx.Unread {
			ms.place(fx, options.Matrix, true)
		}
	case *affine.At(&options.Direction) != affine.Vec{}:
		frame := affine.NewFrame(affine.Aim(ms.set.FlipY(*affine.At(&options.Direction))), ms.set.FlipY(*affine.At(&options.Position)), fx.Scale)
		ms.admit(slot, fx)
		ms.setFrame(fx, &frame, true)
	default:
		fx.Origin = ms.set.FlipY(affine.At(&options.Position).Tamed())
	}
}

// admit gives an effect a mover, unless it has one, and returns its input.
func (ms *Movers) admit(slot uint32, fx *Effect) *input {
	if int(slot) >= len(ms.trajectories) {
		ms.drawn, ms.tick = reuse.Cover(ms.drawn, slot, kernel.Frame{}), reuse.Cover(ms.tick, slot, kernel.Frame{})
		ms.inputs = reuse.Cover(ms.inputs, slot, input{})
		ms.trajectories, ms.turns = reuse.Cover(ms.trajectories, slot, trajectory{}), reuse.Cover(ms.turns, slot, turn{})
	}
	in := &ms.inputs[slot]
	if !in.inUse {
		ms.set.ownExtras(fx)
		in.inUse, in.scale, fx.mover.movers, fx.mover.slot = true, fx.Scale, ms, slot
		frame := fx.Frame()
		fx.mover.jumpTo(&frame)
	}
	return in
}

// forget is called when an effect's record is freed.
func (ms *Movers) forget(m *mover) {
	if m.movers == nil {
		return
	}
	in := m.input()
	if in.follower > 0 {
		last := len(ms.followers) - 1
		ms.inputs[ms.followers[last]].follower = in.follower
		ms.followers[in.follower-1], ms.followers = ms.followers[last], ms.followers[:last]
	}
	// The slot may still be on the moving list, which drops it in due course.
	*in, *m.trajectory() = input{}, trajectory{listed: m.trajectory().listed}
}

// Move gives an effect a new matrix. A jump is not motion: it leaves no trail.
func (ms *Movers) Move(entity ecs.Entity, matrix *mgl32.Mat4, jump bool) {
	if fx := ms.set.Alive(entity); fx != nil && affine.UsableMatrix(matrix) {
		if in := ms.admit(entity.Index(), fx); !jump && in.applied && ms.travels(fx) {
			ms.take(entity.Index(), matrix)
		} else {
			ms.place(fx, matrix, jump)
		}
	}
}

// travels reports whether a new matrix would simply be the next point on an effect's path, with nothing else to set up.
func (ms *Movers) travels(fx *Effect) bool {
	// An effect that isn't paused can be frozen only by a speed of its own. Asking that first usually saves a cache miss on its Extras.
	return fx.State&(store.Local|store.Paused) == store.Local && !fx.Pending && !fx.Dormant() && (!ms.set.Clocks.AnyRetimed() || !fx.Frozen())
}

// take is place for a matrix that may not have changed. Thousands of effects may come here on every update, so for one
// that travels it changes the drawn frame in place, and leaves the axes alone unless the matrix has turned.
func (ms *Movers) take(slot uint32, matrix *mgl32.Mat4) {
	in := &ms.inputs[slot]
	turned, moved := affine.Compare(matrix, &in.latest)
	if !turned && !moved {
		return
	}
	if fx := ms.set.At(slot); !in.applied || !ms.travels(fx) || !affine.UsableOrigin(matrix) || turned && !affine.UsableAxes(matrix) {
		ms.place(fx, matrix, false)
		return
	}
	in.latest = *matrix
	t := &ms.trajectories[slot]
	drawn := ms.setOut(slot, t)
	drawn.Origin = ms.set.FlipY(affine.Vec{X: affine.Tame(matrix[12]), Y: affine.Tame(matrix[13]), Z: affine.Tame(matrix[14])})
	if !turned {
		return
	}
	if ms.set.YDown {
		flipped := *matrix
		ms.set.FlipMatrix(&flipped)
		matrix = &flipped
	}
	ms.beginTurn(slot, t)
	drawn.SetAxes(matrix, in.scale)
	drawn.UpdateFlip()
}

// placeDeferred applies the matrix that an effect was given while it was paused, if there was one.
func (ms *Movers) placeDeferred(fx *Effect) {
	if fx.mover.deferred {
		ms.place(fx, &fx.mover.input().latest, true)
	}
}

// place gives a new matrix to an effect that has a mover.
func (ms *Movers) place(fx *Effect, matrix *mgl32.Mat4, jump bool) {
	m := &fx.mover
	in, own := m.input(), *matrix
	in.latest = own
	ms.set.FlipMatrix(&own)
	frame, usable := affine.FromMatrix(&own, in.scale)
	if !usable || fx.Paused() {
		in.applied, m.deferred = false, true
		return
	}
	ms.setFrame(fx, &frame, jump || m.deferred)
	in.applied, m.deferred = true, false
	if !m.unplaced {
		return
	}
	m.unplaced = false
	if fx.Pending {
		ms.set.Visibility.setFlag(m.slot, Unplaced, false)
	} else {
		// The sprites that it has left behind so far are in the wrong place, so it starts again.
		ms.set.Restarts.add(restart{entity: ms.set.Entity(m.slot)})
	}
}

func (ms *Movers) setFrame(fx *Effect, frame *affine.Frame, jump bool) {
	m, empty := &fx.mover, fx.Pending || fx.Asleep
	if empty {
		fx.Origin = frame.Origin
	}
	switch {
	case fx.Local():
	case empty && frame.Upright():
		fx.Scale = frame.Scale
	case *frame == *m.drawn():
		return
	default:
		fx.State |= store.Local
		if !empty {
			ms.set.markChanged(ms.set.Entity(m.slot), fx)
		}
	}
	// While its time stands still it travels no path, so it has none to strew children along when it goes on.
	if jump || empty || fx.Dormant() || fx.Frozen() {
		m.jumpTo(frame)
		m.teleports++
		if fx.Asleep {
			ms.set.Sleep.updateSleeper(m.slot, fx)
		}
	} else {
		ms.beginTurn(m.slot, m.trajectory())
		ms.setOut(m.slot, m.trajectory()).Set(frame)
	}
	ms.set.Targets.refresh(m.slot, fx)
}

// ReadMatrices reads each follower once. One that a callback starts waits for the next update.
func (ms *Movers) ReadMatrices() {
	for i := range len(ms.followers) {
		slot := ms.followers[i]
		if in := &ms.inputs[slot]; in.follow != nil {
			ms.read(slot, ms.set.At(slot))
		} else if in.matrix != nil {
			ms.take(slot, in.matrix)
		}
	}
}

// ReadFirst calls the Follow of an effect that is Unread, without waiting for an update.
func (ms *Movers) ReadFirst(fx *Effect) { ms.read(fx.mover.slot, fx) }

// read calls Follow. If that returns false, the effect is stopped where it was, or killed if it has never had a position.
func (ms *Movers) read(slot uint32, fx *Effect) {
	if fx.Killed {
		return
	}
	// The callback may start effects, which moves the tables, so no pointer into them is held across it.
	matrix, present := ms.inputs[slot].follow()
	switch {
	case fx.Killed:
	case !present && fx.Unread:
		ms.set.kill(ms.set.Entity(slot), fx)
	case !present:
		ms.inputs[slot].follow, ms.inputs[slot].matrix = nil, nil
		ms.set.stop(ms.set.Entity(slot), fx)
	case fx.Unread:
		fx.Unread = false
		ms.place(fx, &matrix, false)
	default:
		ms.take(slot, &matrix)
	}
}
