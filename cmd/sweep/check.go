package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo"
)

func newCheckCommand() *cobra.Command {
	var files gateFiles
	q := &inquiry{answer: check, conclude: files.conclude}
	cmd := &cobra.Command{
		Use:   "check STUDY",
		Short: "Pass or fail a study's expectations, as a gate for CI",
		Long: `Check tests every item of a study's expect list in every cell of its grid:

  expect:
    - {metric: win, min: 0.45, max: 0.55}
    - {metric: seconds, stat: p95, max: 120, where: {a.weapon: katana}}

It exits 0 if all pass, 1 if any clearly fails, and 3 if the trials ran out first.`,
		Example: `  sweep check uo-gate
  sweep check gate.yaml --junit balance.xml --markdown balance.md`,
		Args: cli.Args("STUDY"),
	}
	cmd.Flags().Var(textFlag{&files.junit}, "junit", "also write the checks to `FILE` as JUnit XML")
	cmd.Flags().Var(textFlag{&files.markdown}, "markdown", "also write a summary to `FILE` as Markdown")
	q.addVary(cmd)
	return q.attach(cmd, "play at most `N` trials in a cell (default 100000)")
}

func check(j *job, sim analysis.Simulator) (_ *analysis.Answer, _ *montecarlo.Result, err error) {
	if sim.Base, err = j.study.Plan(sim.Params, j.warn); err != nil {
		return nil, nil, err
	}
	expectations, err := j.study.Expectations(sim.Params, sim.Base)
	if err != nil {
		return nil, nil, err
	}
	return analysis.RunGate(j.cmd.Context(), sim, expectations)
}

// gateFiles are the paths of what a CI service reads. An empty one was not asked for.
type gateFiles struct{ junit, markdown string }

func (f *gateFiles) conclude(j *job, answer *analysis.Answer, result *montecarlo.Result) error {
	junit, err := text.JUnit(j.study.Name, answer.Gate)
	markdown := text.Markdown(fmt.Sprintf("Balance gate %s: %s", j.study.Name, answer.Gate.Verdict), answer)
	if err := errors.Join(err, writeIfNamed(f.junit, junit), writeIfNamed(f.markdown, []byte(markdown))); err != nil {
		return cli.Exit(cli.Failed, err)
	}
	switch err := shortfall(result); {
	case err != nil:
		return err
	case answer.Gate.Verdict == analysis.Fail:
		return cli.Exit(cli.Failed, nil)
	case answer.Undecided:
		return cli.Exit(cli.Undecided, nil)
	}
	return nil
}

func writeIfNamed(file string, data []byte) error {
	if file == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o666)
}
