package text

import (
	"fmt"
	"strings"

	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// mostMarkdownRows keeps a comment within the 65,536 characters that GitHub takes.
const mostMarkdownRows = 100

// Markdown returns an answer as a comment for a pull request.
func Markdown(title string, a *answer.Answer) string {
	if gate, ok := a.Detail.(*check.Gate); ok {
		title += ": " + string(gate.Verdict)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "### %s\n\n", escapeMarkdown(title))
	for _, finding := range a.Findings {
		fmt.Fprintf(&out, "- %s\n", escapeMarkdown(finding))
	}
	for _, warning := range a.Warnings {
		fmt.Fprintf(&out, "- **Warning:** %s\n", escapeMarkdown(warning))
	}
	for _, table := range answerTables(a) {
		if len(table.rows) == 0 {
			continue
		}
		var titles, rules []string
		for _, column := range table.columns {
			titles, rules = append(titles, column.Title), append(rules, map[bool]string{false: "---", true: "--:"}[column.Right])
		}
		fmt.Fprintf(&out, "\n%s|%s|\n", markdownRow(titles), strings.Join(rules, "|"))
		for _, row := range table.rows[:min(len(table.rows), mostMarkdownRows)] {
			out.WriteString(markdownRow(row))
		}
		if more := len(table.rows) - mostMarkdownRows; more > 0 {
			fmt.Fprintf(&out, "\n… and %s more.\n", digits.Count(more))
		}
	}
	return out.String()
}

func markdownRow(cells []string) string {
	row := "|"
	for _, cell := range cells {
		row += " " + escapeMarkdown(cell) + " |"
	}
	return row + "\n"
}

// markdownEscapes also break up @ and #, which would notify a person or link an issue.
var markdownEscapes = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "@", "@&#8203;", "#", `\#&#8203;`)

func escapeMarkdown(text string) string { return markdownEscapes.Replace(Printable(text)) }
