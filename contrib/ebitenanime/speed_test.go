//go:build linux || darwin

package ebitenanime

import (
	"image"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/sys/unix"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
)

const sceneWidth, sceneHeight = 1280, 720

// crowd is 10,000 turning sprites of many sizes and frames, half of which cover what is behind them.
func crowd(b *testing.B) *anime.World { return crowdWith(b, "") }

// crowdWith gives that half some more fields.
func crowdWith(b *testing.B, fields string) *anime.World {
	world := worldOf(b, anime.Config{YDown: true}, `
		anime a { script { @smoke,5000 @spark,5000 W1 } }
		anime smoke { tex "builtin:smoke" texdev 8,4 size 8 `+fields+` script { Ar Z0..24 R0..360,1 P-600..600,-340..340,0 (L An W4) } }
		anime spark { tex "builtin:glow" size 4 amb add script { Z0..12 P-600..600,-340..340,0 (L W1) } }`,
		mgl32.Vec3{sceneWidth / 2, sceneHeight / 2})
	world.Step()
	return world
}

// gallery is all its effects at once, in a grid, a second and a half in.
func gallery(b *testing.B) *anime.World {
	library, err := effects.Load()
	check(b, err)
	world := anime.NewWorld(anime.Config{YDown: true})
	for i, name := range effects.Names() {
		effect, err := library.Effect(name)
		check(b, err)
		at := mgl32.Vec3{float32(i%8*150 + 115), float32(i/8*150 + 200)}
		check(b, world.Spawn(effect, anime.SpawnOptions{Position: at, Scale: 30}).Err())
	}
	for range 90 {
		world.Step()
	}
	return world
}

// cpuTimeOf returns the time that a function keeps its thread running, which other programs hardly change.
func cpuTimeOf(b *testing.B, f func()) time.Duration {
	runtime.GC()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var start, end unix.Timespec
	check(b, unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &start))
	f()
	check(b, unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &end))
	return time.Duration(end.Nano() - start.Nano())
}

// BenchmarkDraw has the ways of drawing take turns. It times what each costs the game's goroutine, and leaves rasterising out.
func BenchmarkDraw(b *testing.B) {
	for name, scene := range map[string]func(*testing.B) *anime.World{"crowd": crowd, "gallery": gallery} {
		b.Run(name, func(b *testing.B) {
			dst := ebiten.NewImage(sceneWidth, sceneHeight)
			view, frame := View(dst, ebiten.GeoM{}), new(anime.Frame)
			view.Tilt = 0.6
			scene(b).Collect(frame, view)
			n := frame.Len()
			r := settled(b, frame, dst)
			var fresh *Renderer
			ways := map[string]func(){
				"Draw":      func() { r.Draw(dst, frame) },
				"FirstDraw": func() { fresh.Draw(dst, frame) },
				"50Ranges": func() {
					for i := range 50 {
						r.DrawRange(dst, frame, i*n/50, (i+1)*n/50)
					}
				},
			}
			ways["DrawImage"], ways["DrawTriangles"] = byHand(dst, frame)
			drawQuads := ways["DrawTriangles"]
			drawMeshes, triangles := meshesByHand(dst, frame)
			ways["WithMeshes"] = func() {
				drawQuads()
				drawMeshes()
			}
			times := map[string][]time.Duration{}
			for b.Loop() {
				for way, draw := range ways {
					fresh = newRenderer(b)
					times[way] = append(times[way], cpuTimeOf(b, draw))
					// Reading a pixel has Ebitengine rasterise what it has queued.
					dst.At(0, 0)
					fresh.atlas.free()
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(n), "quads")
			b.ReportMetric(float64(triangles), "mesh-triangles")
			for way, all := range times {
				slices.Sort(all)
				b.ReportMetric(float64(all[len(all)/2])/float64(n), way+"-ns/quad")
			}
			for _, bare := range []string{"DrawTriangles", "WithMeshes"} {
				b.ReportMetric(float64(times["Draw"][b.N/2])/float64(times[bare][b.N/2]), "Draw/"+bare)
			}
		})
	}
}

// byHand returns two ways to draw as many quads without this package, from one image and with all their sums done beforehand.
func byHand(dst *ebiten.Image, frame *anime.Frame) (drawImage, drawTriangles func()) {
	const side, mostVertices = 16, 1 << 16
	img := ebiten.NewImageFromImage(checks(side))
	var (
		options  []ebiten.DrawImageOptions
		vertices []ebiten.Vertex
		indices  []uint16
	)
	for i := range frame.Len() {
		quad := frame.Quad(i)
		var o ebiten.DrawImageOptions
		o.GeoM.Translate(float64(quad.Corners[0].X()), float64(quad.Corners[0].Y()))
		o.ColorScale.Scale(quad.Color.Elem())
		options = append(options, o)
		for j, corner := range quad.Corners {
			src := image.Pt(j%2, j/2).Mul(side)
			vertices = append(vertices, ebiten.Vertex{DstX: corner.X(), DstY: corner.Y(), SrcX: float32(src.X), SrcY: float32(src.Y), ColorR: 1, ColorA: 1})
		}
		for _, index := range quadIndices[:6] {
			indices = append(indices, uint16(4*i)+index)
		}
	}
	drawImage = func() {
		for i := range options {
			dst.DrawImage(img, &options[i])
		}
	}
	return drawImage, func() {
		for part := range slices.Chunk(vertices, mostVertices) {
			dst.DrawTriangles(part, indices[:len(part)/4*6], img, nil)
		}
	}
}

// meshesByHand returns a way to draw as many vertices and triangles as a frame's meshes have, likewise, and that count of triangles.
func meshesByHand(dst *ebiten.Image, frame *anime.Frame) (draw func(), triangles int) {
	type call struct {
		vertices []ebiten.Vertex
		indices  []uint16
	}
	contents, img, calls := contentsOf(frame), ebiten.NewImageFromImage(checks(16)), []call{{}}
	for _, ref := range contents.Meshes(0, frame.Len()) {
		m := contents.Materials[contents.Instances[ref.Instance].Material].Mesh
		if len(calls[len(calls)-1].vertices)+len(m.Vertices) > 1<<16 {
			calls = append(calls, call{})
		}
		last := &calls[len(calls)-1]
		for _, index := range m.Indices {
			last.indices = append(last.indices, uint16(len(last.vertices))+uint16(index))
		}
		last.vertices, triangles = append(last.vertices, make([]ebiten.Vertex, len(m.Vertices))...), triangles+len(m.Indices)/3
	}
	return func() {
		for _, c := range calls {
			dst.DrawTriangles(c.vertices, c.indices, img, nil)
		}
	}, triangles
}
