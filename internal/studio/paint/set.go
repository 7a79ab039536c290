package paint

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/glsl"
	"github.com/anime/anime/internal/studio/hdr"
	"github.com/anime/anime/internal/studio/stage"
)

// A set is the floor and the solids. It is modelled around a subject of radius 1,
// and scaled to the real one, so it suits an effect in any units.
type set struct {
	floorProgram, solidsProgram, paneProgram, depthProgram uint32
	// scenery stands around an effect that doesn't collide. An effect that does collide gets a room, which is built from cube and ball.
	scenery, cube, ball mesh
	// footprints are each solid's x, z and radius, for its shadow.
	footprints []mgl32.Vec3
	lights     []anime.Light
}

func newSet() (*set, error) {
	s := &set{}
	var err error
	if s.floorProgram, err = hdr.Link(floorVertexSource, lightingSource+floorFragmentSource); err != nil {
		return nil, err
	}
	if s.solidsProgram, err = hdr.Link(solidsVertexSource, lightingSource+solidsFragmentSource); err != nil {
		return nil, err
	}
	if s.paneProgram, err = hdr.Link(solidsVertexSource, lightingSource+paneSource); err != nil {
		return nil, err
	}
	if s.depthProgram, err = hdr.Link(solidsVertexSource, "out vec4 masked; void main() { masked = vec4(0); }"); err != nil {
		return nil, err
	}
	// The solids stand behind the subject and to its sides, clear of the resting camera's line of sight.
	var triangles []vertex
	for _, solid := range []struct {
		shape              []vertex
		x, z, turn, shadow float32
	}{
		{prism(4, 0.32, 0.44), -1.5, -0.55, 0.25, 0.27},
		{prism(32, 0.15, 1.05), -1.15, -1.35, 0, 0.15},
		{ball(0.24), 1.5, -0.5, 0, 0.16},
		{prism(6, 0.24, 0.62), 1.25, -1.4, 0.3, 0.23},
	} {
		turn := mgl32.Rotate3DY(solid.turn)
		for _, v := range solid.shape {
			triangles = append(triangles, vertex{turn.Mul3x1(v.position).Add(mgl32.Vec3{solid.x, 0, solid.z}), turn.Mul3x1(v.normal)})
		}
		s.footprints = append(s.footprints, mgl32.Vec3{solid.x, solid.z, solid.shadow})
	}
	s.scenery, s.cube, s.ball = uploadMesh(triangles), uploadMesh(cube()), uploadMesh(ball(1))
	return s, nil
}

// placement returns the matrix that moves and turns the set to its place in the world. It doesn't scale it.
func placement(of stage.Subject) mgl32.Mat4 {
	if of.Flat {
		// The floor stands up, as a wall behind the effect.
		return mgl32.Translate3D(of.Center.Sub(mgl32.Vec3{0, 0, of.Radius() / 4}).Elem()).Mul4(mgl32.HomogRotate3DX(math.Pi / 2))
	}
	return mgl32.Translate3D(of.Center.X(), of.Floor(), of.Center.Z())
}

