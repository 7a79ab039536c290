package main

import "github.com/anime/anime/components"

func scanKernels() []*kernel {
	countDown := func(waits *param) Mask {
		left := waits.int(0).plus(waits.k.bits(1<<32 - components.OneTick))
		waits.set(0, left)
		return left.right(components.DeltaBits).equal(waits.k.bits(0))
	}
	return []*kernel{
		define("Countdown", "takes a tick from each wait, and finds the rows whose wait has ended.", func(k *kernel) {
			waits, due := k.columns("waits"), k.rowSet("due")
			due.flag(countDown(waits))
		}),
		define("CountdownOrLand", "is like Countdown, but also finds the rows that are below their floor.", func(k *kernel) {
			waits, position, floor, due := k.columns("waits"), k.scratch("position"), k.columns("floor"), k.rowSet("due")
			due.flag(countDown(waits).or(position.float(1).less(floor.float(floorLevel))))
		}),
		define("Sift", "finds the rows whose value has its bit set in the word that it picks: see Sieve.", func(k *kernel) {
			values, found, words := k.columns("values"), k.rowSet("found"), k.operand("words")
			found.flag(words.int(0).rightBy(values.int(0).right(3).masked(31)).has(1))
		}),
	}
}
