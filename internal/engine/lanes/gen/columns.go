package main

import (
	"fmt"
	"regexp"
	"strings"
)

var vectorRegister = regexp.MustCompile(`\bV(\d+)\b`)

// An operation computes V0 from {a}, which is in a register, and {b}.
// A comparison leaves its result in V0's sign bits with AVX2, and in K1 with AVX-512.
type operation struct {
	name         string
	avx2, avx512 string // avx512 is empty where it is the same
	comparison   bool
}

var operations = []operation{
	{name: "Add", avx2: "VADDPD {b}, {a}, V0"},
	{name: "Sub", avx2: "VSUBPD {b}, {a}, V0"},
	{name: "Mul", avx2: "VMULPD {b}, {a}, V0"},
	{name: "Div", avx2: "VDIVPD {b}, {a}, V0"},
	{name: "Min", avx2: "VMINPD {b}, {a}, V0"},
	{name: "Max", avx2: "VMAXPD {b}, {a}, V0"},
	{name: "FloorDiv", avx2: "VDIVPD {b}, {a}, V0; {round} $9, V0, V0"},
	{name: "FloorMul", avx2: "VMULPD {b}, {a}, V0; {round} $9, V0, V0"},
	{name: "addBits", avx2: "VPADDQ {b}, {a}, V0"},
	{name: "Floor", avx2: "{round} $9, {a}, V0"},
	{name: "Ceil", avx2: "{round} $10, {a}, V0"},
	{name: "Trunc", avx2: "{round} $11, {a}, V0"},
	{name: "RoundEven", avx2: "{round} $8, {a}, V0"},
	{name: "Sqrt", avx2: "VSQRTPD {a}, V0"},
	{name: "Abs", avx2: "VANDPD magnitude<>(SB), {a}, V0"},
	{name: "move", avx2: "VMOVUPD {a}, V0"},
	{"Less", "VCMPPD $17, {b}, {a}, V0", "VCMPPD $17, {b}, {a}, K1", true},
	{"LessEq", "VCMPPD $18, {b}, {a}, V0", "VCMPPD $18, {b}, {a}, K1", true},
	{"Equal", "VCMPPD $0, {b}, {a}, V0", "VCMPPD $0, {b}, {a}, K1", true},
	{"Same", "VPCMPEQQ {b}, {a}, V0", "VPCMPEQQ {b}, {a}, K1", true},
	{"SameTag", "VPCMPEQD {b}, {a}, V0", "VPXORQ {b}, {a}, V0; VPTESTNMQ upper<>(SB), V0, K1", true},
}

func (op operation) binary() bool { return strings.Contains(op.avx2, "{b}") }

// forms lists an operation's forms in rising order. Only AVX-512 has an accumulator.
func (op operation) forms(wide bool) (forms []int) {
	for form := range formCount {
		has := func(flags int) bool { return form&flags == flags }
		switch {
		case has(constantA | constantB), has(constantA | heldA), has(constantB | heldB), has(heldA | heldB):
		case !wide && form >= heldA:
		case !op.binary() && (form&(constantB|heldB) != 0 || has(constantA) && op.name != "move"):
		case has(merged) && op.comparison, has(heldC) && !has(merged):
		default:
			forms = append(forms, form)
		}
	}
	return forms
}

// accumulator names the register that holds a lane of the latest column.
func accumulator(lane int) string { return fmt.Sprint("Z", 20+lane/8) }

// columnKernel prints one form of an operation, unrolled over the 64 lanes.
func (f *file) columnKernel(op operation, form int) {
	operands := []string{"dst:DX"}
	if form&heldA == 0 {
		operands = append(operands, "a:AX")
	}
	if op.binary() && form&heldB == 0 {
		operands = append(operands, "b:BX")
	}
	if form&(merged|heldC) == merged {
		operands = append(operands, "c:CX")
	}
	if form&merged != 0 || op.comparison {
		operands = append(operands, "m:R8")
	}
	f.begin(op.name, form, operands...)
	if form&constantA != 0 {
		f.line("VBROADCASTSD (AX), V13")
	}
	if form&constantB != 0 {
		f.line("VBROADCASTSD (BX), V13")
	}
	if form&merged != 0 {
		f.loadMask()
	}
	for lane := 0; lane < 64; lane += f.lanes() {
		steps := f.compute(op, form, lane)
		switch {
		case op.comparison:
			steps += "; " + f.collect("V0", lane)
		case f.wide:
			steps = accumulate(strings.TrimSuffix(steps, "V0"), form, lane)
		case form&merged != 0:
			steps += fmt.Sprintf("; VMOVUPD %d(CX), V1; %s; VMOVUPD V1, %[1]d(DX)", 8*lane, f.blend(lane, "V0", "V1", "V2"))
		default:
			steps += fmt.Sprintf("; VMOVUPD V0, %d(DX)", 8*lane)
		}
		f.line("%s", steps)
	}
	if op.comparison {
		f.line("ANDQ (R8), R9; MOVQ R9, (DX)")
	} else if f.wide {
		f.storeAccumulator()
	}
	f.next()
}

