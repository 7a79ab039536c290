package main

import "time"

// A meter averages durations over a period, so that the figure on screen is steady enough to read.
type meter struct {
	total time.Duration
	count int
	mean  time.Duration
}

// add records the time that count events took together.
func (m *meter) add(took time.Duration, count int) {
	m.total += took
	m.count += count
}

// settle ends a period, and makes its average the figure on screen. A period with no events keeps the last figure.
func (m *meter) settle() {
	if m.count > 0 {
		*m = meter{mean: m.total / time.Duration(m.count)}
	}
}

// meters are the timings on screen. step is the time of one tick, and the others are times of one frame.
type meters struct{ step, collect, draw, frame meter }

func (m *meters) settle() {
	m.step.settle()
	m.collect.settle()
	m.draw.settle()
	m.frame.settle()
}
