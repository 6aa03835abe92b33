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
	Verdict      string   // of a gate
	Findings     []string
	MoreFindings []string // folded away
	Warnings     []string
	Run          []fact
	Commands     []command // that reproduce the result
	Redraw       string    // the command that draws what the selectors leave out

	sections []section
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
	Commands     []command
}

type drawnSelector struct {
	Name    string
	Options []string
	First   int
}

type drawnRow struct {
	Flag   string
	Values []string
}

const (
	// allowance is the number of data that a page may hold. At 25 to 40 bytes each, it stays under maxBytes.
	allowance = 200_000
	maxBytes  = 9_500_000
	// shownRows is the number of rows that a table shows until it is asked for more.
	shownRows = 20
)

// html returns the page. It leaves the sections' selectors thinned to what the page offers.
func (d document) html(ctx context.Context) ([]byte, error) {
	for room := allowance; ; room /= 2 {
		share(d.sections, room)
		sections, err := drawSections(ctx, d.sections)
		if err != nil {
			return nil, err
		}
		html, err := d.execute(sections)
		if err != nil || len(html) <= maxBytes || room < allowance/8 {
			return html, err
		}
	}
}

func newWorkers() *errgroup.Group {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	return &workers
}

func drawSections(ctx context.Context, sections []section) ([]drawnSection, error) {
	drawn := make([]drawnSection, len(sections))
	workers := newWorkers()
	for i, s := range sections {
		choices := s.choices()
		drawn[i] = drawnSection{
			ID: fmt.Sprintf("%s-%d", slug(s.heading), i+1), Heading: s.heading, Intro: s.intro, Omissions: s.omissions(),
			Selectors: drawSelectors(s.selectors), Packed: make([]string, len(choices)),
		}
		for j, choice := range choices {
			workers.Go(func() error {
				if err := ctx.Err(); err != nil {
					return err
				}
				v := s.view(choice)
				picture, err := v.draw()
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

func drawSelectors(selectors []selector) []drawnSelector {
	drawn := make([]drawnSelector, len(selectors))
	for i, sel := range selectors {
		drawn[i] = drawnSelector{Name: sel.name, First: slices.Index(sel.offered, sel.first)}
		for _, option := range sel.offered {
			drawn[i].Options = append(drawn[i].Options, sel.label(option))
		}
	}
	return drawn
}

func (s *drawnSection) open(v view, picture drawnView) {
	s.Wide, s.Narrow = template.HTML(picture.Wide.SVG), template.HTML(picture.Narrow.SVG) // package plots escapes every text
	s.Columns, s.RowCount, s.Commands = picture.Columns, len(v.table.rows), v.commands
	for i, row := range v.table.rows[:min(s.RowCount, shownRows)] {
		s.Rows = append(s.Rows, drawnRow{v.table.flags[i], row})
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
