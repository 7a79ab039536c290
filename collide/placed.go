package collide

import (
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/nilcheck"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/sweep"
)

type placed struct {
	shape Collider
	// pose is the matrix's origin, and then its three axes.
	pose sweep.Pose
}

type placedPure struct {
	sweep.Pure
	placed
}

// Placed returns a shape that a matrix has moved, turned or scaled. The shape is given moves, and gives its hits, in its own
// coordinates. Set it again with a new matrix, and it pushes the sprites that it meets on its way. That is how to move a
// collider of your own, or to turn a [Box].
//
// Only a change of the matrix counts as motion, and not a change within the shape. It is never hit if the shape is nil, or if
// the matrix squashes it flat.
func Placed(shape Collider, matrix mgl32.Mat4) Collider {
	if nilcheck.IsNil(shape) || !affine.Usable(matrix[:]...) {
		return All()
	}
	p := placed{shape: shape}
	for i, column := range [...]int{3, 0, 1, 2} {
		numbers := matrix.Col(column)
		p.pose[i] = widen(*affine.At(&numbers)).array()
	}
	if _, exists := inverseOf(&p.pose); !exists {
		return All()
	}
	if _, pure := shape.(sweep.PureCollider); pure {
		return &placedPure{placed: p}
	}
	return &placed{shape, p.pose}
}

// An inverse converts from the world's coordinates to a shape's own.
type inverse struct {
	origin wide
	rows   [3]wide
}

func inverseOf(pose *sweep.Pose) (in inverse, exists bool) {
	x, y, z := wideOf(pose[1]), wideOf(pose[2]), wideOf(pose[3])
	volume := x.dot(y.cross(z))
	if volume > -1e-30 && volume < 1e-30 {
		return in, false
	}
	return inverse{wideOf(pose[0]), [3]wide{y.cross(z).over(volume), z.cross(x).over(volume), x.cross(y).over(volume)}}, true
}

func (in *inverse) point(world affine.Vec) wide {
	offset := widen(world).sub(in.origin)
	return wide{in.rows[0].dot(offset), in.rows[1].dot(offset), in.rows[2].dot(offset)}
}

// normalInWorld converts the other way. A normal goes by the inverse's transpose, so that it stays square to its surface.
func (in *inverse) normalInWorld(own wide) wide {
	normal := wide{}.along(in.rows[0], own.x).along(in.rows[1], own.y).along(in.rows[2], own.z)
	return normal.over(normal.length())
}

func inWorld(pose *sweep.Pose, own wide) wide {
	return wideOf(pose[0]).along(wideOf(pose[1]), own.x).along(wideOf(pose[2]), own.y).along(wideOf(pose[3]), own.z)
}

func (p *placed) Sweep(moves *Moves) {
	if moves.Len() > 0 {
		p.SweepAt(&p.pose, (*sweep.Sealed)(moves))
	}
}

func (p *placed) SweepAt(pose *sweep.Pose, sealed *sweep.Sealed) {
	toOwn, exists := inverseOf(pose)
	if !exists {
		return
	}
	legs := sealed.Legs()
	// The first term makes up for the least skin, which is in the world's units too.
	const least = program.Skin / program.SkinShare
	size := least + legs.Remote + math.Abs(pose[0][0]) + math.Abs(pose[0][1]) + math.Abs(pose[0][2])
	scale := max(toOwn.rows[0].length(), toOwn.rows[1].length(), toOwn.rows[2].length())
	remote := max(float64(size*scale)-least, 0)
	if legs.Radius != nil && !toOwn.keepsBallsRound(scale) {
		p.feelAt(pose, &toOwn, remote, legs)
		return
	}
	inner := legs.ScaledInner(float32(scale))
	own := inner.Legs()
	own.Remote = remote
	for _, r := range legs.Rows() {
		row := int(r)
		own.Add(row, toOwn.point(legs.From.Vec(row)).narrow(), toOwn.point(legs.To.Vec(row)).narrow())
	}
	if p.shape.Sweep((*Moves)(inner)); !own.AnyHit {
		return
	}
	for _, r := range own.Rows() {
		row := int(r)
		if own.Normal.Vec(row) == (affine.Vec{}) {
			continue
		}
		if point, normal := hitInWorld(pose, &toOwn, own, row); legs.Radius == nil {
			legs.Hit(row, point, normal)
		} else {
			legs.HitSunk(row, point, normal, float32(float64(own.Sunk(row))/scale))
		}
	}
}

// keepsBallsRound reports whether it scales every direction alike, to a part in a thousand.
func (in *inverse) keepsBallsRound(scale float64) bool {
	square := float64(scale * scale)
	for i, row := range in.rows {
		if row.dot(row) < 0.998*square || math.Abs(row.dot(in.rows[(i+1)%3])) > 0.002*square {
			return false
		}
	}
	return true
}

// feelAt sweeps sprites with a radius by rays, for a matrix that would make a ball into another shape.
func (p *placed) feelAt(pose *sweep.Pose, toOwn *inverse, remote float64, legs *sweep.Legs) {
	for ray := range rays {
		inner := legs.Inner()
		own := inner.Legs()
		own.Remote = remote
		for _, row := range legs.Rows() {
			from, to := rayOf(legs, int(row), ray)
			own.Add(int(row), toOwn.point(from).narrow(), toOwn.point(to).narrow())
		}
		p.shape.Sweep((*Moves)(inner))
		for _, r := range own.Rows() {
			if row := int(r); own.Normal.Vec(row) != (affine.Vec{}) {
				point, normal := hitInWorld(pose, toOwn, own, row)
				feel(legs, row, ray, point, normal)
			}
		}
	}
}

func hitInWorld(pose *sweep.Pose, toOwn *inverse, own *sweep.Legs, row int) (point, normal affine.Vec) {
	return inWorld(pose, widen(own.To.Vec(row))).narrow(), toOwn.normalInWorld(widen(own.Normal.Vec(row))).narrow()
}

func (p *placed) Pose() sweep.Pose { return p.pose }

func (p *placed) held() Collider { return p.shape }

func (p *placed) ChangeFrom(old sweep.Solid, was *sweep.Pose) sweep.Change {
	if o, same := old.(interface{ held() Collider }); !same || reflect.TypeOf(o.held()) != reflect.TypeOf(p.shape) {
		return sweep.Unrelated
	}
	// Halfway through a turn of a right angle or more, a blend of the matrices would be far from either.
	for axis := 1; axis <= 3; axis++ {
		if wideOf(p.pose[axis]).dot(wideOf(was[axis])) <= 0 {
			return sweep.Jumps
		}
	}
	return sweep.Moves
}

func (*placed) Shifted(pose sweep.Pose, offset affine.Vec) sweep.Pose {
	return shiftedFirst(pose, offset)
}

func (*placed) Carry(stride *sweep.Stride, point affine.Vec) affine.Vec {
	toOwn, exists := inverseOf(&stride.From)
	if !exists {
		return point
	}
	return inWorld(&stride.To, toOwn.point(point)).narrow()
}
