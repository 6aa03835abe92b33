package native

import (
	"runtime"
	"slices"

	"golang.org/x/sys/cpu"

	"github.com/swingset/swingset/internal/engine/native/amd64"
	"github.com/swingset/swingset/internal/engine/native/arm64"
	"github.com/swingset/swingset/internal/engine/native/lir"
)

// A BackEnd names a kind of machine code.
type BackEnd string

// The back ends.
const (
	AVX512 BackEnd = "avx512"
	AVX2   BackEnd = "avx2"
	Scalar BackEnd = "scalar"

	// scalarSSE4 is what Scalar comes to without AVX. Tests name it.
	scalarSSE4 BackEnd = "scalar-sse4"
)

// Available lists the back ends that this processor can run, widest first.
func Available() (available []BackEnd) {
	x := &cpu.X86
	switch {
	case !canMap:
	case runtime.GOARCH == "arm64":
		available = append(available, Scalar)
	case runtime.GOARCH == "amd64" && x.HasSSE41:
		hasAVX2 := x.HasAVX2 && x.HasBMI1 && x.HasPOPCNT
		if hasAVX2 && x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VL {
			available = append(available, AVX512)
		}
		if hasAVX2 {
			available = append(available, AVX2)
		}
		available = append(available, Scalar)
	}
	return available
}

// Fastest lists the back ends that may be the fastest for some program, the likeliest first.
func Fastest() []BackEnd {
	return slices.DeleteFunc(Available(), func(b BackEnd) bool { return b == AVX2 && AVX512.IsAvailable() })
}

// IsAvailable reports whether this processor can run b.
func (b BackEnd) IsAvailable() bool { return slices.Contains(Available(), b) }

// largeProgram is the size from which arm64's code may pass 1 MB.
const largeProgram = 20_000

// target returns an encoder for a program.
func (b BackEnd) target(a *analysis) lir.Target {
	switch {
	case b == AVX512:
		return amd64.New(amd64.AVX512)
	case b == AVX2:
		return amd64.New(amd64.AVX2)
	case runtime.GOARCH == "arm64":
		return arm64.New(len(a.Nodes)+a.cost() >= largeProgram)
	case b == Scalar && cpu.X86.HasAVX:
		return amd64.New(amd64.AVX)
	}
	return amd64.New(amd64.SSE4)
}

func (b BackEnd) hasVectors() bool { return b == AVX512 || b == AVX2 }
