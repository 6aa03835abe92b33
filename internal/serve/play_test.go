package serve

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/page"
	"github.com/swingset/swingset/internal/study"
)

// commandLine runs the job of a command, with a model and a cache of its own.
func commandLine(t *testing.T, command, target string, flags study.Flags) *job.Outcome {
	t.Helper()
	j, err := job.Open(t.Context(), target, job.Options{Flags: flags, Out: filepath.Join(t.TempDir(), "result")}, new(notices))
	must(t, err)
	defer j.Close()
	for _, q := range analysis.Questions() {
		if q.Name == command {
			outcome, err := j.Ask(t.Context(), q)
			must(t, err)
			return outcome
		}
	}
	outcome, err := j.Run(t.Context())
	must(t, err)
	return outcome
}

// requireSame holds a panel's sentences and every one of its tables against an answer's.
func requireSame(t *testing.T, got panel, want *answer.Answer) {
	t.Helper()
	if !got.Settled || !slices.Equal(got.Findings, want.Findings) || got.Verdict != want.Describe().Verdict {
		t.Errorf("%s says %q (%+v)\nwant %q", got.Name, got.Findings, got.Problem, want.Findings)
	}
	for _, section := range want.Describe().Sections {
		at := slices.IndexFunc(got.Tiles, func(drawn tile) bool { return drawn.Heading == section.Heading })
		if at < 0 {
			t.Fatalf("%s lacks %q", got.Name, section.Heading)
		}
		own, _ := json.Marshal(got.Tiles[at].View.Columns)
		other, _ := json.Marshal(layout{}.drawTile("", section, nil).View.Columns)
		if string(own) != string(other) {
			t.Errorf("%s has the table\n%s\nwant\n%s", section.Heading, own, other)
		}
	}
}

func TestSettledFiguresAreTheCommandLines(t *testing.T) {
	s := serveFiles(t, "fair.yaml", nil)
	target, set := filepath.Join(s.dir, "fair.yaml"), []string{"roster.Ogre.hp=64", "roster.Archer.damage=3d6+1", "aim=70%"}
	st := setting(set...)
	st.Along = "aim"
	// Requests that are dropped half way leave cells of odd lengths to carry on from.
	for panels := range 4 {
		s.stream("play", playRequest{State: st}, func(e event) bool {
			if e.Panel != nil {
				panels--
			}
			return panels >= 0
		})
	}
	got := s.settled(st)
	requireSame(t, got.panels["matchups"], commandLine(t, "matchups", target, study.Flags{Set: set}).Answer)
	requireSame(t, got.panels["check"], commandLine(t, "check", target, study.Flags{Set: set}).Answer)

	run := commandLine(t, "run", target, study.Flags{Set: set}).Result
	for metric, isRate := range map[string]bool{"win": true, "draw": true, "rounds": false} {
		if want := answer.FromInterval(run.Cells[0].Metric(metric).Estimate()).Text(isRate); got.cards["fight"][metric] != want {
			t.Errorf("%s is %s, want %s", metric, got.cards["fight"][metric], want)
		}
	}
	curve := commandLine(t, "run", target, study.Flags{Set: set[:2], Vary: []string{"aim=0.1:1:0.02"}}).Result
	want, _ := page.ViewAlong(curve, "win", nil)
	if own, other := fmt.Sprint(got.panels["curve"].Tiles[0].View.Columns), fmt.Sprint(page.Draw(want, 400).Columns); own != other {
		t.Errorf("the curve is\n%s\nwant\n%s", own, other)
	}
}

