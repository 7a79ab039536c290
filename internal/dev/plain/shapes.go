package plain

import "github.com/go-gl/mathgl/mgl32"

// inBox draws a point in a centred box.
func (s *sprite) inBox(x, y, z float32) mgl32.Vec3 {
	return mgl32.Vec3{(s.draw() - 0.5) * x, (s.draw() - 0.5) * y, (s.draw() - 0.5) * z}
}

// onOutline draws a point on the edge of a centred rectangle.
func (s *sprite) onOutline(x, y float32) mgl32.Vec3 {
	x, y = mgl32.Abs(x), mgl32.Abs(y)
	point, left := mgl32.Vec3{-x / 2, -y / 2, 0}, s.draw()*2*(x+y)
	for _, side := range [...]mgl32.Vec3{{x, 0, 0}, {0, y, 0}, {-x, 0, 0}, {0, -y, 0}} {
		if length := side.Len(); length > 0 {
			walked := min(left, length)
			point, left = point.Add(side.Mul(walked/length)), left-walked
		}
	}
	return point
}

// scatter moves a sprite by an offset, and returns the direction that a B reuses.
func (w *World) scatter(s *sprite, offset mgl32.Vec3) mgl32.Vec3 {
	s.move(offset.Mul(s.scale).Elem())
	if w.watchGap(offset.Len()); offset == (mgl32.Vec3{}) {
		return mgl32.Vec3{0, 1, 0}
	}
	return offset.Normalize()
}
