package guard

import (
	"fmt"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

const (
	// DefaultTolerance lies about midway between no change and a 25% slowdown.
	DefaultTolerance = 0.12
	significance     = 0.01

	// A reference that is slower than the baseline's by more than busyAbove never had the core
	// to itself. The ratio is then less sure, and the tolerance grows by a share of the excess.
	busyAbove = 0.1
	busyShare = 1.0 / 3

	// On a processor with no baseline, a trial may cost this many times its highest saved
	// cost. Back ends differ about tenfold, and the interpreter costs hundreds of times more.
	floorOnSameEngine  = 3
	floorOnOtherEngine = 20
)

// A Verdict compares a measurement with its baseline.
type Verdict struct {
	Slower bool // significantly, and beyond the tolerance or the floor
	Busy   bool // even the reference was slow, so a longer measurement might say otherwise
	Text   string
}

// Names lists the benchmarks that have a baseline on any processor.
func (b Baselines) Names() []string {
	var names []string
	for _, r := range b {
		names = append(names, r.Name)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// Judge compares a record with the baseline for its processor and back end. Failing that, it takes
// one on another back end that this machine has, since the rules have then changed their engine.
// Failing that too, it applies a floor. The record's name must be among [Baselines.Names].
func (b Baselines) Judge(now Record, tolerance float64) Verdict {
	i := slices.IndexFunc(b, now.sameKey)
	if i < 0 {
		i = slices.IndexFunc(b, func(r Record) bool { return now.sameMachine(r) && canRun(backEndIn(r.Engine)) })
	}
	if i < 0 {
		return b.judgeByFloor(now)
	}
	saved, thresholds := b[i], &benchmath.DefaultThresholds
	change := now.Cost()/saved.Cost() - 1
	lag := median(now.each(Sample.step))/median(saved.each(Sample.step)) - 1
	tolerance += busyShare * max(lag-busyAbove, 0)
	// Mann and Whitney's U test, as in benchstat. A baseline cut down to a line or two
	// could never fail it, so there the tolerance alone decides.
	p := benchmath.AssumeNothing.Compare(benchmath.NewSample(saved.costs(), thresholds), benchmath.NewSample(now.costs(), thresholds)).P
	v := Verdict{Busy: lag > busyAbove, Slower: change > tolerance && (p < significance || len(saved.Samples) < Samples/2)}
	v.Text = fmt.Sprintf("a trial takes %+.1f%% against the baseline (p=%.2g, tolerance %.0f%%)", 100*change, p, 100*tolerance)
	if v.Busy {
		v.Text += fmt.Sprintf("; the machine is busy, and the reference itself takes %+.0f%%", 100*lag)
	}
	if now.Engine != saved.Engine {
		v.Text += fmt.Sprintf("; the engine was %s, and is now %s", saved.Engine, now.Engine)
	}
	return v
}

func (b Baselines) judgeByFloor(now Record) Verdict {
	var anyEngine, sameEngine float64 // the highest saved costs
	for _, r := range b {
		if r.Name == now.Name {
			if anyEngine = math.Max(anyEngine, r.Cost()); r.Engine == now.Engine {
				sameEngine = math.Max(sameEngine, r.Cost())
			}
		}
	}
	times, limit := now.Cost()/anyEngine, float64(floorOnOtherEngine)
	if sameEngine > 0 {
		times, limit = now.Cost()/sameEngine, floorOnSameEngine
	}
	return Verdict{Slower: times > limit, Text: fmt.Sprintf("there is no baseline for this processor, %s, with the engine %s, so only a floor applies: "+
		"a trial takes %.2f times what it does on the slowest saved one, and may take %g; add this one with --save", now.Processor, now.Engine, times, limit)}
}
