package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// blows saves the hits that kill, at 10 to 30 hit points, under a name that Markdown would obey.
func blows(t *testing.T, damage int, seed uint64) string {
	m := model.Func([]model.Param{{Name: "hp", Default: 1}, {Name: "damage", Default: 1}}, func(v model.Values) func(*model.Trial) {
		hits := (v.Int("hp") + v.Int("damage") - 1) / v.Int("damage")
		return func(t *model.Trial) { t.Number("<b>|hits", float64(hits+t.Stream.Int(0, 1))) }
	})
	hp, _ := montecarlo.Range("hp", 10, 30, 1)
	return saved(t, m, montecarlo.Plan{Set: model.Values{"damage": damage}, Vary: []montecarlo.Axis{hp}, Trials: 512, Seed: seed})
}

func wantOutput(t *testing.T, out outcome, code int, parts ...string) {
	t.Helper()
	all := strings.Join(strings.Fields(out.stdout+out.stderr), " ")
	for _, part := range parts {
		if out.code != code || !strings.Contains(all, part) {
			t.Errorf("want exit %d and %q, got %d:\n%s%s", code, part, out.code, out.stdout, out.stderr)
		}
	}
}

func TestBreakpointsCommand(t *testing.T) {
	dir := blows(t, 18, 1)
	wantOutput(t, report(t, "breakpoints", dir), 0, "hits jumps from 1.", "between hp 18 and 19")
	wantOutput(t, report(t, "breakpoints", dir, "--format", "csv"), 0, "kind,metric,parameter,low,high,", "step,<b>|hits,hp,18,19,")
	wantOutput(t, report(t, "breakpoints", dir, "--format", "json", "--metric", "<b>|hits"), 0, `"low": 18`)
	wantOutput(t, report(t, "breakpoints", dir, "--breakpoint-size", "6%", "--metric", "<b>|hits"), 0, "kinks of 6% of the slope and steps of 0.4% of")
	wantOutput(t, report(t, "breakpoints", dir, "--metric", "kills"), 2, `unknown metric "kills"`)
}

func TestDiffCommand(t *testing.T) {
	before, after := blows(t, 18, 1), blows(t, 20, 1)
	wantOutput(t, report(t, "diff", before, after), 0,
		"hits fell clearly in 2 of 21 cells", "damage 18 → 20", "it was between hp 18 and 19, and is now between 20 and 21")
	wantOutput(t, report(t, "diff", before, after, "--format", "csv"), 0, "metric,where,old,new,difference,", "<b>|hits,hp=19,", ",-1,")
	wantOutput(t, report(t, "diff", before, after, "--format", "markdown"), 0, `| &lt;b&gt;\|hits | hp=19 |`)
	wantOutput(t, report(t, "diff", before, blows(t, 20, 2)), 0, "warning: The runs cannot be paired: their seeds differ")

	out := filepath.Join(t.TempDir(), "patch")
	wantOutput(t, report(t, "diff", before, after, "--out", out), 0, "report.html")
	if plots, err := os.ReadDir(filepath.Join(out, "plots")); err != nil || len(plots) == 0 {
		t.Errorf("no plots: %v", err)
	}
	wantOutput(t, report(t, "export", out, "--to", "xlsx"), 0, "result.xlsx")
	wantOutput(t, report(t, "diff", after, before, "--out", out), 0, "report.html")
	if _, err := os.Stat(filepath.Join(out, "export", "result.xlsx")); err == nil {
		t.Error("the earlier diff's workbook stands beside the new diff")
	}
	wantOutput(t, report(t, "diff", before, after, "--out", after), 2, "something other than a diff")
}
