// Package depthsort puts a frame's sprites in drawing order.
//
// Each sprite gets an integer key that may tie where the drawing order doesn't, but never contradicts it.
// A radix sort orders the sprites' indexes by key, and the ties are broken afterwards.
package depthsort

import (
	"math/bits"

	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/kernel"
)

// Workers runs task(part, worker) once for each part in [0, parts), on up to Count() goroutines,
// and returns when all are done. worker is below Count(), and one worker runs one part at a time.
type Workers interface {
	Count() int
	Run(parts int, task func(part, worker int))
}

// Serials gives the sprites' serial numbers, which order those at one depth. Most frames need few of them.
type Serials interface {
	// Fetch replaces some indexes by their serials. Several goroutines may call it at once.
	Fetch(indexes []uint32)
	// All returns every sprite's.
	All() []uint32
}

// Sorter holds the scratch space for sorting. The zero value is ready to use.
type Sorter struct {
	job
	// order holds items: an item is a sprite's index with a tag above it. Equal keys get equal tags, and unequal ones seldom do.
	// The passes go to and fro between order and the result. keys is indexed by sprite, and the usual frame doesn't touch it.
	order, keys []uint32
	// counts has a histogram for each worker. Once the items are in order of key, it is that worker's scratch space.
	counts []histogram
	// bounds divides order into the parts that are finished.
	bounds []int
	// task is runPart bound to owner. Binding allocates, so it is done only once for each Sorter.
	task  func(part, worker int)
	owner *Sorter
}

// A Range is the sprites from First up to End, which is left out.
type Range struct{ First, End int }

func (r Range) has(index uint32) bool { return index-uint32(r.First) < uint32(r.End-r.First) }

// A job is what the workers of one Sort share.
type job struct {
	to     []uint32
	depths []float32
	source Serials
	// serials is nil unless the plan is bySerial.
	serials  []uint32
	covering Range
	workers  Workers
	// workerCount is how many of the workers the job can keep busy.
	workerCount int
	plan        plan
	// indexMask takes the tag off an item.
	indexMask uint32
	pass      func(s *Sorter, part, worker int)
	// digit is the one being sorted by.
	digit int
	// lastTag is where the backward half of the high pass starts counting tags.
	lastTag uint32
}

const (
	// Fewer sprites than this don't repay a plan and its histograms.
	fewSprites = 256
	// Fewer sprites than this don't repay waking a worker.
	spritesPerWorker = 12_000
	// Several parts a worker make up for one that starts late.
	partsPerWorker = 8
)

// Sort writes the sprites' indexes to to, in drawing order: greater
// depth first, and at equal depth lower serial first. Serials are unique. NaN is the least depth.
// depths must have the capacity for kernel.Group more.
//
// The sprites in covering may cover what is behind them. The rest only add light, so they may be out of
// order with each other. The result depends on nothing but the sprites.
func (s *Sorter) Sort(to []uint32, depths []float32, serials Serials, covering Range, workers Workers) {
	n := len(to)
	s.job = job{
		to: to, depths: depths[: n : n+kernel.Group], source: serials, covering: covering,
		workers:     workers,
		workerCount: max(1, min(workers.Count(), n/spritesPerWorker)),
		indexMask:   max(uint32(1)<<bits.Len(uint(n-1)), mark) - 1,
	}
	s.reserve(n, workers.Count())
	if n < fewSprites {
		s.sortFew()
	} else {
		s.plan, s.serials = newPlan(s.depths, serials)
		s.run(s.workerCount, (*Sorter).keyPart)
		s.sortByKey()
		s.finish()
	}
	s.job = job{}
}

// Expect makes room for so many workers, so that a later Sort that first has them allocates nothing.
func (s *Sorter) Expect(workers int) {
	if len(s.counts) < workers {
		s.counts = make([]histogram, workers)
		s.bounds = make([]int, workers*partsPerWorker+1)
	}
}

func (s *Sorter) reserve(n, workers int) {
	for _, items := range [...]*[]uint32{&s.keys, &s.order} {
		*items = drawlist.Resize(*items, n+kernel.Group)[:n]
	}
	s.Expect(workers)
	if s.owner != s {
		s.owner, s.task = s, s.runPart
	}
}

// sortFew treats the whole frame as one tie.
func (s *Sorter) sortFew() {
	for i := range s.order {
		s.order[i] = uint32(i)
	}
	s.finishTie(0, len(s.order), 0)
}

func (s *Sorter) run(parts int, pass func(s *Sorter, part, worker int)) {
	if parts == 1 {
		pass(s, 0, 0)
		return
	}
	s.pass = pass
	s.workers.Run(parts, s.task)
}

func (s *Sorter) runPart(part, worker int) { s.pass(s, part, worker) }

// share returns the bounds of one of so many equal parts of the sprites.
func (s *Sorter) share(part, parts int) (first, end int) {
	n := int64(len(s.to))
	// A kernel may overrun the last part, but no other.
	bound := func(part int) int { return min(kernel.RoundUp(int(n*int64(part)/int64(parts))), int(n)) }
	return bound(part), bound(part + 1)
}
