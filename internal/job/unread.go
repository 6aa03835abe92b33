package job

import (
	"fmt"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/study"
)

// Reads tells the job which study keys its command reads, beside those that all do. It warns of any other.
func (j *Job) Reads(command string, keys ...string) {
	warning := j.Study.Unread(command, keys...)
	if warning == "" {
		return
	}
	if j.meantFor != command {
		warning += fmt.Sprintf(`; this study is meant for "sweep %s"`, j.meantFor)
	}
	j.warnOfInput(warning)
}

// keysOf returns the study keys that a question reads.
func keysOf(q *analysis.Question) []string {
	keys := []string{"trials", study.Exact.Name()}
	if q.Varies {
		keys = append(keys, "vary")
	}
	for _, option := range q.Options {
		keys = append(keys, option.Key.Name())
	}
	return keys
}
