package drawlist

import (
	"cmp"
	"slices"
)

// A Group is a consecutive part of the drawing order whose sprites are on the same layer and have the same y to sort by.
type Group struct {
	Layer int
	// Down grows toward the bottom of the screen. It is the y of the sprites' effects after the view's View matrix,
	// times Contents.DownSign. It is 0 unless the view sorts by y.
	Down float32
	// End is the position in the drawing order just after the group's last sprite.
	End int
}

// CompareGroups orders groups as they are drawn.
func CompareGroups(a, b Group) int {
	if a.Layer != b.Layer {
		return cmp.Compare(a.Layer, b.Layer)
	}
	return cmp.Compare(a.Down, b.Down)
}

// Search returns how many quads are on a lower layer, or on that one and higher on the screen than y.
func (c *Contents) Search(layer int, y float32) int {
	place := Group{Layer: layer}
	if c.SortedByY {
		place.Down = y*c.DownSign - c.DownSlack
	}
	before, _ := slices.BinarySearchFunc(c.Groups, place, CompareGroups)
	switch {
	case before == 0:
		return 0
	case c.notPlainCount == 0:
		return c.Groups[before-1].End
	}
	return c.QuadEnds()[before-1]
}

// QuadEnds returns, for each group, how many quads there are up to its end. The list's NotPlainCount must not be 0.
func (c *Contents) QuadEnds() []int {
	c.Quads()
	return c.quads.ends
}
