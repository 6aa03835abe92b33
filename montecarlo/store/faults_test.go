package store_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, []byte(text), 0o666))
}

func TestOnlyAResultIsOverwritten(t *testing.T) {
	for file, want := range map[string]string{
		"out":                   "is a file",
		"out/thesis.txt":        "not a result folder",
		"out/manifest.json":     "not a result folder",
		"out/summary.arrow":     "not a result folder",
		"out.partial/notes.txt": "holds other files",
	} {
		root := t.TempDir()
		write(t, filepath.Join(root, file), `{"name": "a web app", "format": 1}`)
		before := snapshot(root)
		if wantError(t, (&attempt{plan: grid(10)}).run(filepath.Join(root, "out")), want); !maps.Equal(before, snapshot(root)) {
			t.Errorf("with %s, files changed", file)
		}
	}
	t.Chdir(t.TempDir())
	wantError(t, (&attempt{plan: grid(10)}).run("."), "current folder")
}

func TestALinkedFolderStaysLinked(t *testing.T) {
	dir, link := saved(t, grid(10), false), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Skip(err)
	}
	check(t, (&attempt{plan: grid(20)}).run(link))
	sameFiles(t, dir, saved(t, grid(20), false))
}

func TestAnInterruptedRunLeavesTheEarlierResult(t *testing.T) {
	dir := saved(t, grid(10), false)
	before := snapshot(dir)
	if check(t, (&attempt{plan: grid(20_000), stopAfter: 5000}).run(dir)); !maps.Equal(before, snapshot(dir)) {
		t.Error("it changed")
	}
}

func TestACrashDuringTheSwapIsMadeGood(t *testing.T) {
	for _, places := range [][2]string{{"", ".partial/ready"}, {".partial/replaced", ".partial/ready"}, {".partial/replaced", ""}} {
		dir, earlier, want := filepath.Join(t.TempDir(), "result"), saved(t, grid(10), false), saved(t, grid(20), false)
		write(t, dir+".partial/swingset.lock", "")
		write(t, filepath.Join(earlier, "notes.txt"), "mine")
		check(t, os.CopyFS(dir+places[0], os.DirFS(earlier)))
		check(t, os.CopyFS(dir+places[1], os.DirFS(want)))
		check(t, must(store.Create(dir)).Close())
		write(t, filepath.Join(want, "notes.txt"), "mine")
		sameFiles(t, dir, want)
	}
}

func TestOneWriterAtATime(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "result")
	first := must(store.Create(dir))
	wantError(t, (&attempt{plan: grid(10)}).run(dir), "another run is writing")
	wantError(t, (&attempt{plan: grid(10), Tracking: resume}).run(dir+"/../result/"), "another run is writing")
	check(t, first.Close())
	if left := must(os.ReadDir(filepath.Dir(dir))); len(left) > 0 {
		t.Errorf("a run that saved nothing left %v", left)
	}
	check(t, (&attempt{plan: grid(10)}).run(dir))
}

func TestAnUnwritablePlaceIsFoundFirst(t *testing.T) {
	dir := saved(t, grid(10), false)
	_, err := store.Create(filepath.Join(dir, "manifest.json", "result"))
	wantError(t, err, "cannot write")
	if os.Geteuid() == 0 || runtime.GOOS == "windows" {
		t.Skip("permissions do not bind this user")
	}
	for _, locked := range []string{dir, filepath.Dir(dir)} {
		check(t, os.Chmod(locked, 0o555))
		_, err := store.Create(dir)
		wantError(t, err, "permission denied")
		check(t, os.Chmod(locked, 0o755))
	}
}

func TestARunTooLargeForTheDiskIsRefused(t *testing.T) {
	a := attempt{plan: montecarlo.Plan{Vary: []montecarlo.Axis{must(montecarlo.Range("hp", 1, 10_000, 1))}, Trials: montecarlo.MaxTrials}}
	a.KeepTrials = true
	wantError(t, a.run(t.TempDir()), "needs at least 120000.0 TB of disk space")
}

