package serve

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestEveryFileThatTheRulesReadIsWatched(t *testing.T) {
	const rules = "load(%q, 'GOLD')\ndef trial(p):\n    return {'gold': GOLD}\n"
	s := serveFiles(t, "r.star", map[string]string{"r.star": fmt.Sprintf(rules, "near.star"), "near.star": "GOLD = 1\n"})
	// saving makes a change, and waits for the server to hear of it.
	saving := func(name, text string) (broken error) {
		_, changed, _ := s.files.now()
		s.writeByRename(name, text)
		<-changed
		_, _, broken = s.files.now()
		return broken
	}
	wantGold := func(want string) {
		t.Helper()
		if got := s.settled(state{}).cards["fight"]["gold"]; got != want {
			t.Errorf("gold is %s, want %s", got, want)
		}
	}
	must(t, saving("near.star", "GOLD = 2\n"))
	wantGold("2")

	wantText(t, "a missing file", saving("r.star", fmt.Sprintf(rules, "new.star")), "new.star")
	wantGold("2")
	must(t, saving("new.star", "GOLD = 3\n"))
	wantGold("3")

	must(t, os.Mkdir(filepath.Join(s.dir, "lib"), 0o777))
	s.write("lib/far.star", "GOLD = 4\n")
	must(t, saving("r.star", fmt.Sprintf(rules, "lib/far.star")))
	must(t, saving("lib/far.star", "GOLD = 5\n"))
	wantGold("5")

	// No rules that loaded have read this folder.
	must(t, os.MkdirAll(filepath.Join(s.dir, "new", "deep"), 0o777))
	s.write("new/deep/bad.star", "GOLD = = 6\n")
	wantText(t, "a broken file", saving("r.star", fmt.Sprintf(rules, "new/deep/bad.star")), "new/deep/bad.star:1")
	wantText(t, "a study meanwhile", s.post("download", downloadRequest{Kind: "study"}).File.Note, "do not load")
	wantText(t, "a report meanwhile", string(s.post("download", downloadRequest{Kind: "report"}).File.Data), "do not load")
	must(t, saving("new/deep/bad.star", "GOLD = 6\n"))
	wantGold("6")
}