// compute returns the steps that leave in V0 the result for the vector that starts at lane.
func (f *file) compute(op operation, form, lane int) string {
	text := op.avx2
	if f.wide && op.avx512 != "" {
		text = op.avx512
	}
	a := fmt.Sprintf("%d(AX)", 8*lane)
	b := fmt.Sprintf("%d(BX)", 8*lane)
	switch {
	case form&constantA != 0:
		a = "V13"
	case form&heldA != 0:
		a = accumulator(lane)
	case op.name != "move":
		a, text = "V0", "VMOVUPD "+a+", V0; "+text
	}
	if form&constantB != 0 {
		b = "V13"
	} else if form&heldB != 0 {
		b = accumulator(lane)
	}
	return strings.NewReplacer("{a}", a, "{b}", b, "{round}", f.round()).Replace(text)
}

// accumulate ends steps, whose last lacks its destination, in the accumulator.
func accumulate(steps string, form, lane int) string {
	switch {
	case form&merged == 0:
		return steps + accumulator(lane)
	case form&heldC != 0:
		return fmt.Sprintf("KMOVB %d(R8), K2; %sK2, %s", lane/8, steps, accumulator(lane))
	}
	return fmt.Sprintf("KMOVB %d(R8), K2; VMOVUPD %d(CX), V1; %sK2, V1; VMOVAPD V1, %s", lane/8, 8*lane, steps, accumulator(lane))
}

func (f *file) storeAccumulator() {
	f.line("CMPB instruction_unstored(SI), $0; JNE stored")
	var stores []string
	for lane := 0; lane < 64; lane += 8 {
		stores = append(stores, fmt.Sprintf("VMOVUPD %s, %d(DX)", accumulator(lane), 8*lane))
	}
	f.line("%s", strings.Join(stores, "; "))
	f.label("stored")
}

func (f *file) round() string { return f.either("VROUNDPD", "VRNDSCALEPD") }

// loadMask prepares the mask at R8 for blend. With AVX2, lane j of V14 gets it
// shifted by 3 − j, so that one more shift brings four lanes' bits to their signs.
func (f *file) loadMask() {
	if !f.wide {
		f.line("VPBROADCASTQ (R8), V14; VPSLLVQ spread<>(SB), V14, V14")
	}
}

// blend returns the steps that copy the masked lanes of source into target.
func (f *file) blend(lane int, source, target, spare string) string {
	if f.wide {
		return fmt.Sprintf("KMOVB %d(R8), K2; VMOVAPD %s, K2, %s", lane/8, source, target)
	}
	return fmt.Sprintf("VPSLLQ $%d, V14, %s; VBLENDVPD %[2]s, %s, %s, %[4]s", 60-lane, spare, source, target)
}

// collect returns the steps that add one vector's comparison to the mask in R9.
func (f *file) collect(signs string, lane int) string {
	take := f.either("VMOVMSKPD "+signs, "KMOVB K1")
	if lane == 0 {
		return take + ", R9"
	}
	return fmt.Sprintf("%s, R10; SHLQ $%d, R10; ORQ R10, R9", take, lane)
}

func (f *file) checkKernel() {
	f.begin("check", 0, "a:AX", "b:BX", "c:CX", "m:R8")
	f.line("VBROADCASTSD (BX), V12; VBROADCASTSD (CX), V13")
	inside := f.either(
		"VCMPPD $18, V0, V12, V1; VCMPPD $18, V13, V0, V0; VANDPD V1, V0, V0",
		"VCMPPD $18, V0, V12, K2; VCMPPD $18, V13, V0, K2, K1")
	for lane := 0; lane < 64; lane += f.lanes() {
		f.line("VMOVUPD %d(AX), V0; %s; %s", 8*lane, inside, f.collect("V0", lane))
	}
	f.line("NOTQ R9; ANDQ (R8), R9; ORQ R9, const_deadOffset(DI)")
	f.next()
}
