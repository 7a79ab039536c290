// Panics makes the runtime walk its stack in each way that it can, and then panics.
package main

import "runtime"

func sum(n *int) int {
	if *n == 0 {
		runtime.GC()
		return 0
	}
	next := *n - 1
	return sum(&next) + *n
}

func fail(message string) { panic(message) }

func survive() {
	defer func() { println("recovered", recover().(string)) }()
	fail("first")
}

func main() {
	n := 1000
	println("sum", sum(&n))
	survive()
	fail("second")
}
