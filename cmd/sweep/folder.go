package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/page"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo/store"
)

// folder returns where the result goes: --out, or results/<name><suffix>.
func (j *job) folder(suffix string) string {
	if j.flags.out != "" {
		return filepath.Clean(j.flags.out)
	}
	return filepath.Join("results", j.study.Name+suffix)
}

// info returns what the job's folder holds besides the result.
func (j *job) info() store.Info {
	sources := j.model.Sources()
	files := map[string][]byte{}
	if question := j.study.Question; question != "" {
		files[page.QuestionFile] = []byte(question + "\n")
	}
	return store.Info{
		Name:    j.study.Name,
		Engine:  j.engine(),
		Version: cli.Version(),
		Command: "sweep " + cli.Quote(cli.CommandLine(j.cmd)...),
		Rules:   sources.Main,
		Sources: sources.Files,
		Files:   files,
	}
}

// announce ends a command's output with where its folder is, and writes the report if asked.
func (j *job) announce(dir string) error {
	w := j.cmd.OutOrStdout()
	if j.flags.format != text.Table {
		w = j.cmd.ErrOrStderr()
	}
	fmt.Fprintln(w, "Results:", text.Printable(dir))
	if !j.flags.report {
		return nil
	}
	ctx := j.cmd.Context()
	file, err := cli.Await(ctx, func() (string, error) { return page.Write(ctx, dir, page.Options{}) })
	if err != nil {
		code := cli.Failed
		if ctx.Err() != nil {
			code, err = cli.Interrupted, errors.New("interrupted")
		}
		return cli.Exit(code, fmt.Errorf("%w\nThe result is saved. To write its report:\n  report %s", err, cli.Quote(dir)))
	}
	fmt.Fprintln(w, "Report: ", text.Printable(file))
	return nil
}
