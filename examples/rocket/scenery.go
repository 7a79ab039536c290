package main

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/examples/internal/solid"
)

const maxLights = 8 // as in the fragment shader

const vertexShader = `#version 410 core
layout(location = 0) in vec3 corner;
uniform mat4 viewProjection, model;
out vec3 position;
void main() {
    position = (model * vec4(corner, 1)).xyz;
    gl_Position = viewProjection * vec4(position, 1);
}`

const fragmentShader = `#version 410 core
in vec3 position;
uniform vec3 paint;
uniform int lightCount;
uniform vec4 lightPlaces[8]; // position and radius
uniform vec3 lightColors[8];
out vec4 color;
void main() {
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    vec3 light = vec3(0.2, 0.24, 0.36) * (1.0 + 0.6 * dot(normal, vec3(-0.6, 0.5, 0.6)));
    for (int i = 0; i < lightCount; i++) {
        vec3 toward = lightPlaces[i].xyz - position;
        float strength = max(1.0 - length(toward) / lightPlaces[i].w, 0.0);
        light += lightColors[i] * strength * strength * max(dot(normal, normalize(toward)), 0.15);
    }
    // The ground has two-metre squares.
    float square = position.y < 0.001 ? 0.85 + 0.15 * mod(floor(position.x / 2.0) + floor(position.z / 2.0), 2.0) : 1.0;
    color = vec4(paint * square * light, 1);
}`

// scenery draws the solid things, lit by the effects' lights.
type scenery struct {
	solid.Program
	ground, pillar, rocket, balloon solid.Shape
}

func newScenery() (*scenery, error) {
	program, err := solid.Link(vertexShader, fragmentShader)
	if err != nil {
		return nil, err
	}
	var shapes solid.Shapes
	s := &scenery{Program: program}
	s.ground = shapes.Lathe(16, []mgl32.Vec2{{60, 0}, {0, 0}})
	s.pillar = shapes.Lathe(16, []mgl32.Vec2{{0.5, 0}, {0.4, 1.1}, {0, 1.2}})
	s.rocket = shapes.Lathe(16, []mgl32.Vec2{{0, 0.05}, {0.3, 0}, {0.15, 0.3}, {0.19, 0.8}, {0.12, 1.1}, {0, 1.3}})
	s.balloon = shapes.Lathe(16, []mgl32.Vec2{{0, -0.55}, {0.32, -0.25}, {0.44, 0.08}, {0.32, 0.38}, {0, 0.5}})
	// The shapes are bound only once, because the effects' renderer restores any state that it changes.
	shapes.Bind()
	s.Use()
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.CULL_FACE)
	return s, nil
}

func (s *scenery) draw(size image.Point, viewProjection mgl32.Mat4, lights []anime.Light, rocket mgl32.Mat4, balloon mgl32.Vec3) {
	gl.Viewport(0, 0, int32(size.X), int32(size.Y))
	gl.ClearColor(0.04, 0.05, 0.09, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.UniformMatrix4fv(s.Uniform("viewProjection"), 1, false, &viewProjection[0])
	s.light(lights[:min(len(lights), maxLights)])

	s.place(s.ground, mgl32.Ident4(), mgl32.Vec3{0.5, 0.5, 0.5})
	for i := range 9 {
		around := mgl32.HomogRotate3DY(2.4 * float32(i)).Mul4(mgl32.Translate3D(2.5+float32(i), 0, 0))
		s.place(s.pillar, around, mgl32.Vec3{0.8, 0.8, 0.8})
	}
	s.place(s.rocket, rocket, mgl32.Vec3{1.1, 1.3, 1.3})
	s.place(s.balloon, mgl32.Translate3D(balloon.Elem()), mgl32.Vec3{3.5, 0.5, 0.5})
}

func (s *scenery) light(lights []anime.Light) {
	var places [maxLights]mgl32.Vec4
	var colors [maxLights]mgl32.Vec3
	for i, light := range lights {
		places[i], colors[i] = light.Position.Vec4(light.Radius), light.Color
	}
	gl.Uniform1i(s.Uniform("lightCount"), int32(len(lights)))
	gl.Uniform4fv(s.Uniform("lightPlaces"), maxLights, &places[0][0])
	gl.Uniform3fv(s.Uniform("lightColors"), maxLights, &colors[0][0])
}

func (s *scenery) place(shape solid.Shape, model mgl32.Mat4, paint mgl32.Vec3) {
	gl.UniformMatrix4fv(s.Uniform("model"), 1, false, &model[0])
	gl.Uniform3f(s.Uniform("paint"), paint.X(), paint.Y(), paint.Z())
	shape.Draw(1)
}
