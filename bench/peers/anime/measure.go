//go:build linux

package main

import (
	"cmp"
	"fmt"
	"log"
	"math"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/anime/anime"
)

// measure prints the figures that ../harness.h prints for another engine, and measures them in the same way.
func measure(tick func(), frame *anime.Frame) {
	seconds := secondsPerTick(tick)
	before := spritesOf(frame)
	tick()
	after := spritesOf(frame)
	var moved, y, xx, width float64
	for i, s := range after {
		if i >= len(before) || s.y != before[i].y {
			moved++
		}
		y += s.y
		xx += s.x * s.x
		width += s.width
	}
	n := float64(len(after))
	fmt.Println(seconds*1e9/n, n, moved/n, y/n, math.Sqrt(xx/n), width/n, rankError(after))
}

func secondsPerTick(tick func()) float64 {
	for range 2 * lifeInTicks {
		tick()
	}
	best := math.Inf(1)
	for range 50 {
		var spent, ticks float64
		start := cpuSeconds()
		for spent < 0.03 {
			tick()
			ticks++
			spent = cpuSeconds() - start
		}
		best = min(best, spent/ticks)
	}
	return best
}

// cpuSeconds covers the whole process, so the garbage collector counts too.
func cpuSeconds() float64 {
	var t unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &t); err != nil {
		log.Fatal(err)
	}
	return float64(t.Nano()) * 1e-9
}

type sprite struct{ x, y, width, depth float64 }

func spritesOf(frame *anime.Frame) []sprite {
	sprites := make([]sprite, frame.Len())
	for i := range sprites {
		corners := frame.Quad(i).Corners
		center := corners[0].Add(corners[3]).Mul(0.5)
		sprites[i] = sprite{
			x:     float64(center.X()),
			y:     float64(center.Y()),
			width: float64(corners[1].Sub(corners[0]).Len()),
			depth: float64(-view.View.Mul4x1(center.Vec4(1)).Z()),
		}
	}
	return sprites
}

func rankError(sprites []sprite) float64 {
	order := make([]int, len(sprites))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sprites[b].depth, sprites[a].depth) })
	var sum float64
	for rank, place := range order {
		sum += math.Abs(float64(place - rank))
	}
	return sum / float64(len(order))
}
