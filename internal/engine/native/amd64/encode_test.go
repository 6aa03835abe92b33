package amd64

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/engine/native/llvmtest"
)

// A form is an opcode, and how Intel writes it. An operand is a class of register (q, d or b for the general
// ones, or x, y, z or k) and a field: R for ModRM's register, V for the second, and M for ModRM's other operand.
// That may also be memory, of the size that follows a slash.
type form struct {
	op     opcode
	syntax string
	digit  uint8 // in place of R
}

var legacyForms = []form{
	{load, "mov qR, qM/q", 0}, {load32, "mov dR, dM/d", 0}, {store, "mov qM/q, qR", 0},
	{storeInt, "mov qM/q, 1000", 0}, {address, "lea qR, M/", 0}, {jumpTo, "jmp qM/q", near},
	{withInt8, "add qM/q, 9", add}, {withInt8, "cmp qM/q, 9", cmp}, {withInt32, "sub qM/q, 1000", sub}, {withInt32, "and qM/q, 1000", and},
	{into(or), "or qM/q, qR", 0}, {into(cmp), "cmp qM/q, qR", 0}, {from(xor), "xor qR, qM/q", 0}, {from(sub), "sub qR, qM/q", 0},
	{shift, "shl qM, 9", left}, {shift, "shr qM, 9", right}, {invert, "not qM", not}, {invert, "neg qM", negate},
	{test, "test qM, qR", 0}, {test8, "test bM, bR", 0}, {multiply, "imul qR, qM/q", 0},
	{countBits, "popcnt qR, qM/q", 0}, {lowestBit, "tzcnt qR, qM/q", 0},
	{moveIf(below), "cmovb qR, qM/q", 0}, {moveIf(notBelow), "cmovae qR, qM/q", 0}, {moveIf(less), "cmovl qR, qM/q", 0},
	{moveIf(above ^ 1), "cmovbe qR, qM/q", 0}, {setIf(zero), "sete bM", 0}, {setIf(notZero), "setne bM", 0}, {setIf(ordered), "setnp bM", 0},
}

// These are in every encoding, with a v in front and V dropped for SSE.
var singleForms = []form{
	{loadLanes.single(), "movsd xR, M/q", 0}, {storeLanes.single(), "movsd M/q, xR", 0}, {copyLanes, "movapd xR, xM", 0},
	{orderFloats, "ucomisd xR, xM/q", 0}, {fromWord, "movq xR, qM/q", 0}, {toWord, "movq qM, xR", 0},
	{floatToInt, "cvttsd2si qR, xM/q", 0}, {intToFloat, "cvtsi2sd xR, xV, qM/q", 0}, {onLanes[lir.Abs], "andpd xR, xV, xM", 0},
}

var floatNames = map[lir.Op]string{lir.Add: "add", lir.Sub: "sub", lir.Mul: "mul", lir.Div: "div", lir.Min: "min", lir.Max: "max"}

func scalarForms(level Level) (forms []form) {
	forms = append(forms, singleForms...)
	for op, name := range floatNames {
		forms = append(forms, form{onLanes[op].single(), name + "sd xR, xV, xM/q", 0})
	}
	forms = append(forms, form{onLanes[lir.Sqrt].single(), "sqrtsd xR, xV, xM", 0})
	if level == AVX512 {
		return append(forms, form{roundFloat, "rndscalesd xR, xV, xM, 9", 0}, form{onLanes[lir.Xor], "pxorq xR, xV, xM", 0})
	}
	return append(forms, form{roundFloat, "roundsd xR, xV, xM, 9", 0}, form{onLanes[lir.Xor], "pxor xR, xV, xM", 0},
		form{compareFloats.single(), "cmpngesd xR, xV, xM/q", 0})
}

// These are in AVX2, and with z for y in AVX-512.
func vectorForms() []form {
	forms := []form{
		{loadLanes, "vmovupd yR, M/y", 0}, {storeLanes, "vmovupd M/y, yR", 0}, {copyLanes, "vmovapd yR, yM", 0},
		{onLanes[lir.Sqrt], "vsqrtpd yR, yM", 0}, {shiftLanes, "vpsllq yV, yM, 9", lanesLeft}, {shiftLanes, "vpsrlq yV, yM, 9", lanesRight},
		{onLanes[lir.Abs], "vandpd yR, yV, yM/y", 0}, {onLanes[lir.MulHalves], "vpmuludq yR, yV, yM/y", 0},
		{broadcast, "vbroadcastsd yR, xM/q", 0},
		{onLanes[lir.IntAdd], "vpaddq yR, yV, yM/y", 0}, {onLanes[lir.IntSub], "vpsubq yR, yV, yM/y", 0},
	}
	for op, name := range floatNames {
		forms = append(forms, form{onLanes[op], "v" + name + "pd yR, yV, yM/y", 0})
	}
	return forms
}

