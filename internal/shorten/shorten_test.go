package shorten

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func within(n int) func(string) bool {
	return func(s string) bool { return utf8.RuneCountInString(s) <= n }
}

func TestALoneNameKeepsItsEnds(t *testing.T) {
	for room, want := range map[int]string{0: "…", 1: "…", 2: "д…", 6: "дву…ик", 9: "двуручник"} {
		if got := Name("двуручник", within(room)); got != want {
			t.Errorf("in %d: got %q, want %q", room, got, want)
		}
	}
}

func TestNamesThatDifferInTheMiddleStayApart(t *testing.T) {
	names := []string{"greatsword of the red dragon king", "greatsword of the ice dragon king", "axe", "axe"}
	want := []string{"…he red dr…", "…he ice dr…", "axe", "axe"}
	if got := Names(names, within(12)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNamesThatDifferInSeveralPlacesStayApart(t *testing.T) {
	pad := strings.Repeat("x", 20)
	var names []string
	for i := range 27 {
		names = append(names, fmt.Sprint(pad, i%3, pad, i/3%3, pad, i/9, pad))
	}
	for _, room := range []int{1, 3, 14, 30} {
		got := Names(names, within(room))
		if slices.ContainsFunc(got, func(s string) bool { return !within(room)(s) }) {
			t.Errorf("in %d: %q do not fit", room, got)
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(got))); room >= 14 && len(distinct) != len(names) {
			t.Errorf("in %d: only %d of %q differ", room, len(distinct), got)
		}
	}
}
