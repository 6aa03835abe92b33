package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/swingset/swingset/internal/text"
)

// warnOfRepeats speaks up when a flag's value is replaced by a later one. That is no
// error, since a script may put its own defaults before its caller's flags.
func warnOfRepeats(cmd *cobra.Command, _ []string) error {
	if cmd.DisableFlagParsing {
		return nil
	}
	flags := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	flags.AddFlagSet(cmd.Flags())
	earlier := map[[2]string]string{}
	return flags.ParseAll(CommandLine(cmd), func(flag *pflag.Flag, value string) error {
		slot := [2]string{flag.Name, entryName(flag, value)}
		if before, repeated := earlier[slot]; repeated && before != value && flag.Annotations[refusesRepeats] == nil {
			warning := fmt.Sprintf("--%[1]s %[2]s is ignored, since --%[1]s %[3]s comes after it", flag.Name, before, value)
			fmt.Fprintln(cmd.ErrOrStderr(), "warning:", text.Printable(warning))
		}
		earlier[slot] = value
		return nil
	})
}

const refusesRepeats = "refuses repeats"

// RefusesRepeats marks a flag whose command itself refuses a second value.
func RefusesRepeats(cmd *cobra.Command, flag string) {
	_ = cmd.Flags().SetAnnotation(flag, refusesRepeats, []string{"true"}) // the flag exists
}

// entryName returns the name in a flag that holds a value for each name, and "" for any other flag.
func entryName(flag *pflag.Flag, value string) string {
	form, _ := pflag.UnquoteUsage(flag)
	switch {
	case form == "METRIC" && strings.HasSuffix(flag.Usage, "repeatable"):
		return value
	case strings.HasPrefix(form, "NAME="):
		name, _, _ := strings.Cut(value, "=")
		return name
	case strings.HasPrefix(form, "METRIC="): // a label's value has an = of its own
		return value[:max(strings.LastIndex(value, "="), 0)]
	}
	return ""
}
