package owned

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestEditedAndRenamedFiguresAreTheUsers(t *testing.T) {
	const svg = "<svg/>"
	folder := fstest.MapFS{
		"plots/win.svg":        {Data: Sign("plots/win.svg", svg)},
		"plots/released.svg":   {Data: []byte(Signature + svg)},
		"plots/for-slides.svg": {Data: Sign("plots/win.svg", svg)},
		"plots/edited.svg":     {Data: append(Sign("plots/edited.svg", svg), "<!-- mine -->"...)},
		"plots/mine.svg":       {Data: []byte(svg)},
	}
	want := []string{"plots/released.png", "plots/released.svg", "plots/win.png", "plots/win.svg"}
	if got := Figures(folder); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
