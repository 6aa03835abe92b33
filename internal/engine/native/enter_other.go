//go:build !amd64 && !arm64

package native

func enter(uintptr, *uint64) { panic("native: there is no back end for this processor") }
