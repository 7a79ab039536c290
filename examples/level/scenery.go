package main

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/examples/internal/solid"
)

// Instances fill a block of the grid, which is columns wide.
const vertexShader = `#version 410 core
layout(location = 0) in vec3 corner;
uniform mat4 viewProjection;
uniform ivec2 firstCell;
uniform int columns;
uniform float spacing;
out vec3 position;
void main() {
    vec2 cell = firstCell + ivec2(gl_InstanceID % columns, gl_InstanceID / columns);
    position = corner + vec3(cell.x, 0, cell.y) * spacing;
    gl_Position = viewProjection * vec4(position, 1);
}`

// The lamps fall off, and the fog grows, as anime.Lighting says that they do for sprites.
// Only the four torches around a point reach it, so hundreds of lights cost no more than four.
const fragmentShader = `#version 410 core
in vec3 position;
uniform sampler2D torches; // a colour and a radius for each cell
uniform float spacing;
uniform vec3 eye, ambient, moon, toMoon, fogColor, wispColor;
uniform float fogStart, fogEnd;
uniform vec4 wisp; // position and radius
out vec4 color;

vec3 normal;

float shine(vec3 source, float radius) {
    vec3 toward = source - position;
    float strength = max(1.0 - dot(toward, toward) / max(radius * radius, 1e-6), 0.0);
    return strength * strength * (0.15 + 0.85 * max(dot(normal, normalize(toward)), 0.0));
}

// The ground is flagstones, in courses.
float paving() {
    vec2 place = position.xz / vec2(1.5, 1);
    place.x += 0.5 * floor(place.y);
    vec2 joint = smoothstep(vec2(0), 0.025 + fwidth(position.xz), 0.5 - abs(fract(place) - 0.5));
    float shade = fract(dot(floor(place), vec2(0.381, 0.737)) * mod(floor(place.x), 7.0));
    return (0.55 + 0.45 * joint.x * joint.y) * (0.8 + 0.25 * shade);
}

void main() {
    normal = normalize(cross(dFdx(position), dFdy(position)));
    vec3 light = ambient + moon * max(dot(normal, normalize(toMoon)), 0.0) + wispColor * shine(wisp.xyz, wisp.w);
    for (int i = 0; i < 4; i++) {
        vec2 cell = floor(position.xz / spacing) + vec2(i % 2, i / 2);
        vec4 torch = texture(torches, (cell + 0.5) / textureSize(torches, 0));
        light += torch.rgb * shine(vec3(cell.x * spacing, 2.0, cell.y * spacing), torch.a);
    }
    float ground = paving();
    vec3 lit = 0.48 * light * (position.y < 0.001 ? ground : 1.0);
    color = vec4(mix(lit, fogColor, clamp((distance(position, eye) - fogStart) / (fogEnd - fogStart), 0.0, 1.0)), 1);
}`

// sight is how many cells away the fog hides everything.
const sight = 12

// scenery draws the ground and the torches' stands, in the light and the fog that the sprites have.
type scenery struct {
	solid.Program
	ground, stand solid.Shape
	texture       uint32
	torches       []mgl32.Vec4
	wisp          anime.Light
}

func newScenery() (*scenery, error) {
	program, err := solid.Link(vertexShader, fragmentShader)
	if err != nil {
		return nil, err
	}
	var shapes solid.Shapes
	s := &scenery{Program: program, texture: newTexture(), torches: make([]mgl32.Vec4, rows*rows)}
	s.ground = shapes.Lathe(8, []mgl32.Vec2{{2 * sight * spacing, 0}, {0, 0}})
	s.stand = shapes.Lathe(8, []mgl32.Vec2{{0.45, 0}, {0.45, 0.15}, {0.2, 0.3}, {0.13, 1.3}, {0.42, 1.58}, {0.42, torchHeight}, {0, 1.6}})
	shapes.Bind()
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.CULL_FACE)
	return s, nil
}

// newTexture returns one that is read texel by texel, and is black beyond its edges.
func newTexture() (texture uint32) {
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_BORDER)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_BORDER)
	return texture
}

func cellOf(place mgl32.Vec3) image.Point {
	return image.Pt(int(math.Round(float64(place.X()/spacing))), int(math.Round(float64(place.Z()/spacing))))
}

func (s *scenery) light(lights []anime.Light, wisp anime.Handle) {
	clear(s.torches)
	s.wisp = anime.Light{Radius: 1}
	for _, light := range lights {
		if cell := cellOf(light.Position); light.Handle == wisp {
			s.wisp = light
		} else {
			s.torches[cell.Y*rows+cell.X] = light.Color.Vec4(light.Radius)
		}
	}
}

func (s *scenery) draw(size image.Point, view anime.View) {
	light, viewProjection, eye := view.Lighting, view.Projection.Mul4(view.View), view.View.Inv().Col(3).Vec3()
	gl.Viewport(0, 0, int32(size.X), int32(size.Y))
	gl.ClearColor(light.FogColor.Vec4(1).Elem())
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.BindTexture(gl.TEXTURE_2D, s.texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, rows, rows, 0, gl.RGBA, gl.FLOAT, gl.Ptr(&s.torches[0][0]))
	s.Use()
	gl.UniformMatrix4fv(s.Uniform("viewProjection"), 1, false, &viewProjection[0])
	gl.Uniform1f(s.Uniform("spacing"), spacing)
	gl.Uniform3fv(s.Uniform("eye"), 1, &eye[0])
	gl.Uniform3fv(s.Uniform("ambient"), 1, &light.Ambient[0])
	gl.Uniform3fv(s.Uniform("moon"), 1, &light.Sun[0])
	gl.Uniform3fv(s.Uniform("toMoon"), 1, &light.SunDirection[0])
	gl.Uniform3fv(s.Uniform("fogColor"), 1, &light.FogColor[0])
	gl.Uniform1f(s.Uniform("fogStart"), light.FogStart)
	gl.Uniform1f(s.Uniform("fogEnd"), light.FogEnd)
	gl.Uniform3f(s.Uniform("wispColor"), s.wisp.Color[0], s.wisp.Color[1], s.wisp.Color[2])
	gl.Uniform4f(s.Uniform("wisp"), s.wisp.Position[0], s.wisp.Position[1], s.wisp.Position[2], s.wisp.Radius)

	here := image.Rect(0, 0, 1, 1).Add(cellOf(eye))
	s.fill(here.Inset(-sight).Intersect(image.Rect(0, 0, rows, rows)), s.stand)
	s.fill(here, s.ground)
}

func (s *scenery) fill(cells image.Rectangle, shape solid.Shape) {
	gl.Uniform2i(s.Uniform("firstCell"), int32(cells.Min.X), int32(cells.Min.Y))
	gl.Uniform1i(s.Uniform("columns"), int32(cells.Dx()))
	shape.Draw(int32(cells.Dx() * cells.Dy()))
}
