package lanes

import "slices"

// Kernels names a set of kernels.
type Kernels string

// The sets of kernels.
const (
	AVX512   Kernels = "avx512"
	AVX2     Kernels = "avx2"
	Portable Kernels = "portable"
)

// Available lists the kernels that this processor can run, fastest first.
func Available() []Kernels { return append(assemblyKernels(), Portable) }

// IsAvailable reports whether this processor can run k.
func (k Kernels) IsAvailable() bool { return slices.Contains(Available(), k) }
