package gpu

import (
	"fmt"

	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/glsl"
	"github.com/anime/anime/internal/render/shaders"
)

// The texture units that the shaders read.
const (
	atlasUnit = iota
	instancesUnit
	materialsUnit
	outlinesUnit
	planesUnit
	stylesUnit
	knotsUnit
	scalesUnit
	depthUnit
	sceneUnit
	unitCount

	// The plain shaders read only the units before stylesUnit. Only soft and distorting sprites need those from scalesUnit on.
	plainUnits, styledUnits = stylesUnit, scalesUnit
)

var samplerNames = [unitCount]string{"atlas", "instances", "materials", "outlines", "planes", "styles", "knots", "scales", "depth", "scene"}

// A program is a pair of linked shaders, with the locations of their uniforms. A uniform that they lack has the location -1, which OpenGL ignores.
type program struct {
	id                                uint32
	viewProjection, right, up         int32
	halfViewport, multisampled, boxes int32

	eye, depthRow, handedness, scaleCount, repeats int32
	hasDepth, sceneDecoded, viewport, upward       int32
	distanceAbove, distanceBelow, nearDistance     int32

	// setFor is the number of the draw for which the uniforms were last set.
	setFor int
}

func newProgram(header string, features shaders.Features) (program, error) {
	id, err := glsl.Link(shaders.Sprite(header, features))
	if err != nil {
		return program{}, fmt.Errorf("gpu: %w", err)
	}
	find := func(name string) int32 { return glsl.Uniform(id, name) }
	for unit, name := range samplerNames {
		gl.ProgramUniform1i(id, find(name), int32(unit))
	}
	return program{
		id: id, viewProjection: find("viewProjection"), right: find("cameraRight"), up: find("cameraUp"),
		halfViewport: find("halfViewport"), multisampled: find("multisampled"), boxes: find("boxes"),
		eye: find("eye"), depthRow: find("cameraDepth"), handedness: find("handedness"),
		scaleCount: find("scaleCount"), repeats: find("repeats"),
		hasDepth: find("hasDepth"), sceneDecoded: find("sceneDecoded"), viewport: find("viewport"), upward: find("upward"),
		distanceAbove: find("distanceAbove"), distanceBelow: find("distanceBelow"), nearDistance: find("nearDistance"),
	}, nil
}

// setView and the methods below set the uniforms of a program that is in use.
func (p *program) setView(camera *drawlist.Camera, w *window, boxes bool) {
	gl.Uniform1i(p.boxes, boolean(boxes))
	gl.Uniform2f(p.halfViewport, float32(w.width/2), float32(w.height/2))
	gl.Uniform1i(p.multisampled, boolean(w.multisampled))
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
