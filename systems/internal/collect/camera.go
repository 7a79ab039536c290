package collect

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/kernel"
)

// setCamera sets the list's camera and the kernels' lens from the view. Both are in the engine's coordinates, which are always
// y-up.
func (p *picture) setCamera() {
	camera, view, up, yDown := &p.out.Camera, &p.view, float32(1), bool(p.Effects.YDown)
	*camera, p.out.FlipY = drawlist.NewCamera(view.View, view.Projection), drawlist.FlipY(yDown)
	// Unless the game says which way its Y points, up is whichever way leaves images unmirrored.
	if m := &camera.ViewProjection; !yDown && float32(m[0]*m[5]) < float32(m[1]*m[4]) {
		up = -1
	}
	p.tilt = affine.Tame(view.Tilt) * up
	if yDown || p.tilt != 0 {
		y := p.Effects.FlipY(affine.Vec{Y: 1}).Y
		toGame := mgl32.Mat4{0: 1, 5: y, 9: -p.tilt * y, 10: 1, 15: 1}
		if view.View != (mgl32.Mat4{}) {
			toGame = affine.Product(&view.View, &toGame)
		}
		*camera = drawlist.NewCamera(toGame, view.Projection)
	}
	if view.Planar {
		camera.Right, camera.Up = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, up, 0}
	}
	if p.tilt != 0 && !camera.Perspective {
		camera.Lean(p.tilt)
	}
	p.lens = kernel.NewLens(camera)
	if p.snapped() {
		p.grid = drawlist.NewPixelGrid(camera, view.PixelSnap)
	}
}
