//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// vectorRows picks the form that each kernel's assembly jumps to: 16 for AVX-512, 8 for AVX2, and 0 for the portable one.
var vectorRows = widestVector()

func widestVector() uint8 {
	switch {
	// Processors from before VBMI2 lower their clock for wide vectors, which would slow the rest of the game.
	case hasAVX512() && cpu.X86.HasAVX512VBMI2:
		return 16
	case cpu.X86.HasAVX2:
		return 8
	}
	return 0
}

// hasAVX512 reports whether the processor has every instruction that the AVX-512 forms use.
func hasAVX512() bool {
	x86 := &cpu.X86
	return x86.HasAVX512F && x86.HasAVX512BW && x86.HasAVX512DQ && x86.HasAVX512VL
}
