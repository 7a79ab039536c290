package sweep

import "github.com/anime/anime/internal/affine"

// A Solid is a ready-made collider whose motion the engine can follow. It never changes: a game moves it by setting another.
// All its coordinates are the game's, in which Y may point down.
type Solid interface {
	// Pose returns where it is.
	Pose() Pose
	// ChangeFrom says how it follows on from an earlier solid, which had the given pose.
	ChangeFrom(old Solid, was *Pose) Change
	// Shifted returns a pose that has been moved by an offset.
	Shifted(pose Pose, offset affine.Vec) Pose
	// Carry returns where a point would end if it went along with a stride, so that it kept its side of every surface.
	Carry(stride *Stride, point affine.Vec) affine.Vec
	// SweepAt sweeps legs against the solid as it would be in a pose.
	SweepAt(pose *Pose, legs *Sealed)
}

// A Bounded solid is one that is worth ruling out by a box.
type Bounded interface {
	// BoundsAt returns a box around it in a pose, with room for rounding.
	BoundsAt(pose *Pose) (lo, hi affine.Vec)
}

// A Group is a collider that is made of others, each of which may move on its own.
type Group[C any] interface{ Members() Members[C] }

// Members are a Group's colliders. A game can't name this type, so no collider of its own is taken for a Group.
type Members[C any] struct{ List []C }

// A Change is how one solid follows on from another.
type Change uint8

const (
	// Moves says that it has moved, turned or grown, through the poses in between.
	Moves Change = iota
	// Reshapes says that its surface may have changed, and that there are no poses in between.
	Reshapes
	// Jumps says that it is of the same kind, but too far away or too unlike to have moved there.
	Jumps
	// Unrelated says that it is another thing altogether.
	Unrelated
)

// A Stride is a solid's motion over one tick.
type Stride struct {
	From, To Pose
	// Old is the solid that it was, if it Reshapes.
	Old Solid
}

// A Pose is the numbers that place a solid. Each kind of solid chooses its own, such that a blend of two poses lies between them.
type Pose [4][3]float64

// Along returns p + k × step.
func (p Pose) Along(step Pose, k float64) Pose {
	for i := range p {
		for axis := range p[i] {
			p[i][axis] += float64(step[i][axis] * k)
		}
	}
	return p
}

// Sub returns p - q.
func (p Pose) Sub(q Pose) Pose { return p.Along(q, -1) }

// Scaled returns k × p.
func (p Pose) Scaled(k float64) Pose { return Pose{}.Along(p, k) }

// Dot returns the sum of the products of the two poses' numbers.
func (p Pose) Dot(q Pose) (sum float64) {
	for i := range p {
		for axis := range p[i] {
			sum += float64(p[i][axis] * q[i][axis])
		}
	}
	return sum
}
