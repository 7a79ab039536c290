package compile

import (
	"fmt"
	"slices"

	"github.com/anime/anime/internal/digest"
	"github.com/anime/anime/internal/sim/program"
)

// This file finds what the block ops of different scripts have in common: their shapes, which let the scripts share a table, and
// sometimes all their numbers too.

// A shapeList is the shape of one block op with its ease in each kernel loop, and the digest of those that follow it.
type shapeList struct {
	first  program.Shape
	curves program.PageField
	// keys stands for the curves that first's picks point to, in any library.
	keys         [4]digest.Digest
	clamps, flat bool
	rest         digest.Digest
}

// digestOf returns a digest that stands for a list in any library.
func (c *compiler) digestOf(list shapeList) digest.Digest {
	sum, known := c.shapeDigests[list]
	if !known {
		sum = digest.Of(fmt.Append(nil, list))
		c.shapeDigests[list] = sum
	}
	return sum
}

// A placing is where a script's deltas are in the library's table, and the shortcuts to its numbers.
type placing struct {
	deltas []uint32
	program.Shortcuts
}

// numbers stands for all the deltas and block ops of a script.
type numbers struct {
	archetype        program.Archetype
	deltas, operands digest.Digest
}

// placeWithBlockOps adds the script's deltas and block ops to the library, unless another script has the very same.
func (e *emitter) placeWithBlockOps(archetype program.Archetype) placing {
	e.scratchOps, e.scratchRecords = e.blockOps.List, e.scratchRecords[:0]
	for loop := range e.kernelLoops {
		e.scratchRecords = e.blockOps.AppendRecord(e.scratchRecords, 1+loop)
	}
	key := numbers{archetype, digest.Of(e.deltas), digest.Of(e.scratchRecords)}
	p, known := e.placings[key]
	if known {
		return p
	}
	for i := range e.deltas {
		if loopOf(&e.deltas[i]) > 0 {
			e.deltas[i].Owner = uint32(1 + len(e.placings))
		}
	}
	e.blockOps.List = slices.Clone(e.blockOps.List)
	if p.deltas, p.Page = e.table.place(e.deltas, archetype); p.Page != nil {
		e.indexByDelta(p.deltas)
	}
	p.BlockOps = e.blockOps
	e.placings[key] = p
	return p
}