func TestNamesStayInsideTheFolder(t *testing.T) {
	r := must(montecarlo.Run(t.Context(), skirmish, grid(10), montecarlo.Options{}))
	for _, name := range []string{"../x", "/x", "", "summary.arrow", "manifest.json", "rules"} {
		wantError(t, store.Save(t.TempDir(), r, store.Info{Files: map[string][]byte{name: nil}}), fmt.Sprintf("%q", name))
	}
	wantError(t, store.Save(t.TempDir(), r, store.Info{Sources: map[string][]byte{"../../x": nil}}), "cannot name")
}

func TestEveryDamagedFileIsNamed(t *testing.T) {
	dir := saved(t, grid(100), true)
	for name, data := range snapshot(dir) {
		path, middle := filepath.Join(dir, name), len(data)/2
		for _, damage := range []string{"", data[:middle], data[:middle] + "~" + data[middle+1:], data + "~"} {
			write(t, path, damage)
			_, err := store.Open(dir)
			wantError(t, err, path+" is damaged")
		}
		check(t, os.Remove(path))
		_, err := store.Open(dir)
		wantError(t, err, filepath.Base(name))
		write(t, path, data)
	}
	write(t, filepath.Join(dir, "manifest.json"), "")
	wantError(t, (&attempt{plan: grid(100), Tracking: resume}).run(dir), "is damaged")
	check(t, (&attempt{plan: grid(100)}).run(dir))
}

func TestEditedManifests(t *testing.T) {
	dir := saved(t, grid(100), false)
	path := filepath.Join(dir, "manifest.json")
	original := string(must(os.ReadFile(path)))
	write(t, path, strings.ReplaceAll(original, "\n", "\r\n"))
	must(store.Open(dir))
	write(t, path, strings.Replace(original, `"seed": 7`, `"seed": 8`, 1))
	_, err := store.Open(dir)
	wantError(t, err, "has changed since it was saved")
	write(t, path, `{"format": 4, "seed": "of a new shape"}`)
	_, err = store.Open(dir)
	wantError(t, err, "format 4, which is newer")
	wantError(t, (&attempt{plan: grid(100)}).run(dir), "newer format")
}

// reseal edits a manifest and gives it a true checksum, as another program might.
func reseal(t *testing.T, dir string, edit func(manifest, files map[string]any)) {
	path := filepath.Join(dir, "manifest.json")
	var manifest map[string]any
	check(t, json.Unmarshal(must(os.ReadFile(path)), &manifest))
	edit(manifest, manifest["files"].(map[string]any))
	delete(manifest, "checksum")
	manifest["checksum"] = fmt.Sprintf("%x", sha256.Sum256(must(json.Marshal(manifest))))
	write(t, path, string(must(json.Marshal(manifest))))
}

func TestResealedFolders(t *testing.T) {
	dir := saved(t, grid(100), false)
	reseal(t, dir, func(m, _ map[string]any) { m["added_later"] = true })
	must(store.Open(dir))
	reseal(t, dir, func(m, _ map[string]any) { m["vary"] = nil })
	_, err := store.Open(dir)
	wantError(t, err, "1 cells, not 3")
	for _, other := range []string{"histograms.arrow", "answer.json"} {
		write(t, filepath.Join(dir, "cells.arrow"), string(must(os.ReadFile(filepath.Join(dir, other)))))
		reseal(t, dir, func(_, files map[string]any) { files["cells.arrow"] = files[other] })
		_, err = store.Open(dir)
		wantError(t, err, "cells.arrow is damaged")
	}
	reseal(t, dir, func(_, files map[string]any) { files["../outside"] = files["answer.json"] })
	_, err = store.Open(dir)
	wantError(t, err, "cannot name")
}

func TestOpenSaysWhatItFoundInstead(t *testing.T) {
	dir := saved(t, grid(10), false)
	for path, want := range map[string]string{
		dir + "x":                           "no such folder",
		filepath.Dir(dir):                   "did you mean " + dir + "?",
		filepath.Join(dir, "summary.arrow"): "is a file",
		t.TempDir():                         "it has no manifest.json",
	} {
		_, err := store.Open(path)
		wantError(t, err, want)
	}
}
