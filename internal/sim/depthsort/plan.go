package depthsort

import (
	"math"
	"slices"
)

// A keying is a way to make keys.
type keying int

const (
	// byCell cuts a range of depths into equal cells.
	byCell keying = iota
	// byDepth keeps every bit of the depth, for a frame that would crowd into few cells.
	byDepth
	// bySerial is for a frame that is nearly all at one depth.
	bySerial
)

// A plan says how to make one frame's keys. It is made from a sample of the sprites. A bad plan costs only time, because the
// sprites outside its range get the first key or the last, and their ties are then broken.
type plan struct {
	keying keying
	// long keys have three digits, and short ones two.
	long bool
	// With byCell, depth*scale + offset is firstCell plus the key.
	scale, offset float32
	// With bySerial, key 0 stands for this depth and serial.
	depth  float32
	serial uint32
}

const (
	lastShortKey = 1<<(2*digitBits) - 1
	// firstCell is where kernel.Quantize counts from.
	firstCell = 1 << 23

	minSample, maxSample = 32, 128
	spritesPerSample     = 256
)

func (p *plan) digits() int {
	if p.long {
		return 3
	}
	return 2
}

// newPlan also returns all the serials, if the plan needs them.
func newPlan(depths []float32, source Serials) (p plan, serials []uint32) {
	n := len(depths)
	var room [maxSample]uint32
	sample := room[:min(max(n/spritesPerSample, minSample), maxSample)]
	stride := n / len(sample)
	for i := range sample {
		sample[i] = depthKey(depths[i*stride+stride/2])
	}
	slices.Sort(sample)
	trim := 1 + len(sample)/128
	trimmed := sample[trim : len(sample)-trim]
	if trimmed[0] != trimmed[len(trimmed)-1] {
		return planCells(trimmed, n), nil
	}
	depth := keyDepth(trimmed[0])
	if math.IsNaN(float64(depth)) {
		return plan{keying: byDepth, long: true}, nil
	}
	serials = source.All()
	for i := range sample {
		sample[i] = serials[i*stride+stride/2]
	}
	return planSerials(depth, slices.Min(sample), slices.Max(sample), n), serials
}

// planCells spreads a sorted sample of depth keys over the middle cells, and leaves a margin each side for the tails.
func planCells(sample []uint32, n int) plan {
	const margin = lastShortKey / 6
	far, near := keyDepth(sample[0]), keyDepth(sample[len(sample)-1])
	scale := (lastShortKey - 2*margin) / (near - far)
	offset := firstCell + margin - float32(far*scale)
	usable := scale < 0 && math.Abs(float64(offset)) <= math.MaxFloat32
	if n >= mark || !usable || crowded(sample, scale, n) {
		return plan{keying: byDepth, long: true}
	}
	return plan{keying: byCell, scale: scale, offset: offset}
}

// crowded says whether the cells would leave so many ties that a third pass is cheaper.
// Equal depths don't count, because no number of bits would part them.
func crowded(sample []uint32, scale float32, n int) bool {
	const stretch, cellsPerSprite = 4, 1
	tight, wanted := 0, float32(n/len(sample)*stretch*cellsPerSprite)
	for i := stretch; i < len(sample); i++ {
		cells := (keyDepth(sample[i]) - keyDepth(sample[i-stretch])) * scale
		if cells < wanted && sample[i-1] != sample[i] {
			tight++
		}
	}
	return tight > len(sample)/4
}

// planSerials gives each serial its own key. Most of the room to spare goes
// below the sample, because a few sprites are much older than the rest.
func planSerials(depth float32, oldest, newest uint32, n int) plan {
	span := newest - oldest
	if n >= mark || span > lastShortKey/4*3 {
		return plan{keying: bySerial, long: true, depth: depth}
	}
	first := oldest - min(oldest, (lastShortKey-span)/4*3)
	return plan{keying: bySerial, depth: depth, serial: min(first, math.MaxUint32-lastShortKey)}
}
