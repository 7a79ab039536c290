package bench

import (
	"slices"
	"sync"
	"testing"
	"time"
)

// A contender runs one tick, and returns how long the measured part took and the sprites in it.
type contender struct {
	name string
	tick func() (time.Duration, int)
}

// turn is how long a contender runs before the next takes over.
const turn = 25 * time.Millisecond

// race runs the contenders in turns, so that a machine whose speed wanders slows them
// all alike, and reports each one's median turn. The first tick of a turn only fills the caches.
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

// whole measures starting effects, Step and Collect.
func (s scene) whole(name string) contender {
	return contender{name, func() (time.Duration, int) {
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

// copy64 is the floor: copying 64 bytes for each sprite.
func copy64(sprites int) contender { return sharedCopy("copy64", sprites, 1) }

// sharedCopy splits that copy among goroutines, which shows how much of the memory's speed one core already gets.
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
