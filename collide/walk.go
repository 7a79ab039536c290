package collide

import "math"

// A walk follows a leg across the grid lines of one axis, which are at the whole numbers from 0 to last. Cell i lies after
// line i, so the cells -1 and last stand for everything outside the grid.
type walk struct {
	start, way float64
	cell, last int
	// next is the fraction of the leg at which it leaves the current cell.
	next float64
}

// cellOf returns the cell that holds a coordinate.
func cellOf(at float64, last int) int {
	switch {
	case at >= float64(last):
		return last
	case at >= 0:
		return int(at)
	}
	return -1
}

// begin starts a walk. It fills in w rather than returning a value, since the copy would cost more than a short walk does.
func (w *walk) begin(start, way float64, cell, last int) {
	w.start, w.way, w.cell, w.last = start, way, cell, last
	w.aim()
}

// aim sets next. It measures from the leg's start each time, so that no rounding error builds up.
func (w *walk) aim() {
	switch {
	case w.way > 0 && w.cell < w.last:
		w.next = (float64(w.cell+1) - w.start) / w.way
	case w.way < 0 && w.cell >= 0:
		w.next = (float64(w.cell) - w.start) / w.way
	default:
		w.next = math.Inf(1)
	}
}

// cross goes into the next cell.
func (w *walk) cross() {
	if w.way > 0 {
		w.cell++
	} else {
		w.cell--
	}
	w.aim()
}
