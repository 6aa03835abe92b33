// Bench prints Swingset's speed beside that of hand-written code, CPython, the first release
// and its own interpreter. Run it from the top of the checkout, on an idle machine:
//
//	go run ./bench                           everything
//	go run ./bench -only 'swing|risk'        the rows whose names match
//	go run ./bench -rounds 3 -scale 0.25     a rougher, quicker look
//
// Every time is that of a whole process, from its start to its exit.
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
)

func main() {
	only := flag.String("only", "", "measure only the rows whose names match this regular expression")
	rounds := flag.Int("rounds", 5, "run each command this many times, in turn with the others")
	scale := flag.Float64("scale", 1, "multiply every trial count by this")
	flag.Parse()
	if err := run(*only, *rounds, *scale); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(only string, rounds int, scale float64) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if rounds < 1 || !(scale > 0) {
		return fmt.Errorf("-rounds and -scale must be above 0")
	}
	scratch, err := os.MkdirTemp("", "swingset-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	r := &rig{dir: scratch, scale: scale}
	if err := r.build(); err != nil {
		return err
	}
	scenarios, err := r.scenarios()
	if err != nil {
		return err
	}
	engines, err := r.engineRows(scenarios)
	if err != nil {
		return err
	}
	fmt.Printf("%s, %s/%s, %s. Medians of %d rounds; the range of the ratio is in brackets.\n",
		processor(), runtime.GOOS, runtime.GOARCH, runtime.Version(), rounds)
	tables := []table{
		{"Workload", "Baseline", r.targetRows()},
		{"Other ways to play the duel", "Scalar Go", r.rivalRows()},
		{"Python rules", "CPython", r.pythonRows()},
		{"The same rules files", "Commit " + firstRelease, r.releaseRows(scenarios)},
		{"Compiled", "Interpreter", engines},
	}
	for _, t := range tables {
		t.rows = slices.DeleteFunc(t.rows, func(row row) bool { return !wanted.MatchString(row.name) })
		if len(t.rows) > 0 {
			r.measure(t.rows, rounds)
			t.print()
		}
	}
	return nil
}

type table struct {
	title, reference string
	rows             []row
}

func (t table) print() {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer w.Flush()
	fmt.Fprintf(w, "\n%s\tTrials/s\t%s\tRatio\t\n", t.title, t.reference)
	for _, row := range t.rows {
		if err := row.err(); err != nil {
			fmt.Fprintf(w, "%s\t-\t-\t-\tnot measured: %v\n", row.name, err)
			continue
		}
		ratios := row.ratios()
		ratio := median(ratios)
		fmt.Fprintf(w, "%s\t%s\t%s\t%s× [%s, %s]\t%s\n", row.name, rate(row.subject), rate(row.reference),
			figure(ratio), figure(slices.Min(ratios)), figure(slices.Max(ratios)), row.verdict(ratio))
	}
}

func (r row) verdict(ratio float64) string {
	switch {
	case r.target == 0:
		return ""
	case r.ofTime && ratio <= r.target:
		return fmt.Sprintf("target at most %g× the time: met", r.target)
	case r.ofTime:
		return fmt.Sprintf("target at most %g× the time: MISSED", r.target)
	case ratio >= r.target:
		return fmt.Sprintf("target %g×: met", r.target)
	}
	return fmt.Sprintf("target %g×: MISSED", r.target)
}

func rate(c *command) string {
	perSecond := median(c.rates)
	if perSecond < 1e6 {
		return figure(perSecond/1e3) + " k"
	}
	return figure(perSecond/1e6) + " M"
}

func figure(x float64) string {
	if x >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%#.3g", x)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if m := regexp.MustCompile(`model name\s*:(.*)`).FindSubmatch(info); m != nil {
		return strings.TrimSpace(string(m[1]))
	}
	return "unknown processor"
}
