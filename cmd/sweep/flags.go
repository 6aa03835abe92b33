package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
)

const maxWorkers = 4096

var engines = []string{"auto", "interpreter", "lanes", "avx512", "avx2", "scalar", "portable"}

// playFlags are the flags that the commands which play trials share.
type playFlags struct {
	job.Options
	format  text.Format
	report  bool
	cluster clusterFlags
}

// add adds the flags that every such command takes, and completes its TARGET.
func (f *playFlags) add(cmd *cobra.Command) {
	f.addLocal(cmd)
	addFormat(cmd, &f.format)
	f.cluster.add(cmd, "play on the workers of the Temporal server at `ADDRESS`")
}

// addLocal adds those of them that concern neither printing nor a cluster.
func (f *playFlags) addLocal(cmd *cobra.Command) {
	f.addRules(cmd)
	flags := cmd.Flags()
	flags.Var(textFlag{&f.Trials}, "trials", "play `N` trials in each cell, such as 1e6 (default 100000)")
	f.addOption(cmd, analysis.Option{Key: study.Exact, Flag: "work out the exact odds, and play no trials"})
	f.addOption(cmd, analysis.Option{Key: study.By, Flag: "also split every metric by the values of `METRIC`; repeatable"})
	flags.Func("workers", "play on `N` workers (default one for each core)", func(arg string) error {
		n, err := study.ParseCount(arg, maxWorkers)
		f.Workers = int(n)
		return err
	})
	cli.ChoiceFlag(cmd, &f.Engine, "engine", "use", engines...)
}

// addRules adds the flags that decide how any one trial goes.
func (f *playFlags) addRules(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.Set, "set", nil, "give a parameter a value, as `NAME=VALUE`; repeatable")
	flags.Var(textFlag{&f.Seed}, "seed", "roll with seed `N` (default 1)")
	flags.Var(textFlag{&f.MaxSteps}, "max-steps", "call a trial unfinished after `N` loop passes (default 100000)")
	cmd.ValidArgsFunction = completeTarget
	completeFlag(cmd, "set", completeSetting)
}

// addGrid adds --vary and --precision.
func (f *playFlags) addGrid(cmd *cobra.Command) {
	f.addVary(cmd)
	cmd.Flags().StringArrayVar(&f.Precision, "precision", nil, "play until `METRIC=H` is known to ±H; --trials is then the cap")
}

func (f *playFlags) addVary(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.Vary, "vary", nil, "try `NAME=VALUES`: LO:HI[:STEP], A,B,C or, with none, all; repeatable")
	cli.RefusesRepeats(cmd, "vary")
	completeFlag(cmd, "vary", completeSetting)
}

// addOption adds the flag of a key that an analysis declares, if it has one.
func (f *playFlags) addOption(cmd *cobra.Command, option analysis.Option) {
	if option.Flag == "" {
		return
	}
	if f.Declared == nil {
		f.Declared = map[string][]string{}
	}
	name := study.FlagName(option.Key)
	flag := cmd.Flags().VarPF(keyFlag{option.Key, f.Declared}, name, "", option.Flag)
	if option.Key.IsSwitch() {
		flag.NoOptDefVal = "true"
	}
	if option.RefusesRepeats {
		cli.RefusesRepeats(cmd, name)
	}
	if option.NamesParameter {
		completeFlag(cmd, name, completeSetting)
	}
}

// addFolder adds --out and --report.
func (f *playFlags) addFolder(cmd *cobra.Command) {
	cmd.Flags().Var(textFlag{&f.Out}, "out", "write the result to `DIR` (default results/<name>)")
	cmd.Flags().BoolVar(&f.report, "report", false, "also write report.html and plots/ there")
	completeFlag(cmd, "out", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
}

func addFormat(cmd *cobra.Command, format *text.Format) {
	cli.ChoiceFlag(cmd, format, "format", "print as", text.Formats...)
}

// A textFlag refuses an empty value, which is what a script's unset variable gives.
type textFlag struct{ target *string }

func (f textFlag) String() string { return *f.target }

func (f textFlag) Type() string { return "string" }

func (f textFlag) Set(value string) error {
	*f.target = value
	return checkGiven(value)
}

func checkGiven(value string) error {
	if value == "" {
		return errors.New("the value is missing")
	}
	if strings.HasPrefix(value, "--") {
		return fmt.Errorf("the value is missing before %s", value)
	}
	return nil
}

// A keyFlag collects the argument of each use of a key's flag, for the key to parse.
type keyFlag struct {
	key  study.Key
	args map[string][]string
}

func (f keyFlag) String() string { return "" }

func (f keyFlag) Type() string {
	if f.key.IsSwitch() {
		return "bool"
	}
	return "string"
}

func (f keyFlag) Set(value string) error {
	if f.key.IsSwitch() {
		on, err := strconv.ParseBool(value)
		if err != nil {
			return err
		}
		value = strconv.FormatBool(on)
	}
	if err := checkGiven(value); err != nil {
		return err
	}
	f.args[f.key.Name()] = append(f.args[f.key.Name()], value)
	return nil
}
