package rules

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/engine/lanes"
	"github.com/swingset/swingset/internal/engine/native"
	"github.com/swingset/swingset/model"
)

// transcript plays a batch, and returns a line for each trial, or the error.
func transcript(player model.Player, batch model.Batch) []string {
	out, err := outcomesOf(player, batch)
	if err != nil {
		return []string{err.Error()}
	}
	lines := make([]string, batch.Count+1)
	for k := range batch.Count {
		lines[k] = lineOf(out, k)
	}
	lines[batch.Count] = out.UnfinishedAt
	return lines
}

// outcomesOf plays a batch, and sorts its columns by name.
func outcomesOf(player model.Player, batch model.Batch) (*model.Outcomes, error) {
	var out model.Outcomes
	err := player.Play(context.Background(), batch, &out)
	slices.SortFunc(out.Columns, func(a, b *model.Column) int { return strings.Compare(a.Name, b.Name) })
	return &out, err
}

// lineOf writes out every digit of trial k.
func lineOf(out *model.Outcomes, k int) string {
	var line strings.Builder
	for _, c := range out.Columns {
		switch x := c.Values[k]; {
		case math.IsNaN(x):
		case c.Kind == model.Label:
			fmt.Fprintf(&line, "%s=%q ", c.Name, c.Labels[int(x)])
		case c.Kind == model.Ratio:
			fmt.Fprintf(&line, "%s=%v/%v ", c.Name, x, c.Denominators[k])
		default:
			fmt.Fprintf(&line, "%s=%v(%s) ", c.Name, x, c.Kind)
		}
	}
	if slices.Contains(out.Unfinished, k) {
		line.WriteString("unfinished")
	}
	return line.String()
}

func difference(got, want []string) string {
	for k := range min(len(got), len(want)) {
		if got[k] != want[k] {
			return fmt.Sprintf("trial %d gives\n\t%s\nbut the interpreter gives\n\t%s", k, got[k], want[k])
		}
	}
	return ""
}

// everyBackEnd lists those that this processor has, each alone, and then none, for the portable machine.
func everyBackEnd() (all [][]native.BackEnd) {
	for _, b := range native.Available() {
		all = append(all, []native.BackEnd{b})
	}
	return append(all, nil)
}

// onBackEnd returns a player of m that never falls back.
func onBackEnd(m *Model, backEnds []native.BackEnd) *lanesPlayer {
	m.engine.backEnds, m.engine.isCompiled, m.engine.mayFallBack = backEnds, true, false
	return m.newOwnPlayer().(*lanesPlayer)
}

// exceptions runs a player's compiled cell on the machine alone.
func exceptions(p *lanesPlayer, batch model.Batch) lanes.Exceptions {
	batch.MaxSteps = p.cell.maxSteps
	_ = p.prepare(context.Background(), batch)
	found, _ := p.run(context.Background(), batch, new(model.Outcomes))
	return found
}

func defaultBatch(t testing.TB, m *Model, count int) model.Batch {
	t.Helper()
	values, err := model.Resolve(m.Params(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return model.Batch{Values: values, Seed: 7, First: 1000, Count: count}
}

// requireCompiled checks that every back end plays m as the interpreter does, without its help.
func requireCompiled(t *testing.T, m *Model, count int) {
	t.Helper()
	if testing.Short() {
		count = max(count/3, min(count, 8)) // the race detector and qemu are ten times slower
	}
	batch := defaultBatch(t, m, count)
	want := transcript(m.newInterpreter(), batch)
	if len(want) == 1 {
		t.Fatal(want[0])
	}
	for _, backEnds := range everyBackEnd() {
		player, k := onBackEnd(m, backEnds), nameOf(backEnds)
		if d := difference(transcript(player, batch), want); d != "" {
			t.Fatalf("%s: %s", k, d)
		}
		for position := 0; position < count; position += 3 {
			// Alone, a trial skips every branch that it does not take.
			one := batch
			one.First, one.Count = batch.First+int64(position), 1
			if got := transcript(player, one)[0]; got != want[position] {
				t.Fatalf("%s: trial %d alone gives %s, not %s", k, one.First, got, want[position])
			}
		}
		if positions := exceptions(player, batch).Trapped; len(positions) > 0 {
			place, why := trapped{player.program, player.cell, batch, positions}.explain(m.program.Trial)
			t.Fatalf("%s: %s: %s", k, place, why)
		}
	}
}

// The interpreter is slow on these, so they play fewer trials.
func TestPythonScriptsCompile(t *testing.T) {
	files, _ := filepath.Glob("testdata/python/*.py")
	if len(files) == 0 {
		t.Fatal("there are no scripts")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			m, err := Open(file, Options{})
			if err != nil {
				t.Fatal(err)
			}
			if filepath.Base(file) == "risk.py" {
				m.engine.programs.tuning.cautious = true // as its first trapped trials would bring about, since it recurses deeply
			}
			requireCompiled(t, m, 24)
		})
	}
}

func TestScriptsCompile(t *testing.T) {
	var files []string
	for _, pattern := range []string{"../../examples/*.star", "../../bench/*.star", "testdata/lanes/*.star"} {
		found, _ := filepath.Glob(pattern)
		if files = append(files, found...); len(found) == 0 {
			t.Errorf("nothing matches %s", pattern)
		}
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			m, err := Open(file, Options{Library: os.DirFS("../games")})
			if err != nil {
				t.Fatal(err)
			}
			requireCompiled(t, m, 150)
		})
	}
}
