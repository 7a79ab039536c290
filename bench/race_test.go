package bench

import (
	"slices"
	"sync"
	"testing"
	"time"
)

// A contender is one of the cases that a benchmark compares. Its tick function runs one tick, and
// returns how long the measured part took and how many sprites it handled.
type contender struct {
	name string
	tick func() (time.Duration, int)
}

// turn is how long a contender runs before the next takes over.
const turn = 25 * time.Millisecond

// race runs the contenders in turns, so that changes in the machine's speed affect them all alike.
// It reports each contender's median turn. The first tick of a turn warms the caches, and isn't counted.
func race(b *testing.B, unit string, contenders ...contender) {
	turns := make([][]float64, len(contenders))
	for b.Loop() {
		for i, c := range contenders {
			c.tick()
			var elapsed time.Duration
			sprites := 0
			for start := time.Now(); time.Since(start) < turn; {
				took, n := c.tick()
				elapsed, sprites = elapsed+took, sprites+n
			}
			turns[i] = append(turns[i], float64(elapsed)/float64(sprites))
		}
	}
	b.ReportMetric(0, "ns/op")
	for i, c := range contenders {
		slices.Sort(turns[i])
		b.ReportMetric(turns[i][len(turns[i])/2], c.name+"-"+unit)
	}
}

const perSprite = "ns/sprite"

// whole measures a frame: starting effects, Step or Update, and Collect.
func (s scene) whole(name string) contender {
	return contender{name, func() (time.Duration, int) {
		if s.moveOwners != nil {
			s.moveOwners()
		}
		start := time.Now()
		s.step()
		s.collect()
		return time.Since(start), s.live()
	}}
}

// collecting measures Collect alone, in a scene that keeps running.
func (s scene) collecting(name string) contender {
	return contender{name, func() (time.Duration, int) {
		s.step()
		start := time.Now()
		s.collect()
		return time.Since(start), s.drawn()
	}}
}

// inRuns makes each of a contender's ticks a run of several. Frames that differ in cost, as they do when only
// some have a tick, are then always timed in their true proportions.
func (c contender) inRuns(length int) contender {
	return contender{c.name, func() (elapsed time.Duration, sprites int) {
		for range length {
			took, n := c.tick()
			elapsed, sprites = elapsed+took, sprites+n
		}
		return elapsed, sprites
	}}
}

// copy64 copies 64 bytes for each sprite. It is a baseline that shows the speed of the machine's memory.
func copy64(sprites int) contender { return sharedCopy("copy64", sprites, 1) }

// sharedCopy copies 64 bytes for each sprite, split among goroutines. Comparing two goroutines with one
// shows how much a second core can gain on work that is limited by memory bandwidth.
func sharedCopy(name string, sprites, goroutines int) contender {
	from, to := slices.Repeat([][8]uint64{{1}}, sprites), make([][8]uint64, sprites)
	part := func(i int) { copy(to[i*sprites/goroutines:], from[i*sprites/goroutines:(i+1)*sprites/goroutines]) }
	return contender{name, func() (time.Duration, int) {
		start := time.Now()
		var done sync.WaitGroup
		for i := 1; i < goroutines; i++ {
			done.Go(func() { part(i) })
		}
		part(0)
		done.Wait()
		return time.Since(start), sprites
	}}
}
