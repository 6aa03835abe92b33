//go:build !amd64

package lanes

func assemblyKernels() []Kernels { return nil }

func (Kernels) bind([]instruction, bool) {}

func enter(*instruction, *uint64) int64 { panic("lanes: no assembly kernels on this processor") }
