package running

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
)

// Movers follows the matrices of the effects that have one.
type Movers struct {
	set *Set
	// followers are the movers that have a Matrix or a Follow to read on every update. moving are those that have not yet come to rest.
	followers, moving []*mover
	// stepping says that the current update is a Step.
	stepping bool
}

func (ms *Movers) copyFrom(o *Movers) {
	ms.followers, ms.moving = reuse.Copy(ms.followers, o.followers), reuse.Copy(ms.moving, o.moving)
}

// A mover is the matrix of an effect that has one.
type mover struct {
	// from and target are the frames at the start and the end of an update. The update's ticks are
	// spread between the two, so a trail is even at any frame rate. Sprites are drawn in target.
	from, target affine.Frame
	// now and before are the frames of the last tick and of the one before it.
	now, before affine.Frame
	// toLocal is the inverse of now. It is kept up to date only if the effect plays a library that has ReadsWorld.
	toLocal ToLocal
	// teleports counts the times that the effect has been teleported.
	teleports uint16
	// velocity is kept up to date only if the effect plays a library that has Inherits.
	velocity velocityFilter

	// matrix or follow is read on every update, while the mover is among the followers.
	matrix *mgl32.Mat4
	follow func() (mgl32.Mat4, bool)
	// latest is the last matrix that the game gave.
	latest mgl32.Mat4

	fx     *Effect
	entity ecs.Entity
	scale  float32
	// follower is 1 + its index in Movers.followers, or 0 if it isn't there.
	follower int
	// moving says that it is in Movers.moving. deferred says that latest has not been applied, because it was
	// unusable or the effect was paused. unplaced says that no matrix has ever been applied.
	moving, deferred, unplaced bool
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
		m.follow, m.matrix, m.follower, m.unplaced = options.Follow, options.Matrix, len(ms.followers), true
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
		m.fx, m.entity, m.scale = fx, entity, fx.Scale
		frame := fx.Frame()
		m.jumpTo(&frame)
	}
	return m
}

func (m *mover) jumpTo(frame *affine.Frame) {
	m.from, m.target, m.now, m.before = *frame, *frame, *frame, *frame
	m.velocity = velocityFilter{}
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
	if fx := ms.set.Alive(entity); fx != nil && affine.Usable(matrix[:]...) {
		ms.place(ms.of(entity, fx), matrix, jump)
	}
}

func (ms *Movers) place(m *mover, matrix *mgl32.Mat4, jump bool) {
	m.latest = *matrix
	own := *matrix
	ms.set.FlipMatrix(&own)
	frame, usable := affine.FromMatrix(&own, m.scale)
	if !usable || m.fx.Paused() {
		m.deferred = true
		return
	}
	ms.setFrame(m, &frame, jump || m.deferred)
	m.deferred = false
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
	case *frame == m.target:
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
	m.target = *frame
	ms.set.Targets.refresh(m.entity.Index(), fx)
	if !m.moving {
		m.moving, ms.moving = true, append(ms.moving, m)
	}
}

// ReadMatrices reads each follower once. One that a callback starts waits for the next update.
func (ms *Movers) ReadMatrices() {
	for i := range len(ms.followers) {
		if m := ms.followers[i]; m.follow != nil {
			ms.read(m)
		} else if m.matrix != nil && *m.matrix != m.latest {
			ms.place(m, m.matrix, false)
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
	case fx.Unread || matrix != m.latest:
		fx.Unread = false
		ms.place(m, &matrix, false)
	}
}

// Advance moves the frames of the effects that run in a round. fraction is how far through its update the round's tick is.
func (ms *Movers) Advance(round store.Round, fraction float32) {
	for _, m := range ms.moving {
		if m.fx == nil || !round.Runs(m.fx.State) {
			continue
		}
		m.before, m.now = m.now, affine.Between(&m.from, &m.target, fraction)
		if left := m.fx.clock.rounds; left > 1 {
			m.now = affine.Between(&m.before, &m.now, 1/float32(left))
		}
		ms.set.Targets.refresh(m.entity.Index(), m.fx)
	}
}

// Finish ends an update, and takes movers that have come to rest off the list.
func (ms *Movers) Finish() {
	ms.moving = slices.DeleteFunc(ms.moving, func(m *mover) bool {
		m.from = m.target
		m.moving = m.fx != nil && (m.before != m.target || m.now != m.target || m.velocity.untilRest > 0)
		return !m.moving
	})
}
