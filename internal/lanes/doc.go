// Package lanes is a vector machine that plays 64 trials at once, one per lane.
//
// A value is a column of 64 float64s, a mask of 64 bits, or a constant. Both
// sides of a branch run, each under the mask of the lanes that took it. A
// [Builder] records such a program in single-assignment form, [Builder.Assemble]
// gives it registers, and a [Machine] runs it with AVX-512, AVX2 or plain Go
// kernels, which agree bit for bit.
package lanes

//go:generate go run ./gen
