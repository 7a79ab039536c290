package ebitenanime

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/render/drawlist"
)

func asRunVertices(vertices []ebiten.Vertex) []runs.Vertex {
	return unsafe.Slice((*runs.Vertex)(unsafe.Pointer(unsafe.SliceData(vertices))), len(vertices))
}

func newRunMaterial(dm *drawMaterial) runs.Material {
	twice := func(across, down int32) [4]int32 { return [4]int32{across, across, down, down} }
	return runs.Material{
		Pivot: mgl32.Vec4{dm.pivot.x, dm.pivot.x, dm.pivot.y, dm.pivot.y}, Strengths: mgl32.Vec4{dm.lay, dm.cover},
		Marks: mgl32.Vec4{2: dm.marks.x, dm.marks.y}, PerByte: mgl32.Vec4{1, 1, 1, 1}.Mul(dm.perByte),
		// This is the limit of axis.level, adjusted in two ways. A run measures half of each side, so its squares are a quarter
		// as large, which is 2 less in the exponent. And the 1 that axis.level adds after shifting is added here, before the shift.
		Limit:  twice(dm.across.limit-2<<23+1<<24-1, dm.down.limit-2<<23+1<<24-1),
		Finest: twice(dm.across.finest, dm.down.finest), Coarsest: twice(dm.across.coarsest, dm.down.coarsest),
		Spots: dm.sheet.spots, PerFrame: dm.sheet.levels.X * dm.sheet.levels.Y, PerAcross: dm.sheet.levels.Y, Kind: dm.needs.kind,
	}
}

// setUpRun gives a run the screen's projection. It returns false if runs can't be used with this view or on this platform.
func setUpRun(r *runs.Run, s *screen) bool {
	r.Columns = [4]mgl32.Vec4{
		{s.x.x, s.y.x, s.z.x, s.depth.x}, {s.x.y, s.y.y, s.z.y, s.depth.y}, {s.x.z, s.y.z, s.z.z, s.depth.z}, {s.x.offset, s.y.offset, s.z.offset, s.depth.offset},
	}
	r.Reach, r.Middle = mgl32.Vec4{s.half.x, s.half.y, 1, math.MaxFloat32}, mgl32.Vec4{s.middle.x, s.middle.y, s.middle.x, s.middle.y}
	r.Axes, r.Turned = mgl32.Vec4{s.right.x, s.right.y, s.up.x, s.up.y}.Mul(0.5), mgl32.Vec4{s.up.x, s.up.y, -s.right.x, -s.right.y}.Mul(0.5)
	return runs.Available && s.spritesParallel && !s.perspective && unsafe.Sizeof(ebiten.Vertex{}) == unsafe.Sizeof(runs.Vertex{})
}

// addRun adds instances with vector code, until it meets one that needs addSprite or the batch is full. It returns how many it dealt with.
func (r *Renderer) addRun(instances []drawlist.Instance) int {
	run, b := &r.run, &r.batch
	run.Instances, run.Vertices = instances[:min(len(instances), max(b.limit-b.count, 0)/4)], asRunVertices(b.vertices[b.count:])
	run.Materials, run.Kind = r.materials.inRuns, b.open.kind
	done := run.Write()
	b.count += run.Filled
	run.Instances, run.Materials = nil, nil
	return done
}
