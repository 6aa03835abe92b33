package export

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v15/arrow/memory"
	"github.com/apache/arrow/go/v15/parquet/pqarrow"
	"github.com/xuri/excelize/v2"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// saved returns a result with its trials, in which every kind of name looks like a formula.
func saved(t *testing.T, trials int64) *store.Folder {
	t.Helper()
	m := model.Func([]model.Param{{Name: "@name", Default: ""}}, func(p model.Values) func(*model.Trial) {
		return func(t *model.Trial) {
			t.Number("-loss", -2.5)
			t.Rate("win", t.Stream.Chance(0.5))
			t.Label("zone", []string{"head", "legs"}[t.Stream.Int(0, 1)])
			if t.Stream.Chance(0.5) {
				t.Label("note", []string{"=2+2", "меч, \"x\"\n"}[t.Stream.Int(0, 1)])
				t.Rate("crit", t.Stream.Chance(0.5))
				t.Number("roll", t.Stream.Float64())
			}
		}
	})
	plan := montecarlo.Plan{Trials: trials, Vary: []montecarlo.Axis{{Name: "@name", Values: []any{"=1+1", " +A1", "-3"}}}}
	dir := filepath.Join(t.TempDir(), "result")
	w := must(store.Create(dir))
	defer w.Close()
	options := must(w.Track(m.Params(), plan, store.Info{}, store.Tracking{KeepTrials: true}))
	if err := w.Commit(must(montecarlo.Run(t.Context(), m, plan, options)), store.Info{}); err != nil {
		t.Fatal(err)
	}
	return must(store.Open(dir))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func exported(t *testing.T, from *store.Folder, format Format) []string {
	t.Helper()
	paths, warnings, err := Write(t.Context(), from, format, filepath.Join(from.Dir, "export"))
	if err != nil || warnings != nil {
		t.Fatal(err, warnings)
	}
	return paths
}

func TestCSVHoldsNoFormula(t *testing.T) {
	folder := saved(t, 40)
	paths := exported(t, folder, CSV)
	var summary [][]string
	for _, path := range paths {
		text, marked := strings.CutPrefix(string(must(os.ReadFile(path))), "\uFEFF")
		rows := must(csv.NewReader(strings.NewReader(text)).ReadAll())
		for _, field := range slices.Concat(rows...) {
			if field = strings.TrimSpace(field); field != "-2.5" && field != "-3" && strings.IndexAny(field, "=+-@") == 0 || !marked {
				t.Fatalf("%s has the field %q; byte order mark: %t", path, field, marked)
			}
		}
		if summary == nil {
			summary = rows
		}
	}
	want := "0,'=1+1,'-loss,40,-2.5,-2.5,-2.5,0,-2.5,-2.5,-2.5,-2.5,-2.5,-2.5,-2.5,-2.5,0"
	if got := strings.Join(summary[1], ","); got != want || len(paths) != 4 || !slices.Equal(summary[0][2:], folder.Result.Columns()[2:]) {
		t.Errorf("got %s under %q in %q, want %s", got, summary[0], paths, want)
	}
}

func TestWorkbookKeepsTextAsTextAndNumbersAsNumbers(t *testing.T) {
	book := must(excelize.OpenFile(exported(t, saved(t, 40), XLSX)[0]))
	defer book.Close()
	if got := book.GetSheetList(); !slices.Equal(got, []string{"summary", "histograms", "cells", "trials"}) {
		t.Errorf("the sheets are %q", got)
	}
	for cell, want := range map[string]struct {
		value string
		kind  excelize.CellType
	}{"B2": {"=1+1", excelize.CellTypeInlineString}, "E2": {"-2.5", excelize.CellTypeUnset}} {
		value, kind := must(book.GetCellValue("summary", cell)), must(book.GetCellType("summary", cell))
		if value != want.value || kind != want.kind || must(book.GetCellFormula("summary", cell)) != "" {
			t.Errorf("%s holds %q of type %d", cell, value, kind)
		}
	}
	if rows := must(book.GetRows("trials")); len(rows) != 121 {
		t.Errorf("%d rows of trials", len(rows))
	}
}

func TestATableTooLongForASheet(t *testing.T) {
	dir := saved(t, 40).Dir
	tables := []table{{dir, "summary"}, {dir, "trials"}}
	fit, warnings, err := fitSheets(t.Context(), tables, 119)
	if err != nil || len(fit) != 1 || len(warnings) != 1 || !strings.Contains(warnings[0], "trials table has 120 rows") {
		t.Errorf("got %v, %q, %v", fit, warnings, err)
	}
	if _, _, err := fitSheets(t.Context(), tables, 14); err == nil {
		t.Error("a workbook was made without its summary")
	}
}

func TestAnInterruptedExportLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	if _, _, err := Write(ctx, saved(t, 40), CSV, dir); !errors.Is(err, context.Canceled) || len(must(os.ReadDir(dir))) > 0 {
		t.Errorf("got %v and %v", err, must(os.ReadDir(dir)))
	}
}

func TestParquetHoldsEveryTrial(t *testing.T) {
	folder := saved(t, 1025)
	file := must(os.Open(exported(t, folder, Parquet)[3]))
	defer file.Close()
	copied := must(pqarrow.ReadTable(t.Context(), file, nil, pqarrow.ArrowReadProperties{}, memory.DefaultAllocator))
	row := -1 // the header
	err := table{folder.Dir, "trials"}.eachRow(t.Context(), func(values []any) error {
		for i, want := range values {
			if row >= 0 && value(copied.Column(i).Data().Chunk(0), row) != want {
				return fmt.Errorf("row %d of %s is not %v", row, copied.Column(i).Name(), want)
			}
		}
		row++
		return nil
	})
	if err != nil || copied.NumRows() != 3*1025 {
		t.Errorf("%d rows: %v", copied.NumRows(), err)
	}
}

func TestPyarrowReadsParquetAsTheArrowTables(t *testing.T) {
	if err := exec.Command("python", "-c", "import pyarrow").Run(); err != nil && os.Getenv("CI") != "true" {
		t.Skip("needs python with pyarrow on the PATH")
	}
	folder := saved(t, 100_000) // several record batches and row groups
	exported(t, folder, Parquet)
	const script = `
import sys, pyarrow.ipc, pyarrow.parquet
for name, hidden in ("summary", 2), ("histograms", 0), ("cells", 1), ("trials", 0):
    ours = pyarrow.ipc.open_file(f"{sys.argv[1]}/{name}.arrow").read_all()
    copy = pyarrow.parquet.read_table(f"{sys.argv[1]}/export/{name}.parquet")
    assert copy.num_columns == ours.num_columns - hidden, name
    assert copy.equals(ours.select(copy.column_names).cast(copy.schema)), name
`
	if out, err := exec.Command("python", "-c", script, folder.Dir).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}
