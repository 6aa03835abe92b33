package study

import (
	"strings"
	"testing"
)

func wantError(t *testing.T, input string, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("%q was accepted; want an error with %q", Shorten(input), parts)
		return
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q: the error %q lacks %q", Shorten(input), err, part)
		}
	}
}

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]float64{
		"0.25": 0.25, "25%": 0.25, "25 %": 0.25, "25\u00a0%": 0.25, "0,25": 0.25, "0,250": 0.25, ".25": 0.25,
		"7%": 0.07, "12,5%": 0.125, "010": 10, "010.5": 10.5, "08": 8, "1e6": 1e6, "1,5e3": 1500, "+3": 3, "−3": -3,
		"1 000": 1000, "1\u202f000,5": 1000.5, "1_000_000": 1e6, "1,000,000": 1e6, "1,000.5": 1000.5, "1.000,5": 1000.5,
	} {
		if got, err := ParseNumber(text); got != want || err != nil {
			t.Errorf("ParseNumber(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"1,200": "write 1200 or 1.200", "1e999": "too large", strings.Repeat("9", 200): "too long",
		"": "not a number", "NaN": "not a number", "inf": "not a number", "0x10": "not a number",
		"1/3": "not a number", "1 2": "not a number", "5%%": "not a number", "1e99999999": "not a number",
	} {
		_, err := ParseNumber(text)
		wantError(t, text, err, want)
	}
}

func TestCounts(t *testing.T) {
	for text, want := range map[string]int64{"1": 1, "1e6": 1e6, "2.5e5": 250_000, "250,000": 250_000, "100 000": 100_000} {
		if got, err := ParseCount(text, 1e9); got != want || err != nil {
			t.Errorf("ParseCount(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"0": "at least 1", "-5": "at least 1", "1.5": "not a whole number", "100%": "not a whole number",
		"100.000": "write 100000 or 100", "1e10": "over the limit of 1,000,000,000", "10k": "such as 100000 or 1e6",
	} {
		_, err := ParseCount(text, 1e9)
		wantError(t, text, err, want)
	}
}
