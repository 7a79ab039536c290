//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The offsets in a drawlist.Instance.
#define FRAME 24
#define MATERIAL 26
#define COLOR 28
#define INSTANCE 32

// Go's assembler lacks these. They take the numbers of vectors, and the result goes in the last.
#define OP(code, n, m, d) WORD $(code | m<<16 | n<<5 | d)
#define PLUS(n, m, d) OP(0x4e20d400, n, m, d)
#define PLUS_LOWER(n, m, d) OP(0x0e20d400, n, m, d) // and clears the upper half
#define MINUS(n, m, d) OP(0x4ea0d400, n, m, d)
#define TIMES(n, m, d) OP(0x6e20dc00, n, m, d)
#define TIMES_LANE(n, m, lane, d) OP(0x4f809000 | (lane&1)<<21 | (lane>>1)<<11, n, m, d)
#define LESSER(n, m, d) OP(0x4ea0f400, n, m, d)
#define AS_LARGE(n, m, d) OP(0x6e20ec00, n, m, d) // compares magnitudes
#define ABS(n, d) OP(0x4ea0f800, n, 0, d)
#define ROUND(n, d) OP(0x4e218800, n, 0, d)
#define TO_FLOAT(n, d) OP(0x4e21d800, n, 0, d)
#define INT_MIN(n, m, d) OP(0x4ea06c00, n, m, d)
#define INT_MAX(n, m, d) OP(0x4ea06400, n, m, d)
#define INT_RIGHT(n, by, d) OP(0x4f000400, n, (64-by), d)

#define TERM(term) TIMES(2, 3, 2); PLUS(2, term, 2)
#define VERTEX(zip, corners, spot) zip spot.D2, corners.D2, V5.D2; VST1.P [V5.S4, V6.S4, V7.S4], 48(R3)

// This repeats the renderer's addSprite. The function plainly in write_test.go does the same arithmetic in Go.
//
// func write(r *Run, c *constants) int
TEXT ·write(SB), NOSPLIT, $0-24
	MOVD  r+0(FP), R0
	MOVD  c+8(FP), R8
	FLDPQ constants_perDegree(R8), (F10, F11) // and quarter
	FLDPQ constants_half(R8), (F12, F13)      // and magnitude
	FMOVQ constants_rgb(R8), F15
	FLDPQ constants_leftward(R8), (F16, F31)  // and last
	FLDPQ constants_sine(R8), (F17, F18)
	FLDPQ (constants_sine+32)(R8), (F19, F20)
	FLDPQ (constants_sine+64)(R8), (F21, F22)
	ADD   $Run_Columns, R0, R8
	FLDPQ (R8), (F23, F24)
	FLDPQ 32(R8), (F25, F26)
	FLDPQ (Run_Reach-Run_Columns)(R8), (F27, F28) // and Middle
	FLDPQ (Run_Axes-Run_Columns)(R8), (F29, F30)  // and Turned
	LDP   Run_Instances(R0), (R1, R2)
	MOVD  Run_Vertices(R0), R3
	LDP   Run_Materials(R0), (R4, R5)
	MOVBU Run_Kind(R0), R6
	MOVD  $Material__size, R7
	MOVD  ZR, R14
	MOVD  ZR, R15
	CBZ   R2, done

