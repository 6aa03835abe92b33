package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/swingset/swingset/internal/shell"
	"github.com/swingset/swingset/internal/suggest"
)

// Args requires exactly the named arguments: Args("OLD", "NEW").
func Args(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s is missing%s", names[len(args)], seeHelp(cmd))
		case len(args) == len(names):
			return nil
		}
		extra := args[len(names)]
		switch {
		case strings.HasPrefix(extra, "—") || strings.HasPrefix(extra, "–"):
			return fmt.Errorf("%s starts with a long dash; type two hyphens (--)", extra)
		case strings.HasPrefix(extra, "="):
			return fmt.Errorf("unexpected argument %q; write NAME=VALUE with no spaces around the =", extra)
		case strings.Contains(extra, "=") && cmd.Flag("set") != nil:
			return fmt.Errorf("unexpected argument %q; each NAME=VALUE needs its own --set or --vary", extra)
		}
		return fmt.Errorf("unexpected argument %q; put a value that holds spaces in quotes%s", extra, seeHelp(cmd))
	}
}

// explainCommand words cobra's refusal of an unknown command in one line.
func explainCommand(root *cobra.Command, args []string, err error) error {
	if len(args) == 0 || !strings.HasPrefix(err.Error(), fmt.Sprintf("unknown command %q", args[0])) {
		return err
	}
	var names []string
	for _, cmd := range root.Commands() {
		if !cmd.Hidden {
			names = append(names, cmd.Name())
		}
	}
	hint := suggest.Hint(args[0], names)
	if args[0] == "version" {
		hint = `; did you mean "--version"?`
	} else if args[0] == "report" && root.Name() != "report" {
		hint = `; report is a program of its own, as in "report DIR", and a run takes --report`
	} else if root.Name() != "report" && slices.Contains([]string{"breakpoints", "diff", "export"}, args[0]) {
		hint = fmt.Sprintf("; did you mean %q?", "report "+args[0])
	} else if hint == "" && slices.Contains(names, "run") && strings.ContainsAny(args[0], "./-") {
		hint = fmt.Sprintf("; did you mean %q?", root.Name()+" run "+shell.Quote(args[0]))
	}
	return fmt.Errorf("unknown command %q%s", args[0], cmp.Or(hint, seeHelp(root)))
}

func seeHelp(cmd *cobra.Command) string { return fmt.Sprintf(`; see "%s --help"`, cmd.CommandPath()) }

func explainFlag(cmd *cobra.Command, err error) error {
	if invalid := (*pflag.InvalidValueError)(nil); errors.As(err, &invalid) {
		if invalid.GetFlag().Value.Type() == "bool" {
			return fmt.Errorf("--%s takes no value; give it alone, or leave it out", invalid.GetFlag().Name)
		}
		return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	}
	if unknown := (*pflag.NotExistError)(nil); errors.As(err, &unknown) {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		typed := "--" + unknown.GetSpecifiedName()
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			typed = "-" + letters
		}
		if hint := suggest.Hint(typed, names); hint != "" {
			return fmt.Errorf("unknown flag %s%s", typed, hint)
		}
	}
	return fmt.Errorf("%w%s", err, seeHelp(cmd))
}

// ChoiceFlag adds a flag that takes one of the choices, by default the first.
func ChoiceFlag[T ~string](cmd *cobra.Command, target *T, name, usage string, choices ...T) {
	*target = choices[0]
	value := &choice[T]{target: target}
	for _, c := range choices {
		value.names = append(value.names, string(c))
	}
	const namesPerLine = 6
	var lines []string
	for names := range slices.Chunk(value.names, namesPerLine) {
		lines = append(lines, strings.Join(names, ", "))
	}
	cmd.Flags().Var(value, name, usage+": "+strings.Join(lines, ",\n"))
	// This fails only for a flag that is missing or already has completions.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(value.names, cobra.ShellCompDirectiveNoFileComp))
}

type choice[T ~string] struct {
	target *T
	names  []string
}

func (c *choice[T]) String() string { return string(*c.target) }

func (c *choice[T]) Type() string { return "NAME" }

func (c *choice[T]) Set(text string) error {
	if !slices.Contains(c.names, text) {
		return fmt.Errorf("%q is not one of %s%s", text, strings.Join(c.names, ", "), suggest.Hint(text, c.names))
	}
	*c.target = T(text)
	return nil
}

// addCompletion adds cobra's completion command, with examples.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd("completion")
	for _, cmd := range root.Commands() {
		if cmd.Name() == "completion" {
			cmd.Short = "Print a completion script for bash, zsh, fish or PowerShell"
			cmd.Example = fmt.Sprintf("  source <(%[1]s completion bash)\n  %[1]s completion fish | source", root.Name())
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(*cobra.Command, []string) error {
				return errors.New("completion needs a shell: bash, zsh, fish or powershell")
			}
			for _, shell := range cmd.Commands() {
				shell.Example = fmt.Sprintf("  %s completion %s", root.Name(), shell.Name())
			}
		}
	}
}

// addHelp adds cobra's help command, which alone would exit 0 for an unknown topic.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() == "help" {
			cmd.Example = fmt.Sprintf("  %s help %s", root.Name(), root.Commands()[0].Name())
			cmd.Args = func(_ *cobra.Command, args []string) error {
				if _, _, err := root.Find(args); err != nil {
					return explainCommand(root, args, err)
				}
				return nil
			}
		}
	}
}
