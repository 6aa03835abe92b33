package serve

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/page"
)

const (
	// reportWait is how long a report waits for its figures to settle.
	reportWait = 3 * time.Second
	// reportedFindings is how many sentences it takes from each subject.
	reportedFindings = 3
)

// reportFile reports every subject as far as it is known, and says of each how far that is.
func (sh *show) reportFile(ctx context.Context) (file, error) {
	waiting, stop := context.WithTimeout(ctx, reportWait)
	defer stop()
	sh.settle(waiting, make(chan struct{}))

	report := page.Digest{Title: sh.study.Name, Question: sh.question(), Warnings: page.Sentences(sh.notices.soFar()), Sections: sh.changesSection()}
	if !sh.plan.Exact {
		report.Facts = []string{fmt.Sprint("seed ", sh.plan.Seed)}
	}
	var unsettled []string
	// The study's own questions come first.
	for _, subject := range slices.Concat(sh.groups[1], sh.groups[0], slices.Concat(sh.groups[2:]...)) {
		r, err := subject.reach(ctx, 1)
		if err != nil {
			return file{}, err
		}
		if !r.settled {
			unsettled = append(unsettled, fmt.Sprintf("%s (%s)", subject.heading, subject.status(r)))
		}
		addToReport(&report, subject, r)
	}
	note := answer.Note(len(unsettled) > 0, "Some figures had not settled when this was saved: "+answer.List(unsettled)+".")
	if note != "" {
		report.Warnings = slices.Insert(report.Warnings, 0, note)
	}
	if sh.broken != nil {
		report.Warnings = slices.Insert(report.Warnings, 0, olderFiles)
	}
	html, err := report.HTML(ctx)
	return file{Name: sh.study.Name + "-report.html", Data: html, Note: note}, err
}

func (sc *scene) changesSection() []answer.Section {
	if len(sc.changes) == 0 {
		return nil
	}
	table := answer.Titled("parameter or cell", "in the files", "here")
	for _, c := range sc.changes {
		table.Add(c.Name, c.Old, c.New)
	}
	return []answer.Section{answer.Fixed("Changes", answer.View{Table: table})}
}

func addToReport(report *page.Digest, s *subject, r *reading) {
	about := func(sentence string) string { return s.heading + ": " + sentence }
	if r.err != nil {
		report.Warnings = append(report.Warnings, about(r.err.Error()))
		return
	}
	t := s.tell(r)
	if r.settled && t.verdict != "" {
		report.Verdict = t.verdict
	}
	report.Facts = append(report.Facts, about(s.status(r)))
	for _, finding := range t.findings[:min(len(t.findings), reportedFindings)] {
		report.Findings = append(report.Findings, about(finding))
	}
	for _, warning := range page.Sentences(r.warnings) {
		report.Warnings = append(report.Warnings, about(warning))
	}
	for _, section := range t.sections {
		if section.Heading != s.heading {
			section.Heading = about(section.Heading)
		}
		report.Sections = append(report.Sections, section)
	}
}
