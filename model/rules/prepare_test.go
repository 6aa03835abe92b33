package rules

import (
	"fmt"
	"testing"

	"github.com/swingset/swingset/model"
)

func TestAPreparedProgramServesEveryNumber(t *testing.T) {
	m, _ := loadWithClock(t, gridRules)
	for i := range 50 {
		values := model.Values{"hp": int64(100 + 40*i), "crit": 0.1 + float64(i)/100, "weapon": "axe"}
		batch := model.Batch{Values: values, Seed: 3, Count: 8}
		if d := difference(transcript(m.Prepared(nil).NewPlayer(), batch), transcript(m.newInterpreter(), batch)); d != "" {
			t.Errorf("with %v, %s", values, d)
		}
	}
	for _, f := range m.engine.programs.families {
		if len(f.general) != 1 || len(f.special) != 0 {
			t.Errorf("50 cells took %d general programs and %d special ones; want 1 and 0", len(f.general), len(f.special))
		}
	}
}

func TestAPreparedModelFollowsTextCells(t *testing.T) {
	const sheet = "unit,hp,damage\nelf,7,%s\norc,9,%s\nimp,2,1d2\n"
	own := model.Values{"units.elf.hp": int64(7), "units.elf.damage": "1d4", "units.orc.damage": "1d6", "units.imp.damage": "1d2"}
	for name, c := range map[string]struct {
		top, damage string
		programs    int // or 0 if any number will do
	}{
		"by name":       {"", "UNITS[p.who].damage", 3 + 2 + 1},
		"by a roll":     {"", "UNITS[choice(['elf', 'orc'])].damage", 0},
		"at the top":    {"DICE = {name: UNITS[name].damage for name in UNITS}", "DICE[p.who]", 0},
		"in a copy":     {"", "state(**UNITS[p.who]).damage", 0},
		"as a whole":    {"", "'2d2' if '3d6' in str(UNITS[p.who]) else '1d2'", 0},
		"in a compare":  {"", "'2d2' if UNITS['elf'].damage == UNITS['orc'].damage else '1d2'", 0},
		"in a fallback": {"", "UNITS['orc'].damage if chance(0.5) else UNITS[p.who]['damage']", 0},
	} {
		rules := fmt.Sprintf("UNITS = table('units.csv')\n%s\nparams = {'who': 'elf', 'bonus': 1}\ndef trial(p):\n    return {'hit': dice(%s) + p.bonus}\n", c.top, c.damage)
		load := func(elf, orc string) *Model {
			m, err := Sources{"r.star", map[string][]byte{"r.star": []byte(rules), "units.csv": fmt.Appendf(nil, sheet, elf, orc)}}.Load(Options{})
			if err != nil {
				t.Fatal(err)
			}
			return m
		}
		m := load("1d4", "1d6")
		player := m.Prepared(own).NewPlayer()
		for _, dice := range [][2]string{{"1d4", "1d6"}, {"1d4", "3d6"}, {"1d4", "1d4"}, {"2d8", "1d6"}, {"1d4", "1d6"}} {
			for _, who := range []string{"elf", "orc", "imp"} {
				batch := model.Batch{Values: model.Values{"who": who}, Seed: 3, Count: 16}
				want := transcript(load(dice[0], dice[1]).newInterpreter(), batch)
				batch.Values = model.Values{"who": who, "units.elf.damage": dice[0], "units.orc.damage": dice[1]}
				if d := difference(transcript(player, batch), want); d != "" {
					t.Errorf("%s, with %v: %s", name, batch.Values, d)
				}
			}
		}
		programs := 0
		for _, template := range m.templates.first {
			for _, f := range template.player.engine.programs.families {
				programs += len(f.general) + len(f.special)
			}
		}
		if c.programs > 0 && programs != c.programs {
			t.Errorf("%s took %d programs, want %d: one for each unit and each of its dice", name, programs, c.programs)
		}
	}
}
