package study

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// checkPlan holds that the runner takes any plan that this package has accepted.
func checkPlan(t *testing.T, plan montecarlo.Plan) {
	t.Helper()
	if _, err := montecarlo.NewResult(testParams, plan); err != nil {
		t.Fatalf("the runner refuses an accepted plan: %v", err)
	}
}

func FuzzStudy(f *testing.F) {
	for _, seed := range []string{
		cleanStudy, "\xff\xfer\x00:\x00", bare + "set: &a {hp: 1, a: *a}", bare + "vary: {hp: [0,5, 1,5], crit: 0:1:25%}",
		bare + "precision: [win=1%]\nseed: 7\nmax_steps: 1e3", bare + "set:\n  ? [a]\n  : !!binary x\n  <<: {hp: 1}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		plan, err := planOf(source, Flags{})
		if err == nil {
			checkPlan(t, plan)
		} else if !strings.HasPrefix(err.Error(), "s.yaml") {
			t.Fatalf("the error does not name the file: %v", err)
		}
	})
}

func FuzzSet(f *testing.F) {
	for _, seed := range []string{"hp=1e3", "hp=1 000,5", "hp=-0", "crit=25%", "crit=0,25", "shield=да", "a.weapon=меч", "time=1:2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arg string) {
		plan, err := planOf(bare, Flags{Set: []string{arg}})
		if err != nil {
			if !strings.HasPrefix(err.Error(), "--set") {
				t.Fatalf("the error does not name the flag: %v", err)
			}
			return
		}
		checkPlan(t, plan)
		for name, value := range plan.Set {
			again, err := planOf(bare, Flags{Set: []string{name + "=" + digits.Value(value)}})
			if err != nil || !reflect.DeepEqual(again.Set, plan.Set) {
				t.Fatalf("%#v, typed as it prints, reads as %#v, %v", plan.Set, again.Set, err)
			}
			_, typed, _ := strings.Cut(arg, "=")
			want, err := strconv.ParseFloat(typed, 64)
			if got, ok := value.(float64); ok && err == nil && (got != want || math.Signbit(got) && got == 0) {
				t.Fatalf("%s reads as %v, and strconv reads %v", arg, got, want)
			}
		}
	})
}

func FuzzVary(f *testing.F) {
	for _, seed := range []string{"hp=1:9", "hp=9:1:-2", "crit=0:50%:0,05", "hp=1,2, 3", "hp=1e17:1e17:1", "time=1:2,3", "shield=0,1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arg string) {
		plan, err := planOf(bare, Flags{Vary: []string{arg}})
		if err == nil {
			checkPlan(t, plan)
		} else if !strings.HasPrefix(err.Error(), "--vary") {
			t.Fatalf("the error does not name the flag: %v", err)
		}
	})
}
