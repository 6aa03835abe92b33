package games_test

import (
	"context"
	"strings"
	"testing"
)

// combatLog returns what the first trial of a scenario prints.
func combatLog(t testing.TB, name string, s set) string {
	t.Helper()
	return combatLogs(t, name, s, 1)
}

// combatLogs returns what the first trials print, one after another.
func combatLogs(t testing.TB, name string, s set, trials int) string {
	t.Helper()
	m := scenario(t, name, slowEngine)
	b, err := batch(m, 1, s)
	if err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	for b.First = range int64(trials) {
		replay, err := m.Replay(context.Background(), b)
		if err != nil {
			t.Fatalf("with %v: %v", s, err)
		}
		for _, event := range replay.Events {
			if event.Roll == "" {
				log.WriteString(event.Text + "\n")
			}
		}
	}
	return log.String()
}

// logHas checks that the first trial's combat log holds want.
func logHas(t testing.TB, name string, s set, want string) {
	t.Helper()
	if log := combatLog(t, name, s); !strings.Contains(log, want) {
		t.Errorf("%s with %v: want %q in the log:\n%.1500s", name, s, want, log)
	}
}
