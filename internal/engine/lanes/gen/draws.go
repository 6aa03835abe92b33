package main

import (
	"fmt"
	"strings"
)

// interleave is the number of vectors whose steps alternate, to hide the multiplications' latency.
const interleave = 4

// drawKernels prints the rolls. In their steps {x} holds the draw, {t} and {u}
// are spare, and {at} is the vector's offset in a column.
func (f *file) drawKernels() {
	xor := f.either("VPXOR", "VPXORQ")
	or := f.either("VPOR", "VPORQ")
	shiftXor := func(by int) string { return fmt.Sprintf("VPSRLQ $%d, {x}, {t}; %s {t}, {x}, {x}", by, xor) }
	advance := f.either(
		"VMOVUPD {at}(AX), {t}; VPADDQ gamma<>(SB), {t}, {x}; {blend}; VMOVUPD {t}, {at}(AX)",
		"VMOVUPD {at}(AX), {x}; KMOVB {byte}(R8), K2; VPADDQ Z16, {x}, K2, {x}; VMOVUPD {x}, {at}(AX)")
	scramble := []string{advance, shiftXor(30), f.multiply(1), shiftXor(27), f.multiply(2)}
	unit := fmt.Sprintf("VPSRLQ $12, {x}, {x}; %s %s, {x}, {x}; VSUBPD %[2]s, {x}, {x}", or, f.either("one<>(SB)", "Z19"))
	store := f.either("VMOVUPD {x}, {at}(DX)", "VMOVAPD {x}, {held}")
	finish := func() {
		if f.wide {
			f.storeAccumulator()
		}
		f.next()
	}

	f.begin("drawUnit", 0, "dst:DX", "a:AX", "m:R8")
	f.drawSteps(append(scramble, unit, store))
	finish()

	f.begin("drawChance", 0, "dst:DX", "a:AX", "b:BX", "m:R8")
	// AVX2 has no unsigned comparison, so it halves both sides and takes the sign of their difference.
	f.line("%s", f.either("VBROADCASTSD (BX), V12; VPSRLQ $1, V12, V12", "VBROADCASTSD (BX), V12"))
	below := f.either("VPSRLQ $1, {x}, {x}; VPSUBQ V12, {x}, {x}", "VPCMPUQ $1, V12, {x}, K1")
	f.drawSteps(append(scramble, below+"; {collect}"))
	f.line("ANDQ (R8), R9; MOVQ R9, (DX)")
	f.next()

	f.begin("drawInt", 0, "dst:DX", "a:AX", "b:BX", "c:CX", "m:R8")
	f.line("VBROADCASTSD (BX), V12; VBROADCASTSD (CX), V13")
	f.drawSteps(append(scramble, unit, "VMULPD V12, {x}, {x}; "+f.round()+" $9, {x}, {x}; VADDPD V13, {x}, {x}", store))
	finish()

	f.begin("drawBits", 0, "dst:DX", "a:AX", "m:R8")
	f.drawSteps(append(scramble, shiftXor(31), "VMOVUPD {at}(DX), {t}; {blend}; VMOVUPD {t}, {at}(DX)"))
	f.next()
}

// multiply returns the steps of a 64-bit product, which AVX2 builds from 32-bit ones.
func (f *file) multiply(which int) string {
	if f.wide {
		return fmt.Sprintf("VPMULLQ Z%d, {x}, {x}", 16+which)
	}
	return fmt.Sprintf("VPMULLD swapped%d<>(SB), {x}, {t}; VPMULUDQ multiplier%[1]d<>(SB), {x}, {x}; "+
		"VPSLLQ $32, {t}, {u}; VPAND upper<>(SB), {t}, {t}; VPADDQ {u}, {x}, {x}; VPADDQ {t}, {x}, {x}", which)
}

func (f *file) drawSteps(steps []string) {
	f.loadMask()
	if f.wide {
		f.line("VMOVUPD gamma<>(SB), Z16; VMOVUPD multiplier1<>(SB), Z17; VMOVUPD multiplier2<>(SB), Z18; VMOVUPD one<>(SB), Z19")
	}
	for first := 0; first < 64; first += interleave * f.lanes() {
		for _, step := range steps {
			for i := range interleave {
				lane := first + i*f.lanes()
				x := fmt.Sprint("V", 3*i)
				t := fmt.Sprint("V", 3*i+1)
				u := fmt.Sprint("V", 3*i+2)
				f.line("%s", strings.NewReplacer("{x}", x, "{t}", t, "{u}", u, "{at}", fmt.Sprint(8*lane), "{held}", accumulator(lane), "{byte}", fmt.Sprint(lane/8),
					"{blend}", f.blend(lane, x, t, u), "{collect}", f.collect(x, lane)).Replace(step))
			}
		}
	}
}