var vexForms = []form{
	{onLanes[lir.And], "vpand yR, yV, yM/y", 0}, {onLanes[lir.AndNot], "vpandn yR, yV, yM/y", 0},
	{onLanes[lir.Or], "vpor yR, yV, yM/y", 0}, {onLanes[lir.Xor], "vpxor yR, yV, yM/y", 0}, {onLanes[lir.Clamp], "vpminud yR, yV, yM/y", 0},
	{roundLanes, "vroundpd yR, yM, 9", 0}, {compareFloats, "vcmpngepd yR, yV, yM/y", 0},
	{loadUpper, "vmovhpd xR, xV, M/q", 0}, {insertHalf, "vinsertf128 yR, yV, xM, 9", 0},
	{blend, "vblendvpd yR, yV, yM/y, ymm0", 0}, {blend, "vblendvpd xR, xV, xM/x, xmm0", 0},
	{sameInts, "vpcmpeqq yR, yV, yM/y", 0}, {greaterInts, "vpcmpgtq yR, yV, yM/y", 0},
	{testSigns, "vtestpd yR, yM", 0}, {packSigns, "vmovmskpd dR, yM", 0},
	{floatsToInt32, "vcvttpd2dq xR, yM/y", 0}, {int32ToFloats, "vcvtdq2pd yR, xM", 0}, {widenInt32, "vpmovsxdq yR, xM", 0},
	{shuffleInt32, "vpshufd yR, yM/y, 9", 0}, {shuffleWords, "vpermq yR, yM, 9", 0},
	{loadMask, "kmovb kR, kM/b", 0}, {storeMask, "kmovb M/b, kR", 0}, {packMask, "kmovb dR, kM", 0}, {testMasks, "kortestb kR, kM", 0},
	{onMasks[lir.And], "kandb kR, kV, kM", 0}, {onMasks[lir.AndNot], "kandnb kR, kV, kM", 0},
	{onMasks[lir.Or], "korb kR, kV, kM", 0}, {onMasks[lir.Xor], "kxorb kR, kV, kM", 0},
}

// A size of * is one word for all lanes, and one of g is gathered. {K} is a predicate.
var evexForms = []form{
	{onLanes[lir.And], "vpandq zR {K}, zV, zM/z", 0}, {onLanes[lir.AndNot], "vpandnq zR, zV, zM/*", 0},
	{onLanes[lir.Or], "vporq zR {K}, zV, zM/*", 0}, {onLanes[lir.Xor], "vpxorq zR, zV, zM/z", 0},
	{onLanes[lir.Clamp], "vpminuq zR, zV, zM/*", 0}, {onLanes[lir.IntMul], "vpmullq zR, zV, zM/*", 0},
	{onLanes[lir.Div], "vdivpd zR {K}, zV, zM/*", 0}, {roundLanes, "vrndscalepd zR {K}, zM, 9", 0},
	{blendUnder, "vblendmpd zR {K}, zV, zM/*", 0},
	{compareFloats, "vcmpngepd kR {K}, zV, zM/*", 0}, {compareInts, "vpcmpq kR {K}, zV, zM/z, 9", 0}, {compareUnsigned, "vpcmpuq kR, zV, zM/*, 9", 0},
	{floatsToInts, "vcvttpd2qq zR, zM/*", 0}, {intsToFloats, "vcvtqq2pd zR, zM/z", 0},
	{permute8, "vpermpd zR, zV, M/z", 0}, {permute16, "vpermt2pd zR, zV, M/z", 0},
	{gather, "vgatherqpd zR {K}, M/g", 0}, {scatter, "vscatterqpd M/g {K}, zR", 0},
}

var generalNames = strings.Fields("ax cx dx bx sp bp si di")

// register returns the k-th register of a class, and its name.
func register(class byte, k int, level Level) (uint8, string) {
	count := 16
	switch {
	case class == 'b':
		count = 2
	case class == 'k':
		count = 8
	case class >= 'x' && level == AVX512:
		count = 32
	}
	r := k % count
	switch {
	case class == 'b':
		return uint8(r), []string{"al", "cl"}[r]
	case class == 'k':
		return uint8(r), fmt.Sprint("k", r)
	case class >= 'x':
		return uint8(r), fmt.Sprintf("%cmm%d", class, r)
	case r < 8:
		return uint8(r), map[byte]string{'q': "r", 'd': "e"}[class] + generalNames[r]
	}
	return uint8(r), fmt.Sprint("r", r, map[byte]string{'d': "d"}[class])
}

