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
//
// A mover has four frames. from and its drawn frame are those at the start and the end of an update. The update's ticks are spread
// between the two, so a trail is even at any frame rate. Its tick frame is that of the last tick, and before is that of the one before.
type Movers struct {
	set *Set
	// drawn and tick are dense tables by slot, because kernels read them for every attached sprite. They cover each mover's slot.
	drawn, tick []kernel.Frame
	// followers are the movers that have a Matrix or a Follow to read on every update. moving are those that have not yet come to rest.
	followers, moving []*mover
	// stepping says that the current update is a Step.
	stepping bool
	// anyInherits says that some effect has played a library that has Inherits.
	anyInherits bool
}

func (ms *Movers) copyFrom(o *Movers) {
	ms.drawn, ms.tick, ms.anyInherits = reuse.Copy(ms.drawn, o.drawn), reuse.Copy(ms.tick, o.tick), o.anyInherits
	ms.followers, ms.moving = reuse.Copy(ms.followers, o.followers), reuse.Copy(ms.moving, o.moving)
}

// A mover is the matrix of an effect that has one. The fields that every update reads come first, so that they share a cache line.
type mover struct {
	fx *Effect
	// matrix or follow is read on every update, while the mover is among the followers.
	matrix *mgl32.Mat4
	follow func() (mgl32.Mat4, bool)
	movers *Movers
	entity ecs.Entity
	scale  float32
	// follower is 1 + its index in Movers.followers, or 0 if it isn't there.
	follower int32
	// teleports counts the times that the effect has been teleported.
	teleports uint16
	// moving says that it is in Movers.moving. underway says that it has been given a new frame to reach by the end of this update.
	moving, underway bool
	// applied says that the drawn frame was made from latest. deferred says that latest has not been applied,
	// because it was unusable or the effect was paused. unplaced says that no matrix has ever been applied.
	applied, deferred, unplaced bool

	// latest is the last matrix that the game gave.
	latest mgl32.Mat4
	// from is valid only while the mover is underway. At other times an update starts in the drawn frame.
	from, before affine.Frame
	// velocity is kept up to date only if the effect plays a library that has Inherits.
	velocity velocityFilter
}

func (m *mover) drawn() *affine.Frame { return &m.movers.drawn[m.entity.Index()].Frame }
func (m *mover) now() *affine.Frame   { return &m.movers.tick[m.entity.Index()].Frame }

// start returns the frame in which the current update began.
func (m *mover) start() *affine.Frame {
	if m.underway {
		return &m.from
	}
	return m.drawn()
}

// placeNew gives a new effect its place.
func (ms *Movers) placeNew(entity ecs.Entity, fx *Effect, options *host.Spawn) {
	fx.Scale = 1
	if options.Scale != 0 {
		fx.Scale = max(options.Scale, 1/affine.Limit)
	}
	switch {
	case options.Follow != nil || options.Matrix != nil:
		m := ms.of(entity, fx)
		ms.followers = append(ms.followers, m)
		m.follow, m.matrix, m.follower, m.unplaced = options.Follow, options.Matrix, int32(len(ms.followers)), true
		ms.set.Visibility.setFlag(entity.Index(), Unplaced, true)
		fx.Unread = options.Follow != nil
		if !fx.Unread {
			ms.place(m, options.Matrix, true)
		}
	case *affine.At(&options.Direction) != affine.Vec{}:
		frame := affine.NewFrame(affine.Aim(ms.set.FlipY(*affine.At(&options.Direction))), ms.set.FlipY(*affine.At(&options.Position)), fx.Scale)
		ms.setFrame(ms.of(entity, fx), &frame, true)
	default:
		fx.Origin = ms.set.FlipY(affine.At(&options.Position).Tamed())
	}
}

func (ms *Movers) of(entity ecs.Entity, fx *Effect) *mover {
	ms.set.ownExtras(fx)
	m := &fx.mover
	if m.fx == nil {
		m.fx, m.movers, m.entity, m.scale = fx, ms, entity, fx.Scale
		ms.drawn, ms.tick = reuse.Cover(ms.drawn, entity.Index(), kernel.Frame{}), reuse.Cover(ms.tick, entity.Index(), kernel.Frame{})
		frame := fx.Frame()
		m.jumpTo(&frame)
	}
	return m
}

func (m *mover) jumpTo(frame *affine.Frame) {
	m.movers.drawn[m.entity.Index()].Set(frame)
	*m.now(), m.before = *frame, *frame
	m.underway, m.velocity = false, velocityFilter{}
}

func (ms *Movers) unfollow(m *mover) {
	if m.follower > 0 {
		last := len(ms.followers) - 1
		ms.followers[last].follower = m.follower
		ms.followers[m.follower-1], ms.followers = ms.followers[last], ms.followers[:last]
	}
}

// Move gives an effect a new matrix. A jump is not motion: it leaves no trail.
func (ms *Movers) Move(entity ecs.Entity, matrix *mgl32.Mat4, jump bool) {
	if fx := ms.set.Alive(entity); fx != nil && affine.UsableMatrix(matrix) {
		if m := ms.of(entity, fx); !jump && m.travels() {
			ms.take(m, matrix)
		} else {
			ms.place(m, matrix, jump)
		}
	}
}

// travels reports whether a new matrix would simply be the next point on the mover's path, with nothing else to set up.
func (m *mover) travels() bool {
	fx := m.fx
	return m.applied && fx.State&(store.Local|store.Paused) == store.Local && !fx.Pending && !fx.Dormant() && !fx.Frozen()
}

