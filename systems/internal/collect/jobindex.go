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

// find returns the index of the job that packed an instance. For a ribbon's head it returns one that starts later.
func (x *jobIndex) find(instance uint32) uint32 {
	i := x.firstJobs[instance/instancesPerEntry]
	for x.spans[i].end <= instance {
		i++
	}
	return i
}

// Fetch replaces some instances by their serial numbers. That of a ribbon's head, which draws nothing, is 0.
func (x *jobIndex) Fetch(instances []uint32) {
	for i, instance := range instances {
		switch span := &x.spans[x.find(instance)]; {
		case instance < span.first:
			instances[i] = 0
		case span.serials == nil:
			instances[i] = x.copied[instance]
		default:
			instances[i] = span.serials[instance-span.first]
		}
	}
}

// All returns every instance's serial number.
func (x *jobIndex) All() []uint32 {
	clear(x.copied[:x.spans[0].first])
	for _, span := range x.spans {
		if span.serials != nil {
			copy(x.copied[span.first:span.end], span.serials[:])
		}
	}
	return x.copied
}
