package main

import (
	_ "embed"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/render/glsl"
	"github.com/anime/anime/internal/studio/hdr"
)

//go:embed backdrop.frag
var backdropSource string

// mostLights is the length of backdrop.frag's arrays.
const mostLights = 16

// surfaces returns the planes of the set, each as its normal and its distance from the origin.
func (s scene) surfaces() (all []mgl32.Vec4) {
	if s.floor > 0 {
		all = append(all, mgl32.Vec4{0, 1, 0, 0})
	}
	if s.side > 0 {
		all = append(all, mgl32.Vec4{-1, 0, 0, s.side})
	}
	if s.back > 0 {
		all = append(all, mgl32.Vec4{0, 0, 1, s.back})
	}
	return all
}

func (s scene) collider() collide.Collider {
	var planes []collide.Collider
	for _, plane := range s.surfaces() {
		planes = append(planes, collide.Plane(plane.Vec3().Mul(-plane.W()), plane.Vec3()))
	}
	return collide.All(planes...)
}

// A backdrop draws the sky, and the ground and walls, which fade out away from the origin.
type backdrop struct{ program, vertexArray uint32 }

func newBackdrop() (b backdrop, err error) {
	gl.GenVertexArrays(1, &b.vertexArray)
	b.program, err = hdr.Link(hdr.CoverSource, backdropSource)
	return b, err
}

// draw replaces the bound canvas's light and depth.
func (b backdrop) draw(s scene, size image.Point, lights []anime.Light) {
	gl.UseProgram(b.program)
	uniform := func(name string) int32 { return glsl.Uniform(b.program, name) }
	view := s.view(size)
	toClip := view.Projection.Mul4(view.View)
	fromClip := toClip.Inv()
	gl.UniformMatrix4fv(uniform("toClip"), 1, false, &toClip[0])
	gl.UniformMatrix4fv(uniform("fromClip"), 1, false, &fromClip[0])
	gl.Uniform2f(uniform("size"), float32(size.X), float32(size.Y))
	sky := &skies[s.weather]
	gl.Uniform1f(uniform("flagstone"), s.floor/4)
	gl.Uniform1f(uniform("reach"), s.floor*sky.sight)
	gl.Uniform3fv(uniform("sky"), 1, &sky.color[0])
	gl.Uniform3fv(uniform("ground"), 1, &sky.ground[0])

	var surfaces [3]mgl32.Vec4
	gl.Uniform1i(uniform("surfaceCount"), int32(copy(surfaces[:], s.surfaces())))
	gl.Uniform4fv(uniform("surfaces"), int32(len(surfaces)), &surfaces[0][0])

	var places [mostLights]mgl32.Vec4
	var colors [mostLights]mgl32.Vec3
	lights = lights[:min(len(lights), mostLights)]
	for i, light := range lights {
		places[i], colors[i] = light.Position.Vec4(light.Radius), light.Color
	}
	gl.Uniform1i(uniform("lightCount"), int32(len(lights)))
	gl.Uniform4fv(uniform("lightPlaces"), mostLights, &places[0][0])
	gl.Uniform3fv(uniform("lightColors"), mostLights, &colors[0][0])

	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.ALWAYS)
	gl.BindVertexArray(b.vertexArray)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	gl.DepthFunc(gl.LESS)
}
