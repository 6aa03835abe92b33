package store

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// An earlier is work that a run might take up. The zero value is none.
type earlier struct {
	place      string  // its folder in DIR.partial, or empty
	folder     *Folder // if it is a finished result
	manifest   *manifest
	result     *montecarlo.Result
	trials     int64
	keptTrials bool
}

// interrupted reads the progress in a folder of DIR.partial, if there is any.
func (w *Writer) interrupted(place string) earlier {
	m, err := readManifest(w.inPartial(place))
	if err != nil {
		return earlier{}
	}
	layout, err := m.layout()
	if err != nil {
		return earlier{}
	}
	readJournal(w.inPartial(place, journalFile), layout.Cells)
	return earlier{place, nil, m, layout, totalTrials(layout.Cells), exists(w.inPartial(place, spoolFile))}
}

func (w *Writer) finished() (earlier, error) {
	if !exists(filepath.Join(w.dir, manifestFile)) {
		return earlier{}, nil
	}
	f, err := Open(w.dir)
	if err != nil {
		return earlier{}, err
	}
	m, err := readManifest(w.dir)
	return earlier{"", f, m, f.Result, totalTrials(f.Result.Cells), f.KeptTrials}, err
}

// choose returns the work to take up, and leaves in progressDir that or nothing.
// Of the rest, the longest run is set aside: forgetting --resume then loses nothing.
func (w *Writer) choose(m *manifest, layout *montecarlo.Result, t Tracking) (from earlier, err error) {
	latest, aside := w.interrupted(progressDir), w.interrupted(setAsideDir)
	if t.Resume {
		done, damage := w.finished()
		var refusal error
		for _, e := range [...]earlier{latest, aside, done} {
			if e.trials == 0 {
				continue
			}
			if err := e.differs(m, layout); err != nil {
				refusal = cmp.Or(refusal, err)
			} else if e.trials > from.trials {
				from = e
			}
		}
		if refusal = cmp.Or(refusal, damage); from.trials == 0 && refusal != nil {
			return from, fmt.Errorf("cannot resume %s: %w; to start again, leave out --resume", w.name, refusal)
		}
	} else if longest := longer(latest, aside); longest.trials > 0 {
		t.Note(fmt.Sprintf("starting again; the %s of an interrupted run stay in %s%s until this one finishes, and --resume would take them up",
			longest.work(longest.trials), w.name, partialSuffix))
	}
	switch {
	case from.place == progressDir:
		return from, nil
	case from.place == setAsideDir:
		w.discard(progressDir)
		err = rename(w.inPartial(setAsideDir), w.inPartial(progressDir))
	case latest.trials > aside.trials:
		w.discard(setAsideDir)
		err = rename(w.inPartial(progressDir), w.inPartial(setAsideDir))
	default:
		if w.discard(progressDir); exists(w.inPartial(progressDir)) {
			err = os.RemoveAll(w.inPartial(progressDir))
		}
	}
	return from, w.worded(err)
}

func longer(a, b earlier) earlier {
	if b.trials > a.trials {
		return b
	}
	return a
}

// work returns "1,000 trials", or for an exact run "3 solved cells".
func (e earlier) work(trials int64) string {
	if e.manifest.Exact {
		return digits.Counted(trials, "solved cell")
	}
	return digits.Count(trials) + " trials"
}

func (e earlier) resumed(trials int64) string {
	switch {
	case e.trials == 0:
		return "nothing to resume; starting from the first trial"
	case trials == 0:
		return "starting from the first trial, since the earlier run did not keep its trials"
	}
	return "resuming after " + e.work(trials)
}

// differs says why carrying on from e would not give the digits of an unbroken run.
func (e earlier) differs(m *manifest, now *montecarlo.Result) error {
	if e.manifest.Generator != m.Generator {
		return fmt.Errorf("the earlier run rolled with generator %d, and this version has generator %d", e.manifest.Generator, m.Generator)
	}
	if e.manifest.Rules != m.Rules {
		return fmt.Errorf("the earlier run had other rules: %s, not %s", e.manifest.Rules, m.Rules)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		if e.manifest.Files[name] != m.Files[name] {
			return fmt.Errorf("the rules have changed since the earlier run: %s differs", strings.TrimPrefix(name, sourcesPrefix))
		}
	}
	before := e.result
	if len(before.Cells) != len(now.Cells) {
		return fmt.Errorf("the earlier run had another grid: %d cells, not %d", len(before.Cells), len(now.Cells))
	}
	if err := now.Continues(before); err != nil {
		return err
	}
	if !atLeastAsStrict(now.Plan.Precision, before.Plan.Precision) {
		return errors.New("the earlier run asked for a finer precision or for none, so it may have played too many trials")
	}
	for index, cell := range before.Cells {
		if planned := plannedTrials(now, index); cell.Trials > planned {
			return fmt.Errorf("the earlier run has played %s trials in a cell, more than the %s asked for now", digits.Count(cell.Trials), digits.Count(planned))
		}
	}
	return nil
}

// atLeastAsStrict reports whether precision now never stops a cell sooner than before.
func atLeastAsStrict(now, before map[string]float64) bool {
	if len(now) == 0 {
		return true
	}
	for name, half := range before {
		if finer, ok := now[name]; !ok || finer > half {
			return false
		}
	}
	return len(before) > 0
}
