package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/text"
)

// An askCommand is the command of one analysis, made from what its question declares.
type askCommand struct {
	playFlags
	question *analysis.Question
	files    []analysis.File
	paths    []string // one for each of files; empty if it was not asked for
}

func newAskCommand(q *analysis.Question) *cobra.Command {
	c := &askCommand{question: q}
	target := "TARGET"
	if q.NeedsStudy {
		target = "STUDY"
	}
	cmd := &cobra.Command{
		Use:     q.Name + " " + target,
		Short:   q.Summary,
		Long:    q.Help,
		Example: q.Example,
		Args:    cli.Args(target),
		RunE:    c.run,
	}
	for _, option := range q.Options {
		c.addOption(cmd, option)
	}
	if q.Varies {
		c.addVary(cmd)
	}
	c.addFiles(cmd)
	c.add(cmd)
	c.addFolder(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&c.Resume, "resume", false, "carry on from an interrupted run")
	flags.Lookup("trials").Usage = q.TrialsHelp
	flags.Lookup("out").Usage = fmt.Sprintf("write the result to `DIR` (default results/<name>-%s)", q.Name)
	flags.Lookup("report").Hidden = true // an analysis writes its report unless told --report=false
	c.report = true
	return cmd
}

// addFiles adds a flag for each file that a CI service may read.
func (c *askCommand) addFiles(cmd *cobra.Command) {
	markdown := analysis.File{Flag: "markdown", Help: "also write a summary to `FILE` as Markdown", Encode: c.markdown}
	c.files = append(slices.Clone(c.question.Files), markdown)
	c.paths = make([]string, len(c.files))
	for i, file := range c.files {
		cmd.Flags().Var(textFlag{&c.paths[i]}, file.Flag, file.Help)
	}
}

func (c *askCommand) markdown(name string, a *answer.Answer) ([]byte, error) {
	return []byte(text.Markdown(c.question.Title+" "+name, a)), nil
}

func (c *askCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.checkFiles(); err != nil {
		return err
	}
	j, err := c.open(cmd, args[0])
	if err != nil {
		return err
	}
	defer j.Close()
	outcome, err := j.Ask(cmd.Context(), c.question)
	if outcome == nil {
		return j.withNextStep(err)
	}
	// An answer whose folder could not be saved is still given.
	err = errors.Join(j.printAnswer(outcome), j.withNextStep(err), c.writeFiles(j.Study.Name, outcome.Answer))
	if err != nil {
		return err
	}
	if err := j.announce(outcome.Dir, slices.Sorted(maps.Keys(outcome.Answer.Files))...); err != nil {
		return err
	}
	return c.conclude(outcome)
}

// conclude returns the error that gives an answer its exit code.
func (c *askCommand) conclude(o *job.Outcome) error {
	if err := shortfall(o.Result); err != nil && !c.question.MayAbandon {
		return err
	}
	switch {
	case o.Answer.Failed():
		return cli.Exit(cli.Failed, nil)
	case o.Answer.Undecided:
		return cli.Exit(cli.Undecided, nil)
	}
	return nil
}

// checkFiles refuses one path for two files, since the second would replace the first.
func (c *askCommand) checkFiles() error {
	for i, path := range c.paths {
		for j, earlier := range c.paths[:i] {
			if path != "" && filepath.Clean(path) == filepath.Clean(earlier) {
				return fmt.Errorf("--%s and --%s both name %s; give each its own file", c.files[j].Flag, c.files[i].Flag, path)
			}
		}
	}
	return nil
}

func (c *askCommand) writeFiles(name string, a *answer.Answer) error {
	var failures []error
	for i, path := range c.paths {
		if path == "" {
			continue
		}
		data, err := c.files[i].Encode(name, a)
		if err == nil {
			err = writeFile(path, data)
		}
		failures = append(failures, err)
	}
	return job.AsFailure(errors.Join(failures...))
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

// printAnswer writes an answer. CSV has no place for sentences, so they then go to standard error.
func (j *invocation) printAnswer(o *job.Outcome) error {
	out := j.cmd.OutOrStdout()
	err := text.WriteAnswer(out, o.Answer, j.flags.format)
	switch j.flags.format {
	case text.Table:
		fmt.Fprintln(out)
	case text.CSV:
		text.WriteFindings(j.cmd.ErrOrStderr(), o.Answer)
	}
	for _, warning := range o.Warnings {
		j.Warn(warning)
	}
	j.suggestExact(o)
	j.sayHowFast()
	return err
}
