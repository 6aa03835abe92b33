package study

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A Build is a named set of parameter values.
type Build struct {
	Name   string
	Values model.Values
	// Columns says which of the sheet's columns gives each value, even where its cell is empty.
	Columns map[string]int
}

// ReadBuilds reads the sheet of builds to compare. With As, a column names a parameter of that group, or else any other.
func (s *Study) ReadBuilds(params []model.Param, warn func(string)) ([]Build, error) {
	table, err := s.buildsTable(warn)
	if err != nil {
		return nil, err
	}
	var targets []target
	if group := As.In(s); group != "" {
		targets = groupTargets(params, group)
		if len(targets) == 0 {
			return nil, fmt.Errorf("--as %s: the rules have no group of that name%s", group, suggest.Hint(group, groups(params)))
		}
	}
	declared, _ := model.Declared(params)
	for _, p := range declared {
		targets = append(targets, target{p.Name, p.Name, []model.Param{p}})
	}
	for _, column := range table.Columns {
		if ref, found := sheet.CatalogueOf(params).Find(strings.TrimSpace(column.Header)); found {
			targets = append(targets, target{ref.Name(), ref.Name(), []model.Param{ref.Param()}})
		}
	}
	return s.builds(table, targets, params, warn)
}

// HasSeats reports whether the rules have groups a and b with some parameter in common.
func HasSeats(params []model.Param) bool {
	return slices.ContainsFunc(groupTargets(params, "a"), func(t target) bool {
		_, err := model.Find(params, "b."+t.heading)
		return err == nil
	})
}

// ReadSeatBuilds reads the sheet of builds for matchups. Its columns name parameters that both seats have.
func (s *Study) ReadSeatBuilds(params []model.Param, warn func(string)) ([]Build, error) {
	var targets, dotted []target
	for _, t := range groupTargets(params, "a") {
		if twin, err := model.Find(params, "b."+t.heading); err == nil {
			t.key, t.params = t.heading, append(t.params, twin)
			targets, dotted = append(targets, t), append(dotted, target{"a." + t.heading, t.key, t.params})
		}
	}
	if len(targets) == 0 {
		return nil, errors.New("matchups need two-sided rules, with their parameters in groups a and b; to rank builds alone, use sweep compare")
	}
	table, err := s.buildsTable(warn)
	if err != nil {
		return nil, err
	}
	return s.builds(table, append(targets, dotted...), params, warn)
}

// CheckUnvaried refuses a plan that varies what its builds set.
func CheckUnvaried(plan montecarlo.Plan) error {
	for _, axis := range plan.Vary {
		for _, cell := range plan.Cells {
			if _, set := cell[axis.Name]; set {
				return fmt.Errorf("%s is both varied and set by the builds; take it out of vary, or out of their sheet", axis.Name)
			}
		}
	}
	return nil
}

// A target is what a column with some heading fills.
type target struct {
	heading string
	key     string        // in a build's values
	params  []model.Param // that the value must suit
}

func groupTargets(params []model.Param, group string) (targets []target) {
	for _, p := range params {
		if heading, ok := strings.CutPrefix(p.Name, group+"."); ok {
			targets = append(targets, target{heading, p.Name, []model.Param{p}})
		}
	}
	return targets
}

func groups(params []model.Param) (names []string) {
	for _, p := range params {
		if group, _, ok := strings.Cut(p.Name, "."); ok {
			names = append(names, group)
		}
	}
	return slices.Compact(names)
}

// A buildsSheet is the table that --builds names.
type buildsSheet struct {
	*sheet.Table
	data        []byte // of its file
	readByRules bool   // they pass the same file to table()
}

func (s *Study) buildsTable(warn func(string)) (buildsSheet, error) {
	if s.heldBuilds != nil {
		return *s.heldBuilds, nil
	}
	file, tab := Builds.In(s), Sheet.In(s)
	if file == "" {
		return buildsSheet{}, errors.New("name a sheet with --builds FILE: a build in each row, its name first, and parameters as columns")
	}
	read, name := readFile, file
	if s.FromFlag(Builds) && !s.FromFlag(Sheet) {
		tab = "" // the study's tab belongs to the study's workbook
	}
	if !s.FromFlag(Builds) { // a flag's path is from the working folder
		read, name = s.ReadFile, s.Path(file)
	}
	data, err := read(file, sheet.MaxBytes)
	if err != nil {
		return buildsSheet{}, err
	}
	table, err := sheet.Read(name, data, sheet.Options{Tab: tab})
	if err != nil {
		return buildsSheet{}, err
	}
	for _, warning := range table.Warnings {
		warn(warning)
	}
	if len(table.Rows) < 2 {
		return buildsSheet{}, fmt.Errorf("%s: it takes at least two builds, each in a row under the header", table.Source)
	}
	return s.newBuildsSheet(table, data), nil
}

func (s *Study) newBuildsSheet(table *sheet.Table, data []byte) buildsSheet {
	found := buildsSheet{Table: table, data: data}
	for _, source := range s.sources {
		found.readByRules = found.readByRules || bytes.Equal(source, data)
	}
	return found
}

