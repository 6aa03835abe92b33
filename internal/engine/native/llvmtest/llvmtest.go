// Package llvmtest lets tests hold machine code against LLVM's disassembler.
package llvmtest

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Disassemble returns a line for each instruction of code for amd64 or arm64, with single spaces and no comments.
func Disassemble(t *testing.T, arch string, code []byte) (lines []string) {
	t.Helper()
	if _, err := exec.LookPath("llvm-mc"); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	command := exec.Command("llvm-mc", "--disassemble", "--triple=aarch64")
	if arch == "amd64" {
		command = exec.Command("llvm-mc", "--disassemble", "--triple=x86_64", "--output-asm-variant=1") // Intel's syntax
	}
	var complaints strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(fmt.Sprintf("% #x", code)), &complaints
	listing, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("llvm-mc: %v\n%.300s", err, &complaints)
	}
	for line := range strings.Lines(string(listing)) {
		line, _, _ = strings.Cut(line, "# ")
		line, _, _ = strings.Cut(line, "//")
		line = strings.Join(strings.Fields(strings.TrimPrefix(strings.TrimSpace(line), "{evex}")), " ")
		if line != "" && line != ".text" {
			lines = append(lines, line)
		}
	}
	return lines
}

// Require fails the test unless code is the wanted instructions.
func Require(t *testing.T, arch string, code []byte, want []string) {
	t.Helper()
	got, wrong := Disassemble(t, arch, code), 0
	for i := 0; i < min(len(got), len(want)) && wrong < 10; i++ {
		if got[i] != want[i] {
			t.Errorf("%q was encoded as %q", want[i], got[i])
			wrong++
		}
	}
	if len(got) != len(want) {
		t.Errorf("there are %d instructions, not %d", len(got), len(want))
	}
}
