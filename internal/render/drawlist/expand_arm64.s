//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define AHEAD 16 // how many sprites ahead an instance is prefetched
#define ONE 0x3f800000

// Go's assembler lacks these. They take the numbers of vectors, and the result goes in the last.
#define PLUS(n, m, d) WORD $(0x4e20d400 | m<<16 | n<<5 | d)
#define MINUS(n, m, d) WORD $(0x4ea0d400 | m<<16 | n<<5 | d)
#define TIMES_LANE(n, m, lane, d) WORD $(0x4f809000 | (lane&1)<<21 | m<<16 | (lane>>1)<<11 | n<<5 | d)

// A Corner is its position with its u, and then its v and its colour, which are in R16.
#define CORNER(position) FMOVQ.P position, 16(R11); MOVD.P R16, 8(R11)

// This repeats expandSpritesPortably, which repeats Contents.Corners. expand_vector_test.go compares it with the first.
//
// func expandSprites(job *spriteJob) int
TEXT ·expandSprites(SB), NOSPLIT, $0-16
	MOVD  job+0(FP), R0
	LDP   spriteJob_instances(R0), (R1, R2)
	LDP   spriteJob_indexes(R0), (R3, R4)
	LDP   spriteJob_materials(R0), (R5, R6)
	LDP   spriteJob_planes(R0), (R7, R8)
	LDP   spriteJob_faces(R0), (R9, R10)
	MOVD  spriteJob_corners(R0), R11
	MOVD  $·sineTable(SB), R12
	FMOVQ spriteJob_right(R0), F28
	FMOVQ spriteJob_up(R0), F29
	FMOVD ·stepsPerDegree(SB), F30
	MOVD  $ONE, R19
	MOVD  $quadMaterial__size, R22
	MOVD  ZR, R13

	// R20 is how far ahead the index to prefetch is, until the face in R21. R10 is where the faces end.
	MOVD $AHEAD, R20
	MUL  R4, R20
	MOVD $Face__size, R26
	MADD R26, R9, R10, R10
	SUB  $(AHEAD*Face__size), R10, R21
	CMP  R21, R9
	BGE  last

sprite:
	CBZ   R3, unsorted
	MOVWU (R3), R14
	MOVWU (R3)(R20), R16
	ADD   R16<<5, R1, R16
	PRFM  (R16), PLDL1KEEP
	ADD   R4, R3

fetch:
	// R14 is the instance, R15 its quadMaterial, and R17 its frame, material and colour.
	CMP   R2, R14
	BHS   done
	ADD   R14<<5, R1, R14
	MOVD  Instance_Frame(R14), R17
	LSRW  $16, R17, R25
	CMP   R6, R25
	BHS   done
	MADD  R22, R5, R25, R15
	MOVHU quadMaterial_oriented(R15), R16 // and apart
	TBNZ  $8, R16, done

	// V0 and V1 are the image's right and up.
	FMOVS   Instance_Angle(R14), F2
	CBZ     R16, turn
	FMOVS   F2, R16
	SUBW    $const_indexZero, R16
	CMP     R8, R16
	BHS     done
	ADD     R16<<5, R7, R16
	FLDPQ   (R16), (F0, F1)
	B       corners

turn:
	FCVTSD  F2, F2
	FMULD   F30, F2
	FCVTZSD F2, R16
	FRINTZD F2, F3
	FSUBD   F3, F2
	FCVTDS  F2, F2
	AND     $(const_sineSteps-1), R16
	ADD     R16<<4, R12, R16
	FLDPD   (R16), (F3, F4)
	TIMES_LANE(4, 2, 0, 2)
	PLUS(3, 2, 2) // the sine and the cosine
	TIMES_LANE(28, 2, 1, 0)
	TIMES_LANE(29, 2, 0, 3)
	PLUS(0, 3, 0)
	TIMES_LANE(29, 2, 1, 1)
	TIMES_LANE(28, 2, 0, 3)
	MINUS(1, 3, 1)

corners:
	FLDPQ (R14), (F4, F2) // the position, and the size
	TIMES_LANE(0, 2, 0, 0)
	TIMES_LANE(1, 2, 1, 1)
	FLDPQ (R15), (F3, F7) // toLeft and toTop, and last the fade
	TIMES_LANE(0, 3, 0, 2)
	TIMES_LANE(1, 3, 1, 3)
	MINUS(4, 2, 4)
	PLUS(4, 3, 4)

	// The fourth numbers become each corner's u.
	VMOV ZR, V4.S[3]
	VMOV R19, V0.S[3]
	VMOV ZR, V1.S[3]
	PLUS(4, 0, 0)
	MINUS(4, 1, 5)
	MINUS(0, 1, 6)
	AND  $0xffffffff00000000, R17, R16
	CORNER(F4)
	CORNER(F0)
	ORR  R19, R16
	CORNER(F5)
	CORNER(F6)

	AND     $0xffff, R17
	LDPW    quadMaterial_shift(R15), (R23, R24) // and step
	LDPW    quadMaterial_end(R15), (R14, R16)   // and mask
	AND     R17, R16
	UCVTFWS R16, F2
	TIMES_LANE(2, 7, 3, 2)
	FMOVS   F2, Face_Fade(R9)
	LSRW    R23, R17
	MOVH    R17, Face_Frame(R9)
	ADDW    R24, R17
	CMPW    R14, R17
	CSELW   LO, R17, ZR, R17
	MOVH    R17, Face_Next(R9)
	MOVH.P  R25, Face__size(R9) // the material
	CMP     R21, R9
	BLT     sprite

last:
	MOVD ZR, R20
	MOVD R10, R21
	CMP  R21, R9
	BLT  sprite

done:
	MOVD spriteJob_faces(R0), R16
	SUB  R16, R9
	UDIV R26, R9
	MOVD R9, ret+8(FP)
	RET

unsorted:
	MOVD R13, R14
	ADD  $1, R13
	B    fetch
