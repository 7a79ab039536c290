package paint

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/glsl"
	"github.com/anime/anime/internal/studio/stage"
)

// footprintsOf returns the shadows of the solids that stand in a room, in the set's own units.
func footprintsOf(r *stage.Room, fromWorld mgl32.Mat4, unit float32) (footprints []mgl32.Vec3) {
	for _, solid := range r.Solids {
		if solid.Inward == (mgl32.Vec3{}) {
			at, radius := mgl32.TransformCoordinate(solid.Center(), fromWorld), 1.2*solid.Half().X()/unit
			if solid.Round {
				radius *= 0.55
			}
			footprints = append(footprints, mgl32.Vec3{at.X(), at.Z(), radius})
		}
	}
	return footprints
}

func (s *set) drawSolid(solid stage.Solid, fromWorld mgl32.Mat4, turn mgl32.Mat3) {
	m, toWorld := s.cube, mgl32.Translate3D(solid.Center().Elem()).Mul4(mgl32.Scale3D(solid.Half().Elem()))
	if solid.Round {
		m, toWorld = s.ball, toWorld.Mul4(mgl32.Translate3D(0, -1, 0))
	}
	s.drawMesh(m, fromWorld.Mul4(toWorld), turn)
}

// drawRoom leaves out a wall that the camera has gone behind.
func (s *set) drawRoom(r *stage.Room, fromWorld mgl32.Mat4, eye mgl32.Vec3) {
	for _, solid := range r.Solids {
		if !solid.Hides(eye) {
			s.drawSolid(solid, fromWorld, mgl32.Ident3())
		}
	}
}

// drawPanes stands a pane of glass, which hides no sprite, on the inner face of each wall that drawRoom left out.
func (s *set) drawPanes(r *stage.Room, fromWorld mgl32.Mat4, eye mgl32.Vec3) {
	gl.DepthMask(false)
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	// A pane is a cube pressed flat, of which only the nearer face is wanted.
	gl.Enable(gl.CULL_FACE)
	for _, wall := range r.Solids {
		if wall.Hides(eye) {
			depth := wall.Inward.Mul(wall.Half().Dot(wall.Inward))
			face := wall.Center().Add(wall.Inward.Mul(depth.Len()))
			toStage := fromWorld.Mul4(mgl32.Translate3D(face.Elem())).Mul4(mgl32.Scale3D(wall.Half().Sub(depth).Elem()))
			gl.UniformMatrix4fv(glsl.Uniform(s.paneProgram, "toStage"), 1, false, &toStage[0])
			s.cube.draw()
		}
	}
	gl.Disable(gl.CULL_FACE)
	gl.Disable(gl.BLEND)
	gl.DepthMask(true)
}

// drawSection draws a 2D effect's room, floor and all, pressed flat just behind the sprites.
func (s *set) drawSection(of stage.Subject, fromWorld mgl32.Mat4) {
	unit := of.Radius()
	// Every normal comes out of the picture, so that the ball is a disc.
	faceOn := mgl32.Mat3FromCols(mgl32.Vec3{}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	// The floor is wider than the camera can see, however far it is zoomed out.
	ground := stage.Solid{Box: stage.BoxAround(mgl32.Vec3{of.Center.X(), of.Room.Floor - 100*unit, 0}, mgl32.Vec3{100, 100, 0}.Mul(unit))}
	for _, solid := range append(of.Room.Solids[:], ground) {
		solid.Lo[2], solid.Hi[2] = of.Center.Z()-unit/20, of.Center.Z()-unit/50
		s.drawSolid(solid, fromWorld, faceOn)
	}
}
