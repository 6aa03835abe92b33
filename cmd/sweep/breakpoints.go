package main

import (
	"fmt"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo"
)

// refine narrows a run's breakpoints if the study asks for that, and otherwise returns nil.
// A failure only warns, so that the run itself is still saved.
func (j *job) refine(result *montecarlo.Result) *analysis.Answer {
	if !j.study.Refine {
		return nil
	}
	ctx := j.cmd.Context()
	answer, err := analysis.Refine(ctx, j.simulator(result.Plan), result)
	if err != nil {
		if ctx.Err() == nil {
			j.warn("the breakpoints were not refined: " + err.Error())
		}
		return nil
	}
	for _, warning := range answer.Warnings {
		j.warn(warning)
	}
	return answer
}

// printBreakpoints sums up a run's breakpoints for people. refined may be nil.
func (j *job) printBreakpoints(result *montecarlo.Result, refined *analysis.Answer, dir string) (err error) {
	answer, out := refined, j.cmd.OutOrStdout()
	if j.flags.format != text.Table {
		out = j.cmd.ErrOrStderr()
	} else if answer == nil {
		answer, err = cli.Await(j.cmd.Context(), func() (*analysis.Answer, error) { return analysis.FindBreakpoints(result), nil })
	}
	if answer == nil || refined == nil && len(answer.Breakpoints) == 0 {
		return err
	}
	fmt.Fprintf(out, "Breakpoints (report breakpoints %s):\n", text.Printable(cli.Quote(dir)))
	text.WriteFindings(out, answer)
	fmt.Fprintln(out)
	return nil
}
