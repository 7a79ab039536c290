package depthsort

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/anime/anime/internal/dev/alloctest"

	"github.com/anime/anime/internal/sim/kernel"
)

// inTurn is that many workers who share one goroutine and take the parts last first.
type inTurn int

func (w inTurn) Count() int { return int(w) }

func (w inTurn) Run(parts int, task func(part, worker int)) {
	for part := parts - 1; part >= 0; part-- {
		task(part, part%int(w))
	}
}

// atOnce is that many workers with a goroutine each.
type atOnce int

func (w atOnce) Count() int { return int(w) }

func (w atOnce) Run(parts int, task func(part, worker int)) {
	var done sync.WaitGroup
	for worker := range int(w) {
		done.Go(func() {
			for part := worker; part < parts; part += int(w) {
				task(part, worker)
			}
		})
	}
	done.Wait()
}

func pick(r *rand.Rand, values ...float32) float32 { return values[r.IntN(len(values))] }

func bell(r *rand.Rand) float32 { return float32(r.NormFloat64() * 20) }

// rarely returns odd once in so many times, and otherwise usual.
func rarely(r *rand.Rand, times int, odd, usual float32) float32 {
	if r.IntN(times) == 0 {
		return odd
	}
	return usual
}

func awkward(r *rand.Rand) float32 {
	inf, nan := float32(math.Inf(1)), float32(math.NaN())
	return pick(r, nan, -nan, inf, -inf, math.MaxFloat32, -math.MaxFloat32, 1e-45, -1e-45, 0, math.Float32frombits(1<<31))
}

type shape struct {
	name  string
	depth func(r *rand.Rand, i int) float32
}

var shapes = []shape{
	{"bell", func(r *rand.Rand, _ int) float32 { return bell(r) }},
	{"flat", func(*rand.Rand, int) float32 { return 3 }},
	{"layers", func(r *rand.Rand, _ int) float32 { return pick(r, -1, 0, 1, 2) }},
	{"outliers", func(r *rand.Rand, _ int) float32 { return rarely(r, 2000, pick(r, -1e9, 1e9), bell(r)) }},
	{"clusters", func(r *rand.Rand, _ int) float32 { return pick(r, -3000, 0, 5000) + bell(r) }},
	{"nearly flat", func(r *rand.Rand, _ int) float32 { return rarely(r, 500, bell(r), 0) }},
	{"half flat", func(r *rand.Rand, _ int) float32 { return rarely(r, 2, bell(r), 0) }},
	{"steps", func(r *rand.Rand, _ int) float32 { return float32(r.IntN(3000)) }},
	{"rising", func(_ *rand.Rand, i int) float32 { return float32(i / 3) }},
	{"falling", func(_ *rand.Rand, i int) float32 { return float32(-i) }},
	{"zeros", func(r *rand.Rand, _ int) float32 { return pick(r, 0, math.Float32frombits(1<<31)) }},
	{"denormal", func(r *rand.Rand, _ int) float32 { return math.Float32frombits(r.Uint32() & (1<<31 | 1<<12 - 1)) }},
	{"infinite", func(r *rand.Rand, _ int) float32 { return rarely(r, 300, awkward(r), float32(math.Inf(-1))) }},
	{"NaN", func(r *rand.Rand, _ int) float32 { return rarely(r, 300, awkward(r), float32(math.NaN())) }},
	{"far", func(r *rand.Rand, _ int) float32 { return 1e6 + bell(r) }},
	{"huge", func(r *rand.Rand, _ int) float32 { return (r.Float32()*2 - 1) * math.MaxFloat32 }},
	{"any bits", func(r *rand.Rand, _ int) float32 { return math.Float32frombits(r.Uint32()) }},
	{"awkward", func(r *rand.Rand, _ int) float32 { return awkward(r) }},
	{"some awkward", func(r *rand.Rand, _ int) float32 { return rarely(r, 300, awkward(r), bell(r)) }},
}

// A frame is the input to one Sort.
type frame struct {
	depths  []float32
	serials []uint32
}

func (f frame) Fetch(indexes []uint32) {
	for i, index := range indexes {
		indexes[i] = f.serials[index]
	}
}

func (f frame) All() []uint32 { return f.serials }

// newFrame numbers the sprites in a random order, stride apart. An odd stride keeps them unique as they wrap.
func newFrame(r *rand.Rand, s shape, n int, stride uint32) frame {
	f := frame{make([]float32, n, n+kernel.Group), make([]uint32, n)}
	first := r.Uint32()
	for i, age := range r.Perm(n) {
		f.depths[i] = s.depth(r, i)
		f.serials[i] = first + uint32(age)*stride
	}
	return f
}

