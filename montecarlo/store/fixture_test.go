package store_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/apache/arrow/go/v15/arrow/ipc"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// skirmish reports every kind of metric, some only at times, and leaves some trials unfinished.
var skirmish = model.Func(
	[]model.Param{
		{Name: "hp", Default: 10, Min: new(1.0), Doc: "Hit points", Origin: "assumed"},
		{Name: "crit", Default: 1.0},
		{Name: "weapon", Default: "меч", Choices: []any{"меч", "axe, two-handed"}},
		{Name: "n", Default: false},
	},
	func(v model.Values) func(*model.Trial) {
		hp, crit := v.Float("hp"), v.Float("crit")
		return func(t *model.Trial) {
			u := t.Stream.Float64()
			for u < 0.01 && t.Step() {
			}
			swings := float64(int(hp * u))
			t.Number("swings", swings)
			t.Number("trial", u*crit)
			t.Rate("win", u < 0.3)
			if u > 0.5 {
				t.Ratio("dps", 100*u, swings+1)
				t.Label("end", []string{"rout", "draw", "ничья"}[int(u*1000)%3])
			}
		}
	})

var info = store.Info{
	Name: "skirmish", Engine: "go", Version: "v1.2.3", Command: "sweep run skirmish", Rules: "main.star",
	Sources: map[string][]byte{"main.star": []byte("rules\r\n"), "@uo/weapons.csv": []byte("name\nkatana\n")},
	Files:   map[string][]byte{"answer.json": []byte("{}")},
}

func grid(trials int64) montecarlo.Plan {
	return montecarlo.Plan{Vary: []montecarlo.Axis{{Name: "hp", Values: []any{10, 20, 40}}}, Trials: trials, Seed: 7, MaxSteps: 5}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

// An attempt is one run into a folder, as a command makes it.
type attempt struct {
	store.Tracking
	model     model.Model // nil for skirmish
	plan      montecarlo.Plan
	info      *store.Info
	stopAfter int64 // trials, or 0 to finish
	played    int64
	notes     []string
}

func (a *attempt) run(dir string) error {
	w, err := store.Create(dir)
	if err != nil {
		return err
	}
	defer w.Close()
	if a.info == nil {
		a.info = &info
	}
	if a.model == nil {
		a.model = skirmish
	}
	a.Note = func(note string) { a.notes = append(a.notes, note) }
	o, err := w.Track(skirmish.Params(), a.plan, *a.info, a.Tracking)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	o.Workers, o.Progress = 3, func(p montecarlo.Progress) { a.played = p.Played }
	r, err := montecarlo.Run(ctx, &stopping{Model: a.model, after: a.stopAfter, cancel: cancel}, a.plan, o)
	if a.stopAfter > 0 && errors.Is(err, context.Canceled) && w.Resumable() {
		return nil
	} else if err != nil {
		return err
	}
	return w.Commit(r, *a.info)
}

// stopping cancels a run after some trials.
type stopping struct {
	model.Model
	after  int64
	played atomic.Int64
	cancel func()
}

func (s *stopping) NewPlayer() model.Player { return s }

func (s *stopping) Play(ctx context.Context, b model.Batch, out *model.Outcomes) error {
	if s.after > 0 && s.played.Load() > s.after {
		s.cancel()
	}
	defer s.played.Add(int64(b.Count))
	return s.Model.NewPlayer().Play(ctx, b, out)
}

// saved returns a new folder with the result of an unbroken run.
func saved(t *testing.T, plan montecarlo.Plan, keep bool) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "result")
	check(t, (&attempt{plan: plan, Tracking: store.Tracking{KeepTrials: keep}}).run(dir))
	return dir
}

func snapshot(dir string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			files[name] = string(data)
		}
		return nil
	})
	return files
}

// sameFiles compares two folders byte for byte, but for the manifests, which hold the time.
func sameFiles(t *testing.T, got, want string) {
	t.Helper()
	a, b := snapshot(got), snapshot(want)
	for name := range b {
		if a[name] != b[name] && name != "manifest.json" {
			t.Errorf("%s differs from an unbroken run's", name)
		}
	}
	if _, err := os.Stat(got + ".partial"); len(a) != len(b) || err == nil {
		t.Errorf("%d files, want %d; DIR.partial: %v", len(a), len(b), err)
	}
}

// readTable reads a table with Arrow alone, into columns of plain values and their types.
func readTable(t *testing.T, dir, name string) (columns map[string][]any, types string) {
	t.Helper()
	file := must(os.Open(filepath.Join(dir, name)))
	defer file.Close()
	reader := must(ipc.NewFileReader(file))
	for _, field := range reader.Schema().Fields() {
		types += field.Name + ":" + field.Type.Name() + " "
	}
	columns = map[string][]any{}
	for i := range reader.NumRecords() {
		record := must(reader.Record(i))
		for k, column := range record.Columns() {
			for row := range column.Len() {
				columns[record.ColumnName(k)] = append(columns[record.ColumnName(k)], column.GetOneForMarshal(row))
			}
		}
	}
	return columns, strings.TrimSpace(types)
}
