package main

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// firstSentence runs a shipped study, and returns the sentence that its output opens with.
func firstSentence(t *testing.T, study string, flags ...string) string {
	t.Helper()
	out := sweep(t, append([]string{"run", study, "--out", filepath.Join(t.TempDir(), "r")}, flags...)...)
	if out.code != 0 {
		t.Fatalf("%+v", out)
	}
	sentence, _, _ := strings.Cut(strings.ReplaceAll(out.stdout, "\n  ", " "), "\n")
	return sentence
}

func TestLOTROCriticalNamesItsCorners(t *testing.T) {
	t.Parallel()
	sentence := firstSentence(t, "lotro-critical", "--set", "b.critical_defence=0", "--vary", "a.critical=3000:14500:250",
		"--trials", "2e6", "--refine=false")
	corners := []int{5250, 8387, 12632} // where the segments of the critical curve end, at level 75
	brackets := regexp.MustCompile(`between (\d+) and (\d+)`).FindAllStringSubmatch(sentence, -1)
	if len(brackets) != len(corners) {
		t.Fatalf("want the corners %v in: %s", corners, sentence)
	}
	for i, corner := range corners {
		low, _ := strconv.Atoi(brackets[i][1])
		high, _ := strconv.Atoi(brackets[i][2])
		if corner < low || corner > high || high-low > 1000 {
			t.Errorf("%q does not name the corner at %d", brackets[i][0], corner)
		}
	}
}

func TestLOTROStudiesOpenWithTheirAnswers(t *testing.T) {
	for _, c := range []struct{ study, flags, want string }{
		{"lotro-finesse", "--trials 2e4", `^With a.finesse=2000, .*highest damage .*finesse leads at .* to 30000`},
		{"lotro-control", "--trials 64 --vary b.build=hunter,lore_master", `diminishing_returns=false has the highest controlled_share`},
		{"lotro-threat", "--trials 64 --set dealers.wait=4 --vary dealers.damage_scale=1:4", `passes 50% between \d and \d, where dps is`},
		{"lotro-healer", "--trials 64 --set tank.build=guardian --set dealers.third=none", `^minstrel has the highest win.* above healer.build=none`},
	} {
		t.Run(c.study, func(t *testing.T) {
			t.Parallel()
			sentence := firstSentence(t, c.study, strings.Fields(c.flags)...)
			if !regexp.MustCompile(c.want).MatchString(sentence) {
				t.Errorf("got %q, want %s", sentence, c.want)
			}
		})
	}
}
