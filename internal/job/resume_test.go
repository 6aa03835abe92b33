package job

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

// A listener keeps what a job says, and interrupts it as its nth plan starts.
type listener struct {
	said      []string
	plans     int
	stopAt    int
	interrupt func()
}

func (l *listener) Warn(message string)          { l.said = append(l.said, message) }
func (l *listener) Note(message string)          { l.said = append(l.said, message) }
func (l *listener) Progress(montecarlo.Progress) {}
func (l *listener) Stopped()                     {}

func (l *listener) Started() {
	l.plans++
	if l.plans == l.stopAt {
		l.interrupt()
	}
}

type attempt struct {
	*listener
	played int64
	err    error
}

// try answers a study in testdata, and is interrupted at the plan stopAt unless that is 0.
func try(t *testing.T, name string, options Options, stopAt int) attempt {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	l := &listener{stopAt: stopAt, interrupt: cancel}
	options.Workers = 1
	j, err := Open(ctx, filepath.Join("testdata", name+".yaml"), options, l)
	if err != nil {
		t.Fatal(err)
	}
	defer j.Close()
	if name == "run" {
		_, err = j.Run(ctx)
	}
	for _, q := range analysis.Questions() {
		if q.Name == name {
			_, err = j.Ask(ctx, q)
		}
	}
	return attempt{l, j.Played, err}
}

func finish(t *testing.T, name string, options Options) attempt {
	t.Helper()
	a := try(t, name, options, 0)
	if a.err != nil {
		t.Fatal(a.err)
	}
	return a
}

func interrupt(t *testing.T, name string, options Options, stopAt int) attempt {
	t.Helper()
	a := try(t, name, options, stopAt)
	if _, resumable := errors.AsType[*ResumableError](a.err); !resumable || !errors.Is(a.err, context.Canceled) {
		t.Fatalf("stopped at plan %d, the error is %v", stopAt, a.err)
	}
	return a
}

func newFolder(t *testing.T) string { return filepath.Join(t.TempDir(), "result") }

func wantSameResult(t *testing.T, got, want string) {
	t.Helper()
	for _, name := range []string{answer.File, "summary.arrow", "histograms.arrow", "cells.arrow"} {
		a, errA := os.ReadFile(filepath.Join(got, name))
		b, errB := os.ReadFile(filepath.Join(want, name))
		if errA != nil || errB != nil || !bytes.Equal(a, b) {
			t.Errorf("%s differs from an unbroken run's (%v, %v)", name, errA, errB)
		}
	}
	if _, err := os.Stat(got + ".partial"); err == nil {
		t.Error("the progress was left behind")
	}
}

func journalOf(t *testing.T, dir string) string {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(dir+".partial", "scratch", "*.log"))
	if len(files) != 1 {
		t.Fatalf("the journals are %q", files)
	}
	return files[0]
}

// Each study is interrupted again and again, a little further on each time.
func TestEveryAnalysisResumesToTheSameAnswer(t *testing.T) {
	names := []string{"run"}
	for _, q := range analysis.Questions() {
		if q.Name != "matchups" { // it plays a single plan, and TestCellsAreResumedFromTheMiddle stops that
			names = append(names, q.Name)
		}
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			whole, broken := newFolder(t), newFolder(t)
			unbroken := finish(t, name, Options{Out: whole})
			if unbroken.plans < 2 {
				t.Fatal("the study is answered by one plan, so it cannot be stopped between two")
			}
			var played int64
			for stopAt := 2; stopAt <= unbroken.plans; stopAt += 1 + unbroken.plans/5 {
				played += interrupt(t, name, Options{Out: broken, Resume: true}, stopAt).played
			}
			last := finish(t, name, Options{Out: broken, Resume: true})
			wantSameResult(t, broken, whole)
			if !strings.HasPrefix(last.said[0], "resuming after") || played+last.played > unbroken.played {
				t.Errorf("%d trials and then %d were played, against %d unbroken: %q", played, last.played, unbroken.played, last.said)
			}
		})
	}
}

// A stopper is interrupted in the middle of its first plan, when every cell has some of its trials.
type stopper struct{ Executor }

func (s stopper) Run(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
	plan.Trials, plan.CellTrials = 301, nil
	result, err := s.Executor.Run(ctx, plan, o)
	if err != nil {
		return nil, err
	}
	return result, cmp.Or(o.Checkpoint(maps.Collect(slices.All(result.Cells))), context.Canceled)
}

