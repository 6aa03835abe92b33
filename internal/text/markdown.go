package text

import (
	"fmt"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// mostMarkdownRows keeps a comment within the 65,536 characters that GitHub takes.
const mostMarkdownRows = 100

// Markdown returns an answer as a comment for a pull request.
func Markdown(title string, a *answer.Answer) string {
	about := a.Describe()
	if about.Verdict != "" {
		title += ": " + string(about.Verdict)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "### %s\n\n", escapeMarkdown(title))
	for _, finding := range a.Findings {
		fmt.Fprintf(&out, "- %s\n", escapeMarkdown(finding))
	}
	for _, warning := range a.Warnings {
		fmt.Fprintf(&out, "- **Warning:** %s\n", escapeMarkdown(warning))
	}
	for _, table := range about.Tables {
		writeMarkdownTable(&out, table.Text(answer.Compact, mostMarkdownRows))
	}
	return out.String()
}

func writeMarkdownTable(out *strings.Builder, table answer.TextTable) {
	if len(table.Rows) == 0 {
		return
	}
	var titles, rules []string
	for _, column := range table.Columns {
		rule := "---"
		if column.Figures {
			rule = "--:"
		}
		titles = append(titles, column.Title)
		rules = append(rules, rule)
	}
	fmt.Fprintf(out, "\n%s|%s|\n", markdownRow(titles), strings.Join(rules, "|"))
	for _, row := range table.Rows {
		out.WriteString(markdownRow(row))
	}
	if table.More > 0 {
		fmt.Fprintf(out, "\n… and %s more.\n", digits.Count(table.More))
	}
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
