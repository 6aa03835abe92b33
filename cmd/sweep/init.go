package main

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/shell"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/model/games"
	"github.com/swingset/swingset/model/rules"
)

//go:embed starter
var starter embed.FS

const studyFile = "study.yaml"

const scenarioStudy = `# An editable copy of %s.
#
# "sweep describe" lists the parameters that set and vary can name.
rules: %s
# set: {NAME: VALUE}
# vary:
#   NAME: [A, B, C]
#   NAME: {from: 1, to: 10, step: 1}
trials: 100000
`

func newInitCommand() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:   "init DIR",
		Short: "Start a game: a commented starter, or an editable copy of a scenario",
		Long: `Init writes rules in Python, a stub for editors, a table and a study into DIR.
With --from, the rules are a built-in scenario's, with every file of its game that it uses.
It never overwrites a file.`,
		Example:           "  sweep init mygame\n  sweep init myshard --from uo/duel",
		Args:              cli.Args("DIR"),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			files, err := startingFiles(from)
			if err != nil {
				return err
			}
			return writeNew(cmd.OutOrStdout(), args[0], files)
		},
	}
	cmd.Flags().Var(textFlag{&from}, "from", "copy a built-in `SCENARIO`, such as uo/duel")
	completeFlag(cmd, "from", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return games.Scenarios(), cobra.ShellCompDirectiveNoFileComp
	})
	return cmd
}

// startingFiles returns the starter's files, or a scenario's, by slash-separated path.
func startingFiles(from string) (map[string][]byte, error) {
	files := map[string][]byte{}
	if from == "" {
		entries, err := starter.ReadDir("starter")
		for _, entry := range entries {
			files[entry.Name()], _ = starter.ReadFile("starter/" + entry.Name()) // it was just listed
		}
		return files, err
	}
	scenario, ok := study.Scenario(from)
	if !ok {
		return nil, fmt.Errorf("--from: %q is not one of the built-in scenarios, %s%s",
			from, strings.Join(games.Scenarios(), ", "), suggest.Hint(from, games.Scenarios()))
	}
	m, err := rules.Load(nil, "@"+scenario+".star", rules.Options{Library: games.FS, Engine: "interpreter"})
	if err != nil {
		return nil, err
	}
	game, name := path.Split(scenario)
	for source, data := range m.Sources().Files {
		if own, ok := strings.CutPrefix(source, "@"+game); ok {
			files[own] = data
		}
	}
	files[studyFile] = fmt.Appendf(nil, scenarioStudy, scenario, name+".star")
	return files, nil
}

// writeNew writes the files into dir: all of them, or none.
func writeNew(w io.Writer, dir string, files map[string][]byte) error {
	if dir == "" {
		return errors.New("DIR is empty; name a folder, or . for this one")
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a folder", dir)
	}
	names := slices.Sorted(maps.Keys(files))
	var written []string
	for _, name := range names {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := createFile(file, files[name]); err != nil {
			for _, file := range written {
				os.Remove(file)
			}
			if errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s already exists, so nothing was written; name another folder", file)
			}
			return cli.Exit(cli.Failed, fmt.Errorf("cannot write to %s: %w", dir, err))
		}
		written = append(written, file)
	}
	target := shell.Quote(filepath.Join(dir, studyFile))
	fmt.Fprintf(w, "Wrote %s\n\nNext:\n  sweep describe %s\n  sweep run %[2]s --report\n", strings.Join(written, "\n      "), target)
	return nil
}

func createFile(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Close()); err != nil {
		os.Remove(file)
	}
	return err
}
