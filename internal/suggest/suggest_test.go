package suggest

import (
	"fmt"
	"testing"
)

func TestHint(t *testing.T) {
	known := []string{"a.hp", "b.hp", "armor", "crit_chance", "uo/duel", "урон", "x"}
	for typed, meant := range map[string]string{
		"armour": "armor", "amror": "armor", "ARMOR": "armor", "crit-chance": "crit_chance",
		"hp": "a.hp", "b.ph": "b.hp", "duel": "uo/duel", "crit": "crit_chance", "уорн": "урон", "X": "x",
		"speed": "", "y": "", "": "",
	} {
		want := ""
		if meant != "" {
			want = fmt.Sprintf("; did you mean %q?", meant)
		}
		if got := Hint(typed, known); got != want {
			t.Errorf("Hint(%q) = %q, want %q", typed, got, want)
		}
	}
}