func TestCellsAreResumedFromTheMiddle(t *testing.T) {
	m, err := rules.Open("testdata/fight.star", rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	whole, broken := newFolder(t), newFolder(t)
	finish(t, "matchups", Options{Out: whole})
	connect := func(context.Context) (Executor, error) { return stopper{local{m}}, nil }
	interrupt(t, "matchups", Options{Out: broken, Connect: connect}, 0)
	if rest := finish(t, "matchups", Options{Out: broken, Resume: true}); rest.played != 9*(512-301) {
		t.Errorf("%d trials were played on resuming", rest.played)
	}
	wantSameResult(t, broken, whole)
}

// A kill cuts the journal anywhere, and a power cut may garble it.
func TestADamagedJournalCostsOnlyTrials(t *testing.T) {
	whole := newFolder(t)
	unbroken := finish(t, "solve", Options{Out: whole})
	for name, damage := range map[string]func([]byte) []byte{
		"empty":             func([]byte) []byte { return nil },
		"cut in its header": func(b []byte) []byte { return b[:20] },
		"cut in a record":   func(b []byte) []byte { return b[:len(b)/2] },
		"garbled":           func(b []byte) []byte { return slices.Concat(b[:len(b)/3], make([]byte, 99), b[len(b)/3+99:]) },
	} {
		t.Run(name, func(t *testing.T) {
			broken := newFolder(t)
			interrupt(t, "solve", Options{Out: broken}, unbroken.plans)
			file := journalOf(t, broken)
			data, err := os.ReadFile(file)
			if err := cmp.Or(err, os.WriteFile(file, damage(data), 0o666)); err != nil {
				t.Fatal(err)
			}
			interrupt(t, "solve", Options{Out: broken, Resume: true}, 3)
			finish(t, "solve", Options{Out: broken, Resume: true})
			wantSameResult(t, broken, whole)
		})
	}
}

func TestResumingWithOtherTrialsGivesTheirAnswer(t *testing.T) {
	for _, trials := range []string{"700", "20000"} {
		whole, broken := newFolder(t), newFolder(t)
		flags := study.Flags{Trials: trials}
		finish(t, "compare", Options{Out: whole, Flags: flags})
		interrupt(t, "compare", Options{Out: broken}, 4)
		finish(t, "compare", Options{Out: broken, Flags: flags, Resume: true})
		wantSameResult(t, broken, whole)
	}
}

func TestOtherLuckOrParametersAreRefusedAndLoseNothing(t *testing.T) {
	dir := newFolder(t)
	first := interrupt(t, "compare", Options{Out: dir}, 4)
	for want, flags := range map[string]study.Flags{
		"had seed 1, not 2":             {Seed: "2"},
		"a step limit of 100000, not 9": {MaxSteps: "9"},
		"cap at its default, not 4":     {Set: []string{"cap=4"}},
	} {
		if err := try(t, "compare", Options{Out: dir, Flags: flags, Resume: true}, 0).err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
	interrupt(t, "compare", Options{Out: dir, Flags: study.Flags{Seed: "2"}}, 2)
	if forgot := interrupt(t, "compare", Options{Out: dir}, 2); !strings.HasPrefix(forgot.said[0], "starting again") || forgot.played == 0 {
		t.Errorf("without Resume, %d trials were played: %q", forgot.played, forgot.said)
	}
	if last := finish(t, "compare", Options{Out: dir, Resume: true}); last.said[0] != "resuming after "+digits.Counted(first.played, "trial") {
		t.Errorf("%d trials were saved: %q", first.played, last.said)
	}
}

func TestEditedRulesAreRefused(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "testdata"), os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	interrupt(t, "check", Options{}, 2)
	source, err := os.ReadFile("testdata/fight.star")
	if err := cmp.Or(err, os.WriteFile("testdata/fight.star", bytes.Replace(source, []byte("/ 11"), []byte("/ 12"), 1), 0o666)); err != nil {
		t.Fatal(err)
	}
	if err := try(t, "check", Options{Resume: true}, 0).err; err == nil || !strings.Contains(err.Error(), "fight.star differs") {
		t.Errorf("got %v", err)
	}
}

func TestAJournalDropsWhatIsSuperseded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cells.log")
	j, err := openJournal(path, []byte("header"))
	if err != nil {
		t.Fatal(err)
	}
	early, long := stage{cellID{1}, 10}, stage{cellID{1}, 1000}
	err = j.save(map[stage]*montecarlo.Cell{early: {Trials: 10}})
	for trials := int64(11); trials <= 500 && err == nil; trials++ {
		err = j.save(map[stage]*montecarlo.Cell{long: {Trials: trials, UnfinishedAt: strings.Repeat("x", 10_000)}})
	}
	j.close()
	if err != nil {
		t.Fatal(err)
	}
	j, err = openJournal(path, []byte("header"))
	if err != nil {
		t.Fatal(err)
	}
	defer j.close()
	if j.size > 1<<20+50_000 {
		t.Errorf("5 MB were written, and %d bytes remain", j.size)
	}
	for s, want := range map[stage]int64{early: 10, long: 500} {
		if cell, err := j.read(j.longest(s)); err != nil || cell.Trials != want {
			t.Errorf("towards %d trials: %+v, %v", s.goal, cell, err)
		}
	}
}
