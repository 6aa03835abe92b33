package games_test

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/games"
)

func eachScenario(t *testing.T, test func(t *testing.T, name string)) {
	for _, name := range games.Scenarios() {
		t.Run(name, func(t *testing.T) { test(t, name) })
	}
}

func TestScenariosAreTheFilesWithATrial(t *testing.T) {
	names := games.Scenarios()
	if !slices.Contains(names, "uo/duel") || slices.Contains(names, "uo/damage") || !slices.IsSorted(names) {
		t.Errorf("Scenarios() = %v", names)
	}
}

func TestScenariosExplainThemselves(t *testing.T) {
	eachScenario(t, func(t *testing.T, name string) {
		m := scenario(t, name, slowEngine)
		if source := m.Sources(); !bytes.HasPrefix(source.Files[source.Main], []byte("# ")) || combatLog(t, name, nil) == "" {
			t.Error("want a leading comment and a combat log")
		}
		for _, p := range m.Params() {
			_, isBool := p.Default.(bool)
			if p.Doc == "" || !slices.Contains([]string{"stated", "recovered", "assumed"}, p.Origin) {
				t.Errorf("%s has doc %q and origin %q", p.Name, p.Doc, p.Origin)
			}
			if !isBool && p.Choices == nil && p.Min == nil {
				t.Errorf("%s has no range", p.Name)
			}
		}
	})
}

func TestEnginesAgreeOnDefaults(t *testing.T) {
	eachScenario(t, func(t *testing.T, name string) {
		const trials = 16
		fast := mustRun(t, scenario(t, name, fastEngine), trials, nil)
		fast.startsWith(t, mustRun(t, scenario(t, name, slowEngine), trials, nil))
	})
}

// Random settings may be nonsense. Then both engines must refuse them in the same words.
func TestEnginesAgreeOnRandomSettings(t *testing.T) {
	eachScenario(t, func(t *testing.T, name string) {
		const settings, trials = 10, 4
		fast, slow, played := scenario(t, name, fastEngine), scenario(t, name, slowEngine), 0
		for i := range int64(settings) {
			s := randomSettings(slow.Params(), i)
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				t.Log(s)
				got, gotErr := run(fast, trials, s)
				want, wantErr := run(slow, trials, s)
				if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || !slices.Equal(got.Unfinished, want.Unfinished) {
					t.Fatalf("got %v with %v unfinished, want %v with %v", gotErr, got.Unfinished, wantErr, want.Unfinished)
				}
				if wantErr == nil {
					played++
					got.startsWith(t, want)
				}
			})
		}
		if played == 0 {
			t.Error("every setting was refused")
		}
	})
}

// randomSettings changes about a dozen parameters, mostly to the low end of their ranges.
func randomSettings(params []model.Param, number int64) set {
	stream, s := distributions.NewStream(7, number), set{}
	for range 12 {
		p, u := params[int(stream.Float64()*float64(len(params)))], stream.Float64()
		switch on, isBool := p.Default.(bool); {
		case isBool:
			s[p.Name] = !on
		case p.Choices != nil:
			s[p.Name] = p.Choices[int(u*float64(len(p.Choices)))]
		case p.Min != nil && p.Max != nil:
			value := *p.Min + u*u*min(*p.Max-*p.Min, 20000)
			if _, whole := p.Default.(int64); whole {
				value = math.Ceil(value)
			}
			s[p.Name] = value
		}
	}
	return s
}

// BenchmarkScenarios reports each scenario's speed, and how many times that is the interpreter's.
func BenchmarkScenarios(b *testing.B) {
	for _, name := range games.Scenarios() {
		b.Run(strings.ReplaceAll(name, "/", "-"), func(b *testing.B) {
			fast, slow := newStopwatch(b, name, fastEngine, 4096), newStopwatch(b, name, slowEngine, 32)
			for b.Loop() {
				fast.lap(b)
				slow.lap(b)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(fast.speed(), "trials/s")
			b.ReportMetric(fast.speed()/slow.speed(), "×interpreter")
		})
	}
}

// A stopwatch times one engine on successive batches.
type stopwatch struct {
	player model.Player
	batch  model.Batch
	out    model.Outcomes
	spent  time.Duration
}

func newStopwatch(b *testing.B, name, engine string, trials int) *stopwatch {
	m := scenario(b, name, engine)
	w := &stopwatch{player: m.NewPlayer()}
	var err error
	if w.batch, err = batch(m, trials, nil); err != nil {
		b.Fatal(err)
	}
	w.lap(b) // compiles
	w.batch.First, w.spent = 0, 0
	return w
}

func (w *stopwatch) lap(b *testing.B) {
	start := time.Now()
	if err := w.player.Play(context.Background(), w.batch, &w.out); err != nil {
		b.Fatal(err)
	}
	w.spent += time.Since(start)
	w.batch.First += int64(w.batch.Count)
}

func (w *stopwatch) speed() float64 { return float64(w.batch.First) / w.spent.Seconds() }
