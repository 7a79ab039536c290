package framing

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/render/drawlist"
)

const (
	// The core of an effect is its extent without this share of the weight on each side. A sprite is a stray, and is ignored, if
	// its distance from the core is more than the core's length.
	coreTrim = 0.1
	// The final extent leaves out this share of the remaining weight on each side.
	edgeTrim = 0.004
	// A crowded frame is sampled down to about this many sprites.
	spritesPerFrame = 300
)

// A mark is the rectangle that a sprite covers on screen, with a weight for how visible it is.
type mark struct {
	lo, hi [2]float64
	weight float64
}

// marks is where sprites were seen through one camera, in normalised device coordinates times scale.
type marks []mark

// add marks a picture's sprites, and returns their weight.
func (m *marks) add(contents *drawlist.Contents, scale float64, o Options) (weight float64) {
	// An odd stride doesn't fall in step with emitters that alternate their children.
	stride := len(contents.Instances)/spritesPerFrame | 1
	var hull []mgl32.Vec3
	for i := 0; i < len(contents.Instances); i += stride {
		in := contents.At(i)
		if o.NoDistortion && contents.Materials[in.Material].Distort != 0 {
			continue
		}
		var area float64
		hull, area = appendHull(hull[:0], contents, in)
		seen, ok := outline(contents.Camera.ViewProjection, hull, scale)
		seen.weight = float64(stride) * visibility(contents, in) * math.Sqrt(area)
		if ok && seen.weight > 0 {
			*m, weight = append(*m, seen), weight+seen.weight
		}
	}
	return weight
}

func outline(viewProjection mgl32.Mat4, hull []mgl32.Vec3, scale float64) (seen mark, inFront bool) {
	seen = mark{lo: [2]float64{math.Inf(1), math.Inf(1)}, hi: [2]float64{math.Inf(-1), math.Inf(-1)}}
	for _, point := range hull {
		clip := viewProjection.Mul4x1(point.Vec4(1))
		if !(clip.W() > 0) {
			return mark{}, false
		}
		for axis := range 2 {
			at := float64(clip[axis]) / float64(clip.W()) * scale
			seen.lo[axis], seen.hi[axis] = min(seen.lo[axis], at), max(seen.hi[axis], at)
		}
	}
	return seen, true
}

// extent returns the rectangle that holds nearly all of one or more marks.
func (m marks) extent() (lo, hi mgl32.Vec2) {
	core := m.trimmed(coreTrim)
	reach := max(core.hi[0]-core.lo[0], core.hi[1]-core.lo[1])
	near := slices.DeleteFunc(slices.Clone(m), func(seen mark) bool {
		return max(core.lo[0]-seen.hi[0], core.lo[1]-seen.hi[1], seen.lo[0]-core.hi[0], seen.lo[1]-core.hi[1]) > reach
	})
	all := near.trimmed(edgeTrim)
	return mgl32.Vec2{float32(all.lo[0]), float32(all.lo[1])}, mgl32.Vec2{float32(all.hi[0]), float32(all.hi[1])}
}

func (m marks) trimmed(share float64) (rest mark) {
	for axis := range 2 {
		rest.lo[axis] = m.quantile(share, func(seen *mark) float64 { return seen.lo[axis] })
		rest.hi[axis] = -m.quantile(share, func(seen *mark) float64 { return -seen.hi[axis] })
	}
	return rest
}

// quantile returns the value below which that share of the weight lies.
func (m marks) quantile(share float64, value func(*mark) float64) float64 {
	type entry struct{ value, weight float64 }
	entries, total := make([]entry, len(m)), 0.0
	for i := range m {
		entries[i] = entry{value(&m[i]), m[i].weight}
		total += m[i].weight
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.value, b.value) })
	at, left := 0.0, share*total
	for _, e := range entries {
		at, left = e.value, left-e.weight
		if left < 0 {
			break
		}
	}
	return at
}
