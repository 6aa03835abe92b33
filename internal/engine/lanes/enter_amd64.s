#include "textflag.h"

// Kernels keep the instruction in SI and the memory in DI. Each jumps to the
// next; the one that returns comes back here.
TEXT ·enter(SB), NOSPLIT, $8-24
	MOVQ start+0(FP), SI
	MOVQ memory+8(FP), DI
	MOVQ (SI), AX
	CALL AX
	VZEROUPPER
	SUBQ start+0(FP), SI
	MOVQ SI, ret+16(FP)
	RET
