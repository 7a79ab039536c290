// Command gen writes the AVX2 kernels. It is a module of its own
// so that games don't inherit its requirements.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	build.ConstraintExpr("!purego")
	countdown()
	union("needsAVX2", "func(refs []uint32) uint32", "refs", 4)
	union("tagsAVX2", "func(tags []uint16) uint32", "tags", 2)
	draw()
	noise()
	physics()
	color()
	sprite()
	adopt()
	pack()
	headings()
	gather()
	prefetch()
	prefetchRows()
	build.Generate()
}
