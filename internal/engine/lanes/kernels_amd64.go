package lanes

import "golang.org/x/sys/cpu"

func assemblyKernels() (available []Kernels) {
	if x := &cpu.X86; x.HasAVX2 && x.HasPOPCNT && x.HasBMI1 {
		if x.HasAVX512F && x.HasAVX512DQ {
			available = append(available, AVX512)
		}
		available = append(available, AVX2)
	}
	return available
}

// bind points each instruction at its kernel, or at the one that returns to Go.
func (k Kernels) bind(code []instruction, asksForInts bool) {
	if k == Portable {
		return
	}
	table := kernelsAVX2()
	if k == AVX512 {
		table = kernelsAVX512()
		useAccumulator(code)
	}
	for i := range code {
		in := &code[i]
		in.kernel = table[int(in.op)*formCount+int(in.form)]
		in.native = in.kernel != 0 && in.op != halt && (!asksForInts || in.op != store && in.op != push)
		if !in.native {
			in.kernel = table[int(halt)*formCount]
		}
	}
}

// enter runs kernels from start until one returns, and says how many bytes from start that was.
//
//go:noescape
func enter(start *instruction, memory *uint64) int64

func kernelsAVX2() *[kernelCount]uintptr

func kernelsAVX512() *[kernelCount]uintptr
