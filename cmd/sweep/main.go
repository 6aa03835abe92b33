// Sweep plays a game's rules across a grid of parameters, and answers balance
// questions from the results. See docs/commands.md, or "sweep --help".
package main

import (
	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/cli"
)

func main() {
	cobra.EnableCommandSorting = false
	cli.Main(newRoot())
}

// commands lists the commands in the order of the help.
func commands() []*cobra.Command {
	all := []*cobra.Command{newRunCommand()}
	for _, question := range analysis.Questions() {
		all = append(all, newAskCommand(question))
	}
	return append(all,
		newServeCommand(browser.OpenURL),
		newListCommand(),
		newDescribeCommand(),
		newInitCommand(),
		newReplayCommand(),
		newBenchCommand(),
		newWorkerCommand(),
	)
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "sweep",
		Short: "Answer balance questions by playing millions of fights",
		Long: `Sweep plays a game's rules across a grid of parameters, and says where the numbers break.

A TARGET is a rules file (duel.py or duel.star), a built-in scenario (uo/duel), a study file
(study.yaml) or a shipped study (uo-weapons).

Exit codes: 0 done, 1 a run or gate failed, 2 bad usage or input, 3 undecided, 130 interrupted.`,
		Example: `  sweep list
  sweep run uo-weapons --report
  sweep init mygame
  sweep run mygame/study.yaml`,
	}
	root.AddCommand(commands()...)
	return root
}
