package gpu

import (
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/shaders"
)

// A loadedFrame is a copy of what submit needs from a frame. The game may collect into the frame again between Upload and DrawUpTo.
type loadedFrame struct {
	camera  drawlist.Camera
	options Options
	// lighting has no lamps, which are in their table. lampSets is how many of drawlist.LampSet come before them there.
	lighting drawlist.Lighting
	flipY    drawlist.FlipY
	// units are the texture units that its shaders read.
	units                  unitSet
	scales, ages, lampSets int
	ribbons                bool
}

// submit makes a draw call for each run.
func (r *Renderer) submit(runs []run) {
	frame := &r.loaded
	r.programs.draws++
	gl.DepthFunc(depthFunc(&frame.camera, &r.window))
	if frame.units.has(rampsUnit) {
		r.atlas.shared.bindTo(rampsUnit)
	}
	gl.ActiveTexture(gl.TEXTURE0 + atlasUnit)
	if frame.options.hasBackdrop() {
		r.backdrop.measure(&frame.camera, r.window)
	}
	// Blended meshes make many short runs, so only the state that differs from the last run's is set.
	var current *program
	last := drawState{function: laying}
	for _, run := range runs {
		features := r.programs.featuresFor(run.kind, frame.ribbons)
		p := r.programs.of(run.shader)[features]
		if p != current {
			r.host.useProgram(p.id)
		}
		if p.setFor != r.programs.draws {
			p.setView(&frame.camera, &r.window, r.plan.boxes)
			if features != 0 {
				p.setStyle(&frame.camera, frame.scales)
				p.setShading(frame, features)
				p.setBackdrop(&r.backdrop)
			}
		}
		r.changeState(&last, &run.drawState)
		p.setFor, current, last = r.programs.draws, p, run.drawState
		r.drawRun(p, run, features&shaders.Ribbons != 0)
	}
	if last.function != laying {
		laying.set()
	}
}

// changeState sets all but the program.
func (r *Renderer) changeState(from, to *drawState) {
	if (from.kind^to.kind)&shaders.Solid != 0 {
		gl.DepthMask(to.kind&shaders.Solid != 0)
	}
	if to.mask != from.mask && r.loaded.units.has(masksUnit) {
		to.mask.bindTo(masksUnit)
		gl.ActiveTexture(gl.TEXTURE0 + atlasUnit)
	}
	if to.texture != from.texture {
		to.texture.bind()
	}
	if to.function != from.function {
		to.function.set()
	}
	if to.equation != from.equation {
		gl.BlendEquationi(0, to.equation)
	}
	switch to.mesh {
	case from.mesh:
	case nil:
		gl.BindVertexArray(r.order.array)
	default:
		gl.BindVertexArray(r.meshes.byMesh[to.mesh].array)
	}
}

// A blendFunction holds the factors for the sprite and for the background.
type blendFunction struct{ source, destination uint32 }

// laying serves every blend mode but screen and multiply. It is set whenever the renderer takes over the context.
var (
	laying      = blendFunction{gl.ONE, gl.ONE_MINUS_SRC_ALPHA}
	screening   = blendFunction{gl.ONE, gl.ONE_MINUS_SRC_COLOR}
	multiplying = blendFunction{gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA}
)

func (f blendFunction) set() { gl.BlendFunci(0, f.source, f.destination) }

func (r *Renderer) drawRun(p *program, run run, ribbons bool) {
	r.drawCalls++
	r.order.startAt(run.first)
	if run.mesh != nil {
		gl.Uniform1i(p.repeats, boolean(r.meshes.byMesh[run.mesh].repeats))
		gl.DrawElementsInstanced(gl.TRIANGLES, int32(len(run.mesh.Indices)), gl.UNSIGNED_INT, nil, int32(run.count))
		return
	}
	vertices := octagonVertices
	if r.plan.boxes {
		vertices = boxVertices
	} else if ribbons {
		vertices = segmentVertices - 2*(run.skippedBefore+run.skippedAfter)
	}
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, int32(2*run.skippedBefore), int32(vertices), int32(run.count))
}

// depthFunc returns the depth test to use. It is reversed if the projection or the depth range makes depth fall with distance.
func depthFunc(camera *drawlist.Camera, w *window) uint32 {
	if reversedZ(camera) != (w.near > w.far) {
		return gl.GEQUAL
	}
	return gl.LEQUAL
}

func reversedZ(camera *drawlist.Camera) bool {
	return camera.Perspective && camera.ViewProjection.Row(2).Vec3().Dot(camera.Depth.Vec3()) <= 0
}
