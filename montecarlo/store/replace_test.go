package store_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/owned"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

func TestReplacingKeepsTheUsersFilesAndDropsStaleFigures(t *testing.T) {
	dir, want := saved(t, grid(10), true), saved(t, grid(20), false)
	write(t, filepath.Join(dir, "report.html"), "stale")
	write(t, filepath.Join(dir, "plots/win.svg"), owned.Signature)
	write(t, filepath.Join(dir, "plots/win.png"), "stale")
	for _, name := range []string{"export/summary.csv", "export/result.xlsx", "tables/cells.csv"} {
		write(t, filepath.Join(dir, name), "stale")
		check(t, owned.RecordExport(dir, filepath.Join(dir, name)))
	}
	for _, name := range []string{
		"notes.txt", "mine/summary.csv", "summary.csv", "rules/draft.star", "rules/old/v1.star",
		"plots/mine.svg", "plots/mine.png", "export/pivot.csv", "export/result.xlsx", // the last has been edited
	} {
		write(t, filepath.Join(dir, name), "mine")
		write(t, filepath.Join(want, name), "mine")
	}
	check(t, (&attempt{plan: grid(20)}).run(dir))
	sameFiles(t, dir, want)
	if _, err := os.Stat(filepath.Join(dir, "tables")); err == nil {
		t.Error("a folder of stale exports is left")
	}
}

func TestAFileInTheWayIsKeptUnderAnotherName(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "result")
	r := must(montecarlo.Run(t.Context(), skirmish, grid(10), montecarlo.Options{}))
	info := store.Info{Sources: map[string][]byte{"duel.star": []byte("rules")}}
	check(t, store.Save(dir, r, info))
	for _, edit := range []string{"first edit", "second edit"} {
		write(t, filepath.Join(dir, "rules/duel.star"), edit)
		check(t, store.Save(dir, r, info))
	}
	write(t, filepath.Join(dir, "question.txt"), "mine")
	info.Files = map[string][]byte{"question.txt": []byte("why?")}
	check(t, store.Save(dir, r, info))
	must(store.Open(dir))
	for name, want := range map[string]string{"rules/duel.kept.star": "first edit", "rules/duel.kept2.star": "second edit", "question.kept.txt": "mine"} {
		if got := string(must(os.ReadFile(filepath.Join(dir, name)))); got != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
}

func TestFilesBehindALinkAreLeftAlone(t *testing.T) {
	dir, elsewhere := saved(t, grid(10), false), t.TempDir()
	write(t, filepath.Join(elsewhere, "win.svg"), owned.Signature)
	if err := os.Symlink(elsewhere, filepath.Join(dir, "plots")); err != nil {
		t.Skip(err)
	}
	check(t, (&attempt{plan: grid(20)}).run(dir))
	must(os.Stat(filepath.Join(dir, "plots/win.svg")))
}

func TestAFolderOfClutterCountsAsEmpty(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	names := []string{".DS_Store", ".gitkeep", "Thumbs.db"}
	for _, name := range names {
		write(t, filepath.Join(dir, name), "")
	}
	write(t, dir+".partial/.DS_Store", "")
	check(t, (&attempt{plan: grid(10)}).run(dir))
	must(store.Open(dir))
	for _, name := range names {
		must(os.Stat(filepath.Join(dir, name)))
	}
}

// Windows renames neither a file that is open in Excel nor a folder that holds one.
func TestAFileThatIsOpenElsewhere(t *testing.T) {
	dir, want := saved(t, grid(10), false), saved(t, grid(20), false)
	book := filepath.Join(must(filepath.EvalSymlinks(dir)), "export", "book.xlsx")
	write(t, book, "mine")
	write(t, filepath.Join(want, "export", "book.xlsx"), "mine")
	open, before := true, snapshot(dir)
	store.FailRenames(t, func(from, _ string) error {
		if open && (from == book || strings.HasPrefix(book, from+string(filepath.Separator))) {
			return &os.LinkError{Op: "rename", Old: from, Err: errors.New("it is being used by another process")}
		}
		return nil
	})

	_, err := store.Create(dir) // before any trial
	wantError(t, err, "book.xlsx is open in another program")

	open = false
	w := must(store.Create(dir))
	options := must(w.Track(skirmish.Params(), grid(20), info, store.Tracking{}))
	r := must(montecarlo.Run(t.Context(), skirmish, grid(20), options))
	open = true
	err = w.Commit(r, info)
	wantError(t, err, "book.xlsx is open in another program")
	wantError(t, err, "the new result is kept in "+filepath.Join(dir+".partial", "ready"))
	check(t, w.Close())
	if !maps.Equal(before, snapshot(dir)) {
		t.Error("the earlier result changed")
	}
	must(store.Open(filepath.Join(dir+".partial", "ready")))

	open = false
	check(t, must(store.Create(dir)).Close())
	sameFiles(t, dir, want)
}
