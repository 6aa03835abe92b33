package numeral

import "testing"

func TestRead(t *testing.T) {
	for text, want := range map[string][2]string{
		"12":        {"12.e0", "12.e0"},
		"1,200":     {"1200.e0", "1.200e0"},
		"0,250":     {"", "0.250e0"},
		"−1.200,5%": {"", "-1200.5e-2"},
		"1'200.5":   {"1200.5e0", ""},
		"1.5E+03":   {"1.5e3", ""},
		"'5":        {},
		"1 2":       {},
		"1,2,3":     {},
		"e":         {},
		"1e99999":   {},
	} {
		withPoint, withComma := Read(text)
		if got := [2]string{withPoint, withComma}; got != want {
			t.Errorf("Read(%q) = %q, want %q", text, got, want)
		}
	}
}
