#include "textflag.h"

TEXT ·enter(SB), NOSPLIT|NOFRAME, $0-16
	MOVD code+0(FP), R16
	MOVD frame+8(FP), R0
	JMP  (R16)
