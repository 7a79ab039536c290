package main

import (
	"unsafe"

	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/anime/anime/internal/program"
)

var (
	mixA           = words("mixA", program.MixA, program.MixA, program.MixA, program.MixA)
	mixB           = words("mixB", program.MixB, program.MixB, program.MixB, program.MixB)
	stride         = words("stride", program.Stride, program.Stride, program.Stride, program.Stride)
	layoutNoise    program.Noise
	layoutOperands program.Operands
)

// noise is a loop of its own because, joined to a pass, its long chain of
// dependent instructions leaves the processor too few sprites to overlap.
func noise() {
	p := newPass("noiseAVX2", "func(rows *struct{}, first *struct{}, out *struct{})")
	given := map[int]op.Mem{chanceSteps: parameter("first"), noises: parameter("out")}
	p.each(uses{slices: []int{transforms, refs, chance, chanceSteps, noises}, prefetched: []int{transforms, chance}, given: given, constants: []op.Mem{mixA, mixB}}, func(l *loop) {
		l.findSteps()
		x, shifted := l.vector(), l.vector()
		b.VPBROADCASTD(l.at(chance), x)
		if l.pair {
			b.VPBROADCASTD(l.at(chance).Offset(4), shifted)
			b.VPBLENDD(op.U8(0xf0), shifted, x, x)
		}
		for i := range l.sprites() {
			advance := b.GP32()
			b.MOVL(l.stepField(i, chanceSteps, unsafe.Offsetof(layoutNoise.Advance)), advance)
			b.ADDL(advance, l.at(chance).Offset(4*i))
		}
		b.VPADDD(l.step(chanceSteps, unsafe.Offsetof(layoutNoise.Offset)), x, x)
		l.hash(x, shifted)
		b.VMULPS(l.step(chanceSteps, unsafe.Offsetof(layoutNoise.Range)), x, x)
		b.VROUNDPS(towardZero, x, x)
		b.VMULPS(l.step(chanceSteps, unsafe.Offsetof(layoutNoise.Gain)), x, x)
		b.VMOVUPS(x, l.at(noises))
	})
}

// hash is program.Bits.
func (l *loop) hash(x, spare reg.VecVirtual) {
	for i, multiplier := range []op.Mem{mixA, mixB} {
		b.VPSRLD(op.U8(16-i), x, spare)
		b.VPXOR(spare, x, x)
		b.VPMULLD(l.constant(multiplier), x, x)
	}
	b.VPSRLD(op.U8(8), x, x)
	b.VCVTDQ2PS(x, x)
}

// draw is program.Operands.Lanes for a list of rows, which isn't empty.
func draw() {
	b.TEXT("drawAVX2", attr.NOSPLIT, "func(o *struct{}, chance *uint32, rows []uint16, out *struct{})")
	o, chances, out := b.Load(b.Param("o"), b.GP64()), b.Load(b.Param("chance"), b.GP64()), b.Load(b.Param("out"), b.GP64())
	rows, end := b.Load(b.Param("rows").Base(), b.GP64()), b.Load(b.Param("rows").Len(), b.GP64())
	b.LEAQ(op.Mem{Base: rows, Index: end, Scale: 2}, end)
	field := func(offset uintptr) op.Mem { return op.Mem{Base: o, Disp: int(offset)} }
	var l loop
	span, gain := l.held(field(unsafe.Offsetof(layoutOperands.Range))), l.held(field(unsafe.Offsetof(layoutOperands.Gain)))
	base, offsets, advance := l.held(field(unsafe.Offsetof(layoutOperands.Base))), b.XMM(), b.GP32()
	b.VPMOVZXBD(field(unsafe.Offsetof(layoutOperands.Draw)), offsets)
	b.VPMULLD(stride, offsets, offsets)
	b.MOVL(field(unsafe.Offsetof(layoutOperands.Draws)), advance)
	b.IMULL(stride, advance)

	b.Label("top")
	row, x := b.GP64(), b.XMM()
	b.MOVWQZX(op.Mem{Base: rows}, row)
	b.VPBROADCASTD(op.Mem{Base: chances, Index: row, Scale: 4}, x)
	b.ADDL(advance, op.Mem{Base: chances, Index: row, Scale: 4})
	b.VPADDD(offsets, x, x)
	l.hash(x, b.XMM())
	b.VMULPS(span, x, x)
	b.VROUNDPS(towardZero, x, x)
	b.VMULPS(gain, x, x)
	b.VADDPS(base, x, x)
	b.VMOVUPS(x, op.Mem{Base: out})
	b.ADDQ(op.U8(16), out)
	b.ADDQ(op.U8(2), rows)
	b.CMPQ(rows, end)
	b.JB(op.LabelRef("top"))
	b.RET()
}
