package drawlist

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

// A Lamp is a point light in 32 bytes, laid out for a vertex shader.
type Lamp struct {
	Position mgl32.Vec3
	Radius   float32
	Color    mgl32.Vec3
	// Strength is the largest of Color's channels.
	Strength float32
}

// LampsPerPoint is how many lamps can light one point. If more reach it, it takes the strongest.
const LampsPerPoint = 8

// Space is cut along each axis into slabs, whose numbers start again after SlabCount. A LampSet has a bit for each of LampsPerSet lamps.
const (
	SlabCount   = 64
	LampsPerSet = 128
)

// A LampSet has a bit for each lamp of one group, from the lowest bit of its first word on.
type LampSet [LampsPerSet / 32]uint32

// Lamps are a picture's point lights, with an index that finds those near a point. So collecting does no work for each sprite,
// and a renderer looks at only a few lamps for each. shaders/lamps.glsl repeats At.
type Lamps struct {
	// List has the strongest first.
	List []Lamp
	// Slabs has, for each group of LampsPerSet lamps, then each axis and then each slab, the lamps that reach into that slab.
	Slabs []LampSet
	// SlabsPerUnit is 1 over a slab's thickness.
	SlabsPerUnit float32

	unsorted []Lamp
	keys     []uint64
}

// Lamplight is the light of all the lamps at one point. Both parts may be interpolated between points.
type Lamplight struct {
	Color mgl32.Vec3
	// Toward is the mean direction to the lamps, weighted by their light. It is shorter than 1 if the light comes from several sides.
	Toward mgl32.Vec3
}

// Reset forgets the lamps.
func (l *Lamps) Reset() { l.List, l.Slabs, l.unsorted = l.List[:0], l.Slabs[:0], l.unsorted[:0] }

// Add adds a lamp whose numbers are finite, unless it gives no light. Call Index after the last.
func (l *Lamps) Add(position, color mgl32.Vec3, radius float32) {
	if strength := max(color[0], color[1], color[2]); strength > 0 && radius > 0 {
		l.unsorted = append(l.unsorted, Lamp{position, radius, color, strength})
	}
}

// Index fills the exported fields from the lamps that were added.
func (l *Lamps) Index() {
	if len(l.unsorted) == 0 {
		return
	}
	l.keys = l.keys[:0]
	var sumOfBits uint64
	for i := range l.unsorted {
		l.keys = append(l.keys, uint64(^math.Float32bits(l.unsorted[i].Strength))<<32|uint64(i))
		sumOfBits += uint64(math.Float32bits(l.unsorted[i].Radius))
	}
	slices.Sort(l.keys)
	// The mean of floats' bits is close to their geometric mean, which one huge lamp hardly moves.
	l.SlabsPerUnit = 2 / math.Float32frombits(uint32(sumOfBits/uint64(len(l.keys))))
	sets := (len(l.keys) + LampsPerSet - 1) / LampsPerSet * 3 * SlabCount
	l.Slabs = slices.Grow(l.Slabs, sets)[:sets]
	clear(l.Slabs)
	for i, key := range l.keys {
		lamp := &l.unsorted[uint32(key)]
		l.List = append(l.List, *lamp)
		for axis, centre := range lamp.Position {
			slabs := l.Slabs[(i/LampsPerSet*3+axis)*SlabCount:]
			first := l.slab(centre - lamp.Radius)
			for slab := range min(l.slab(centre+lamp.Radius)-first+1, SlabCount) {
				slabs[(first+slab)&(SlabCount-1)][i%LampsPerSet/32] |= 1 << (i % 32)
			}
		}
	}
}

// slab returns the number of the slab that holds a coordinate, before it wraps.
func (l *Lamps) slab(x float32) int {
	const limit = 1 << 29
	if x *= l.SlabsPerUnit; x > -limit {
		return int(math.Floor(float64(min(x, limit))))
	}
	return -limit
}

// At returns the lamps' light at a point. A lamp gives Color × (1 − (distance/Radius)²)².
//
// A quad takes it at its instance's position. A ribbon takes it at the centre of each Section, and a mesh at each vertex,
// and it is interpolated between those.
func (l *Lamps) At(point affine.Vec) (light Lamplight) {
	var color, toward affine.Vec
	var weight float32
	x, y, z := l.slab(point.X)&(SlabCount-1), l.slab(point.Y)&(SlabCount-1), l.slab(point.Z)&(SlabCount-1)
	left := LampsPerPoint
	for word := 0; word*32 < len(l.List) && left > 0; word++ {
		slabs, w := l.Slabs[word/len(LampSet{})*3*SlabCount:], word%len(LampSet{})
		for near := slabs[x][w] & slabs[SlabCount+y][w] & slabs[2*SlabCount+z][w]; near != 0 && left > 0; near &= near - 1 {
			lamp := &l.List[word*32+bits.TrailingZeros32(near)]
			to := affine.At(&lamp.Position).Sub(point).Scaled(1 / lamp.Radius)
			squared := to.Dot(to)
			if !(squared < 1) {
				continue
			}
			share := (1 - squared) * (1 - squared)
			color, weight = color.Along(*affine.At(&lamp.Color), share), weight+share*lamp.Strength
			// The direction shrinks to nothing close to the lamp, so that the light doesn't flip as a sprite passes through it.
			toward = toward.Along(to, share*lamp.Strength/float32(math.Sqrt(float64(max(squared, 1.0/64)))))
			left--
		}
	}
	if weight > 0 {
		light = Lamplight{color.Array(), toward.Scaled(1 / weight).Array()}
	}
	return light
}
