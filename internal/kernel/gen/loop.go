package main

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/anime/anime/internal/program"
)

// The slices of kernel.Rows, in order.
const (
	transforms = iota
	shifts
	colors
	sprites
	refs
	chance
	tags
	commonSteps
	rareSteps
	chanceSteps
	sliceCount

	sliceSize = 24
)

// rowSizes are the bytes that one sprite takes in each column.
var rowSizes = [...]int{transforms: 32, shifts: 16, colors: 16, sprites: 16, refs: 4, chance: 4, tags: 2}

// pass is one generated function: several loops over the same Rows.
type pass struct {
	rows   reg.Register
	labels int
}

func newPass(name, signature string) *pass {
	b.TEXT(name, attr.NOSPLIT, signature)
	return &pass{rows: b.Load(b.Param("rows"), b.GP64())}
}

func (p *pass) label() string {
	p.labels++
	return fmt.Sprintf("l%d", p.labels)
}

// choose emits one branch for each level: the last whose bit is in needs runs, or level 0.
// Each branch must return.
func (p *pass) choose(needs reg.Register, bits []program.Ref, branch func(level int)) {
	for level := len(bits); level > 0; level-- {
		lower := p.label()
		b.TESTL(op.U32(bits[level-1]), needs)
		b.JZ(op.LabelRef(lower))
		branch(level)
		b.Label(lower)
	}
	branch(0)
}

// loop holds the registers of one loop. Its body is emitted twice: for two
// sprites, one in each half of a YMM register, and for a last one in XMM.
type loop struct {
	pair      bool
	index     reg.Register // 2 × the row, since an address can scale by 8 but not 16
	base      [sliceCount]reg.Register
	steps     [2]reg.Register
	constants map[[4]uint32]reg.VecVirtual
}

// uses lists the slices that a loop reads, the columns among them that it prefetches
// from the next block, and the constants that it holds in registers.
type uses struct {
	slices, prefetched []int
	constants          []op.Mem
}

func (u *uses) add(needed bool, slices []int, constants ...op.Mem) {
	if needed {
		u.slices, u.constants = append(u.slices, slices...), append(u.constants, constants...)
	}
}

// each emits a loop over the rows, and then returns.
func (p *pass) each(u uses, body func(*loop)) {
	l := &loop{index: b.GP64(), constants: map[[4]uint32]reg.VecVirtual{}}
	for _, slice := range u.slices {
		l.base[slice] = b.GP64()
		b.MOVQ(op.Mem{Base: p.rows, Disp: slice * sliceSize}, l.base[slice])
	}
	for _, constant := range u.constants {
		l.constants[constantValues[constant]] = b.YMM()
		b.VMOVDQU(constant, l.constants[constantValues[constant]])
	}
	ahead := map[int]reg.Register{}
	for _, column := range u.prefetched {
		ahead[column] = b.GP64()
		b.MOVQ(op.Mem{Base: p.rows, Disp: sliceCount * sliceSize}, ahead[column])
		if column != transforms {
			b.ADDQ(l.base[column], ahead[column])
		}
	}
	last := b.GP64()
	b.MOVQ(op.Mem{Base: p.rows, Disp: refs*sliceSize + 8}, last)
	b.LEAQ(op.Mem{Base: last, Index: last, Scale: 1, Disp: -2}, last)
	b.XORQ(l.index, l.index)
	top, test, done := p.label(), p.label(), p.label()
	b.JMP(op.LabelRef(test))
	b.Label(top)
	l.pair = true
	for _, column := range u.prefetched {
		next := l.at(column)
		if column == transforms {
			next.Index, next.Scale = ahead[column], 1
		} else {
			next.Base = ahead[column]
		}
		b.PREFETCHT1(next)
	}
	body(l)
	b.ADDQ(op.U8(4), l.index)
	if l.base[transforms] != nil {
		b.ADDQ(op.U8(64), l.base[transforms])
	}
	b.Label(test)
	b.CMPQ(l.index, last)
	b.JL(op.LabelRef(top))
	b.JNE(op.LabelRef(done))
	l.pair = false
	body(l)
	b.Label(done)
	b.VZEROUPPER()
	b.RET()
}

func (l *loop) vector() reg.VecVirtual {
	if l.pair {
		return b.YMM()
	}
	return b.XMM()
}

// at addresses the loop's first sprite in a column.
func (l *loop) at(column int) op.Mem {
	if column == transforms {
		return op.Mem{Base: l.base[transforms]}
	}
	return op.Mem{Base: l.base[column], Index: l.index, Scale: uint8(rowSizes[column] / 2)}
}

// load reads a column of 16-byte rows.
func (l *loop) load(column int) reg.VecVirtual {
	v := l.vector()
	b.VMOVUPS(l.at(column), v)
	return v
}

// gather reads 16 bytes for each sprite.
func (l *loop) gather(first, second op.Mem) reg.VecVirtual {
	v := l.vector()
	if l.pair {
		b.VBROADCASTF128(first, v)
		b.VINSERTF128(op.U8(1), second, v, v)
	} else {
		b.VMOVUPS(first, v)
	}
	return v
}

// scatter writes each sprite's 16 bytes 32 bytes apart.
func (l *loop) scatter(v reg.VecVirtual, first op.Mem) {
	b.VMOVUPS(v.AsX(), first)
	if l.pair {
		b.VEXTRACTF128(op.U8(1), v, first.Offset(32))
	}
}

// transform reads the position (offset 0) or speed (offset 16) lanes.
func (l *loop) transform(offset int) reg.VecVirtual {
	return l.gather(l.at(transforms).Offset(offset), l.at(transforms).Offset(offset+32))
}

func (l *loop) sprites() int {
	if l.pair {
		return 2
	}
	return 1
}

// findSteps turns the sprites' Refs into offsets.
func (l *loop) findSteps() {
	for i := range l.sprites() {
		offset := b.GP64()
		b.MOVL(l.at(refs).Offset(4*i), offset.As32())
		b.ANDL(op.U32(program.RefOffset), offset.As32())
		l.steps[i] = offset
	}
}

func (l *loop) stepField(sprite, table int, offset uintptr) op.Mem {
	scale := uint8(1)
	if table == chanceSteps {
		scale = uint8(unsafe.Sizeof(program.Chance{}) / unsafe.Sizeof(program.Common{}))
	}
	return op.Mem{Base: l.base[table], Index: l.steps[sprite], Scale: scale, Disp: int(offset)}
}

// step reads a field of each sprite's step.
func (l *loop) step(table int, offset uintptr) reg.VecVirtual {
	return l.gather(l.stepField(0, table, offset), l.stepField(1, table, offset))
}

var constantValues = map[op.Mem][4]uint32{}

// words declares a constant with the same four words in each half.
func words(name string, w, x, y, z uint32) op.Mem {
	value := [4]uint32{w, x, y, z}
	constant := b.GLOBL(name, attr.RODATA|attr.NOPTR)
	for i := range 8 {
		b.DATA(4*i, op.U32(value[i%4]))
	}
	constantValues[constant] = value
	return constant
}

func floats(name string, w, x, y, z float32) op.Mem {
	return words(name, math.Float32bits(w), math.Float32bits(x), math.Float32bits(y), math.Float32bits(z))
}

// constant returns the register that holds c, or c itself if the loop holds none.
func (l *loop) constant(c op.Mem) op.Op {
	held, ok := l.constants[constantValues[c]]
	switch {
	case !ok:
		return c
	case l.pair:
		return held
	}
	return held.AsX()
}
