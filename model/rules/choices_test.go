package rules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
)

const gearRules = `ITEMS = {"i%d" % n: {"power": n * 1.5 if n % 2 else n, "set": "abc"[n % 3]} for n in range(12)}
params = {"head": param("i0", choices = ITEMS), "hands": param("i0", choices = ITEMS), "ring": "i0", "buffed": False, "level": 1}
def trial(p):
    worn = [ITEMS[name] for name in (p.head, p.hands, p.ring)]
    if p.head == p.hands:
        return {"damage": None}
    bonus = 10 if len([item for item in worn if item["set"] == "a"]) >= 2 else 0
    return {"damage": randint(1, 6) * sum([item["power"] for item in worn]) + bonus + (p.level if p.buffed else 0)}
`

func gearCell(n int) model.Values {
	item := func(k int) string { return fmt.Sprint("i", k) }
	return model.Values{"head": item(n % 12), "hands": item(n / 12 % 12), "ring": item(n % 5), "buffed": n%7 < 3, "level": int64(1 + n%3)}
}

func TestManyCombinationsOfChoicesShareAProgram(t *testing.T) {
	m, warnings := loadWithClock(t, gearRules)
	player := m.newLanesPlayer()
	for n := range 200 {
		playCell(t, m, player, gearCell(n))
	}
	if compiled := m.engine.programs.compiled; compiled > firstShapes+2 || !player.program.takesChoices() || len(*warnings) > 0 {
		t.Errorf("200 combinations took %d programs, with warnings %q", compiled, *warnings)
	}
}

func TestACombinationWithManyShortCellsStopsBorrowing(t *testing.T) {
	m, _ := loadWithClock(t, gearRules)
	player := m.newLanesPlayer()
	for n := range 2 * firstShapes {
		playCell(t, m, player, gearCell(n))
	}
	values := gearCell(2 * firstShapes)
	for level := range int64(4 * compileShare) {
		values["level"] = level + 1
		playCell(t, m, player, values)
	}
	if player.program.takesChoices() || !player.program.isGeneral() {
		t.Errorf("its cells are played with the uniforms %v", player.program.Uniforms)
	}
}

func TestChoicesThatCannotBeUniformsAreCompiledIn(t *testing.T) {
	for name, result := range map[string]string{
		"a key":     `{p.zone: randint(1, 6)}`,
		"a size":    `{"n": sum(roll(len(p.zone) % 9, 6))}`,
		"refused":   `{"n": len(str(p))}`,
		"an error":  `{"n": randint(1, 6) // (len(p.zone) - 30)}`,
		"a failure": `{"n": fail("no") if len(p.zone) == 25 else 1}`,
	} {
		t.Run(name, func(t *testing.T) {
			m, warnings := loadWithClock(t, "params = {'zone': 'z'}\ndef trial(p):\n    return "+result)
			player := m.NewPlayer()
			for n := range 40 {
				playCell(t, m, player, model.Values{"zone": strings.Repeat("z", n+1)})
			}
			if len(*warnings) > 0 || strings.Contains(m.Engine(), interpreterName) {
				t.Errorf("engine %s, with warnings %q", m.Engine(), *warnings)
			}
		})
	}
}
