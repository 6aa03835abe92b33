package job

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/diff"
	"github.com/swingset/swingset/internal/analysis/headline"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/owned"
	"github.com/swingset/swingset/internal/page"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// These questions are put to results that are already saved, and play nothing.

// OpenResult reads a result folder, unless ctx ends first.
func OpenResult(ctx context.Context, dir string) (*store.Folder, error) {
	return Await(ctx, func() (*store.Folder, error) { return store.Open(dir) })
}

// OpenDiff reads a folder that [SaveDiff] wrote. It has an answer, and no result.
func OpenDiff(dir string) (*store.Folder, error) {
	data, err := os.ReadFile(filepath.Join(dir, answer.File))
	if err != nil {
		return nil, err
	}
	folder := &store.Folder{Dir: dir, Info: store.Info{Files: map[string][]byte{answer.File: data}}}
	saved, err := savedAnswer(folder)
	if err != nil {
		return nil, err
	}
	if saved.Question != diff.Name {
		return nil, fmt.Errorf("%s holds no diff", dir)
	}
	return folder, nil
}

// savedAnswer returns the answer in a folder, or nil if it has none.
func savedAnswer(folder *store.Folder) (*answer.Answer, error) {
	data, ok := folder.Files[answer.File]
	if !ok {
		return nil, nil
	}
	saved, err := answer.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder.Dir, err)
	}
	return saved, nil
}

// Conclusions returns all that a folder's command concluded, as one answer: a run's headline and
// its caveats are saved apart from it. It returns nil for a run that concluded nothing.
func Conclusions(folder *store.Folder) (*answer.Answer, error) {
	saved, err := savedAnswer(folder)
	if err != nil {
		return nil, err
	}
	a := cmp.Or(saved, new(answer.Answer))
	if data, ok := folder.Files[headline.File]; ok {
		lead, err := headline.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", folder.Dir, err)
		}
		a.Findings = slices.Concat(lead.Findings, a.Findings)
	}
	if len(a.Findings) == 0 {
		return nil, nil
	}
	AddWarnings(a, folder)
	return a, nil
}

// AddWarnings gives an answer about a folder the warnings that were saved there, and those of its unfinished trials.
func AddWarnings(a *answer.Answer, folder *store.Folder) {
	for warning := range strings.Lines(string(folder.Files[page.WarningsFile])) {
		a.Warnings = append(a.Warnings, strings.TrimSpace(warning))
	}
	if folder.Result != nil {
		a.Warnings = text.WithUnfinished(a.Warnings, folder.Result)
	}
}

// Breakpoints returns the breakpoints of a size. For a size of 0, it returns those that the run saved, or else those of the default size.
func Breakpoints(ctx context.Context, folder *store.Folder, size float64) (*answer.Answer, error) {
	saved, err := savedAnswer(folder)
	if err != nil {
		return nil, err
	}
	if saved != nil && saved.Question == breakpoints.Name && size == 0 {
		return saved, nil
	}
	size = cmp.Or(size, breakpoints.DefaultSize)
	return Await(ctx, func() (*answer.Answer, error) { return breakpoints.FindOfSize(folder.Result, size), nil })
}

// BreakpointsOf is [Breakpoints] for one metric, which may be one that is not searched unless it is named.
func BreakpointsOf(ctx context.Context, folder *store.Folder, size float64, metric montecarlo.Metric) (*answer.Answer, error) {
	a, err := Breakpoints(ctx, folder, size)
	isOwn := func(b breakpoints.Breakpoint) bool { return b.Metric == metric.Name }
	if err == nil && !breakpoints.Covers(folder.Result, metric) && !slices.ContainsFunc(breakpoints.In(a), isOwn) {
		a, err = Await(ctx, func() (*answer.Answer, error) {
			return breakpoints.FindOfSize(folder.Result, cmp.Or(size, breakpoints.DefaultSize), metric.Name), nil
		})
	}
	if err != nil {
		return nil, err
	}
	breakpoints.KeepMetric(a, metric.Name)
	return a, nil
}

// Diff says what changed from the result in one folder to that in another.
func Diff(ctx context.Context, oldDir, newDir string) (*answer.Answer, error) {
	var runs []diff.Run
	for _, dir := range []string{oldDir, newDir} {
		folder, err := OpenResult(ctx, dir)
		if err != nil {
			return nil, err
		}
		found, err := Breakpoints(ctx, folder, 0)
		if err != nil {
			return nil, err
		}
		runs = append(runs, diff.Run{Name: filepath.Clean(dir), Result: folder.Result, Model: savedRules(ctx, folder),
			Lead: leadMetric(folder), Generator: folder.Generator, Files: folder.Sources, Breakpoints: breakpoints.In(found)})
	}
	return Await(ctx, func() (*answer.Answer, error) { return diff.Contrast(ctx, runs[0], runs[1]) })
}

// leadMetric returns the metric that a folder's run or analysis was about, or "".
func leadMetric(folder *store.Folder) string {
	if lead, err := headline.Decode(folder.Files[headline.File]); err == nil {
		return lead.Metric
	}
	if a, err := answer.Decode(folder.Files[answer.File]); err == nil {
		return a.Describe().Metric
	}
	return ""
}

// savedRules returns a folder's rules, or nil if it has none that load. Its figures can be read without them.
func savedRules(ctx context.Context, folder *store.Folder) model.Model {
	if folder.Rules == "" {
		return nil
	}
	m, err := Await(ctx, func() (*rules.Model, error) {
		return rules.Sources{Main: folder.Rules, Files: folder.Sources}.Load(rules.Options{MaxSteps: folder.Result.Plan.MaxSteps})
	})
	if err != nil {
		return nil
	}
	return m
}

// SaveDiff writes a diff's answer to a folder that is new, empty or an earlier diff's.
func SaveDiff(dir string, a *answer.Answer) error {
	file := filepath.Join(dir, answer.File)
	if entries, _ := owned.Entries(dir); len(entries) > 0 {
		data, _ := os.ReadFile(file)
		earlier, err := answer.Decode(data)
		if err != nil || earlier.Question != diff.Name {
			return fmt.Errorf("--out: %s holds something other than a diff; name a new folder", dir)
		}
		removeDerived(dir)
	}
	data, err := a.Encode()
	if err != nil {
		return AsFailure(err)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return AsFailure(err)
	}
	return AsFailure(os.WriteFile(file, data, 0o666))
}

// removeDerived removes an earlier diff's report and workbook, which would show old figures beside the new.
func removeDerived(dir string) {
	root, err := os.OpenRoot(dir) // a folder from someone else may hold links
	if err != nil {
		return // the write that follows says why
	}
	defer root.Close()
	for _, name := range owned.Derived(root.FS()) {
		root.Remove(name)
	}
}
