// Package page writes a result's report: one HTML file that works offline, and
// its leading figures as PNG and SVG files.
//
// A page is a list of sections. Each shows one view, a figure with its table,
// and has selectors for the others. Every view is drawn beforehand and packed
// into the page, within an allowance that bounds its size for any grid.
//
// Each datum of a figure is a row of its table. Choosing either, by pointer or by
// keyboard, shows the row's values and the commands that replay its cell's trials.
package page

import _ "github.com/swingset/swingset/internal/analysis/all" // to read any saved answer

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis/headline"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// Where a report stands in its folder.
const (
	File     = "report.html"
	PlotsDir = "plots"
)

// QuestionFile may hold, in a result folder, a study's opening comment. Its first paragraph
// is the question, and the metrics that it names in backquotes lead the page.
const QuestionFile = "question.txt"

// WarningsFile may hold, in a result folder, a run's warnings about its input and its figures, one to a line.
const WarningsFile = "warnings.txt"

// Options say what a page opens on. The zero value leaves that to the page.
type Options struct {
	Metric string
	Cell   *int // the cell that every slice of the grid passes through
}

// check returns the cell to open on, or −1.
func (o Options) check(r *montecarlo.Result) (int, error) {
	if o.Metric != "" {
		isGroup := slices.ContainsFunc(r.Groups(), func(g montecarlo.Group) bool { return g.Shape == model.Series && g.Name == o.Metric })
		if _, err := r.Metric(o.Metric); err != nil && !isGroup {
			return 0, fmt.Errorf("--metric: %w", err)
		}
	}
	if o.Cell == nil {
		return -1, nil
	}
	if *o.Cell < 0 || *o.Cell >= len(r.Cells) {
		return 0, fmt.Errorf("--cell: there is no cell %d; the cells are 0 to %d", *o.Cell, len(r.Cells)-1)
	}
	return *o.Cell, nil
}

// Write reports the result in dir, with its analysis if it has one, and returns the page's path.
func Write(ctx context.Context, dir string, o Options) (string, error) {
	folder, err := store.Open(dir)
	if err != nil {
		return "", err
	}
	when := "Played"
	if folder.Result.Plan.Exact {
		when = "Solved"
	}
	s := source{
		dir: dir, title: cmp.Or(folder.Name, filepath.Base(dir)), result: folder.Result, command: folder.Command, noRules: folder.Rules == "",
		question: string(folder.Files[QuestionFile]),
		caveats:  strings.FieldsFunc(string(folder.Files[WarningsFile]), func(r rune) bool { return r == '\n' }),
		about: []fact{
			{"Rules", folder.Rules}, {"Engine", folder.Engine}, {"Swingset", folder.Version},
			{when, folder.Created.UTC().Format("2 January 2006, 15:04 MST")},
		},
	}
	if data, ok := folder.Files[answer.File]; ok {
		if s.answer, err = answer.Decode(data); err != nil {
			return "", fmt.Errorf("%s: %w", dir, err)
		}
	}
	if data, ok := folder.Files[headline.File]; ok {
		s.headline, err = headline.Decode(data)
		if err != nil {
			return "", fmt.Errorf("%s: %w", dir, err)
		}
	}
	d, err := s.document(o)
	if err != nil {
		return "", err
	}
	return d.save(ctx, dir)
}

// WriteAnswer reports an answer that has no result of its own, such as a diff,
// in dir, which it makes if need be. It returns the page's path.
func WriteAnswer(ctx context.Context, dir, title string, a *answer.Answer) (string, error) {
	d := answerDocument(title, a, a.Describe())
	if a.Exact {
		d.Facts = []string{"exact"}
	}
	return d.save(ctx, dir)
}
