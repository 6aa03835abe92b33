package page

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/swingset/swingset/internal/answer"
)

var (
	//go:embed assets/page.html
	pageHTML string
	//go:embed assets/page.css
	pageCSS string
	//go:embed assets/page.js
	pageJS string

	// Theme is the style sheet of any Swingset page: its colours in light and dark, which
	// figures from [plots.Figure.ThemedSVG] take too, and the look of text, controls and tables.
	//
	//go:embed assets/theme.css
	Theme string
	// ViewStyle and ViewScript show a [DrawnView]. The script is a module.
	//
	//go:embed assets/views.css
	ViewStyle string
	//go:embed assets/views.js
	ViewScript string
)

// A document is all that a page says.
type document struct {
	Title        string
	Question     string
	Background   string   // the rest of the study's comment
	Facts        []string // a few words each, under the title
	Verdict      answer.Verdict
	Findings     []string
	MoreFindings []string // folded away
	Warnings     []string
	Run          []fact
	Commands     []answer.Command // that reproduce the result
	Redraw       string           // the command that draws what the selectors leave out

	sections []answer.Section
	replays  *replays // nil if no trial can be replayed
}

type fact struct{ Name, Value string }

// A drawnSection is a section as the template reads it.
type drawnSection struct {
	ID, Heading, Intro, Omissions string
	Selectors                     []drawnSelector
	Packed                        []string // in the order of section.choices
	// The opening view is also written out, so that the page reads without its script.
	Wide, Narrow template.HTML
	Columns      []column
	Rows         []drawnRow
	RowCount     int
	Commands     []answer.Command
	Choice       choice
	Slice        string // what the selectors are set to, for a printout
}

type drawnSelector struct {
	Name    string
	Options []string
	First   int
}

type drawnRow struct {
	Flag   answer.Tone
	Values []string
}

const (
	// allowance is the number of data that a page may hold. At 15 to 30 bytes each, it stays under maxBytes.
	allowance = 260_000
	maxBytes  = 9_500_000
	// shownRows is the number of rows that a table shows until it is asked for more.
	shownRows = 20
	// printedRows is the length up to which a printout has the table behind a figure, even if it was not opened.
	printedRows = 500
)

// html returns the page, and its sections as they were fitted into it.
func (d document) html(ctx context.Context) ([]byte, []fitted, error) {
	for room := allowance; ; room /= 2 {
		sections := share(d.sections, room)
		drawn, err := d.drawSections(ctx, sections)
		if err != nil {
			return nil, nil, err
		}
		html, err := d.execute(drawn)
		if err != nil || len(html) <= maxBytes || room < allowance/8 {
			return html, sections, err
		}
	}
}

func newWorkers() *errgroup.Group {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	return &workers
}

func (d document) drawSections(ctx context.Context, sections []fitted) ([]drawnSection, error) {
	drawn := make([]drawnSection, len(sections))
	workers := newWorkers()
	for i, s := range sections {
		choices := s.choices()
		drawn[i] = drawnSection{
			ID: fmt.Sprintf("%s-%d", slug(s.Heading), i+1), Heading: s.Heading, Intro: s.Intro, Omissions: s.omissions(),
			Selectors: drawSelectors(s.menus), Slice: s.openingSlice(), Packed: make([]string, len(choices)),
		}
		for j, choice := range choices {
			workers.Go(func() error {
				if err := ctx.Err(); err != nil {
					return err
				}
				v := s.View(choice)
				picture := drawView(v, d.replays)
				if s.opens(choice) {
					drawn[i].open(v, picture, d.replays)
				}
				packed, err := pack(picture)
				drawn[i].Packed[j] = packed
				return err
			})
		}
	}
	return drawn, workers.Wait()
}

func drawSelectors(selectors []menu) []drawnSelector {
	drawn := make([]drawnSelector, len(selectors))
	for i, sel := range selectors {
		drawn[i] = drawnSelector{Name: sel.Name, First: slices.Index(sel.offered, sel.First)}
		for _, option := range sel.offered {
			drawn[i].Options = append(drawn[i].Options, sel.Label(option))
		}
	}
	return drawn
}

func (s *drawnSection) open(v answer.View, picture drawnView, replays *replays) {
	s.Choice = replays.opening(picture.Replays)
	s.Wide, s.Narrow = template.HTML(picture.Wide.SVG), template.HTML(picture.Narrow.SVG) // package plots escapes every text
	s.Columns, s.RowCount, s.Commands = picture.Columns, len(v.Table.Rows), v.Commands
	for i := range min(s.RowCount, shownRows) {
		row := drawnRow{Flag: picture.Flags[i]}
		for _, column := range picture.Columns {
			row.Values = append(row.Values, column.Values[i])
		}
		s.Rows = append(s.Rows, row)
	}
}

func (d document) execute(sections []drawnSection) ([]byte, error) {
	page, err := template.New("page").Parse(pageHTML)
	if err != nil {
		return nil, err
	}
	// One file can import nothing, so the two modules become one.
	script := ViewScript + strings.Replace(pageJS, `import { element, Figure, Table } from "./views.js";`, "", 1)
	script = strings.ReplaceAll(script, "\r\n", "\n") // as browsers do before they check the hash
	hash := sha256.Sum256([]byte(script))
	cells, err := pack(d.replays.cellNames())
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = page.Execute(&html, map[string]any{
		"Page": d, "Sections": sections, "ShownRows": shownRows, "PrintedRows": printedRows, "Cells": cells,
		"Style": template.CSS(Theme + ViewStyle + pageCSS), "Script": template.JS(script),
		"ScriptHash": base64.StdEncoding.EncodeToString(hash[:]),
	})
	return html.Bytes(), err
}
