//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The offsets in a drawlist.Instance.
#define SIZE 16
#define FRAME 24
#define MATERIAL 26
#define COLOR 28
#define INSTANCE 32

// WITH applies an instruction to an operand in memory, which need not be aligned.
#define WITH(instruction, from, to) MOVUPS from, X14; instruction X14, to
#define OF_MATERIAL(field) (field)(R9)
#define TERM(i) MULPS X3, X2; WITH(ADDPS, (constants_sine+16*i)(BX), X2)
#define VERTEX(i, places) MOVUPS places, (48*i)(DI); MOVUPS X6, (48*i+16)(DI); MOVUPS X7, (48*i+32)(DI)

// This repeats the renderer's addSprite. The function plainly in write_test.go does the same arithmetic in Go.
//
// func write(r *Run, c *constants) int
TEXT ·write(SB), NOSPLIT, $0-24
	MOVQ   r+0(FP), AX
	MOVQ   c+8(FP), BX
	MOVQ   Run_Instances(AX), SI
	MOVQ   Run_Vertices(AX), DI
	MOVB   Run_Kind(AX), R8
	MOVUPS constants_magnitude(BX), X13
	PXOR   X12, X12
	XORL   CX, CX
	XORL   R12, R12

next:
	CMPQ    CX, Run_Instances+8(AX)
	JGE     done
	MOVWLZX MATERIAL(SI), R9
	CMPQ    R9, Run_Materials+8(AX)
	JGE     done
	IMULQ   $Material__size, R9
	ADDQ    Run_Materials(AX), R9
	CMPB    R8, OF_MATERIAL(Material_Kind)
	JNE     done

	// X0 = x, y and z on screen, and the distance.
	MOVUPS (SI), X4
	PSHUFD $0x00, X4, X0
	PSHUFD $0x55, X4, X1
	PSHUFD $0xaa, X4, X2
	WITH(MULPS, Run_Columns(AX), X0)
	WITH(MULPS, Run_Columns+16(AX), X1)
	WITH(MULPS, Run_Columns+32(AX), X2)
	ADDPS  X1, X0
	ADDPS  X2, X0
	WITH(ADDPS, Run_Columns+48(AX), X0)

	// X2 = the sine and the cosine. The turns are brought within a quarter of 0, where the series is good.
	PSHUFD   $0xff, X4, X1
	WITH(MULPS, constants_perDegree(BX), X1)
	WITH(ADDPS, constants_quarter(BX), X1)
	CVTPS2PL X1, X2
	CVTPL2PS X2, X2
	SUBPS    X2, X1
	MOVAPS   X13, X4
	ANDNPS   X1, X4
	ANDPS    X13, X1
	MOVUPS   constants_half(BX), X2
	SUBPS    X1, X2
	MINPS    X2, X1
	XORPS    X4, X1
	MOVAPS   X1, X3
	MULPS    X1, X3
	MOVUPS   constants_sine(BX), X2
	TERM(1)
	TERM(2)
	TERM(3)
	TERM(4)
	TERM(5)
	MULPS    X1, X2

	// X1 = half of the quad's sides: right, then up.
	PSHUFD   $0x55, X2, X1
	PSHUFD   $0x00, X2, X2
	WITH(MULPS, Run_Axes(AX), X1)
	WITH(MULPS, Run_Turned(AX), X2)
	ADDPS    X2, X1
	MOVQ     SIZE(SI), X2
	UNPCKLPS X2, X2
	MULPS    X2, X1

	// X0 moves from the pivot to the middle.
	MOVUPS OF_MATERIAL(Material_Pivot), X2
	MULPS  X1, X2
	PSHUFD $0x4e, X2, X3
	ADDPS  X3, X2
	MOVLHPS X12, X2
	SUBPS  X2, X0

	// Leave out what is not in view.
	MOVAPS   X1, X2
	ANDPS    X13, X2
	PSHUFD   $0x4e, X2, X3
	ADDPS    X3, X2
	MOVLHPS  X12, X2
	WITH(ADDPS, Run_Reach(AX), X2)
	MOVAPS   X0, X3
	ANDPS    X13, X3
	CMPPS    X2, X3, $2
	MOVMSKPS X3, DX
	CMPL     DX, $15
	JNE      skip

	// X4 = the spot for that size. The levels are small enough to be limited as halves of words.
	MOVAPS  X1, X2
	MULPS   X1, X2
	PSHUFD  $0xb1, X2, X3
	ADDPS   X3, X2
	MOVUPS  OF_MATERIAL(Material_Limit), X3
	PSUBL   X2, X3
	PSRAL   $24, X3
	WITH(PMINSW, OF_MATERIAL(Material_Coarsest), X3)
	WITH(PMAXSW, OF_MATERIAL(Material_Finest), X3)
	PEXTRW  $0, X3, R10
	PEXTRW  $4, X3, R11
	MOVWLZX FRAME(SI), DX
	IMULQ   OF_MATERIAL(Material_PerFrame), DX
	IMULQ   OF_MATERIAL(Material_PerAcross), R10
	ADDQ    R11, DX
	ADDQ    R10, DX
	CMPQ    DX, OF_MATERIAL(Material_Spots+8)
	JGE     done
	MOVQ    OF_MATERIAL(Material_Spots), R10
	MOVQ    (R10)(DX*8), DX
	TESTQ   DX, DX
	JZ      done
	MOVQ      DX, X4
	PUNPCKLWL X12, X4
	CVTPL2PS  X4, X4

	// X6 = the tint, and X7 = the style.
	MOVL      COLOR(SI), X6
	PUNPCKLBW X12, X6
	PUNPCKLWL X12, X6
	CVTPL2PS  X6, X6
	WITH(MULPS, OF_MATERIAL(Material_PerByte), X6)
	PSHUFD    $0xff, X6, X7
	WITH(MULPS, constants_rgb(BX), X6)
	MOVUPS    constants_last(BX), X2
	MULPS     X0, X2
	ADDPS     X2, X6
	WITH(MULPS, OF_MATERIAL(Material_Strengths), X7)
	WITH(ADDPS, OF_MATERIAL(Material_Marks), X7)

	// X0 = the top corners, and X2 = the bottom ones.
	MOVLHPS X0, X0
	WITH(ADDPS, Run_Middle(AX), X0)
	PSHUFD  $0x44, X1, X2
	PSHUFD  $0xee, X1, X1
	WITH(MULPS, constants_leftward(BX), X2)
	ADDPS   X2, X0
	MOVAPS  X0, X2
	ADDPS   X1, X0
	SUBPS   X1, X2

	MOVAPS X0, X1
	MOVAPS X2, X3
	SHUFPS $0x44, X4, X0
	SHUFPS $0x6e, X4, X1
	SHUFPS $0xc4, X4, X2
	SHUFPS $0xee, X4, X3
	VERTEX(0, X0)
	VERTEX(1, X1)
	VERTEX(2, X2)
	VERTEX(3, X3)
	ADDQ   $(4*48), DI
	ADDQ   $4, R12

skip:
	ADDQ $INSTANCE, SI
	INCQ CX
	JMP  next

done:
	MOVQ R12, Run_Filled(AX)
	MOVQ CX, ret+16(FP)
	RET
