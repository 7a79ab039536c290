// Package alloctest counts allocations for tests.
package alloctest

import (
	"runtime"
	"testing"
)

const trials = 5

// Count returns how many allocations one call of a function makes, after another call has warmed it up. prepare returns a new
// function for each trial.
//
// The runtime's own allocations are counted too, as when it starts a thread. Those come by chance, while the function's come
// on every trial, so the result is the smallest count of several trials.
func Count(prepare func() (run func())) int {
	fewest := -1
	for trial := 0; trial < trials && fewest != 0; trial++ {
		run := prepare()
		// A collection that is under way allocates a little.
		runtime.GC()
		if count := int(testing.AllocsPerRun(1, run)); fewest < 0 || count < fewest {
			fewest = count
		}
	}
	return fewest
}
