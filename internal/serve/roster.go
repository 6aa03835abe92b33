package serve

import (
	"slices"

	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

// A roster is a study's builds. The zero roster has none.
type roster struct {
	builds []study.Build
	paired bool // they meet each other in seats a and b
	sheet  *sheet.Entry
	data   []byte // of the sheet's file
}

// readRoster reads the builds, and has the study keep their sheet in memory.
func (e *edition) readRoster() error {
	if !e.study.Has(study.Builds) {
		return nil
	}
	table, data, err := e.study.BuildsSheet()
	if err != nil {
		return err
	}
	for _, warning := range table.Warnings {
		e.notices.Warn(warning)
	}
	e.study = e.study.WithBuilds(table, data)
	r := &e.roster
	r.data, r.paired = data, study.HasSeats(e.params) && !e.study.Has(study.As) && !e.study.Has(study.Metric)
	e.sheets, r.sheet = e.rulesSheets.With(table, data)
	read := e.study.ReadBuilds
	if r.paired {
		read = e.study.ReadSeatBuilds
	}
	r.builds, err = read(e.params, e.notices.Warn)
	return err
}

// overrides reports whether every build sets a parameter, so that any other value for it is lost on them.
func (r roster) overrides(name string) bool {
	if r.paired {
		seat, key := name[:min(len(name), 2)], name[min(len(name), 2):]
		if seat != "a." && seat != "b." {
			return false
		}
		name = key
	}
	lacks := func(b study.Build) bool { return b.Values[name] == nil }
	return len(r.builds) > 0 && !slices.ContainsFunc(r.builds, lacks)
}

// seated names the build that a fight's values put in the seat "a." or "b.", or nothing if there is none.
func (r roster) seated(seat string, values model.Values) string {
	sits := func(b study.Build) bool {
		for key, value := range b.Values {
			if values[seat+key] != value {
				return false
			}
		}
		return r.paired && len(b.Values) > 0
	}
	if at := slices.IndexFunc(r.builds, sits); at >= 0 {
		return r.builds[at].Name
	}
	return ""
}

// isFilledFrom reports whether a cell gives a build one of its values.
func (r roster) isFilledFrom(at sheet.Location) bool {
	if r.sheet == nil {
		return false
	}
	row, column, found := r.sheet.Locate(at)
	if !found {
		return false
	}
	for _, source := range r.builds[row].Columns {
		if source == column {
			return true
		}
	}
	return false
}
