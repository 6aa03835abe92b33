package serve

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/swingset/swingset/internal/study"
)

func unzip(t testing.TB, f *file) map[string]string {
	archive, err := zip.NewReader(bytes.NewReader(f.Data), int64(len(f.Data)))
	must(t, err)
	files := map[string]string{}
	for _, part := range archive.File {
		data, err := fs.ReadFile(archive, part.Name)
		must(t, err)
		files[part.Name] = string(data)
	}
	return files
}

func cellsOf(t testing.TB, data []byte) [][]string {
	book, err := excelize.OpenReader(bytes.NewReader(data))
	must(t, err)
	rows, err := book.GetRows("Sheet1")
	must(t, err)
	return rows
}

func TestADownloadedStudyGivesThePagesFigures(t *testing.T) {
	s := serveFiles(t, "fair.yaml", nil)
	st := setting("roster.Ogre.hp=62", "roster.Ogre.damage=1d12", "aim=0.5", "a.unit=Ogre")
	f := s.post("download", downloadRequest{st, "study"}).File
	wantText(t, "the note", f.Note, "leaves out a.unit")
	elsewhere := filepath.Join(t.TempDir(), f.Name)
	must(t, os.WriteFile(elsewhere, f.Data, 0o666))
	requireSame(t, s.settled(st).panels["check"], commandLine(t, "check", elsewhere, study.Flags{}).Answer)

	book := s.post("download", downloadRequest{st, "sheets"}).File
	wantText(t, "the workbook", cellsOf(t, book.Data), "[Ogre 62 1d12 124]", "[Footman 60 2d6 120]")
	wantText(t, "its note", book.Note, "in no sheet: aim.")
	wantText(t, "no edit", *s.post("download", downloadRequest{state{}, "sheets"}).Problem, "No cell")
	wantText(t, "a formula", *s.settled(setting("roster.Ogre.bulk=1")).Problem, "is a formula")
}

// The search must start from the page's edits, be free to move them, and find what the command does in the downloaded workbook.
func TestBalanceStartsFromTheEdits(t *testing.T) {
	s := serveFiles(t, "fair.yaml", nil)
	st := setting("roster.Ogre.hp=90", "aim=0.7")
	got := s.post("balance", playRequest{State: st}).Patch
	s.write("roster.xlsx", string(s.post("download", downloadRequest{st, "sheets"}).File.Data))
	want := commandLine(t, "balance", filepath.Join(s.dir, "fair.yaml"), study.Flags{Set: []string{"aim=0.7"}}).Answer
	requireSame(t, got.Panel, want)
	wantText(t, "the patch", got.Panel.Findings, "With 1 edit, the gate passes", "Ogre hp 90 →")
}

func TestAShippedStudyIsDownloadedWithItsOwnFiles(t *testing.T) {
	s := serveTarget(t, "uo-balance", study.Flags{Trials: "600"})
	st := setting("weapons.kryss.speed=40")
	st.Along = s.cheapAlong()
	dir := t.TempDir()
	for name, text := range unzip(t, s.post("download", downloadRequest{st, "study"}).File) {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	requireSame(t, s.settled(st).panels["check"], commandLine(t, "check", filepath.Join(dir, "uo-balance-changed.yaml"), study.Flags{}).Answer)
	wantText(t, "the game's own sheet", s.post("download", downloadRequest{st, "sheets"}).File.Name, "weapons.csv")
}
