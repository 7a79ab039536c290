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
	p, keys, depths, counts := &s.plan, s.keys[first:end], s.depths[first:end], &s.counts[part]
	clear(counts[:p.digits()])
	switch p.keying {
	case byCell:
		p.cellKeys(keys, depths, counts)
	case byDepth:
		depthKeys(keys, depths, counts)
	case bySerial:
		p.serialKeys(keys, depths, s.serials[first:end], counts)
	}
	if p.long {
		for _, key := range keys {
			counts[2][key>>(2*digitBits)]++
		}
	}
	if len(s.keys) >= manySprites {
		warm(s.spare[first:end])
	}
}

// manySprites is the count above which the sort's arrays no longer stay in the cache by themselves.
const manySprites = 30_000

// warm reads through an array that a pass will scatter to, which is far cheaper than missing the cache
// in random order. The result and the directive keep the compiler from dropping the loads.
//
//go:noinline
func warm(items []uint32) (sum uint32) {
	for i := 0; i < len(items); i += 16 {
		sum += items[i]
	}
	return sum
}

// add counts a key's first two digits.
func (h *histogram) add(key uint32) {
	h[0][key%buckets]++
	h[1][key>>digitBits%buckets]++
}

func (p *plan) cellKeys(keys []uint32, depths []float32, counts *histogram) {
	cells := kernel.Lanes{p.scale, p.offset, lastShortKey}
	for first := 0; first < len(keys); first += batch {
		some := keys[first:min(first+batch, len(keys))]
		kernel.Quantize(len(some), kernel.At(&some[0]), kernel.At(&depths[first]), &cells)
		counts.addAll(some)
	}
}

//go:noinline
func (h *histogram) addAll(keys []uint32) {
	for ; len(keys) > 4; keys = keys[4:] {
		h.add(keys[0])
		h.add(keys[1])
		h.add(keys[2])
		h.add(keys[3])
	}
	for _, key := range keys {
		h.add(key)
	}
}

func depthKeys(keys []uint32, depths []float32, counts *histogram) {
	keys = keys[:len(depths)]
	for i, depth := range depths {
		key := depthKey(depth)
		keys[i] = key
		counts.add(key)
	}
}

func (p *plan) serialKeys(keys []uint32, depths []float32, serials []uint32, counts *histogram) {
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
		counts.add(key)
	}
}
