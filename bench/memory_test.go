package bench

import (
	"runtime"
	"slices"
	"testing"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/alloctest"
)

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// bytesPerSprite returns the heap memory of a world in its steady state, divided by its live sprites.
func bytesPerSprite(tb testing.TB, w workload) float64 {
	world := newWorld(1)
	w.inEngine(tb, world)
	with, sprites := heapBytes(), world.Len()
	return (with - heapBytes()) / float64(sprites)
}

func BenchmarkMemory(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(bytesPerSprite(b, fountain(b)), "fountain-B/sprite")
		b.ReportMetric(bytesPerSprite(b, jitter(b)), "jitter-B/sprite")
		b.ReportMetric(bytesPerSprite(b, crowd(b)), "crowd-B/sprite")
	}
}

// mebibytes returns the heap memory that a level's world and frame hold. That leaves out its library.
func (l level) mebibytes() float64 {
	before := heapBytes()
	s := l.play()
	held := heapBytes() - before
	runtime.KeepAlive(s)
	runtime.KeepAlive(l)
	return held / (1 << 20)
}

func BenchmarkLevelMemory(b *testing.B) {
	first, last, sparse := libraryLevels(b)
	levels := map[string]level{"gallery": gallery(b, 1), "first": first, "last": last, "sparse": sparse}
	for b.Loop() {
		for name, l := range levels {
			b.ReportMetric(l.mebibytes(), name+"-MiB")
		}
	}
}

func TestSpritesTakeAtMost128Bytes(t *testing.T) {
	for name, w := range map[string]workload{"fountain": fountain(t), "jitter": jitter(t)} {
		if size := bytesPerSprite(t, w); size < 64 || size > 128 {
			t.Errorf("%s takes %.1f bytes a sprite", name, size)
		}
	}
}

func TestDrainedWorldGivesItsMemoryBack(t *testing.T) {
	world := drained(t)
	with := heapBytes()
	runtime.KeepAlive(world)
	if held := with - heapBytes(); held > 4<<20 {
		t.Errorf("it holds %.0f bytes", held)
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	for _, v := range append(slices.Concat(variants(t), shapes(t)),
		variant{"jitter", jitter(t), nil}, variant{"crowd", crowd(t), nil}, variant{"sorted", fountain(t).with(t, "amb add", "amb alpha"), nil},
	) {
		for _, workers := range []int{1, 2} {
			if allocs := alloctest.Count(func() func() {
				s := v.inWorld(t, anime.NewWorld(anime.Config{Workers: workers}))
				return func() {
					for range 100 {
						s.step()
						s.collect()
					}
				}
			}); allocs > 0 {
				t.Errorf("%s with %d workers: %v allocations in 100 ticks", v.name, workers, allocs)
			}
		}
	}
}