func TestAPrecisionAGridAndASplitSettleAsOnTheCommandLine(t *testing.T) {
	for _, margin := range []string{"10%", "4%", "1.5%", "0.7%"} {
		s := serveFiles(t, "s.yaml", map[string]string{"s.yaml": "rules: arena.py\nby: win\nprecision: {win: " + margin + "}\n"})
		got := s.settled(state{Along: s.cheapAlong()}).panels["fight"]
		run := commandLine(t, "run", filepath.Join(s.dir, "s.yaml"), study.Flags{}).Result
		if want := page.OfCell(run).Findings; !slices.Equal(got.Findings, want) || got.Status != digits.Counted(run.Cells[0].Trials, "trial") {
			t.Errorf("to ±%s, %s say %q\nwant %d and %q", margin, got.Status, got.Findings, run.Cells[0].Trials, want)
		}
	}
	const grid = "rules: arena.py\nbuilds: roster.xlsx\ntrials: 9000\nvary: {aim: [0.5, 0.9]}\nexpect: [{metric: rounds, max: 9}]\n"
	s := serveFiles(t, "s.yaml", map[string]string{"s.yaml": grid})
	got := s.settled(setting("aim=0.2")) // which is for the one fight alone
	for _, question := range []string{"matchups", "check"} {
		requireSame(t, got.panels[question], commandLine(t, question, filepath.Join(s.dir, "s.yaml"), study.Flags{}).Answer)
	}
}

func TestShippedStudiesSettleOnTheirAnswers(t *testing.T) {
	flags := study.Flags{Trials: "1500"}
	for target, question := range map[string]string{"combats-matchups": "matchups", "uo-loadouts": "compare"} {
		s := serveTarget(t, target, flags)
		got := s.settled(state{Along: s.cheapAlong()})
		requireSame(t, got.panels[question], commandLine(t, question, target, flags).Answer)
	}
}

const sums = `params = {"bonus": 2, "scale": param(1.0, min = 0, max = 2)}
def trial(p):
    total = randint(1, 6) + p.bonus
    return {"total": total, "share": 12 // p.bonus, "prize": 1e9 if chance(1e-7) else total * p.scale}
`

func TestABaselineIsPaired(t *testing.T) {
	s := serveFiles(t, "sums.star", map[string]string{"sums.star": sums})
	e, changed, _ := s.files.now()
	st := setting("bonus=5")
	st.Baseline = &baseline{Edition: e.id, Set: map[string]string{"bonus": "1"}}
	// With the same dice on both sides, the difference is all but exact. Apart, it would be ± 0.015.
	if got := s.settled(st).cards["change"]["total"]; !strings.HasPrefix(got, "+4.0000") {
		t.Errorf("four more points of bonus change the total by %q", got)
	}
	s.write("sums.star", "params = {'bonus': 2}\ndef trial(p):\n    return {'total': randint(1, 6) + 10 * p.bonus}\n")
	<-changed
	if got := s.settled(st).cards["change"]["total"]; !strings.HasPrefix(got, "+49.0000") {
		t.Errorf("against the rules as they were pinned, the total changes by %q", got)
	}
	st.Baseline.Edition = "gone"
	wantText(t, "a baseline with no files", s.settled(st).panels["change"].Warnings, "Pin it again")
	wantText(t, "its banner", s.settled(st).Scene.Doubts, "Pin it again")
}

func TestWarningsAndFaultsReachThePage(t *testing.T) {
	s := serveFiles(t, "sums.star", map[string]string{"sums.star": sums})
	got := s.settled(state{})
	wantText(t, "the fight", got.panels["fight"].Warnings, "A rare roll could move", "sums.star:4")
	wantText(t, "the curve", got.panels["curve"].Warnings, "leaves out bonus=0", "sums.star:4")

	failed := s.settled(setting("bonus=0")).panels["fight"].Problem
	wantText(t, "a division by zero", *failed, "sums.star:4", "by zero")
	wantText(t, "its log", *s.post("log", logRequest{State: setting("bonus=0"), Trial: *failed.Trial}).Log, "randint(1, 6)", "by zero")

	for text, cause := range map[string]string{"scale=3": "scale", "bonus=many": "many", "bonsu=1": `did you mean "bonus"`} {
		st := setting(text)
		if p := s.settled(st).Problem; p == nil || st.Set[p.Setting] == "" {
			t.Errorf("%s gave %+v", text, p)
		} else {
			wantText(t, text, p.Text, cause)
		}
	}

	const sometimesEndless = "def trial(p):\n    stuck = chance(0.1)\n    while stuck:\n        pass\n    return {'roll': randint(1, 6)}\n"
	s = serveFiles(t, "s.yaml", map[string]string{"r.star": sometimesEndless, "s.yaml": "rules: r.star\nmax_steps: 50\ntrials: 500\n"})
	wantText(t, "a tenth unfinished", s.settled(state{}).panels["fight"].Warnings, "of 500 trials unfinished", "r.star:3")
}

