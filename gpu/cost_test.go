package gpu

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	builtin "github.com/anime/anime/internal/asset/texture"
	"github.com/anime/anime/internal/dev/alloctest"
)

// callsPerUpload is what uploading a table of under a row adds to binding it.
const callsPerUpload = 1

// crowd returns a frame of separate effects that use every built-in texture, both filters, and every blend mode but sub.
func crowd(t testing.TB, effects int) *anime.Frame {
	return crowdOf(t, effects, "half", "add", "quarter", "alpha")
}

func crowdOf(t testing.TB, effects int, blends ...string) *anime.Frame {
	var source strings.Builder
	for i, name := range builtin.Names() {
		sheet, _ := builtin.Layout(name)
		fmt.Fprintf(&source, "anime %s { tex \"builtin:%[1]s\" texdev %d,%d size 2 amb %s facing %s filter %s script { Ar O0..30 W9 } }\n",
			name, sheet.Columns, sheet.Rows, blends[i%len(blends)],
			[]string{"camera", "velocity", "ground"}[i%3], []string{"linear", "nearest"}[i%5/4])
	}
	library := load(t, source.String())
	world, names := anime.NewWorld(anime.Config{MaxSprites: effects}), library.Names()
	for i := range effects {
		effect, err := library.Effect(names[i%len(names)])
		check(t, err)
		world.NewAnime(nil, 0, effect)
	}
	world.Step()
	frame := collect(world, anime.View{View: mgl32.HomogRotate3DX(0.5), Projection: front.Projection})
	if frame.Len() != effects {
		t.Fatalf("%d sprites, want %d", frame.Len(), effects)
	}
	return frame
}

// steadyCalls counts the cgo calls that drawing a frame again takes.
func (s *rig) steadyCalls(frame *anime.Frame) int64 {
	s.draw(frame)
	return cgoCalls(func() { s.draw(frame) })
}

func TestACrowdIsOneDrawCallAtAFixedCost(t *testing.T) {
	s := newRig(t, 64, 64)
	few, many := crowd(t, 10), crowd(t, 10_000)
	if covered(s.show(many)).Dx() < 50 {
		t.Error("the crowd wasn't drawn")
	}
	forFew, forMany := s.steadyCalls(few), s.steadyCalls(many)
	// Instances and planes that fill a row of their tables take one call more each.
	if calls := s.renderer.Stats().DrawCalls; calls != 1 || forMany != forFew+2 {
		t.Errorf("%d draw calls; %d cgo calls for 10 sprites and %d for 10,000", calls, forFew, forMany)
	}
	t.Logf("%d cgo calls for 10 sprites and %d for 10,000", forFew, forMany)
}

func TestTablesAreUploadedOnlyWhenTheyMustBe(t *testing.T) {
	s := newRig(t, 64, 64)
	upright := frameOf(t, `anime a { tex "white.png" size 9 script { W1 } }`)
	flat := frameOf(t, `anime a { tex "corners.png" size 9 facing ground script { W1 } }`)
	withPlanes, steady := s.steadyCalls(flat), s.steadyCalls(upright)
	s.draw(flat)
	withSheets := cgoCalls(func() { s.draw(upright) })
	if withPlanes != steady+callsPerUpload || withSheets != steady+callsPerUpload {
		t.Errorf("%d cgo calls with planes and %d with other sheets, want %d", withPlanes, withSheets, steady+callsPerUpload)
	}
	t.Logf("%d cgo calls with neither", steady)
}

func TestAnUnsortedFrameUploadsNoOrder(t *testing.T) {
	s := newRig(t, 64, 64)
	sorted, unsorted := s.steadyCalls(crowd(t, 10)), s.steadyCalls(crowdOf(t, 10, "add", "quarter"))
	if unsorted != sorted-1 {
		t.Errorf("%d cgo calls sorted and %d unsorted", sorted, unsorted)
	}
}

func TestASteadyDrawAllocatesNothing(t *testing.T) {
	s := newRig(t, 64, 64)
	defaultState, unsorted, split := crowd(t, 100), crowdOf(t, 3000, "add"), busyFrame(t)
	if allocations := testing.AllocsPerRun(20, func() { s.draw(defaultState); s.draw(unsorted); s.draw(split) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestASteadyDrawWithEverythingAllocatesNothing(t *testing.T) {
	s, frame := newRig(t, 64, 64), everything().done()
	options := Options{Linear: true, Depth: s.Copy(gl.DEPTH_COMPONENT24), Scene: s.Copy(gl.RGBA8)}
	run := func() { check(t, s.renderer.DrawWith(frame, options)) }
	if allocations := alloctest.Count(func() func() { return run }); allocations != 0 {
		t.Errorf("%d allocations", allocations)
	}
}

// beside returns a crowd with more sprites at its front, which add gives it.
func beside(crowd *anime.Frame, add func(*list)) *anime.Frame {
	l := new(list)
	l.Contents = contentsOf(&l.frame)
	*l.Contents = *contentsOf(crowd)
	l.Instances = nil
	add(l)
	l.Instances = append(l.Instances, contentsOf(crowd).Instances...)
	return l.done()
}

// BenchmarkDraw times the upload alone; all of Draw with the driver told to skip
// the shading, which is what a real GPU leaves to the processor; and the finished picture.
func BenchmarkDraw(b *testing.B) {
	for _, sprites := range []int{10_000, 100_000} {
		benchmarkDraw(b, "sorted", crowd(b, sprites))
		benchmarkDraw(b, "unsorted", crowdOf(b, sprites, "add", "quarter"))
	}
	sorted := crowd(b, 100_000)
	benchmarkDraw(b, "ribbons", beside(sorted, func(l *list) {
		for _, p := range tangledPaths {
			l.strip(l.addMaterial(quartered(), lightRibbon), 2, 1, p.points...)
		}
	}))
	// These are off to one side, so every sprite that covers is tested against them.
	benchmarkDraw(b, "meshes", beside(sorted, func(l *list) {
		materialIndex := l.addMaterial(quartered(), meshOf(card(0, 1), material.Add))
		for i := range 200 {
			l.sprite(materialIndex, mgl32.Rotate3DX(-0.5).Mul3x1(mgl32.Vec3{90, 0, float32(i-100) / 4}), 4, 4)
		}
	}))
}

// skipShading makes the driver drop each draw call, until the result is called.
func skipShading() (resume func()) {
	nothingPassed := generate(gl.GenQueries)
	gl.BeginQuery(gl.SAMPLES_PASSED, nothingPassed)
	gl.EndQuery(gl.SAMPLES_PASSED)
	gl.BeginConditionalRender(nothingPassed, gl.QUERY_WAIT)
	return gl.EndConditionalRender
}

func benchmarkDraw(b *testing.B, name string, frame *anime.Frame) {
	sprites := len(contentsOf(frame).Instances)
	for _, part := range []string{"upload", "submit", "rasterise"} {
		b.Run(fmt.Sprintf("%s/%s/%d", part, name, sprites), func(b *testing.B) {
			s := newRig(b, 256, 256)
			s.show(frame)
			work := func() { s.draw(frame); gl.Finish() }
			switch part {
			case "upload":
				work = func() { check(b, s.renderer.upload(contentsOf(frame))) }
			case "submit":
				defer skipShading()()
				work = func() { s.draw(frame) }
			}
			b.ReportAllocs()
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*sprites), "ns/sprite")
		})
	}
}
