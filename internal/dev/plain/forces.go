package plain

import "github.com/go-gl/mathgl/mgl32"

// watchDirection marks the world as Fragile if a vector whose direction matters is so short that rounding decides it.
func (w *World) watchDirection(s *sprite, v mgl32.Vec3) {
	// Only in an opening is a zero sure to be exact in the engine too.
	if w.Watch && v.Len() < 0.05 && (v != mgl32.Vec3{} || !s.opening) {
		w.Fragile = true
	}
}

func (w *World) brake(s *sprite, amount float32) {
	if amount < 0 {
		w.watchDirection(s, s.speed)
	}
	if length := s.speed.Len(); length > 0 {
		s.speed = s.speed.Mul(max(length-amount*s.scale, 0) / length)
	}
}

func (s *sprite) limit(most float32) {
	if length := s.speed.Len(); length > most*s.scale {
		s.speed = s.speed.Mul(most * s.scale / length)
	}
}

func (w *World) swirl(s *sprite, amount float32) {
	axis := mgl32.Vec3{0, 1, 0}
	if s.script.animation.Flat {
		axis = mgl32.Vec3{0, 0, 1}
	}
	tangent := axis.Cross(s.position.Sub(s.origin))
	if w.watchDirection(s, tangent); tangent.Len() > 0 {
		s.speed = s.speed.Add(tangent.Normalize().Mul(amount * s.scale))
	}
}

func (s *sprite) orbitAbout(degrees float32, axis mgl32.Vec3) {
	if axis.Len() > 0 {
		s.revolve(mgl32.HomogRotate3D(mgl32.DegToRad(degrees), axis.Normalize()).Mat3())
	}
}

func tiltOf(degrees mgl32.Vec3) mgl32.Mat3 {
	x, y, z := degrees.Mul(mgl32.DegToRad(1)).Elem()
	return mgl32.Rotate3DX(x).Mul3(mgl32.Rotate3DY(y)).Mul3(mgl32.Rotate3DZ(z))
}

func (s *sprite) tiltBy(turn mgl32.Mat3) {
	if s.steering.tilt != nil {
		turn = s.steering.tilt.Mul3(turn)
	}
	s.steering.tilt = &turn
}

// travel is the tick's move for a sprite that has steering.
func (w *World) travel(s *sprite, newborn bool) {
	// The lift is a jump, so the move that is swept starts after it.
	if s.floored {
		w.liftOntoFloor(s)
	}
	start, pace := s.position.Sub(s.motion), s.steering.pace
	if s.floored {
		w.moveOverFloor(s, pace)
	} else {
		s.move(s.speed[0]*pace, s.speed[1]*pace, s.speed[2]*pace)
	}
	if share := s.script.animation.Wind; share != 0 {
		s.move(s.toWorld().Mat3().Inv().Mul3x1(w.Wind.Mul(share)).Elem())
	}
	if f := s.steering.follower; f != nil {
		f.start, f.newborn, w.following = start, newborn, true
	} else {
		w.endMove(s, start, newborn)
	}
}

func (w *World) endMove(s *sprite, start mgl32.Vec3, newborn bool) {
	if w.meet(s, start, newborn); s.script.leads {
		w.lead(s)
	}
}
