package depthsort

import (
	"math"

	"github.com/anime/anime/internal/sim/kernel"
)

const signBit = 1 << 31

// depthKey returns a number that rises as depth falls. It is the same for both zeros, and greatest for NaN.
func depthKey(depth float32) uint32 {
	const infinity = 0x7f800000
	b := math.Float32bits(depth)
	size := b &^ signBit
	if size > infinity {
		return signBit + infinity + 1
	}
	negative := uint32(int32(b) >> 31)
	return signBit - (size ^ negative - negative)
}

// keyDepth is the inverse of depthKey.
func keyDepth(key uint32) float32 {
	if key > signBit {
		return math.Float32frombits(key)
	}
	return math.Float32frombits(signBit - key)
}

// keyPart makes one part's keys and counts their digits.
func (s *Sorter) keyPart(part, _ int) {
	first, end := s.share(part, s.workerCount)
	counts := &s.counts[part]
	clear(counts[:s.plan.digits()])
	for ; first < end; first += batch {
		keys := s.planKeys()[first:min(first+batch, end)]
		s.makeKeys(keys, first)
		counts.addAll(keys, s.to[first:])
		if s.plan.long {
			for _, key := range keys {
				counts[2][key>>(2*digitBits)]++
			}
		}
	}
}

// planKeys returns where the plan's keys go. Only the first pass reads short ones,
// so they go in the array that the second will write, which brings that into the cache.
func (s *Sorter) planKeys() []uint32 {
	if s.plan.long {
		return s.keys
	}
	return s.order
}

// makeKeys writes the keys of the sprites from first on. keys must have room for a whole kernel.Group.
func (s *Sorter) makeKeys(keys []uint32, first int) {
	switch p, depths := &s.plan, s.depths[first:][:len(keys)]; p.keying {
	case byCell:
		cells := kernel.Lanes{p.scale, p.offset, lastShortKey}
		kernel.Quantize(len(keys), kernel.At(&keys[0]).Before(4*batch), kernel.At(&depths[0]).Before(4*batch), &cells)
	case byDepth:
		for i, depth := range depths {
			keys[i] = depthKey(depth)
		}
	case bySerial:
		p.serialKeys(keys, depths, s.serials[first:])
	}
}

// add counts a key's first two digits.
func (h *histogram) add(key uint32) {
	h[0][key%buckets]++
	h[1][key>>digitBits%buckets]++
}

// addAll also reads through as much of an array that a pass will scatter to, which is far cheaper than missing the cache
// in random order. The result and the directive keep the compiler from dropping those loads.
//
//go:noinline
func (h *histogram) addAll(keys, cold []uint32) (sum uint32) {
	for ; len(keys) >= 16; keys, cold = keys[16:], cold[16:] {
		sum += cold[0]
		h.add(keys[0])
		h.add(keys[1])
		h.add(keys[2])
		h.add(keys[3])
		h.add(keys[4])
		h.add(keys[5])
		h.add(keys[6])
		h.add(keys[7])
		h.add(keys[8])
		h.add(keys[9])
		h.add(keys[10])
		h.add(keys[11])
		h.add(keys[12])
		h.add(keys[13])
		h.add(keys[14])
		h.add(keys[15])
	}
	for _, key := range keys {
		h.add(key)
	}
	return sum
}

func (p *plan) serialKeys(keys []uint32, depths []float32, serials []uint32) {
	usual, oldest, last := p.depth, p.serial, uint32(lastShortKey)
	if p.long {
		last = math.MaxUint32
	}
	keys, serials = keys[:len(depths)], serials[:len(depths)]
	for i, depth := range depths {
		key := serials[i] - oldest
		if key > last || depth != usual {
			key = last
			if depth > usual || depth == usual && serials[i] < oldest {
				key = 0
			}
		}
		keys[i] = key
	}
}
