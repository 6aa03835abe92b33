// Package lanes is the portable engine for programs of package ir. It is plain Go, and
// plays 64 trials at once, one in each lane. Package native must agree with it, and
// it stands in where that cannot run.
//
// A Number becomes a column of 64 float64s, and a Bool a mask of 64 bits. Both sides
// of a branch run, each under the mask of the lanes that took it, and a side is
// skipped when its mask is empty. Constants and the results of the prologue are single
// words, which a kernel reads as if they filled a column.
//
// [Assemble] lowers a program to the machine's operations (lower.go), joins those that
// one kernel can do (optimise.go), and gives them registers in one linear scan
// (assemble.go, control.go). A [Machine] runs the result: each kernel does one operation
// on all lanes (portable.go). An operation of the IR that has no kernel is run lane by
// lane from its definition.
//
// Trials differ in length. When enough lanes have left the costliest loop to pay for it,
// they finish their trials and start new ones while the rest wait (machine.go).
package lanes
