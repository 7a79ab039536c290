// Package pool shares work among goroutines, for as long as that is faster than not.
package pool

import (
	"runtime"
	"sync/atomic"
	"time"
)

const (
	maxDefaultWorkers = 8
	mostWorkers       = 256
	// rowsPerWorker is the least work that may repay waking a goroutine.
	rowsPerWorker = 12_000
	// partsPerWorker is enough to even out the workers, and few enough that prefetching is seldom cut short.
	partsPerWorker = 5
	// linger is how long a helper goroutine waits for more work before it ends. Because helpers end, a world needs no closing.
	linger = 120 * time.Microsecond
)

// A Pool runs the parts of a task, on the calling goroutine and on helpers. Workers claim parts in order as they come free, so
// a slow core holds up no other.
type Pool struct {
	helpers []helper
	// count is how many workers may take part in the coming tasks.
	count    int
	governor governor

	task func(part, worker int)
	// ticket packs the task's number of workers, its number of parts and the next part to claim. Being one word, it can't be mixed
	// up with another task's.
	ticket   atomic.Uint64
	finished atomic.Int64
}

const partBits = 24

type helper struct {
	running atomic.Bool
	// start is made once, so that starting a goroutine allocates nothing.
	start func()
}

// New returns a pool of at most so many workers. Zero or less stands for the default.
func New(workers int) *Pool {
	if workers <= 0 {
		workers = min(runtime.GOMAXPROCS(0), maxDefaultWorkers)
	}
	p := &Pool{helpers: make([]helper, min(workers, mostWorkers)-1), count: 1}
	for i := range p.helpers {
		p.helpers[i].start = func() { p.help(i + 1) }
	}
	return p
}

// Plan readies the pool for work on so many rows. It returns the most workers that so much work can ever get, so that the
// caller can allocate for them all, and the number of parts to cut it into this time.
func (p *Pool) Plan(rows int) (workers, parts int) {
	workers = p.workersFor(rows)
	if workers == 1 || p.governor.alone {
		p.count = 1
		return workers, 1
	}
	p.count = workers
	return workers, workers * partsPerWorker
}

func (p *Pool) workersFor(rows int) int { return max(1, min(1+len(p.helpers), rows/rowsPerWorker)) }

// Count returns how many workers Run may use.
func (p *Pool) Count() int { return p.count }

// Run calls task once for each part, and returns when all are done.
func (p *Pool) Run(parts int, task func(part, worker int)) {
	if p.count == 1 || parts == 1 {
		for part := range parts {
			task(part, 0)
		}
		return
	}
	p.task = task
	p.finished.Store(0)
	p.ticket.Store((uint64(p.count)<<partBits | uint64(parts)) << partBits)
	p.wake()
	p.work(0)
	// Only parts that are under way are waited for, never a helper that has yet to wake.
	for spins := 1; p.finished.Load() < int64(parts); spins++ {
		pause(spins)
	}
}

func (p *Pool) wake() {
	woke := false
	for i := range p.count - 1 {
		if h := &p.helpers[i]; h.running.CompareAndSwap(false, true) {
			go h.start()
			woke = true
		}
	}
	if woke {
		// The scheduler saves the newest goroutine for this core, and another sleeps before it
		// steals that one: about 0.1 ms on Linux. So let the newest be one that doesn't matter.
		go func() {}()
	}
}

// work runs parts until none is left, and reports whether it ran any.
func (p *Pool) work(worker int) (worked bool) {
	const mask = 1<<partBits - 1
	for {
		ticket := p.ticket.Load()
		workers, parts, next := int(ticket>>(2*partBits)), int(ticket>>partBits&mask), int(ticket&mask)
		if next == parts || worker >= workers {
			return worked
		}
		if p.ticket.CompareAndSwap(ticket, ticket+1) {
			p.task(next, worker)
			p.finished.Add(1)
			worked = true
		}
	}
}

func (p *Pool) help(worker int) {
	defer p.helpers[worker-1].running.Store(false)
	idleSince := time.Now()
	for spins := 1; ; spins++ {
		if p.work(worker) {
			idleSince = time.Now()
		} else if pause(spins) && time.Since(idleSince) > linger {
			return
		}
	}
}

// pause lets other goroutines run now and then during a spin, and reports whether it did.
func pause(spins int) bool {
	if spins%4096 != 0 {
		return false
	}
	runtime.Gosched()
	return true
}

// Stretch cuts some jobs into parts, and returns the range of jobs in one of them. The later parts are shorter, so that the
// workers finish together.
func Stretch(jobs, part, parts int) (first, end int) {
	left := func(part int) int { return int(int64(jobs) * int64((parts-part)*(parts-part)) / int64(parts*parts)) }
	return jobs - left(part), jobs - left(part+1)
}

// Measure runs a tick or a Collect of so many rows, and times it if they are enough to share.
func (p *Pool) Measure(rows int, work func()) {
	if p.workersFor(rows) == 1 {
		work()
		return
	}
	start := time.Now()
	work()
	p.governor.add(time.Since(start), rows)
}

// NextTick lets the pool decide again whether to share.
func (p *Pool) NextTick() { p.governor.decide() }