// inMemory returns the k-th of many addresses, and how it is written.
func inMemory(size string, k int, level Level) (operand, string) {
	offsets := []int32{8, 120, 128, 1016, 1024, 8128, 8192, 8200, 1 << 24, -8, -1024}
	base, text := register('q', k, level)
	rm := memory(base, offsets[k%len(offsets)])
	rm.isBroadcast, rm.isGathered = size == "*", size == "g"
	class := byte('q')
	if rm.isGathered {
		class = 'z'
	}
	if index, name := register(class, k/3, level); rm.isGathered || k%3 == 0 && name != "rsp" {
		rm.hasIndex, rm.index = true, index
		text += " + 8*" + name
	}
	text = strings.Replace(fmt.Sprintf("[%s + %d]", text, rm.offset), "+ -", "- ", 1)
	if rm.isBroadcast {
		text += "{1to8}"
	}
	sizes := map[string]string{"b": "byte", "d": "dword", "q": "qword", "*": "qword", "g": "zmmword", "x": "xmmword", "y": "ymmword", "z": "zmmword"}
	return rm, strings.TrimPrefix(sizes[size]+" ptr "+text, " ptr ")
}

// encode writes the k-th instance of a form, and returns what it means.
func (t *Target) encode(f form, k int) string {
	first, second, predicate, w := f.digit, uint8(0), uint8(0), xmm
	var rm operand
	words := strings.Fields(strings.ReplaceAll(f.syntax, ",", " ,"))
	for i, word := range words[1:] {
		name := &words[i+1]
		head, size, mayBeMemory := strings.Cut(word, "/")
		switch {
		case word == "{K}":
			predicate = uint8(1 + k%7)
			*name = fmt.Sprintf("{k%d}", predicate)
		case head == "M" || mayBeMemory && k%2 == 0:
			rm, *name = inMemory(size, k/2, t.level)
		case strings.HasSuffix(head, "M"):
			rm.register, *name = register(word[0], k/2, t.level)
		case strings.HasSuffix(head, "R"):
			first, *name = register(word[0], 7*k+k/32, t.level)
		case strings.HasSuffix(head, "V"):
			second, *name = register(word[0], 5*k+3, t.level)
		}
		switch {
		case word[0] == 'z':
			w = zmm
		case word[0] == 'y' || word == "kV":
			w = ymm
		}
	}
	if predicate != 0 {
		t.evex(f.op, w, first, second, rm, predicate)
	} else {
		t.simd(f.op, w, first, second, rm)
	}
	switch last := words[len(words)-1]; {
	case last == "1000":
		t.int32(1000)
	case last == "9" || f.op == blend || strings.Contains(f.syntax, "cmpnge"):
		t.bytes(9)
	}
	return strings.ReplaceAll(strings.Join(words, " "), " ,", ",")
}

func rewritten(forms []form, change func(string) string) (changed []form) {
	for _, f := range forms {
		changed = append(changed, form{f.op, change(f.syntax), f.digit})
	}
	return changed
}

func TestEncodingsAgreeWithLLVM(t *testing.T) {
	withV := func(syntax string) string { return "v" + syntax }
	// SSE has two operands, and only the first eight relations.
	forSSE := func(syntax string) string {
		return strings.ReplaceAll(strings.ReplaceAll(syntax, " xV,", ""), "cmpngesd xR, xM/q", "cmpsd xR, xM/q, 9")
	}
	widened := strings.NewReplacer("yR", "zR", "yV", "zV", "yM", "zM", "/y", "/z").Replace
	groups := map[Level][][]form{
		SSE4:   {legacyForms, rewritten(scalarForms(SSE4), forSSE)},
		AVX2:   {rewritten(scalarForms(AVX2), withV), vectorForms(), vexForms},
		AVX512: {rewritten(scalarForms(AVX512), withV), rewritten(vectorForms(), widened), evexForms},
	}
	for level, group := range groups {
		target := New(level)
		target.Begin(new(lir.Buffer))
		var want []string
		for _, f := range slices.Concat(group...) {
			for k := range 200 {
				want = append(want, target.encode(f, k))
			}
		}
		llvmtest.Require(t, "amd64", target.buffer.Code, want)
	}
}

func TestJumpsAgreeWithLLVM(t *testing.T) {
	target, buffer := New(AVX2), new(lir.Buffer)
	target.Begin(buffer)
	start, end := buffer.NewLabel(), buffer.NewLabel()
	buffer.Mark(start)
	target.JumpIf(less, start)
	target.Suspend(70000, end, start)
	buffer.Mark(end)
	target.Continue()
	target.Return()
	code, _ := buffer.Link(target)
	llvmtest.Require(t, "amd64", code, []string{
		"jl -6", "mov qword ptr [rdi], 70000", "lea rax, [rip + 9]", "mov qword ptr [rdi + 8], rax", "jmp -30",
		"mov rsi, qword ptr [rdi + 16]", "jmp qword ptr [rdi + 8]", "vzeroupper", "ret",
	})
}
