package anime

import (
	"errors"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/nilcheck"
	"github.com/anime/anime/internal/sim/host"
)

// A Handle controls one started effect: its first sprite and all their descendants.
//
// Handles are small comparable values, which need no releasing. The zero Handle, and
// one whose effect has ended, do nothing: a handle never comes to mean another effect.
type Handle struct {
	engine opaqueEngine
	entity ecs.Entity
	// err is a pointer to keep a Handle within four words, which Go holds in registers.
	err *error
}

// Err returns why the effect didn't start, or nil if it did: [ErrBudget], a nil effect, an option
// that is out of range, an unknown parameter, a rect that is outside a bound image, or a PreScript that names
// a script or frame that doesn't exist. The libraries playing in one world are also limited, to 65,536 different
// materials and about a million different folded runs of commands between them.
//
// If the world has ended the effect, it wraps [ErrWork] or [ErrBudget], until 1,024 more have been ended so.
func (h Handle) Err() error {
	if h.engine != nil {
		return h.inside().Effects.Endings.Err(h.entity)
	}
	if h.err == nil {
		return nil
	}
	return *h.err
}

// refused returns the handle of an effect that didn't start. A full world refuses many, so that allocates nothing.
func refused(err error) Handle {
	if errors.Is(err, host.ErrBudget) {
		return Handle{err: &host.ErrBudget}
	}
	kept := err
	return Handle{err: &kept}
}

// Alive reports whether any of the effect's sprites is live, or it is asleep.
func (h Handle) Alive() bool { return h.engine != nil && h.inside().Effects.IsAlive(h.entity) }

// Stop lets the effect drain: its emitters cease, its forever-loops end,
// and the sprites already on their way finish their scripts.
func (h Handle) Stop() { h.control(host.Stop) }

// Kill removes the effect at once.
func (h Handle) Kill() { h.control(host.Kill) }

// SetPaused freezes the effect as it is drawn now, lights included, or lets it go on.
// If its matrix changes meanwhile, it jumps there when it goes on.
func (h Handle) SetPaused(paused bool) {
	if paused {
		h.control(host.Pause)
	} else {
		h.control(host.Resume)
	}
}

// SetSpeed sets how fast the effect's own time runs, from its next tick on: 1 is the world's, 0.1 is smooth slow motion,
// and 0 is still. More than 8 counts as 8, and a negative speed or a NaN is ignored. Systems see it once for each of its own ticks.
func (h Handle) SetSpeed(speed float32) {
	if h.engine != nil {
		h.inside().Effects.Clocks.SetSpeed(h.entity, speed)
	}
}

// SetHidden leaves the effect's sprites out of every view, or shows them again.
// A hidden effect still runs, lights and raises events.
func (h Handle) SetHidden(hidden bool) {
	if hidden {
		h.control(host.Hide)
	} else {
		h.control(host.Show)
	}
}

func (h Handle) control(command host.Command) {
	if h.engine != nil {
		h.inside().Control(h.entity, command)
	}
}

// SetTint multiplies the r, g, b and a that the effect is drawn with; all ones is no tint.
// A tint that isn't finite is ignored.
func (h Handle) SetTint(tint mgl32.Vec4) {
	if h.engine != nil {
		h.inside().Effects.Visibility.SetTint(h.entity, tint)
	}
}

// Move gives the effect a new matrix, which it travels to over the next update: trail
// spreads children along the way, and inherit takes up the speed. SpawnOptions.Scale still applies.
// An effect with a Matrix or Follow goes back to it on the next update.
func (h Handle) Move(matrix mgl32.Mat4) {
	if h.engine != nil {
		h.inside().Effects.Movers.Move(h.entity, &matrix, false)
	}
}

// Teleport is [Handle.Move] as a jump, which leaves no trail. When an effect's
// Matrix or Follow is about to jump, call it with the new value.
func (h Handle) Teleport(matrix mgl32.Mat4) {
	if h.engine != nil {
		h.inside().Effects.Movers.Move(h.entity, &matrix, true)
	}
}

// SetTarget sets the point in the world that the effect's pull and toward go for. From then on
// SpawnOptions.Target is no longer read. A point that isn't finite, or is over 1e9, is ignored.
func (h Handle) SetTarget(point mgl32.Vec3) {
	if h.engine != nil {
		h.inside().Effects.Targets.Set(h.entity, point)
	}
}

// Emit starts one sprite of child within the effect, as an emit command would, on the effect's next tick. It is born at a
// position in the world, and its opening commands have +Y along normal, or the world's axes if that is zero.
// It shares the effect's handle, scale, tint, parameters and target. child may be from any library.
//
// The error is [ErrBudget], or says that child is nil or a number isn't finite. An effect that has ended does nothing.
func (h Handle) Emit(child *Effect, position, normal mgl32.Vec3) error {
	return h.EmitWith(child, EmitOptions{Position: position, Normal: normal})
}

// EmitOptions say how [Handle.EmitWith] starts a sprite. A zero value changes nothing.
type EmitOptions struct {
	// Position and Normal are as for [Handle.Emit].
	Position, Normal mgl32.Vec3
	// Speed, in the world's units a tick, is added to what the opening commands leave.
	Speed mgl32.Vec3
	// Color replaces the starting colour and alpha.
	Color color.Color
	// Frame replaces the starting frame.
	Frame int
	// Scale multiplies the sprite's size and distances, on top of the effect's scale. With attach, it multiplies only the
	// starting size and the distances of the opening commands.
	Scale float32
}

// EmitWith is [Handle.Emit] with more say in how the sprite starts: for shards, for digits, or for the pixels of a game's own sprite.
// It is also an error if child has no such frame, or if the scale is negative.
func (h Handle) EmitWith(child *Effect, options EmitOptions) error {
	by := host.Adjustment{Speed: options.Speed, Frame: options.Frame, Scale: options.Scale}
	if !nilcheck.IsNil(options.Color) {
		by.Color, by.HasColor = host.ChannelsOf(options.Color), true
	}
	switch {
	case child.inside().Library() == nil:
		return errNoEffect
	case h.engine == nil:
		return nil
	}
	return h.inside().Emit(h.entity, child.inside().Library().Program(), child.inside().Index(), options.Position, options.Normal, by)
}

// Bounds returns a world-space box around the effect's sprites, with emitters as points.
// ok is false before its first update, while it sleeps, and after its end. It reads only the effect's
// own sprites, but the first few calls after a tick must find those among the world's.
func (h Handle) Bounds() (lo, hi mgl32.Vec3, ok bool) {
	if h.engine == nil {
		return lo, hi, false
	}
	return h.inside().Bounds(h.entity)
}