// take is place for a matrix that may not have changed. Thousands of effects may come here on every update, so for one
// that travels it changes the drawn frame in place, and leaves the axes alone unless the matrix has turned.
func (ms *Movers) take(m *mover, matrix *mgl32.Mat4) {
	turned, moved := affine.Compare(matrix, &m.latest)
	if !turned && !moved {
		return
	}
	if !m.travels() || !affine.UsableMatrix(matrix) {
		ms.place(m, matrix, false)
		return
	}
	m.latest = *matrix
	drawn := ms.setOut(m)
	drawn.Origin = ms.set.FlipY(affine.Vec{X: matrix[12], Y: matrix[13], Z: matrix[14]}.Tamed())
	if !turned {
		return
	}
	if ms.set.YDown {
		flipped := *matrix
		ms.set.FlipMatrix(&flipped)
		matrix = &flipped
	}
	drawn.SetAxes(matrix, m.scale)
	drawn.UpdateFlip()
}

// setOut must be called before a mover's drawn frame is changed by anything but a jump. It returns that frame.
func (ms *Movers) setOut(m *mover) *kernel.Frame {
	drawn := &ms.drawn[m.entity.Index()]
	if !m.underway {
		m.from, m.underway = drawn.Frame, true
	}
	if !m.moving {
		m.moving, ms.moving = true, append(ms.moving, m)
	}
	return drawn
}

func (ms *Movers) place(m *mover, matrix *mgl32.Mat4, jump bool) {
	m.latest = *matrix
	own := *matrix
	ms.set.FlipMatrix(&own)
	frame, usable := affine.FromMatrix(&own, m.scale)
	if !usable || m.fx.Paused() {
		m.applied, m.deferred = false, true
		return
	}
	ms.setFrame(m, &frame, jump || m.deferred)
	m.applied, m.deferred = true, false
	if !m.unplaced {
		return
	}
	m.unplaced = false
	if m.fx.Pending {
		ms.set.Visibility.setFlag(m.entity.Index(), Unplaced, false)
	} else {
		// The sprites that it has left behind so far are in the wrong place, so it starts again.
		ms.set.Restarts.add(restart{entity: m.entity})
	}
}

func (ms *Movers) setFrame(m *mover, frame *affine.Frame, jump bool) {
	fx := m.fx
	empty := fx.Pending || fx.Asleep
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
			ms.set.markChanged(m.entity, fx)
		}
	}
	// While its time stands still it travels no path, so it has none to strew children along when it goes on.
	if jump || empty || fx.Dormant() || fx.Frozen() {
		m.jumpTo(frame)
		m.teleports++
		if fx.Asleep {
			ms.set.Sleep.updateSleeper(m.entity.Index(), fx)
		}
		ms.set.Targets.refresh(m.entity.Index(), fx)
		return
	}
	ms.setOut(m).Set(frame)
	ms.set.Targets.refresh(m.entity.Index(), fx)
}

// ReadMatrices reads each follower once. One that a callback starts waits for the next update.
func (ms *Movers) ReadMatrices() {
	for i := range len(ms.followers) {
		if m := ms.followers[i]; m.follow != nil {
			ms.read(m)
		} else if m.matrix != nil {
			ms.take(m, m.matrix)
		}
	}
}

// ReadFirst calls the Follow of an effect that is Unread, without waiting for an update.
func (ms *Movers) ReadFirst(fx *Effect) { ms.read(&fx.mover) }

// read calls Follow. If that returns false, the effect is stopped where it was, or killed if it has never had a position.
func (ms *Movers) read(m *mover) {
	fx := m.fx
	if fx.Killed {
		return
	}
	matrix, present := m.follow()
	switch {
	case fx.Killed:
	case !present && fx.Unread:
		ms.set.kill(m.entity, fx)
	case !present:
		m.follow, m.matrix = nil, nil
		ms.set.stop(m.entity, fx)
	case fx.Unread:
		fx.Unread = false
		ms.place(m, &matrix, false)
	default:
		ms.take(m, &matrix)
	}
}

// Advance moves the frames of the effects that run in a round. fraction is how far through its update the round's tick is.
func (ms *Movers) Advance(round store.Round, fraction float32) {
	for _, m := range ms.moving {
		if m.fx == nil || !round.Runs(m.fx.State) {
			continue
		}
		slot := m.entity.Index()
		now, drawn := &ms.tick[slot].Frame, &ms.drawn[slot].Frame
		if m.before = *now; m.underway {
			now.SetBetween(&m.from, drawn, fraction)
		} else {
			*now = *drawn
		}
		if left := m.fx.clock.rounds; left > 1 {
			now.SetBetween(&m.before, now, 1/float32(left))
		}
		if m.fx.readsWorld {
			ms.set.Targets.setOrigin(slot, now.Origin)
		}
	}
}

// Finish ends an update, and takes movers that have come to rest off the list.
func (ms *Movers) Finish() {
	kept := 0
	for i, m := range ms.moving {
		m.moving = m.fx != nil && (m.underway || m.velocity.untilRest > 0 || m.before != *m.drawn() || *m.now() != *m.drawn())
		if m.underway = false; !m.moving {
			continue
		}
		if kept < i {
			ms.moving[kept] = m
		}
		kept++
	}
	clear(ms.moving[kept:])
	ms.moving = ms.moving[:kept]
}
