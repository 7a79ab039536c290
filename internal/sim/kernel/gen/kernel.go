package main

import (
	"slices"
	"strings"
)

// A kernel is straight-line code that runs for each of n rows.
type kernel struct {
	name, doc string
	params    []*param
	nodes     []*node
}

// A paramKind is one of the Go types that kernels take.
type paramKind struct {
	goType      string
	size, align int
	// sample names the method of the test's inputs that makes up an argument of this kind.
	sample string
}

var (
	columnsKind = &paramKind{"Columns", 16, 8, "columns"}
	operandKind = &paramKind{"Operand", 24, 8, "operand"}
	tableKind   = &paramKind{"*Lanes", 8, 8, "table"}
	recordsKind = &paramKind{"*Lanes", 8, 8, "records"}
	rowSetKind  = &paramKind{"*RowSet", 8, 8, "rowSet"}
	wholeKind   = &paramKind{"uint32", 4, 4, "whole"}
)

type param struct {
	k    *kernel
	name string
	kind *paramKind
	// prefetched says that the columns belong to a block, and so are probably not in the cache.
	prefetched bool
	// streamed records are written with non-temporal stores, which bypass the cache. They must be aligned to their size.
	streamed bool
	// width is how many Lanes make one record, or one entry of a table.
	width int
}

// A node is one operation of a kernel. A node with an op is arithmetic, and any other reads or writes a parameter.
type node struct {
	k     *kernel
	op    *op
	form  form
	class class
	args  []*node
	param *param
	// For a gather, index is the column of indices, and mask says which of their bits are used.
	index, mask *param
	// number is a lane, a shift count or a constant's bits.
	number uint32
}

type form int

const (
	arithmetic form = iota
	constant
	uniform // the same for all rows: a whole argument, or one number of a table
	load
	store
	fetch // four numbers for each row, from a table or from records
	part  // one of a fetch's four
	emit  // write a record
	flag  // write a row's bit
)

type class int

const (
	floatClass class = iota
	intClass
	maskClass
)

func define(name, doc string, body func(k *kernel)) *kernel {
	k := &kernel{name: name, doc: doc}
	body(k)
	k.prune()
	return k
}

func (k *kernel) add(n node) *node {
	n.k = k
	k.nodes = append(k.nodes, &n)
	return &n
}

// prune drops the nodes that nothing written depends on.
func (k *kernel) prune() {
	used := map[*node]bool{}
	var kept []*node
	for i := len(k.nodes) - 1; i >= 0; i-- {
		n := k.nodes[i]
		if used[n] || n.form == store || n.form == emit || n.form == flag {
			kept = append([]*node{n}, kept...)
			for _, arg := range n.args {
				used[arg] = true
			}
		}
	}
	k.nodes = kept
}

func (k *kernel) param(name string, kind *paramKind) *param {
	p := &param{k: k, name: name, kind: kind}
	k.params = append(k.params, p)
	return p
}

// columns declares adjacent columns of a block. Lane 0 is the first.
func (k *kernel) columns(name string) *param { return k.scratch(name).cold() }

// cold marks the parameter as one to prefetch.
func (p *param) cold() *param {
	p.prefetched = true
	return p
}

func (p *param) needsPrefetch() bool {
	return p.prefetched && (p.kind != columnsKind || len(p.lanes()) > 0)
}

// scratch declares columns that are already in cache.
func (k *kernel) scratch(name string) *param { return k.param(name, columnsKind) }

// operand declares a parameter that gives each row a field of its delta. A kernel may have only one.
func (k *kernel) operand(name string) *param { return k.param(name, operandKind) }

// table declares an array of Lanes.
func (k *kernel) table(name string) *param { return k.wideTable(name, 1) }

// wideTable declares an array whose entries are each width Lanes. width must be a power of two.
func (k *kernel) wideTable(name string, width int) *param {
	p := k.param(name, tableKind)
	p.width = width
	return p
}

// records declares an array with width Lanes for each row.
func (k *kernel) records(name string, width int) *param {
	p := k.param(name, recordsKind)
	p.width = width
	return p
}

func (k *kernel) rowSet(name string) *param { return k.param(name, rowSetKind) }

func (k *kernel) whole(name string) Int {
	return Int{k.add(node{form: uniform, class: intClass, param: k.param(name, wholeKind)})}
}

func (p *param) float(lane int) Float {
	return Float{p.k.add(node{form: load, param: p, number: uint32(lane)})}
}

func (p *param) int(lane int) Int {
	return Int{p.k.add(node{form: load, class: intClass, param: p, number: uint32(lane)})}
}

func (p *param) vec() Vec { return Vec{p.float(0), p.float(1), p.float(2)} }

func (p *param) set(lane int, v value) {
	p.k.add(node{form: store, args: []*node{v.source()}, param: p, number: uint32(lane)})
}

// uniform returns one number of a table, for all rows.
func (p *param) uniform(entry, lane int) Float {
	return Float{p.k.add(node{form: uniform, param: p, number: uint32(4*entry + lane)})}
}

func (p *param) uniformVec(entry int) Vec {
	return Vec{p.uniform(entry, 0), p.uniform(entry, 1), p.uniform(entry, 2)}
}

// gather returns the entry of a table that each row's index names.
func (p *param) gather(index *param, mask Int) [4]Float { return p.gatherLanes(index, mask, 0) }

// gatherLanes returns one of the Lanes of the entry that each row's index names.
func (p *param) gatherLanes(index *param, mask Int, which int) [4]Float {
	return p.parts(node{form: fetch, param: p, index: index, mask: mask.param, number: uint32(which)})
}

// record returns one of the Lanes of each row's record.
func (p *param) record(which int) [4]Float {
	return p.parts(node{form: fetch, param: p, number: uint32(which)})
}

func (p *param) parts(whole node) (lanes [4]Float) {
	fetched := p.k.add(whole)
	for lane := range lanes {
		lanes[lane] = Float{p.k.add(node{form: part, args: []*node{fetched}, number: uint32(lane)})}
	}
	return lanes
}

// setRecord writes all of each row's record.
func (p *param) setRecord(values ...Float) {
	n := node{form: emit, param: p}
	for _, v := range values {
		n.args = append(n.args, v.node)
	}
	p.k.add(n)
}

// flag puts the rows where m holds in a set, and takes the others out.
func (p *param) flag(m Mask) { p.k.add(node{form: flag, args: []*node{m.node}, param: p}) }

func (k *kernel) signature() string {
	list := []string{"n int"}
	for _, p := range k.params {
		list = append(list, p.name+" "+p.kind.goType)
	}
	return strings.Join(list, ", ")
}

func (k *kernel) arguments() string {
	list := []string{"n"}
	for _, p := range k.params {
		list = append(list, p.name)
	}
	return strings.Join(list, ", ")
}

// operandParam returns the kernel's operand, or nil.
func (k *kernel) operandParam() *param {
	for _, p := range k.params {
		if p.kind == operandKind {
			return p
		}
	}
	return nil
}

// lanes returns the lanes of a parameter that the kernel reads or writes.
func (p *param) lanes() (lanes []uint32) {
	for _, n := range p.k.nodes {
		if n.param == p {
			lanes = append(lanes, n.number)
		} else if n.index == p {
			lanes = append(lanes, 0)
		}
	}
	slices.Sort(lanes)
	return slices.Compact(lanes)
}
