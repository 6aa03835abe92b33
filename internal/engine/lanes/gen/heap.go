package main

// heapKernels prints the commonest ops on the heap. They go lane by lane, as
// their Go forms do, but without bounds checks or a return to Go.
func (f *file) heapKernels() {
	f.beginHeap("objectLen", "dst:DX")
	f.eachLane("MOVL R11, R11; VCVTSI2SDQ R11, X1, X0; VMOVSD X0, (DX)(CX*8)")
	f.next()

	f.beginHeap("load", "dst:DX", "b:BX")
	f.stride("b", "R9")
	f.eachItem("MOVQ (R10)(R11*8), R11; MOVQ R11, (DX)(CX*8)")

	f.beginHeap("store", "c:DX", "b:BX")
	f.stride("b", "R9")
	f.stride("c", "R14")
	f.eachItem("ANDQ R14, CX; MOVQ (DX)(CX*8), R13; MOVQ R13, (R10)(R11*8)")

	// Lanes whose list must grow first are left to Go.
	f.beginHeap("push", "c:DX")
	f.stride("c", "R14")
	f.line("XORL R9, R9")
	f.eachLane("MOVL R11, R15; CMPQ R15, 8(R10)(R13*8); JCC full; INCQ (R10)(R13*8); SHRQ $32, R11; ADDQ R15, R11; " +
		"ANDQ R14, CX; MOVQ (DX)(CX*8), R13; MOVQ R13, (R10)(R11*8)")
	f.line("TESTQ R9, R9; JNE crowded")
	f.next()
	f.label("full")
	f.line("BTSQ CX, R9; JMP advance")
	f.label("crowded")
	f.line("MOVQ R9, const_pendingOffset(DI); RET")
}

func (f *file) label(name string) { f.text.WriteString(name + ":\n") }

// beginHeap loads the objects' column to AX, the living lanes to R8, and the column of arenas to R12.
func (f *file) beginHeap(op string, operands ...string) {
	f.begin(op, 0, append(operands, "a:AX")...)
	f.loadWord("m", "R8")
	f.line("MOVQ const_deadOffset(DI), CX; NOTQ CX; ANDQ CX, R8")
	f.line("MOVQ const_firstColumnOffset(DI), R12; LEAQ (const_arenasOffset-const_columnFlag)(DI)(R12*1), R12")
}

// stride sets a register to 0 if an operand is a constant, and to all ones if it is a column.
func (f *file) stride(field, register string) {
	f.line("MOVL instruction_%s(SI), CX; CMPQ CX, const_firstColumnOffset(DI); SBBQ %s, %[2]s; NOTQ %[2]s", field, register)
}

// eachLane runs steps with the lane in CX, its arena in R10, the object's address in R13 and its header in R11.
func (f *file) eachLane(steps string) {
	f.line("TESTQ R8, R8; JEQ done")
	f.label("lane")
	f.line("TZCNTQ R8, CX; MOVQ (R12)(CX*8), R10; MOVL (AX)(CX*8), R13; MOVQ (R10)(R13*8), R11")
	f.line("%s", steps)
	f.label("advance")
	f.line("LEAQ -1(R8), CX; ANDQ CX, R8; JNE lane")
	f.label("done")
}

// eachItem runs steps with R11 at the item that the index in BX names.
func (f *file) eachItem(steps string) {
	f.eachLane("MOVQ CX, R13; ANDQ R9, R13; VCVTTSD2SIQ (BX)(R13*8), R13; MOVL R11, R15; CMPQ R13, R15; JCC outside\n" +
		"inside:\n\tSHRQ $32, R11; ADDQ R13, R11; " + steps)
	f.next()
	f.label("outside")
	f.line("ADDQ R15, R13; CMPQ R13, R15; JCS inside")
	f.line("MOVQ const_deadOffset(DI), R13; BTSQ CX, R13; MOVQ R13, const_deadOffset(DI); JMP advance")
}
