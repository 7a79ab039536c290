package enginetest

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"math"
	"reflect"
	"runtime"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/systems"
)

// Sprite is one live sprite.
type Sprite = program.SpriteState

// Sorted returns a world's sprites in an order that doesn't depend on how they are stored.
func Sorted(inspect func(func(program.SpriteState))) []program.SpriteState {
	var all []program.SpriteState
	inspect(func(s program.SpriteState) { all = append(all, s) })
	slices.SortFunc(all, func(a, b program.SpriteState) int {
		return cmp.Or(cmp.Compare(a.RNG, b.RNG), cmp.Compare(a.Name, b.Name), slices.Compare(a.Position[:], b.Position[:]))
	})
	return all
}

// State returns a world's sprites, in the order of Sorted.
func State(w *anime.World) []program.SpriteState { return Sorted(EngineOf(w).Inspect) }

// Named returns the sprites of one animation.
func Named(w *anime.World, name string) []program.SpriteState {
	return slices.DeleteFunc(State(w), func(s program.SpriteState) bool { return s.Name != name })
}

// Only returns the one sprite of an animation.
func Only(t Reporter, w *anime.World, name string) program.SpriteState {
	t.Helper()
	found := Named(w, name)
	if len(found) != 1 {
		t.Fatalf("%d sprites of %s, want 1", len(found), name)
	}
	return found[0]
}

// Quads collects a view and returns its quads in drawing order.
func Quads(w *anime.World, view anime.View) []anime.Quad {
	var frame anime.Frame
	w.Collect(&frame, view)
	all := make([]anime.Quad, frame.Len())
	for i := range all {
		all[i] = frame.Quad(i)
	}
	return all
}

// Centre returns the middle of a quad.
func Centre(q anime.Quad) mgl32.Vec3 { return q.Corners[0].Add(q.Corners[3]).Mul(0.5) }

// Height returns the length of a quad's left edge.
func Height(q anime.Quad) float32 { return q.Corners[0].Sub(q.Corners[2]).Len() }

// OnlyQuad returns the one sprite that a plain view shows.
func OnlyQuad(t Reporter, w *anime.World) anime.Quad {
	t.Helper()
	all := Quads(w, anime.View{})
	if len(all) != 1 {
		t.Fatalf("%d sprites are drawn, want 1", len(all))
	}
	return all[0]
}

// EngineOf returns the engine that a world keeps from games.
func EngineOf(w *anime.World) *systems.Engine {
	return (*systems.Engine)(reflect.ValueOf(w).Elem().FieldByName("engine").UnsafePointer())
}

// AnimationsOf returns the syntax tree that a library was compiled from.
func AnimationsOf(library *anime.Library) []*syntax.Animation {
	return (*compiled.Library)(library).Animations()
}

// ContentsOf returns the draw list that a frame holds.
func ContentsOf(frame *anime.Frame) *drawlist.Contents { return (*drawlist.List)(frame).Contents() }

// AppendBits appends the exact bits of some numbers, for hashing.
func AppendBits(row []byte, numbers ...float32) []byte {
	for _, x := range numbers {
		row = binary.LittleEndian.AppendUint32(row, math.Float32bits(x))
	}
	return row
}

// Hash covers every bit of every sprite, in the order that they are stored.
func Hash(w *anime.World) uint64 {
	sum, row := fnv.New64a(), []byte(nil)
	EngineOf(w).Inspect(func(s program.SpriteState) {
		row = append(row[:0], s.Name...)
		for _, numbers := range [][]float32{s.Position[:], s.Speed[:], s.Motion[:], s.Color[:], s.Size[:], {s.Angle, s.Spin, float32(s.Frame), float32(s.Amb)}} {
			row = AppendBits(row, numbers...)
		}
		sum.Write(binary.LittleEndian.AppendUint32(row, s.RNG))
	})
	return sum.Sum64()
}

// LiveHeap returns the bytes in use after a garbage collection.
func LiveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// Marks returns the distinct x positions of a trail's dots, in order.
func Marks(w *anime.World) (xs []float32) {
	for _, s := range Named(w, "dot") {
		xs = append(xs, s.Position[0])
	}
	slices.Sort(xs)
	return slices.Compact(xs)
}
