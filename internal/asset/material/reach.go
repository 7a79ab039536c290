package material

import "github.com/anime/anime/internal/affine"

// Reach returns how far from its position a sprite of some size can be drawn, however it is turned.
// Bounds, culling and the renderers all rely on it, so a new way of drawing that reaches further must be added here.
func (m *Material) Reach(width, height float32) float32 {
	size := affine.Vec{X: affine.Abs(width), Y: affine.Abs(height)}
	offCentre := affine.Vec{X: float32(size.X * m.Pivot[0]), Y: float32(size.Y * m.Pivot[1])}.Length()
	if m.Mesh != nil {
		return float32(m.Mesh.Radius*max(size.X, size.Y)) + offCentre/2
	}
	return (size.Length() + offCentre) / 2
}

// ReachPerDiagonal returns the most that Reach gives for any size whose diagonal is 1, for code that measures many sprites at once.
func (m *Material) ReachPerDiagonal() float32 { return max(m.Reach(1, 0), m.Reach(0, 1)) }
