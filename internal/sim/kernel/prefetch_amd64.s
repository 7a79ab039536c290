//go:build !purego

#include "textflag.h"

TEXT ·PrefetchRows(SB), NOSPLIT, $0-40
	MOVQ column+0(FP), BX
	MOVQ rowBytes+8(FP), DX
	MOVQ rows_base+16(FP), SI
	MOVQ rows_len+24(FP), CX

loop:
	DECQ       CX
	JLT        done
	MOVWQZX    (SI)(CX*2), AX
	IMULQ      DX, AX
	// This prefetches into the L2 cache, because Zen 4 drops most of a burst of prefetches into L1.
	PREFETCHT1 (BX)(AX*1)
	JMP        loop

done:
	RET
