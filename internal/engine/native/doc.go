// Package native is an engine that turns programs of package ir into machine code, at run time and with no cgo.
// It gives the same digits as the portable machine in package lanes.
//
// One generator serves every [BackEnd]. It translates a program to the simple operations of package lir
// (generate.go), which gives them registers and has package amd64 or arm64 encode them.
//
// # Shapes
//
// Vector code plays a trial in each lane, and may interleave several vectors. Both sides of a branch run under their
// masks, and a side is skipped when no lane takes it, if that pays. Lanes either start and end their trials together
// (batch.go), or take new ones as they leave the main loop (refill.go). Scalar code is the same with one lane, where
// a guard is known inside its branch and most merges vanish. The first shape is a guess. A program that is played for
// long enough tries the others, each laid out by counts of its own branches, and keeps the fastest (tuner.go).
//
// # The heap
//
// Fields and items are read and written for all lanes at once (heap.go, headers.go). What takes time by a list's
// length is done for one lane after another (lists.go, reorder.go). Go only supplies the memory (arena.go).
//
// # Living with Go
//
// The code uses no stack and leaves Go's own registers alone, so a signal may arrive anywhere in it; the runtime
// neither preempts nor unwinds there. Instead the code spends fuel, and yields to Go when that runs out, every few
// milliseconds at most. It also yields for functions, for memory, and for trials that were stopped (requests.go).
// Its pages are writable and then executable, never both, and are unmapped when the collector finds them unused.
package native
