#include "textflag.h"

TEXT ·enter(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ code+0(FP), AX
	MOVQ frame+8(FP), DI
	JMP  AX
