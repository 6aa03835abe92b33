package balance

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model/rules"
)

// files holds texts by name. The study is "s.yaml".
type files map[string]string

func (f files) write(t testing.TB) (studyFile string) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range f {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "s.yaml")
}

// requestFor adds what the study warns of to warnings.
func requestFor(t testing.TB, studyFile string, warnings *[]string) (r analysis.Request, err error) {
	t.Helper()
	s, err := study.Open(studyFile)
	if err != nil {
		return r, err
	}
	m, err := s.Load(rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r = analysis.Request{Simulator: analysistest.NewSimulator(m, 0, 0), Study: s, Warn: func(w string) { *warnings = append(*warnings, w) }}
	r.Params, err = s.ParamsOf(m)
	return r, err
}

func (f files) try(t testing.TB) (*answer.Answer, error) {
	t.Helper()
	var warnings []string
	r, err := requestFor(t, f.write(t), &warnings)
	if err != nil {
		return nil, err
	}
	ans, _, err := ask(context.Background(), r)
	if err == nil {
		ans.Warnings = append(warnings, ans.Warnings...)
	}
	return ans, err
}

func (f files) balance(t testing.TB) (*answer.Answer, *Patch) {
	t.Helper()
	ans, err := f.try(t)
	if err != nil {
		t.Fatal(err)
	}
	return ans, ans.Detail.(*Patch)
}
