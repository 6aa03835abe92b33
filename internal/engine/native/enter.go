//go:build amd64 || arm64

package native

// enter jumps to code, with the frame in the register that its target expects. The code returns to the caller.
func enter(code uintptr, frame *uint64)