// BuildsSheet returns the table that the builds are read from, a row for each, and the bytes of its file.
func (s *Study) BuildsSheet() (*sheet.Table, []byte, error) {
	found, err := s.buildsTable(func(string) {}) // reading the builds gives the warnings
	return found.Table, found.data, err
}

func findTarget(targets []target, column sheet.Column) (target, bool) {
	i := slices.IndexFunc(targets, func(t target) bool { return t.heading == strings.TrimSpace(column.Header) })
	if i < 0 {
		i = slices.IndexFunc(targets, func(t target) bool { return strings.EqualFold(t.heading, column.Name) })
	}
	if i < 0 {
		return target{}, false
	}
	return targets[i], true
}

func (s *Study) builds(table buildsSheet, targets []target, params []model.Param, warn func(string)) ([]Build, error) {
	builds, columns := make([]Build, len(table.Rows)), map[string]int{}
	for i, row := range table.Rows {
		builds[i] = Build{Name: row.Cells[0].Text, Values: model.Values{}, Columns: columns}
	}
	filled := map[string]string{}
	var strays []string
	unnamed := table.CheckNames()
	for c, column := range table.Columns {
		t, found := findTarget(targets, column)
		if !found {
			if c > 0 {
				strays = append(strays, strayColumn(column, targets, params))
			}
			continue
		}
		if other, twice := filled[t.key]; twice {
			return nil, fmt.Errorf("%s: columns %q and %q both set %s", table.Source, other, column.Header, t.key)
		}
		values, err := t.read(table.Table, c)
		if err != nil && c == 0 && (column.Name == "build" || column.Name == "name") {
			continue // names of the user's own, though the rules have a parameter so called
		} else if err != nil {
			return nil, err
		}
		for i, value := range values {
			if value != nil {
				builds[i].Values[t.key] = value
			}
			if _, isText := t.params[0].Default.(string); c == 0 && (!isText || unnamed != nil) {
				builds[i].Name = fmt.Sprint("row ", table.Rows[i].Number)
			}
		}
		filled[t.key], columns[t.key] = column.Header, c
		if c == 0 {
			unnamed = nil
		}
		s.warnOverridden(t, table.Source, warn)
	}
	if len(filled) == 0 {
		return nil, fmt.Errorf("%s: no column names a parameter: %s", table.Source, strings.Join(append(strays[:min(len(strays), 1)], "the first column holds the builds' names"), "; "))
	}
	if _, picksRow := findTarget(targets, table.Columns[0]); picksRow && table.readByRules {
		return builds, unnamed // the rules look up the other columns themselves
	}
	for _, stray := range strays {
		warn(table.Source + ": ignored: " + stray)
	}
	return builds, unnamed
}

func (s *Study) warnOverridden(t target, source string, warn func(string)) {
	for _, setting := range s.Set {
		if slices.ContainsFunc(t.params, func(p model.Param) bool { return p.Name == setting.Name }) {
			warn(fmt.Sprintf("%s: %s also sets %s, and wins wherever it has a value", setting.Where, source, setting.Name))
		}
	}
}

func strayColumn(column sheet.Column, targets []target, params []model.Param) string {
	if slices.ContainsFunc(params, func(p model.Param) bool { return strings.EqualFold(p.Name, column.Name) }) {
		return fmt.Sprintf("column %q cannot be part of a build that plays both seats; a column such as %q sets that parameter of groups a and b", column.Header, targets[0].heading)
	}
	text := fmt.Sprintf("column %q matches no parameter", column.Header)
	headings := make([]string, len(targets))
	for i, t := range targets {
		if group, ok := strings.CutSuffix(t.heading, "."+column.Name); ok && len(t.params) == 1 {
			return fmt.Sprintf("%s; to set %s, add --as %s", text, t.heading, group)
		}
		headings[i] = t.heading
	}
	return text + suggest.Hint(column.Name, headings)
}

// read returns a column's values, with nil for an empty cell.
func (t target) read(table *sheet.Table, column int) ([]any, error) {
	values := make([]any, len(table.Rows))
	for i, row := range table.Rows {
		cell := row.Cells[column]
		if cell.Value == nil {
			continue
		}
		if cause, ok := cell.Value.(sheet.Unreadable); ok {
			return nil, fmt.Errorf("%s: %s", table.Place(i, column), cause)
		}
		for _, p := range t.params {
			var err error
			if values[i], err = cellValue(p, cell); err != nil {
				return nil, fmt.Errorf("%s: %w", table.Place(i, column), err)
			}
		}
	}
	return values, nil
}

// cellValue trusts the sheet's reading of a number, which knows the file's decimal mark.
func cellValue(p model.Param, cell sheet.Cell) (any, error) {
	_, wantText := p.Default.(string)
	_, wantBool := p.Default.(bool)
	_, isText := cell.Value.(string)
	_, isBool := cell.Value.(bool)
	if wantText || isText || p.IsList() || wantBool != isBool {
		return ParseValue(p, cell.Text)
	}
	return p.Coerce(cell.Value)
}
