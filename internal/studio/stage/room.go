package stage

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/collide"
)

// A Solid is a box, or the ball that fills one.
type Solid struct {
	Box
	Round bool
	// Inward is the direction that a wall faces. It is zero for a solid that is not a wall.
	Inward mgl32.Vec3
}

// Hides reports whether the solid is a wall that stands between the room and an eye.
func (s Solid) Hides(eye mgl32.Vec3) bool { return eye.Sub(s.Center()).Dot(s.Inward) < 0 }

// A Room is the stage of an effect that collides, in world coordinates. It is both drawn and collided with.
type Room struct {
	Floor  float32
	Solids [4]Solid
	// Yaw is the camera's angle that shows both walls.
	Yaw float32
}

func floorAt(height float32) collide.Collider {
	return collide.Plane(mgl32.Vec3{0, height, 0}, mgl32.Vec3{0, 1, 0})
}

// Collider returns the floor and the solids.
func (r *Room) Collider() collide.Collider {
	parts := []collide.Collider{floorAt(r.Floor)}
	for _, s := range r.Solids {
		if s.Round {
			parts = append(parts, collide.Sphere(s.Center(), s.Half().X()))
		} else {
			parts = append(parts, collide.Box(s.Lo, s.Hi))
		}
	}
	return collide.All(parts...)
}

// wallShare is how far away a wall stands, as a share of the effect's reach. It is under 1 so that plenty of sprites hit the wall.
const wallShare = 0.6

// furnish builds a room for a subject as it plays on an open floor, around the source of its sprites.
// The walls stay out of the box keep. It also returns what the camera should see.
func furnish(s Subject, source mgl32.Vec3, keep Box) (Room, Box) {
	reach, unit := BoxAround(s.Center, s.Half), s.Radius()
	// Until the end, x and z are measured from the source.
	shift := mgl32.Vec3{source.X(), 0, source.Z()}
	inner := Box{reach.Lo.Sub(shift).Mul(wallShare), reach.Hi.Sub(shift).Mul(wallShare)}.
		union(keep.moved(shift.Mul(-1))).union(BoxAround(mgl32.Vec3{}, mgl32.Vec3{0.4, 0, 0.4}.Mul(unit)))
	// The side wall, and the crate before it, are where most of the sprites go.
	side, wall, open := float32(1), inner.Hi.X(), inner.Lo.X()
	if s.Center.X() < source.X()-unit/10 {
		side, wall, open = -1, open, wall
	}
	thick, size := 0.04*unit, min(0.12*unit, mgl32.Abs(wall)/4)
	r := Room{Floor: s.Floor()}
	if s.Flat {
		// A 2D effect may well start in the air, so the floor is lowered to give it room to fall.
		r.Floor = reach.Lo.Y() - 0.3*unit
	}
	top := max(reach.Hi.Y(), r.Floor+0.7*unit)
	between := func(a, b mgl32.Vec3) Box { return Box{a, a}.union(Box{b, b}) }
	standing := func(x, z, half float32) Box {
		return BoxAround(mgl32.Vec3{x, r.Floor + half, z}, mgl32.Vec3{half, half, half})
	}
	if z := s.Center.Z() - source.Z(); s.Flat {
		// An effect may have depth although it is shown flat, so the walls are made as deep as it is.
		depth := max(thick, 2*s.Half.Z())
		upright := func(x, out float32) Solid {
			return Solid{Box: between(mgl32.Vec3{x, r.Floor, z - depth}, mgl32.Vec3{x + out*thick, top, z + depth})}
		}
		r.Solids = [4]Solid{upright(wall, side), upright(open, -side), {Box: standing(0.55*wall, z, size*0.8)}, {Box: standing(0.5*open, z, size), Round: true}}
	} else {
		back, front := inner.Lo.Z(), inner.Hi.Z()
		r.Yaw = -0.5 * side
		r.Solids = [4]Solid{
			{Box: between(mgl32.Vec3{wall, r.Floor, back}, mgl32.Vec3{wall + side*thick, top, front}), Inward: mgl32.Vec3{-side, 0, 0}},
			{Box: between(mgl32.Vec3{open, r.Floor, back - thick}, mgl32.Vec3{wall + side*thick, top, back}), Inward: mgl32.Vec3{0, 0, 1}},
			{Box: standing(0.62*wall, 0.3*front, size)},
			{Box: standing(0.3*wall, 0.6*back, size), Round: true},
		}
	}
	for i, solid := range r.Solids {
		r.Solids[i].Box = solid.moved(shift)
	}
	seen := r.Solids[0].union(r.Solids[1].Box).union(keep)
	if s.Flat {
		// Sprites gather on the floor, so the view extends below it, to keep them clear of the demo's list of keys.
		seen.Lo[1] -= 0.3 * seen.Half().Y()
	}
	return r, seen
}
