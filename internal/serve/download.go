package serve

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/sheet"
)

type downloadRequest struct {
	State state
	Kind  string // study, sheets or report
}

// A file is for the browser to save. The server itself writes none.
type file struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
	Note string `json:"note,omitempty"` // what the user should know of it
}

func (s *Server) download(ctx context.Context, r downloadRequest, out stream) error {
	sh, err := s.showOf(r.State)
	if err != nil {
		return err
	}
	var f file
	switch r.Kind {
	case "study":
		f, err = sh.studyFile()
	case "sheets":
		f, err = sh.sheetsFile()
	case "report":
		f, err = sh.reportFile(ctx)
	default:
		err = fmt.Errorf("there is no download called %q", r.Kind)
	}
	if err != nil {
		return err
	}
	if sh.broken != nil {
		f.Note = strings.TrimSpace(olderFiles + " " + f.Note)
	}
	out.send("file", f)
	return nil
}

const olderFiles = "The saved files do not load, so this was made from the last that did, and lacks what has been saved since."

// studyFile writes the changes as a study's settings. Those to the builds need a copy of their sheet beside it.
func (sc *scene) studyFile() (file, error) {
	var builds []byte
	editsBuilds := func(e sheet.Edit) bool { return sc.roster.isFilledFrom(e.Location) }
	if slices.ContainsFunc(slices.Concat(sc.edits, sc.results), editsBuilds) {
		copies, err := sc.sheets.Patch(sc.edits)
		if err != nil {
			return file{}, err
		}
		builds = copies[slices.IndexFunc(copies, func(p sheet.Patched) bool { return p.File == sc.roster.sheet.File })].Data
	}
	omit := func(name string) bool { return (sc.hasGate() || len(sc.roster.builds) > 0) && sc.picksFight(name) }
	text, files, err := sc.asked(omit).Write(builds)
	if err != nil {
		return file{}, err
	}
	name := sc.study.Name + "-changed"
	files[name+".yaml"] = text
	f, err := bundle(name, files)
	f.Note = sc.leftOut("The study keeps its own builds and grid, so it leaves out ", func(c change) bool { return omit(c.Name) })
	return f, err
}

func (sc *scene) sheetsFile() (file, error) {
	if len(sc.edits) == 0 {
		return file{}, errors.New("No cell of a sheet has been changed.")
	}
	copies, err := sc.sheets.Patch(sc.edits)
	if err != nil {
		return file{}, err
	}
	files, unworked := map[string][]byte{}, ""
	for _, patched := range copies {
		files[strings.TrimPrefix(patched.File, "@")] = patched.Data
		if len(patched.Unworked) > 0 {
			unworked = "Some formulas can be worked out only by a spreadsheet program, so open the copy and save it."
		}
	}
	f, err := bundle(sc.study.Name+"-sheets", files)
	isInNoSheet := func(c change) bool { return !c.IsCell && !sc.picksFight(c.Name) }
	isOverridden := func(c change) bool { return c.IsCell && sc.plan.Set[c.Name] != nil }
	notes := []string{
		sc.leftOut("The study has the changes that are in no sheet: ", isInNoSheet),
		sc.leftOut("Your study or --set overrides the sheet, so take out its value for ", isOverridden),
		unworked,
	}
	f.Note = strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), " ")
	return f, err
}

// leftOut ends a sentence with the changes that a download will not bring about, or returns nothing if there are none.
func (sc *scene) leftOut(opening string, lacks func(change) bool) string {
	var names []string
	for _, c := range sc.changes {
		if lacks(c) {
			names = append(names, c.Name)
		}
	}
	return answer.Note(len(names) > 0, opening+answer.List(names)+".")
}

// bundle returns a lone file as it is, and several as a zip archive of that name.
func bundle(name string, files map[string][]byte) (file, error) {
	names := slices.Sorted(maps.Keys(files))
	if len(names) == 1 {
		return file{Name: path.Base(names[0]), Data: files[names[0]]}, nil
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range names {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write(files[name])
		}
		if err != nil {
			return file{}, err
		}
	}
	err := archive.Close()
	return file{Name: name + ".zip", Data: packed.Bytes()}, err
}