next:
	MOVHU MATERIAL(R1), R9
	CMP   R5, R9
	BHS   done
	MADD  R7, R4, R9, R9
	MOVBU Material_Kind(R9), R8
	CMP   R6, R8
	BNE   done

	// V0 = x, y and z on screen, and the distance.
	FLDPQ (R1), (F4, F5) // the position and the angle, and the size
	TIMES_LANE(23, 4, 0, 0)
	TIMES_LANE(24, 4, 1, 1)
	TIMES_LANE(25, 4, 2, 2)
	PLUS(0, 1, 0)
	PLUS(0, 2, 0)
	PLUS(0, 26, 0)

	// V2 = the sine and the cosine. The turns are brought within a quarter of 0, where the series is good.
	TIMES_LANE(10, 4, 3, 1)
	PLUS(1, 11, 1)
	ROUND(1, 2)
	MINUS(1, 2, 1)
	ABS(1, 3)
	MINUS(12, 3, 2)
	LESSER(3, 2, 3)
	VBIT V13.B16, V3.B16, V1.B16
	TIMES(1, 1, 3)
	TIMES(17, 3, 2)
	PLUS(2, 18, 2)
	TERM(19)
	TERM(20)
	TERM(21)
	TERM(22)
	TIMES(2, 1, 2)

	// V1 = half of the quad's sides: right, then up.
	TIMES_LANE(29, 2, 1, 1)
	TIMES_LANE(30, 2, 0, 2)
	PLUS(1, 2, 1)
	VZIP1 V5.S4, V5.S4, V2.S4
	TIMES(1, 2, 1)

	// V0 moves from the pivot to the middle.
	FLDPQ Material_Pivot(R9), (F2, F9) // and Marks
	TIMES(2, 1, 2)
	VDUP  V2.D[1], V3.D2
	PLUS_LOWER(2, 3, 2)
	MINUS(0, 2, 0)

	// Leave out what is not in view.
	ABS(1, 2)
	VDUP  V2.D[1], V3.D2
	PLUS_LOWER(2, 3, 2)
	PLUS(2, 27, 2)
	AS_LARGE(2, 0, 3)
	VADDV V3.S4, V3
	FMOVS F3, R8
	CMNW  $4, R8
	BNE   skip

	// V4 = the spot for that size.
	TIMES(1, 1, 2)
	VREV64 V2.S4, V3.S4
	PLUS(2, 3, 2)
	FLDPQ  Material_Strengths(R9), (F7, F3) // and Limit
	VSUB   V2.S4, V3.S4, V3.S4
	INT_RIGHT(3, 24, 3)
	FLDPQ  Material_Finest(R9), (F2, F4)    // and Coarsest
	INT_MIN(3, 4, 3)
	INT_MAX(3, 2, 3)
	VMOV   V3.S[0], R10
	VMOV   V3.S[2], R11
	MOVHU  FRAME(R1), R8
	LDP    Material_PerFrame(R9), (R12, R13) // and PerAcross
	MADD   R12, R11, R8, R8
	MADD   R13, R8, R10, R8
	LDP    Material_Spots(R9), (R12, R13)
	CMP    R13, R8
	BHS    done
	MOVD   (R12)(R8<<3), R8
	CBZ    R8, done
	FMOVD  R8, F4
	VUXTL  V4.H4, V4.S4
	TO_FLOAT(4, 4)

	// V6 = the tint, and V7 = the style.
	FMOVS COLOR(R1), F6
	VUXTL V6.B8, V6.H8
	VUXTL V6.H4, V6.S4
	TO_FLOAT(6, 6)
	FMOVQ Material_PerByte(R9), F14
	TIMES(6, 14, 6)
	TIMES_LANE(7, 6, 3, 7)
	PLUS(7, 9, 7)
	TIMES(6, 15, 6)
	TIMES(0, 31, 2)
	PLUS(6, 2, 6)

	// V0 = the top corners, and V2 = the bottom ones.
	VDUP V0.D[0], V0.D2
	PLUS(0, 28, 0)
	VDUP V1.D[0], V2.D2
	VDUP V1.D[1], V1.D2
	TIMES(2, 16, 2)
	PLUS(0, 2, 0)
	MINUS(0, 1, 2)
	PLUS(0, 1, 0)

	// V8 = the spot's left, bottom, right and top.
	VREV64 V4.S4, V8.S4
	VEXT   $4, V8.B16, V8.B16, V8.B16
	VERTEX(VZIP1, V0, V4)
	VERTEX(VZIP2, V0, V8)
	VERTEX(VZIP1, V2, V8)
	VERTEX(VZIP2, V2, V4)
	ADD    $4, R15

skip:
	ADD $INSTANCE, R1
	ADD $1, R14
	CMP R2, R14
	BLT next

done:
	MOVD R15, Run_Filled(R0)
	MOVD R14, ret+16(FP)
	RET
