package collect

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/render/drawlist"
)

// A jobIndex leads back from an instance to the job that packed it.
//
// It also gives the sort its serial numbers. Those are seldom needed and not in the cache, so they are left in their block,
// unless some of its rows are hidden. The instances are then in another order than the rows, and the packer copies them.
type jobIndex struct {
	jobs []packJob
	// firstJobs has, for each run of instancesPerEntry instances, the first job that may have packed one of them.
	firstJobs []uint32
	// spans repeats what is needed of each job, close together.
	spans []jobSpan
	// copied has the serials that the packers have copied.
	copied []uint32
}

type jobSpan struct {
	first, end uint32
	serials    *ecs.IntColumn
}

const instancesPerEntry = 64

// build must follow the jobs' being given their places in a list of so many instances.
func (x *jobIndex) build(jobs []packJob, instances int) {
	clear(x.spans)
	x.jobs, x.spans, x.firstJobs = jobs, x.spans[:0], drawlist.Resize(x.firstJobs, instances/instancesPerEntry+1)
	entry := 0
	for i := range jobs {
		j := &jobs[i]
		span := jobSpan{first: uint32(j.first), end: uint32(j.first + j.shown)}
		if j.shown == j.block.Len {
			span.serials = &j.block.Columns.Serial
		}
		for x.spans = append(x.spans, span); entry*instancesPerEntry < int(span.end); entry++ {
			x.firstJobs[entry] = uint32(i)
		}
	}
}

// find returns the index of the job that packed an instance.
func (x *jobIndex) find(instance uint32) uint32 {
	i := x.firstJobs[instance/instancesPerEntry]
	for x.spans[i].end <= instance {
		i++
	}
	return i
}

// Fetch replaces some instances by their serial numbers. The ribbons' heads, which come before the
// first job and draw nothing, share that of the instance after them.
func (x *jobIndex) Fetch(instances []uint32) {
	heads := x.spans[0].first
	for i, instance := range instances {
		instance = max(instance, heads)
		if span := &x.spans[x.find(instance)]; span.serials != nil {
			instances[i] = span.serials[instance-span.first]
		} else {
			instances[i] = x.copied[instance]
		}
	}
}

// All returns every instance's serial number.
func (x *jobIndex) All() []uint32 {
	for _, span := range x.spans {
		if span.serials != nil {
			copy(x.copied[span.first:span.end], span.serials[:])
		}
	}
	heads := x.spans[0].first
	for head := range heads {
		x.copied[head] = x.copied[heads]
	}
	return x.copied
}
