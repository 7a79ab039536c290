package gpu

import (
	"fmt"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/glsl"
	"github.com/anime/anime/internal/render/shade"
	"github.com/anime/anime/internal/render/shaders"
)

// A program is a pair of linked shaders, with the locations of their uniforms. A uniform that they lack has the location -1, which OpenGL ignores.
type program struct {
	id                                uint32
	viewProjection, right, up         int32
	halfViewport, multisampled, boxes int32
	roundedAway                       int32

	eye, depthRow, handedness, scaleCount, repeats int32
	hasDepth, sceneDecoded, viewport, upward       int32
	distanceAbove, distanceBelow, nearDistance     int32

	ambient, sun, toSun, lampGroups, firstLamp, slabsPerUnit int32
	fogColor, fogShape, ageCount, gameY                      int32

	// setFor is the number of the draw for which the uniforms were last set.
	setFor int
}

func newProgram(vertex, fragment string) (program, error) {
	id, err := glsl.Link(vertex, fragment)
	if err != nil {
		return program{}, fmt.Errorf("gpu: %w", err)
	}
	find := func(name string) int32 { return glsl.Uniform(id, name) }
	for unit, name := range samplerNames {
		gl.ProgramUniform1i(id, find(name), int32(unit))
	}
	return program{
		id: id, viewProjection: find("viewProjection"), right: find("cameraRight"), up: find("cameraUp"),
		halfViewport: find("halfViewport"), multisampled: find("multisampled"), boxes: find("boxes"), roundedAway: find("roundedAway"),
		eye: find("eye"), depthRow: find("cameraDepth"), handedness: find("handedness"),
		scaleCount: find("scaleCount"), repeats: find("repeats"),
		hasDepth: find("hasDepth"), sceneDecoded: find("sceneDecoded"), viewport: find("viewport"), upward: find("upward"),
		distanceAbove: find("distanceAbove"), distanceBelow: find("distanceBelow"), nearDistance: find("nearDistance"),
		ambient: find("ambient"), sun: find("sun"), toSun: find("toSun"),
		lampGroups: find("lampGroups"), firstLamp: find("firstLamp"), slabsPerUnit: find("slabsPerUnit"),
		fogColor: find("fogColor"), fogShape: find("fogShape"), ageCount: find("ageCount"), gameY: find("gameY"),
	}, nil
}

// setView and the methods below set the uniforms of a program that is in use.
func (p *program) setView(camera *drawlist.Camera, w *window, boxes bool) {
	gl.Uniform1i(p.boxes, boolean(boxes))
	gl.Uniform2f(p.halfViewport, float32(w.width/2), float32(w.height/2))
	gl.Uniform1i(p.multisampled, boolean(w.multisampled))
	gl.Uniform1f(p.roundedAway, w.roundedAway)
	gl.UniformMatrix4fv(p.viewProjection, 1, false, &camera.ViewProjection[0])
	gl.Uniform3fv(p.right, 1, &camera.Right[0])
	gl.Uniform3fv(p.up, 1, &camera.Up[0])
}

func (p *program) setStyle(camera *drawlist.Camera, scales int) {
	gl.Uniform4f(p.eye, camera.Eye.X(), camera.Eye.Y(), camera.Eye.Z(), float32(boolean(camera.Perspective)))
	gl.Uniform4fv(p.depthRow, 1, &camera.Depth[0])
	gl.Uniform1f(p.handedness, camera.Handedness())
	gl.Uniform1i(p.scaleCount, int32(scales))
}

// setShading sets only what the program's features read.
func (p *program) setShading(frame *loadedFrame, features shaders.Features) {
	if features&(shaders.Lit|shaders.Solid) != 0 {
		light := shade.SolidLight(&frame.lighting)
		gl.Uniform3fv(p.ambient, 1, &light.Ambient[0])
		gl.Uniform3fv(p.sun, 1, &light.Sun[0])
		gl.Uniform3fv(p.toSun, 1, &light.ToSun[0])
	}
	if features&shaders.Lit != 0 {
		gl.Uniform1i(p.lampGroups, int32(frame.lampSets/(3*drawlist.SlabCount)))
		gl.Uniform1i(p.firstLamp, int32(frame.lampSets/2))
		gl.Uniform1f(p.slabsPerUnit, frame.lighting.Lamps.SlabsPerUnit)
	}
	if fog := &frame.lighting.Fog; features&shaders.Fog != 0 {
		gl.Uniform3fv(p.fogColor, 1, &fog.Color[0])
		gl.Uniform4f(p.fogShape, fog.Density, fog.Start, fog.PerUnit, fog.EyeDepth)
	}
	if features&(shaders.Tiling|shaders.Custom) != 0 {
		gl.Uniform1i(p.ageCount, int32(frame.ages))
		gl.Uniform1f(p.gameY, frame.flipY.Vec(affine.Vec{Y: 1}).Y)
	}
}

func (p *program) setBackdrop(b *backdropReader) {
	gl.Uniform1i(p.hasDepth, boolean(b.hasDepth))
	gl.Uniform1i(p.sceneDecoded, boolean(b.sceneDecoded))
	gl.Uniform4fv(p.viewport, 1, &b.corners[0])
	gl.Uniform1f(p.upward, b.upward)
	gl.Uniform4fv(p.distanceAbove, 1, &b.distanceAbove[0])
	gl.Uniform4fv(p.distanceBelow, 1, &b.distanceBelow[0])
	gl.Uniform1f(p.nearDistance, b.nearDistance)
}

func boolean(b bool) int32 {
	if b {
		return 1
	}
	return 0
}
