//go:build !purego

#include "textflag.h"

TEXT ·PrefetchRows(SB), NOSPLIT, $0-40
	MOVQ column+0(FP), BX
	MOVQ turnBytes+8(FP), DX
	MOVQ rows_base+16(FP), SI
	MOVQ rows_len+24(FP), CX

loop:
	DECQ       CX
	JLT        done
	MOVWQZX    (SI)(CX*2), AX
	MOVL       AX, DI
	ANDL       $3, DI
	SUBL       DI, AX
	IMULQ      DX, DI
	LEAQ       (DI)(AX*4), AX
	// This prefetches into the L2 cache, because Zen 4 drops most of a burst of prefetches into L1.
	PREFETCHT1 (BX)(AX*1)
	JMP        loop

done:
	RET
