package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/model/rules"
)

func TestEveryHelpHasExamples(t *testing.T) {
	paths := [][]string{nil, {"completion"}}
	for _, cmd := range commands() {
		paths = append(paths, []string{cmd.Name()})
	}
	for _, path := range paths {
		help := mustSweep(t, append(path, "--help")...)
		_, examples, _ := strings.Cut(help, "\nExamples:\n")
		examples, _, _ = strings.Cut(examples, "\nFlags:")
		examples, _, _ = strings.Cut(examples, "\nAvailable Commands:")
		if command := strings.Join(append([]string{"sweep"}, path...), " "); !strings.Contains(examples, command) {
			t.Errorf("the help of %q has no example of it", command)
		}
		for line := range strings.Lines(strings.ReplaceAll(examples, "\\\n", " ")) {
			checkCommandLine(t, line)
		}
		for line := range strings.Lines(help) {
			if width := len([]rune(strings.TrimRight(line, "\n"))); width > text.Width {
				t.Errorf("%d columns in the help of %q: %s", width, path, line)
			}
		}
	}
}

// checkCommandLine checks a line that calls sweep without running it: its command,
// flags and arguments, and any parameters of a built-in TARGET.
func checkCommandLine(t *testing.T, line string) {
	t.Helper()
	words := shellWords(line)
	if len(words) < 2 || words[0] != "sweep" || words[1] == "completion" || strings.HasPrefix(words[1], "-") {
		return
	}
	cmd, args, err := newRoot().Find(words[1:])
	if err == nil {
		cmd.InitDefaultHelpFlag()
		err = cmd.ParseFlags(args)
	}
	if err == nil && !cmd.Flags().Changed("help") {
		err = errors.Join(cmd.ValidateArgs(cmd.Flags().Args()), cmd.ValidateRequiredFlags(), checkParams(cmd))
	}
	if err != nil {
		t.Errorf("%s: %v", strings.TrimSpace(line), err)
	}
}

func checkParams(cmd *cobra.Command) error {
	s, err := study.Open(cmd.Flags().Arg(0))
	if err != nil {
		return nil // the reader's own file
	}
	var flags study.Flags
	flags.Set, _ = cmd.Flags().GetStringArray("set")
	if cmd.Name() == "run" {
		flags.Vary, _ = cmd.Flags().GetStringArray("vary")
	}
	if err := s.Override(flags); err != nil {
		return err
	}
	m, err := s.Load(rules.Options{Engine: "interpreter"})
	if err != nil {
		return err
	}
	if cmd.Name() == "run" {
		_, err = s.Plan(m.Params(), nil)
	} else {
		_, err = s.BasePlan(m.Params())
	}
	return err
}
