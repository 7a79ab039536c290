package main

import (
	"log"
	"slices"
)

// A registerFile gives out vector registers, and takes each back after its value's last use. It never spills.
type registerFile struct {
	k              *kernel
	vectors, masks int
	busy           [2 * firstMask]bool
	of             map[*node]int
	lastUse        map[*node]*node
	temporaries    []int
	// peak is one more than the highest register that has been taken.
	peak int
}

// firstMask is the number of the first mask register. On a processor that has none, masks are held in vector registers.
const firstMask = 32

func newRegisterFile(k *kernel, vectors, masks int) *registerFile {
	r := &registerFile{k: k, vectors: vectors, masks: masks, of: map[*node]int{}, lastUse: map[*node]*node{}}
	for _, n := range k.nodes {
		for _, arg := range n.args {
			r.lastUse[origin(arg)] = n
		}
	}
	return r
}

// origin returns the node that computed a value, skipping the operations that only change its type.
func origin(n *node) *node {
	for n.op == bitsOp || n.op == fromBitsOp {
		n = n.args[0]
	}
	return n
}

func (r *registerFile) take() int { return r.takeFrom(0, r.vectors, 1) }

// takeFrom takes a run of adjacent registers from a range, and returns the first.
func (r *registerFile) takeFrom(first, count, run int) int {
	for free := first; free+run <= first+count; free++ {
		if !slices.Contains(r.busy[free:][:run], true) {
			for i := range run {
				r.reserve(free + i)
			}
			r.peak = max(r.peak, free+run)
			return free
		}
	}
	log.Fatalf("%s holds too many values at once: store some sooner, or load them later", r.k.name)
	return 0
}

func (r *registerFile) reserve(register int) { r.busy[register] = true }

func (r *registerFile) give(registers ...int) {
	for _, register := range registers {
		r.busy[register] = false
	}
}

// temporary returns a register that lasts for the current node.
func (r *registerFile) temporary() int { return r.temporaryRun(1) }

// temporaryRun returns the first of several adjacent registers that last for the current node.
func (r *registerFile) temporaryRun(run int) int {
	first := r.takeFrom(0, r.vectors, run)
	for i := range run {
		r.temporaries = append(r.temporaries, first+i)
	}
	return first
}

func (r *registerFile) define(n *node) int {
	if n.class == maskClass && r.masks > 0 {
		r.of[n] = r.takeFrom(firstMask, r.masks, 1)
	} else {
		r.of[n] = r.take()
	}
	return r.of[n]
}

// defineOver gives n a certain register, if that is free.
func (r *registerFile) defineOver(n *node, register int) bool {
	if r.busy[register] {
		return false
	}
	r.of[n] = register
	r.reserve(register)
	return true
}

// defineParts hands a fetch's registers to those of its parts that are used.
func (r *registerFile) defineParts(fetched *node, registers [4]int) {
	r.give(registers[:]...)
	for _, n := range r.k.nodes {
		if n.form == part && n.args[0] == fetched {
			r.of[n] = registers[n.number]
			r.reserve(r.of[n])
		}
	}
}

// release frees the temporary registers, and the register of each argument that no node after user needs.
func (r *registerFile) release(user *node, args []*node) {
	r.give(r.temporaries...)
	r.temporaries = nil
	for _, arg := range args {
		arg = origin(arg)
		if register, held := r.of[arg]; held && r.lastUse[arg] == user {
			r.give(register)
			delete(r.of, arg)
		}
	}
}

func (r *registerFile) finish(n *node) { r.release(n, n.args) }

// readOnce reports whether a loaded value has a single use, with no store in between that could change what is read.
func (k *kernel) readOnce(loaded *node) bool {
	uses, stored := 0, false
	for _, n := range k.nodes[slices.Index(k.nodes, loaded):] {
		for _, arg := range n.args {
			if origin(arg) == loaded && origin(n) == n {
				uses++
				if stored {
					return false
				}
			}
		}
		stored = stored || n.form == store || n.form == emit
	}
	return uses == 1
}