func (f frame) sorted(s *Sorter, covering Range, workers Workers) []uint32 {
	to := make([]uint32, len(f.depths))
	for i := range to {
		to[i] = math.MaxUint32 // so that a place left unwritten shows
	}
	s.Sort(to, slices.Grow(slices.Clone(f.depths), kernel.Group), &f, covering, workers)
	return to
}

// compare is the reference order, in which NaN is the least depth.
func (f frame) compare(a, b int) int {
	return cmp.Or(cmp.Compare(f.depths[b], f.depths[a]), cmp.Compare(f.serials[a], f.serials[b]))
}

func (f frame) check(sorted []uint32, covering Range) error {
	seen := make([]bool, len(sorted))
	nearest, nearestCovering := -1, -1
	for at, index := range sorted {
		i := int(index)
		if i >= len(seen) || seen[i] {
			return fmt.Errorf("place %d holds %d, which is repeated or out of range", at, index)
		}
		seen[i] = true
		rival := nearestCovering
		if i >= covering.First && i < covering.End {
			rival, nearestCovering = nearest, i
		}
		if rival >= 0 && f.compare(rival, i) > 0 {
			return fmt.Errorf("place %d: depth %g, serial %d follows depth %g, serial %d",
				at, f.depths[i], f.serials[i], f.depths[rival], f.serials[rival])
		}
		if nearest < 0 || f.compare(nearest, i) < 0 {
			nearest = i
		}
	}
	return nil
}

func TestOrderIsExactAndTheSameForAnyWorkers(t *testing.T) {
	for seed, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, uint64(seed)))
			var used Sorter
			sizes := []int{0, 1, 2, 3, 52_000, 25_000}
			for range 30 {
				sizes = append(sizes, r.IntN(4<<r.IntN(12)))
			}
			for _, n := range sizes {
				f := newFrame(r, s, n, []uint32{1, 11, 2654435761}[r.IntN(3)])
				count := []int{0, min(1, n), n / 5, n / 5, n, n}[r.IntN(6)]
				if n >= 20_000 {
					count = max(count, n/5)
				}
				first := r.IntN(n - count + 1)
				covering := Range{first, first + count}
				want := f.sorted(new(Sorter), covering, inTurn(1))
				if err := f.check(want, covering); err != nil {
					t.Fatalf("%d sprites, %v covering: %v", n, covering, err)
				}
				for _, workers := range []Workers{inTurn(1), atOnce(2), inTurn(3), atOnce(7)} {
					if !slices.Equal(f.sorted(&used, covering, workers), want) {
						t.Fatalf("%d sprites, %v covering: %d workers give another order", n, covering, workers.Count())
					}
				}
			}
		})
	}
}

// From this size on, an index leaves no room in an item for a digit and a mark.
func TestOverAMillionSprites(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 0))
	for i, n := range []int{mark - 1, mark + 1} {
		f := newFrame(r, shapes[1-i], n, 1)
		if err := f.check(f.sorted(new(Sorter), Range{End: n / 5}, atOnce(2)), Range{End: n / 5}); err != nil {
			t.Errorf("%d sprites: %v", n, err)
		}
	}
}

func TestSteadyStateDoesNotAllocate(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	for _, n := range []int{3000, 66_000} {
		var frames []frame
		for _, s := range shapes {
			frames = append(frames, newFrame(r, s, n+r.IntN(n/10)-n/20, 11))
		}
		to := make([]uint32, 2*n)
		for _, workers := range []Workers{inTurn(1), inTurn(2)} {
			allocations := alloctest.Count(func() func() {
				// The call that warms up sees only the first shape.
				var s Sorter
				turn := frames[:1]
				return func() {
					for i := range turn {
						f := &turn[i]
						s.Sort(to[:len(f.depths)], f.depths, f, Range{End: n / 5}, workers)
					}
					turn = frames
				}
			})
			if allocations != 0 {
				t.Errorf("%d sprites, %d workers: %v allocations", n, workers.Count(), allocations)
			}
		}
	}
}

func BenchmarkSort(b *testing.B) {
	for _, s := range shapes[:5] {
		for _, n := range []int{7500, 150_000} {
			b.Run(fmt.Sprint(s.name, "/", n), func(b *testing.B) {
				// Several frames, so that the branch predictor can't learn one.
				r := rand.New(rand.NewPCG(3, 0))
				frames := make([]frame, 8)
				for i := range frames {
					frames[i] = newFrame(r, s, n, 11)
				}
				var sorter Sorter
				to := make([]uint32, n)
				for i := 0; b.Loop(); i++ {
					f := &frames[i%len(frames)]
					sorter.Sort(to, f.depths, f, Range{End: n / 5}, inTurn(1))
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(n), "ns/sprite")
			})
		}
	}
}
