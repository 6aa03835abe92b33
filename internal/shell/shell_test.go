package shell

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestShellReadsQuotedArgumentsBack(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	args := []string{"a.str=1:5", "", "my game", "it's", "$HOME", "win>0.5", "*", "~", "меч", `a\b`, "#1"}
	out, err := exec.Command("sh", "-c", `printf '%s\n' `+quoteFor("linux", args)).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n"); err != nil || !slices.Equal(got, args) {
		t.Errorf("got %q, %v", got, err)
	}
}

// The wanted lines follow the rules of CommandLineToArgvW.
func TestWindowsGetsDoubleQuotes(t *testing.T) {
	for arg, want := range map[string]string{
		`mygame\study.yaml`:  `mygame\study.yaml`,
		`my game\study.yaml`: `"my game\study.yaml"`,
		`my game\`:           `"my game\\"`,
		`win>=40%`:           `"win>=40%"`,
		`a.weapon=axe,bow`:   `"a.weapon=axe,bow"`,
		`it's`:               `"it's"`,
		`12" gun`:            `"12\" gun"`,
		``:                   `""`,
	} {
		if got := quoteFor("windows", []string{arg}); got != want {
			t.Errorf("%s is written %s, want %s", arg, got, want)
		}
	}
}