func TestExactOdds(t *testing.T) {
	const rules = "params = {'need': 10, 'smooth': False}\ndef trial(p):\n    roll = normal(7, 2) if p.smooth else dice('2d6')\n    return {'win': roll >= p.need, 'roll': roll}\n"
	s := serveFiles(t, "r.star", map[string]string{"r.star": rules})
	e, _, _ := s.files.now()
	st := setting("need=11")
	st.Exact, st.Baseline = new(true), &baseline{Edition: e.id}
	got := s.settled(st)
	// Of the 36 rolls, 3 reach 11 and 6 reach 10.
	wantText(t, "the exact fight", got.cards, "roll:7 win:8.333", "win:-8.333")
	if fight, curve := got.panels["fight"], got.panels["curve"]; fight.Status != "exact" || curve.Status != "exact" {
		t.Errorf("the fight is %q and the curve %q", fight.Status, curve.Status)
	}
	st.Exact = nil
	wantText(t, "the sampled fight", s.settled(st).cards["fight"]["win"], "±")

	st = setting("smooth=true")
	st.Exact = new(true)
	wantText(t, "rules that are beyond it", *s.settled(st).panels["fight"].Problem, "r.star:3")

	s = serveTarget(t, filepath.Join(s.dir, "r.star"), study.Flags{Declared: map[string][]string{"exact": {"true"}}})
	wantText(t, "with --exact", s.settled(state{}).cards["fight"]["win"], "16.66")
	wantText(t, "its log", s.post("log", logRequest{Kind: "typical"}).Log.Outcome, "roll = 7")
}

func TestTheBuildsOwnSheetCanBeEdited(t *testing.T) {
	const rules = "params = {'a': {'might': 1}, 'b': {'might': 1}}\ndef trial(p):\n    return {'win': p.a.might > p.b.might, 'draw': p.a.might == p.b.might}\n"
	s := serveFiles(t, "s.yaml", map[string]string{"r.star": rules, "team.csv": "name,might\nImp,1\nTroll,5\n", "s.yaml": "rules: r.star\nbuilds: team.csv\ntrials: 200\n"})
	wantText(t, "the matchups", s.settled(state{}).panels["matchups"].Findings[0], "Troll beats")
	st := setting("team.Imp.might=9", "a.might=7") // the builds override the second
	got := s.settled(st).panels["matchups"]
	wantText(t, "the edited matchups", got.Findings[0], "Imp beats")
	if len(got.Warnings) > 0 {
		t.Errorf("warnings: %q", got.Warnings)
	}
	files := unzip(t, s.post("download", downloadRequest{st, "study"}).File)
	wantText(t, "the study", files["s-changed.yaml"], "builds: team.csv")
	wantText(t, "its builds", files["team.csv"], "Imp,9")
}

func TestTypicalBestAndWorstFights(t *testing.T) {
	const rules = "def trial(p):\n    total = randint(1, 6) + randint(1, 6)\n    print('rolled', total)\n    return {'total': total}\n"
	for study, want := range map[string][3]string{
		"rules: r.star\n": {"rolled 7", "rolled 12", "rolled 2"},
		"rules: r.star\nmetric: total\nminimize: true\n": {"rolled 7", "rolled 2", "rolled 12"},
	} {
		s := serveFiles(t, "s.yaml", map[string]string{"r.star": rules, "s.yaml": study})
		for i, kind := range []string{"typical", "best", "worst"} {
			if lines := s.post("log", logRequest{Kind: kind}).Log.Lines; len(lines) != 3 || lines[2].Text != want[i] {
				t.Errorf("%q: the %s fight is %v, want %s", study, kind, lines, want[i])
			}
		}
	}
}
