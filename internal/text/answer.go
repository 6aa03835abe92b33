package text

import (
	"fmt"
	"io"
	"strings"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/analysis/compare"
	"github.com/swingset/swingset/internal/analysis/diff"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/analysis/sensitivity"
	"github.com/swingset/swingset/internal/analysis/weights"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// mostAnswerRows is the length at which an answer's table for people is cut.
const mostAnswerRows = 30

// WriteAnswer writes an analysis: its sentences and table for people, its rows as CSV, or all of it as JSON.
func WriteAnswer(w io.Writer, a *answer.Answer, format Format) error {
	switch format {
	case CSV:
		return answerData(a).Write(w, CSV)
	case JSON:
		data, err := a.Encode()
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	}
	WriteFindings(w, a)
	for _, table := range answerTables(a) {
		if len(table.rows) == 0 {
			continue
		}
		fmt.Fprintln(w)
		layout := Layout{Columns: table.columns}
		for _, row := range table.rows[:min(len(table.rows), mostAnswerRows)] {
			layout.Add(row...)
		}
		layout.Write(w)
		if more := len(table.rows) - mostAnswerRows; more > 0 {
			fmt.Fprintf(w, "… and %s more; --format csv lists all.\n", digits.Count(more))
		}
	}
	return nil
}

// WriteFindings writes an answer's sentences.
func WriteFindings(w io.Writer, a *answer.Answer) {
	for _, finding := range a.Findings {
		Paragraph(w, "  ", Printable(finding))
	}
}

type answerTable struct {
	columns []Column
	rows    [][]string
}

// newAnswerTable takes titles. One that ends in ">" is over figures.
func newAnswerTable(titles ...string) *answerTable {
	t := new(answerTable)
	for _, title := range titles {
		title, right := strings.CutSuffix(title, ">")
		t.columns = append(t.columns, Column{Title: title, Right: right, Wrap: !right})
	}
	return t
}

func (t *answerTable) add(cells ...string) { t.rows = append(t.rows, cells) }

func answerTables(a *answer.Answer) []*answerTable {
	switch detail := a.Detail.(type) {
	case *compare.Ranking:
		return []*answerTable{rankingTable(detail)}
	case *matchups.Matchups:
		return matchupTables(detail)
	case *weights.Weights:
		return []*answerTable{weightsTable(detail)}
	case *sensitivity.Sensitivity:
		return []*answerTable{sensitivityTable(detail)}
	case *check.Gate:
		return []*answerTable{gateTable(detail)}
	case *diff.Diff:
		return []*answerTable{changesTable(detail)}
	}
	return []*answerTable{breakpointsTable(breakpoints.In(a))}
}

func breakpointsTable(breakpoints []breakpoints.Breakpoint) *answerTable {
	t := newAnswerTable("kind", "metric", "parameter", "low>", "high>", "before>", "after>", "where")
	for _, b := range breakpoints {
		where := b.Where.String()
		if b.Overtaken != nil {
			where += " passes " + b.Overtaken.Value
		}
		t.add(string(b.Kind), b.Metric, b.Parameter, digits.Full(b.Low), digits.Full(b.High), b.Before.Brief(b.Rate), b.After.Brief(b.Rate), where)
	}
	return t
}

func rankingTable(r *compare.Ranking) *answerTable {
	t := newAnswerTable("rank>", "build", r.Metric+">", "gap to the first>", "trials>")
	sharing := map[int]int{}
	for _, b := range r.Builds {
		sharing[b.Rank]++
	}
	for i, b := range r.Builds {
		rank, gap := fmt.Sprint(b.Rank), ""
		if sharing[b.Rank] > 1 {
			rank = "=" + rank
		}
		if i > 0 {
			gap = b.Gap.Signed(r.Rate)
		}
		t.add(rank, b.Name, b.Mean.Text(r.Rate), gap, digits.Count(b.Trials))
	}
	return t
}

func matchupTables(m *matchups.Matchups) []*answerTable {
	standings := newAnswerTable("build", "score>", "beats", "dominated by")
	pairs := newAnswerTable("build", "against", "win>", "draw>", "loss>", "score>", "as a>", "as b>", "")
	for i, build := range m.Builds {
		var beaten []string
		for j, p := range m.Pairs[i] {
			if p.Edge > 0 {
				beaten = append(beaten, m.Builds[j].Name)
			}
			if j > i {
				pairs.add(build.Name, m.Builds[j].Name, p.Win.Brief(true), p.Draw.Brief(true), p.Loss.Brief(true),
					p.Score.Text(true), p.ScoreAsA.Brief(true), p.ScoreAsB.Brief(true), map[int]string{0: "too close"}[p.Edge])
			}
		}
		standings.add(build.Name, build.Score.Text(true), firstNames(beaten), firstNames(build.DominatedBy))
	}
	return []*answerTable{standings, pairs}
}

func firstNames(names []string) string {
	const most = 4
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	}
	return strings.Join(names, ", ")
}

func weightsTable(w *weights.Weights) *answerTable {
	t := newAnswerTable("stat", "from>", "to>", w.Metric+" a point>", "relative>", "")
	for _, s := range w.Stats {
		low, high, relative := s.At, s.At, ""
		if s.Below != nil {
			low -= s.Step
		}
		if s.Above != nil {
			high += s.Step
		}
		if s.Relative != nil {
			relative = s.Relative.Text(false)
		}
		bound := func(x float64) string { return digits.Significant(x, 12) }
		t.add(s.Stat, bound(low), bound(high), s.PerPoint.Signed(w.Rate), relative, map[bool]string{true: "uneven"}[s.Uneven])
		if s.Uneven {
			t.add("  below", bound(low), bound(s.At), s.Below.Signed(w.Rate))
			t.add("  above", bound(s.At), bound(high), s.Above.Signed(w.Rate))
		}
	}
	return t
}

func sensitivityTable(s *sensitivity.Sensitivity) *answerTable {
	t := newAnswerTable("parameter", "range", "first-order>", "total>")
	for _, p := range s.Parameters {
		t.add(p.Name, p.Range, p.First.Text(true), p.Total.Text(true))
	}
	return t
}

func gateTable(g *check.Gate) *answerTable {
	t := newAnswerTable("verdict", "check", "expected", "observed>", "trials>")
	for _, verdict := range []answer.Verdict{answer.Fail, answer.Undecided, answer.Pass} {
		for _, c := range g.Checks {
			if c.Verdict == verdict {
				t.add(string(verdict), c.Subject(), c.Band(), c.Observed.Text(c.Rate), digits.Count(c.Trials))
			}
		}
	}
	return t
}

func changesTable(d *diff.Diff) *answerTable {
	t := newAnswerTable("metric", "where", "old>", "new>", "change>", "")
	for _, c := range d.Changes {
		if c.Size > 0 {
			t.add(c.Metric, c.Where.String(), c.Old.Brief(c.Rate), c.New.Brief(c.Rate), c.Difference.Signed(c.Rate), map[bool]string{false: "too close"}[c.Clear])
		}
	}
	return t
}