// draw fills the picture with the set, in linear light or in sRGB values. The floor isn't written to the depth buffer.
func (s *set) draw(shot Shot, linear bool) {
	of, view, backdrop := shot.Subject, shot.View, shot.Weather.Backdrop
	unit, toWorld := of.Radius(), placement(of)
	fromWorld := mgl32.Scale3D(1/unit, 1/unit, 1/unit).Mul4(toWorld.Inv())
	toClip := view.Projection.Mul4(view.View).Mul4(toWorld).Mul4(mgl32.Scale3D(unit, unit, unit))

	light := s.lightOf(shot, fromWorld, linear)
	use := func(program uint32) {
		gl.UseProgram(program)
		gl.UniformMatrix4fv(glsl.Uniform(program, "toClip"), 1, false, &toClip[0])
		light.send(program)
	}

	if backdrop.Bare() {
		gl.ClearColor(0, 0, 0, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	} else {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		use(s.floorProgram)
		s.drawFloor(of, shot.Weather, fromWorld)
	}
	gl.Enable(gl.DEPTH_TEST)
	use(s.solidsProgram)
	switch {
	case backdrop == stage.Clear:
	case of.Collides() && of.Flat:
		s.drawSection(of, fromWorld)
	case of.Collides():
		eye := view.View.Inv().Col(3).Vec3()
		s.drawRoom(&of.Room, fromWorld, eye)
		use(s.paneProgram)
		s.drawPanes(&of.Room, fromWorld, eye)
	case !of.Flat && !backdrop.Bare():
		s.drawMesh(s.scenery, mgl32.Ident4(), mgl32.Ident3())
	}
}

// drawFloor covers the picture with the floor, the sky and any bricks. Its program is in use.
func (s *set) drawFloor(of stage.Subject, weather stage.Weather, fromWorld mgl32.Mat4) {
	unit, palette, bricks := of.Radius(), weather.Palette(), weather.Backdrop == stage.Bricks
	gl.Disable(gl.DEPTH_TEST)
	gl.BindVertexArray(s.scenery.vertexArray)
	gl.Uniform3fv(glsl.Uniform(s.floorProgram, "horizon"), 1, &palette.Horizon[0])
	gl.Uniform3fv(glsl.Uniform(s.floorProgram, "zenith"), 1, &palette.Zenith[0])
	gl.Uniform1i(glsl.Uniform(s.floorProgram, "brickFloor"), boolean(bricks && of.Flat))
	gl.Uniform1i(glsl.Uniform(s.floorProgram, "brickWall"), boolean(bricks && !of.Flat))
	// The grid's lines are a power of ten of the effect's own units apart, and cross at its origin.
	cell := float32(math.Pow(10, math.Round(math.Log10(float64(unit)/2.5)))) / unit
	origin := fromWorld.Col(3)
	gl.Uniform3f(glsl.Uniform(s.floorProgram, "grid"), origin.X(), origin.Z(), cell)
	shadows := s.footprints
	if of.Flat {
		shadows = nil
	} else if of.Collides() {
		shadows = footprintsOf(&of.Room, fromWorld, unit)
	}
	gl.Uniform1i(glsl.Uniform(s.floorProgram, "footprintCount"), int32(len(shadows)))
	if len(shadows) > 0 {
		gl.Uniform3fv(glsl.Uniform(s.floorProgram, "footprints"), int32(len(shadows)), &shadows[0][0])
	}
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}

func boolean(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// drawFloorDepth adds the floor to the bound depth buffer, a little low so that what lies on it still shows.
func (s *set) drawFloorDepth(of stage.Subject, view anime.View) {
	unit := of.Radius()
	height := of.Floor() - unit/250
	if view.View.Inv().At(1, 3) <= height {
		return
	}
	toClip := view.Projection.Mul4(view.View).Mul4(mgl32.Translate3D(of.Center.X(), height, of.Center.Z()))
	flatten := mgl32.Scale3D(30*unit, 0, 30*unit)
	gl.UseProgram(s.depthProgram)
	gl.UniformMatrix4fv(glsl.Uniform(s.depthProgram, "toClip"), 1, false, &toClip[0])
	gl.UniformMatrix4fv(glsl.Uniform(s.depthProgram, "toStage"), 1, false, &flatten[0])
	gl.Enable(gl.DEPTH_TEST)
	gl.ColorMask(false, false, false, false)
	s.cube.draw()
	gl.ColorMask(true, true, true, true)
}

// drawMesh takes the matrices from the mesh to the stage, for its points and for its normals.
func (s *set) drawMesh(m mesh, toStage mgl32.Mat4, turn mgl32.Mat3) {
	gl.UniformMatrix4fv(glsl.Uniform(s.solidsProgram, "toStage"), 1, false, &toStage[0])
	gl.UniformMatrix3fv(glsl.Uniform(s.solidsProgram, "turn"), 1, false, &turn[0])
	m.draw()
}
