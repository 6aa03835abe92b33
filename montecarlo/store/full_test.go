package store

import (
	"os"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func TestAFullDiskIsNamed(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("there is no device that is always full")
	}
	w, err := Create(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	plan := montecarlo.Plan{Trials: 1e7}
	o, err := w.Track(nil, plan, Info{}, Tracking{KeepTrials: true})
	if err != nil {
		t.Fatal(err)
	}
	w.spool.file.Close()
	w.spool.file = full
	m := model.Func(nil, func(model.Values) func(*model.Trial) { return func(t *model.Trial) { t.Rate("hit", true) } })
	if _, err := montecarlo.Run(t.Context(), m, plan, o); err == nil || !strings.Contains(err.Error(), "the disk is full") {
		t.Errorf("got %v", err)
	}
}
