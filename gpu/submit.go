package gpu

import (
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/shaders"
)

// A loadedFrame is a copy of what submit needs from a frame. The game may collect into the frame again between Upload and DrawUpTo.
type loadedFrame struct {
	camera                  drawlist.Camera
	options                 Options
	scales                  int
	sorted, ribbons, styled bool
}

// submit makes a draw call for each run.
func (r *Renderer) submit(runs []run) {
	frame := &r.loaded
	r.programs.draws++
	gl.DepthFunc(r.depthFunc(&frame.camera))
	gl.ActiveTexture(gl.TEXTURE0 + atlasUnit)
	if frame.options.Depth != 0 || frame.options.Scene != 0 {
		r.backdrop.measure(&frame.camera, r.host.window(r.context.clipControl))
	}
	var (
		current *program
		solid   bool
	)
	for _, run := range runs {
		features := r.programs.featuresFor(run.kind, frame.ribbons)
		p := r.programs.linked[features]
		if p != current {
			gl.UseProgram(p.id)
		}
		if p.setFor != r.programs.draws {
			p.setView(&frame.camera, frame.sorted)
			if features != 0 {
				p.setStyle(&frame.camera, frame.scales)
				p.setBackdrop(&r.backdrop)
			}
		}
		writes := run.kind&shaders.Solid != 0
		if writes != solid {
			gl.DepthMask(writes)
		}
		p.setFor, current, solid = r.programs.draws, p, writes
		r.drawRun(p, run, frame.sorted)
	}
}

func (r *Renderer) drawRun(p *program, run run, sorted bool) {
	r.drawCalls++
	run.texture.bind()
	gl.BlendEquationi(0, run.equation)
	if run.mesh != nil {
		m := r.meshes.byMesh[run.mesh]
		gl.BindVertexArray(m.array)
		r.order.startAt(run.first)
		gl.Uniform1i(p.repeats, boolean(m.repeats))
		gl.DrawElementsInstanced(gl.TRIANGLES, int32(len(run.mesh.Indices)), gl.UNSIGNED_INT, nil, int32(run.count))
		gl.BindVertexArray(r.order.array)
		return
	}
	if sorted {
		r.order.startAt(run.first)
	} else {
		gl.Uniform1i(p.firstInstance, int32(run.first))
	}
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(run.count))
}

// depthFunc returns the depth test to use. It is reversed if the projection or the depth range makes depth fall with distance.
func (r *Renderer) depthFunc(camera *drawlist.Camera) uint32 {
	if near, far := r.host.depthRange(); reversedZ(camera) != (near > far) {
		return gl.GEQUAL
	}
	return gl.LEQUAL
}

func reversedZ(camera *drawlist.Camera) bool {
	return camera.Perspective && camera.ViewProjection.Row(2).Vec3().Dot(camera.Depth.Vec3()) <= 0
}
