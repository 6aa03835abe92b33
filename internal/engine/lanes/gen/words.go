package main

func (f *file) maskKernels() {
	for _, op := range [][2]string{{"and", "ANDQ BX, AX"}, {"andNot", "NOTQ BX; ANDQ BX, AX"}, {"or", "ORQ BX, AX"}} {
		f.begin(op[0], 0)
		f.loadWord("a", "AX")
		f.loadWord("b", "BX")
		f.line("%s", op[1])
		f.storeWord()
	}
	f.begin("mergeMask", 0)
	f.loadWord("a", "AX")
	f.loadWord("c", "CX")
	f.loadWord("m", "BX")
	f.line("XORQ CX, AX; ANDQ BX, AX; XORQ CX, AX")
	f.storeWord()
}

func (f *file) jumpKernels() {
	f.begin("jump", 0)
	f.jump()

	f.begin("jumpIfNone", 0)
	f.loadWord("m", "AX")
	f.line("TESTQ AX, AX; JNE onward")
	f.jump()
	f.label("onward")
	f.next()

	for _, op := range []string{"repeat", "repeatMain"} {
		f.begin(op, 0)
		f.loadWord("a", "BX")
		f.line("MOVQ const_deadOffset(DI), AX; ANDNQ BX, AX, AX; MOVL instruction_m(SI), DX; MOVQ AX, (DI)(DX*1)")
		f.line("JEQ onward; DECQ const_fuelOffset(DI); JLE refuel")
		if op == "repeatMain" {
			f.line("NOTQ AX; POPCNTQ AX, AX; SUBQ AX, const_patienceOffset(DI); JLE onward")
		}
		f.jump()
		f.label("onward")
		f.next()
		f.label("refuel")
		f.line("RET")
	}

	f.begin("halt", 0)
	f.line("RET")
}

func (f *file) loadWord(field, register string) {
	f.line("MOVL instruction_%s(SI), %s; MOVQ (DI)(%[2]s*1), %[2]s", field, register)
}

func (f *file) storeWord() {
	f.line("MOVL instruction_dst(SI), DX; MOVQ AX, (DI)(DX*1)")
	f.next()
}

func (f *file) jump() { f.line("MOVLQSX instruction_b(SI), AX; ADDQ AX, SI; MOVQ (SI), AX; JMP AX") }
