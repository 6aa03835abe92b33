package compare

import (
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

func againstFirst(t *testing.T, sim analysis.Simulator, builds []study.Build, metric string, minimize bool) (*answer.Answer, map[string]RankedBuild) {
	t.Helper()
	ans, _, err := Against(t.Context(), sim, builds, 0, metric, minimize)
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]RankedBuild{}
	for _, b := range ans.Detail.(*Ranking).Builds {
		byName[b.Name] = b
	}
	return ans, byName
}

// A swing does (15 + power/2) × 1.1, which is 44 at first.
var swings = []study.Build{
	{Name: "now"}, {Name: "strong", Values: model.Values{"power": 70}}, {Name: "weak", Values: model.Values{"power": 10}}, {Name: "hat", Values: model.Values{"hat": 1}},
}

func TestEveryBuildIsMeasuredAgainstTheBaseline(t *testing.T) {
	ans, builds := againstFirst(t, analysistest.NewSimulator(analysistest.Swing, 8192, 1), swings, "damage", false)
	if weak := builds["weak"]; weak.Trials != 8192 || weak.Edge != -1 || builds["strong"].Edge != 1 || builds["hat"].Edge != 0 {
		t.Errorf("the builds are %+v", builds)
	}
	analysistest.WantSaid(t, ans.Findings, "Against now, 1 build is better, 1 is worse and 1 is too close to call.", "strong gains most", "weak loses most", "strong is best")
	if got := strings.Join(ans.Describe().Main().FieldNames(), ","); !strings.HasSuffix(got, "trials,dropped,gain,gain_low,gain_high,relative,relative_low,relative_high,verdict") {
		t.Errorf("the CSV has %s", got)
	}
	ans, _ = againstFirst(t, analysistest.NewSimulator(analysistest.Swing, 512, 1), swings, "damage", true)
	analysistest.WantSaid(t, ans.Findings, "weak gains most: its damage is lower by")
}

func TestGainsOverTheBaselineCover(t *testing.T) {
	var gain, relative analysistest.Coverage
	for seed := range analysistest.Seeds(100, 1000) {
		_, builds := againstFirst(t, analysistest.NewSimulator(analysistest.Swing, 1024, seed), swings[:2], "damage", false)
		gain.Add(*builds["strong"].Gain, 11)
		relative.Add(*builds["strong"].Relative, 0.25)
	}
	gain.Check(t, "gain")
	relative.Check(t, "relative gain")
}

func TestDoubtsKeepABuildFromAVerdictAgainstTheBaseline(t *testing.T) {
	for want, doubtful := range map[string]model.Values{"gold.star:4": {"base": -5, "rate": 0.00002}, "did not finish": {"base": -5, "stall": 0.01}} {
		builds := []study.Build{{Name: "now"}, {Name: "odd", Values: doubtful}}
		ans, ranked := againstFirst(t, analysistest.OfGold(2048, 1, model.Values{"rate": 0}), builds, "gold", false)
		if !ans.Undecided || ranked["odd"].Edge != 0 {
			t.Errorf("it says %q", ans.Findings)
		}
		analysistest.WantSaid(t, ans.Findings[:1], "Undecided: odd seems to differ from now", want)
	}
}

func TestAnUnknownBaseline(t *testing.T) {
	if place, err := findBuild(swings, " Weak"); place != 2 || err != nil {
		t.Errorf("it finds build %d, %v", place, err)
	}
	_, err := findBuild(swings, "strng")
	analysistest.WantError(t, err, `did you mean "strong"`)
}
