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
	// allowance is the number of data that a page may hold. At 25 to 40 bytes each, it stays under maxBytes.
	allowance = 200_000
	maxBytes  = 9_500_000
	// shownRows is the number of rows that a table shows until it is asked for more.
	shownRows = 20
)

// html returns the page, and its sections as they were fitted into it.
func (d document) html(ctx context.Context) ([]byte, []fitted, error) {
	for room := allowance; ; room /= 2 {
		sections := share(d.sections, room)
		drawn, err := drawSections(ctx, sections)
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

func drawSections(ctx context.Context, sections []fitted) ([]drawnSection, error) {
	drawn := make([]drawnSection, len(sections))
	workers := newWorkers()
	for i, s := range sections {
		choices := s.choices()
		drawn[i] = drawnSection{
			ID: fmt.Sprintf("%s-%d", slug(s.Heading), i+1), Heading: s.Heading, Intro: s.Intro, Omissions: s.omissions(),
			Selectors: drawSelectors(s.menus), Packed: make([]string, len(choices)),
		}
		for j, choice := range choices {
			workers.Go(func() error {
				if err := ctx.Err(); err != nil {
					return err
				}
				v := s.View(choice)
				picture, err := drawView(v)
				if err != nil {
					return err
				}
				if s.opens(choice) {
					drawn[i].open(v, picture)
				}
				drawn[i].Packed[j], err = picture.pack()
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

func (s *drawnSection) open(v answer.View, picture drawnView) {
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
	// Browsers turn CRLF into LF before they check the hash.
	script := strings.ReplaceAll(pageJS, "\r\n", "\n")
	hash := sha256.Sum256([]byte(script))
	var html bytes.Buffer
	err = page.Execute(&html, map[string]any{
		"Page": d, "Sections": sections, "ShownRows": shownRows,
		"Style": template.CSS(pageCSS), "Script": template.JS(script),
		"ScriptHash": base64.StdEncoding.EncodeToString(hash[:]),
	})
	return html.Bytes(), err
}
