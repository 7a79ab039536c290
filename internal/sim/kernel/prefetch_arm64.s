//go:build !purego

#include "textflag.h"

TEXT ·PrefetchRows(SB), NOSPLIT, $0-40
	MOVD column+0(FP), R0
	MOVD turnBytes+8(FP), R1
	MOVD rows_base+16(FP), R2
	MOVD rows_len+24(FP), R3
	CBZ  R3, done

loop:
	MOVHU.P 2(R2), R4
	AND     $3, R4, R5
	SUB     R5, R4, R4
	MADD    R1, R0, R5, R5
	ADD     R4<<2, R5, R4
	PRFM    (R4), PLDL2KEEP
	SUB     $1, R3
	CBNZ    R3, loop

done:
	RET
