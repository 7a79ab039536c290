package main

import (
	"github.com/mmcloughlin/avo/attr"
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
)

// firstTagUp shifts a pair of tags so that each half has its own sprite's in the high words.
var firstTagUp = func() op.Mem {
	constant := b.GLOBL("firstTagUp", attr.RODATA|attr.NOPTR)
	for i := range 8 {
		b.DATA(4*i, op.U32(16-i/4*16))
	}
	return constant
}()

func pack() {
	p := newPass("packAVX2", "func(rows *struct{}, out []struct{}, lag float32, shifted bool)")
	out := b.Load(b.Param("out").Base(), b.GP64())
	lag, shifted := b.YMM(), b.GP32()
	b.VBROADCASTSS(parameter("lag"), lag)
	b.MOVBLZX(parameter("shifted"), shifted)
	p.choose(shifted, []uint32{1}, func(level int) {
		u := uses{slices: []int{transforms, colors, sprites, tags}, prefetched: []int{transforms, colors, sprites}}
		u.add(level == 1, []int{shifts})
		p.each(u, func(l *loop) {
			place, motion := l.transform(0), l.transform(16)
			if level == 1 {
				b.VADDPS(l.at(shifts), motion, motion)
			}
			if l.pair {
				b.VMULPS(lag, motion, motion)
			} else {
				b.VMULPS(lag.AsX(), motion, motion)
			}
			b.VSUBPS(motion, place, place)

			sprite, look, color := l.load(sprites), l.vector(), l.vector()
			b.VPERMILPS(op.U8(0xff), sprite, look)
			b.VMULPS(sprite, look, look)
			b.VCVTPS2DQ(sprite, sprite)
			b.VPBLENDD(op.U8(0x44), sprite, look, look)
			b.VCVTPS2DQ(l.at(colors), color)
			b.VPACKSSDW(color, color, color)
			b.VPACKUSWB(color, color, color)
			b.VPBLENDD(lastLane, color, look, look)

			tag := l.vector()
			if l.pair {
				b.VPBROADCASTD(l.at(tags), tag)
				b.VPSLLVD(firstTagUp, tag, tag)
			} else {
				b.VPBROADCASTW(l.at(tags), tag)
			}
			b.VPBLENDW(op.U8(1<<5), tag, look, look)

			if !l.pair {
				b.VMOVUPS(place, op.Mem{Base: out})
				b.VMOVUPS(look, op.Mem{Base: out, Disp: 16})
				return
			}
			for i, halves := range []op.U8{0x20, 0x31} {
				instance := b.YMM()
				b.VPERM2F128(halves, look, place, instance)
				b.VMOVUPS(instance, op.Mem{Base: out, Disp: 32 * i})
			}
			b.ADDQ(op.U8(64), out)
		})
	})
}

func parameter(name string) op.Mem {
	resolved, err := b.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}
