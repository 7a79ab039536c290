package systems

import (
	"sync"
	"unsafe"

	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/kernel"
	"github.com/anime/anime/internal/program"
)

// job is one block's share of a phase.
type job struct {
	block *block
	// For births: the first new row, and the ends of the block's list of runs.
	first, firstRun, lastRun int
	// For collecting: where the block's instances and planes go, and how many it kept.
	instances, planes, kept int
}

// crew shares a phase's jobs among workers. Each takes a consecutive stretch, so reading
// the workers' queues in turn gives the same order however many there are.
type crew struct {
	workers []*worker
	// active are those that took part in the last phase.
	active []*worker
	jobs   []job
	task   func(*worker, *job)
	done   sync.WaitGroup
}

// worker is one goroutine's scratch space, and its queues of what the engine must do afterwards.
type worker struct {
	engine *Engine
	// background is made once, so that starting a goroutine allocates nothing.
	background func()
	stretch    []job

	// next is the block of the next job, to prefetch from.
	next *columns
	rows kernel.Rows
	*scratch

	losses []loss
	births []birth
	// queued and dropped count children, of which the queue holds the budget at most.
	queued  int
	dropped uint64
	lights  []light
	// colored counts the lights that have their colour.
	colored int
	events  []event
}

// scratch is what a worker needs while it works on one block.
type scratch struct {
	columns *columns
	// delivering says that the rows in the VM are new children. runOf then has each one's run.
	delivering bool
	runOf      [blockRows]uint32

	due    [blockRows]uint16
	queues queues
	// drawn holds the operands of the VM's op.
	drawn      [cohortRows]program.Lanes
	lentAnchor anchor
	// lastSpeeds are what the rows moved with on the last tick, and directions those of this tick's last O.
	lastSpeeds, directions [blockRows]affine.Vec

	// What the VM leaves for the block's later passes.
	needs  program.Ref
	nudges nudges
	ended  []uint16

	// lanes holds the noise while stepping, and the motions while collecting.
	lanes               [2][blockRows]program.Lanes
	headings, distances [blockRows]float32
}

// rowsPerWorker is the least work that repays waking a goroutine.
const rowsPerWorker = 24_000

func (e *Engine) hire(workers int) {
	for range workers {
		w := &worker{engine: e}
		w.background = func() {
			defer e.done.Done()
			w.work()
		}
		e.workers = append(e.workers, w)
	}
}

// share runs task on every job. rows is the size of the work, in sprites stepped.
// Goroutines last only for the phase, so a world needs no closing.
func (e *Engine) share(task func(*worker, *job), rows int) {
	e.task = task
	e.active = e.workers[:max(1, min(len(e.workers), rows/rowsPerWorker))]
	for i, w := range e.active {
		w.stretch = e.jobs[i*len(e.jobs)/len(e.active) : (i+1)*len(e.jobs)/len(e.active)]
		if i > 0 {
			e.done.Add(1)
			go w.background()
		}
	}
	e.active[0].work()
	e.done.Wait()
}

func (w *worker) work() {
	if w.scratch == nil {
		w.scratch = &scratch{ended: make([]uint16, 0, blockRows)}
		w.rows.Noises = [2][]program.Lanes{w.lanes[0][:], w.lanes[1][:]}
	}
	w.rows.Steps = w.engine.program.Steps
	for i := range w.stretch {
		w.next = &w.stretch[min(i+1, len(w.stretch)-1)].block.Columns
		w.rows.Ahead = uintptr(unsafe.Pointer(w.next)) - uintptr(unsafe.Pointer(&w.stretch[i].block.Columns))
		w.engine.task(w, &w.stretch[i])
		// A stale job must not keep a freed block alive.
		w.stretch[i].block = nil
	}
}

// rowsOf returns some of a block's rows as the kernels see them: components as plain lanes.
func (w *worker) rowsOf(c *columns, first, end int) *kernel.Rows {
	r := &w.rows
	r.Transforms = asLanes(&c.transforms)[first:end]
	r.Colors = (*[blockRows]program.Lanes)(unsafe.Pointer(&c.colors))[first:end]
	r.Sprites = (*[blockRows]program.Lanes)(unsafe.Pointer(&c.sprites))[first:end]
	r.Shifts, r.Refs, r.Chance, r.Tags = c.shifts[first:end], c.refs[first:end], c.chance[first:end], c.tags[first:end]
	return r
}

func asLanes(transforms *[blockRows]components.Transform) *[blockRows]kernel.Transform {
	return (*[blockRows]kernel.Transform)(unsafe.Pointer(transforms))
}

// needsOf returns what the rows' steps need of the kernels, and what the VM has asked for.
func (w *worker) needsOf(rows *kernel.Rows) program.Ref {
	needs := kernel.Needs(rows.Refs) | w.needs
	w.needs = 0
	return needs
}
