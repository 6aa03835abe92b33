package check

import (
	"encoding/xml"
	"strings"

	"github.com/swingset/swingset/internal/answer"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
	Warnings string      `xml:"system-err,omitempty"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitMessage `xml:"failure"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
}

// junit returns a gate as JUnit XML, with a test for each check. An undecided one is skipped.
func junit(name string, a *answer.Answer) ([]byte, error) {
	g := a.Detail.(*Gate)
	suite := junitSuite{Name: name, Tests: len(g.Checks), Failures: g.Count(answer.Fail), Skipped: g.Count(answer.Undecided)}
	suite.Warnings = strings.Join(a.Warnings, "\n")
	for _, check := range g.Checks {
		c := junitCase{Class: name, Name: check.Subject() + ": " + check.Band(), Output: check.Finding}
		switch check.Verdict {
		case answer.Fail:
			c.Failure = &junitMessage{check.Finding}
		case answer.Undecided:
			c.Skipped = &junitMessage{check.Finding}
		}
		suite.Cases = append(suite.Cases, c)
	}
	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	return append([]byte(xml.Header), append(data, '\n')...), err
}
