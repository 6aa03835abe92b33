package study

import (
	"strings"
	"testing"
)

func TestAWrittenStudyKeepsItsCommentsAndTakesTheNewSettings(t *testing.T) {
	s, err := parse("s.yaml", []byte("# Is it fair?\nrules: uo/duel\nset: {b: {str: 90}}\nvary:\n  a: {str: &all [1, 2]}\n  a.dex: *all\n"))
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Override(Flags{Seed: "7", Trials: "500"}); err != nil {
		t.Fatal(err)
	}
	const awkward = "a: b # [c"
	text, beside, err := s.With(Setting{Name: "a.str", Text: "110"}, Setting{Name: "a.name", Text: awkward}).Write(nil)
	if err != nil || len(beside) > 0 {
		t.Fatal(err, beside)
	}
	read, err := parse("s.yaml", text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	var set []string
	for _, setting := range read.Set {
		set = append(set, setting.Name+"="+setting.Text)
	}
	if strings.Join(set, ";") != "b.str=90;a.str=110;a.name="+awkward || len(read.Vary) != 1 || read.Vary[0].Name != "a.dex" ||
		read.Seed != 7 || read.Trials != 500 || read.Question != "Is it fair?" || read.Rules != "uo/duel" {
		t.Errorf("wrote\n%s", text)
	}
	if len(s.Set) != 1 || len(s.Vary) != 2 {
		t.Errorf("the original now sets %v and varies %v", s.Set, s.Vary)
	}
}
