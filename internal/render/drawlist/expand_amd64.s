//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LEN 8   // the offset of a slice's length
#define AHEAD 16 // how many sprites ahead an instance is prefetched
#define ONE 0x3f800000

// This repeats expandSpritesPortably, which repeats Contents.Corners. expand_vector_test.go compares it with the first.
//
// func expandSprites(job *spriteJob) int
TEXT ·expandSprites(SB), NOSPLIT, $0-16
	MOVQ    job+0(FP), DI
	MOVQ    spriteJob_instances(DI), SI
	MOVQ    spriteJob_indexes(DI), R8
	MOVQ    (spriteJob_faces+LEN)(DI), R9
	MOVQ    spriteJob_corners(DI), R10
	MOVQ    spriteJob_faces(DI), R11
	MOVQ    spriteJob_stride(DI), R12
	LEAQ    ·sineTable(SB), R13
	MOVUPS  spriteJob_right(DI), X8
	MOVUPS  spriteJob_up(DI), X9
	MOVSD   ·stepsPerDegree(SB), X10
	PCMPEQL X11, X11
	PSRLO   $4, X11 // a mask that keeps x, y and z
	MOVL    $ONE, AX
	MOVQ    AX, X12
	PSLLO   $12, X12 // a u of 1, which follows z in a Corner
	XORL    BX, BX
	JMP     test

sprite:
	MOVQ       BX, AX
	TESTQ      R8, R8
	JZ         fetch
	MOVL       (R8), AX
	LEAQ       AHEAD(BX), CX
	CMPQ       CX, R9
	JGE        advance
	IMUL3Q     $AHEAD, R12, CX
	MOVL       (R8)(CX*1), CX
	SHLQ       $5, CX
	PREFETCHT0 (SI)(CX*1)

advance:
	ADDQ R12, R8

fetch:
	// AX is the instance, and DX its quadMaterial.
	CMPQ    AX, (spriteJob_instances+LEN)(DI)
	JAE     done
	SHLQ    $5, AX
	ADDQ    SI, AX
	MOVWLZX Instance_Material(AX), DX
	CMPQ    DX, (spriteJob_materials+LEN)(DI)
	JAE     done
	MOVW    DX, Face_Material(R11)
	IMUL3Q  $quadMaterial__size, DX, DX
	ADDQ    spriteJob_materials(DI), DX
	CMPB    quadMaterial_apart(DX), $0
	JNE     done

	// X0 and X1 are the image's right and up.
	CMPB      quadMaterial_oriented(DX), $0
	JEQ       turn
	MOVL      Instance_Angle(AX), CX
	SUBL      $const_indexZero, CX
	CMPQ      CX, (spriteJob_planes+LEN)(DI)
	JAE       done
	SHLQ      $5, CX
	ADDQ      spriteJob_planes(DI), CX
	MOVUPS    Plane_Right(CX), X0
	MOVUPS    Plane_Up(CX), X1
	ANDPS     X11, X0
	ANDPS     X11, X1
	JMP       corners

turn:
	MOVSS     Instance_Angle(AX), X2
	CVTSS2SD  X2, X2
	MULSD     X10, X2
	CVTTSD2SQ X2, CX
	XORPS     X3, X3
	CVTSQ2SD  CX, X3
	SUBSD     X3, X2
	CVTSD2SS  X2, X2
	UNPCKLPS  X2, X2
	ANDL      $(const_sineSteps-1), CX
	SHLL      $4, CX
	MOVQ      (R13)(CX*1), X3
	MOVQ      8(R13)(CX*1), X4
	MULPS     X4, X2
	ADDPS     X3, X2
	PSHUFD    $0x55, X2, X0 // the cosine
	PSHUFD    $0x00, X2, X2 // the sine
	MOVAPS    X0, X1
	MOVAPS    X2, X3
	MULPS     X8, X0
	MULPS     X9, X2
	ADDPS     X2, X0
	MULPS     X9, X1
	MULPS     X8, X3
	SUBPS     X3, X1

corners:
	MOVQ   Instance_Size(AX), X2
	PSHUFD $0x55, X2, X3
	PSHUFD $0x00, X2, X2
	MULPS  X2, X0
	MULPS  X3, X1
	MOVQ   quadMaterial_toLeft(DX), X2
	PSHUFD $0x55, X2, X3
	PSHUFD $0x00, X2, X2
	MULPS  X0, X2
	MULPS  X1, X3
	MOVUPS Instance_Position(AX), X4
	SUBPS  X2, X4
	ADDPS  X3, X4
	ADDPS  X4, X0
	MOVAPS X4, X5
	MOVAPS X0, X6
	SUBPS  X1, X5
	SUBPS  X1, X6
	ANDPS  X11, X4
	ANDPS  X11, X0
	ANDPS  X11, X5
	ANDPS  X11, X6
	ORPS   X12, X0
	ORPS   X12, X6

	// The rest of a Corner is its v and its colour.
	MOVL   Instance_Color(AX), CX
	SHLQ   $32, CX
	MOVUPS X4, (0*Corner__size)(R10)
	MOVQ   CX, (0*Corner__size+16)(R10)
	MOVUPS X0, (1*Corner__size)(R10)
	MOVQ   CX, (1*Corner__size+16)(R10)
	ORQ    $ONE, CX
	MOVUPS X5, (2*Corner__size)(R10)
	MOVQ   CX, (2*Corner__size+16)(R10)
	MOVUPS X6, (3*Corner__size)(R10)
	MOVQ   CX, (3*Corner__size+16)(R10)

	MOVWLZX  Instance_Frame(AX), AX
	MOVL     quadMaterial_mask(DX), CX
	ANDL     AX, CX
	XORPS    X2, X2
	CVTSL2SS CX, X2
	MULSS    quadMaterial_fade(DX), X2
	MOVSS    X2, Face_Fade(R11)
	MOVL     quadMaterial_shift(DX), CX
	SHRL     CX, AX
	MOVW     AX, Face_Frame(R11)
	ADDL     quadMaterial_step(DX), AX
	XORL     CX, CX
	CMPL     AX, quadMaterial_end(DX)
	CMOVLCC  CX, AX
	MOVW     AX, Face_Next(R11)

	ADDQ $(4*Corner__size), R10
	ADDQ $Face__size, R11
	INCQ BX

test:
	CMPQ BX, R9
	JLT  sprite

done:
	MOVQ BX, ret+8(FP)
	RET
