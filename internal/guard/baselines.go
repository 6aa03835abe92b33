package guard

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/perf/benchfmt"
)

const (
	costUnit     = "refs/op"
	maxFileBytes = 16 << 20
)

// A Record is one benchmark's measurement on one processor.
type Record struct {
	Name      string // from [Name]
	Processor string
	Engine    string
	Samples   []Sample
}

// Name returns a benchmark's name from its target and its "key=value" settings.
func Name(target string, settings []string) string {
	parts := slices.Concat([]string{"Trial", target}, slices.Sorted(slices.Values(settings)))
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, strings.Join(parts, "/"))
}

// String returns the record in Go's benchmark format.
func (r Record) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "cpu: %s\nengine: %s\n", r.Processor, r.Engine)
	for _, s := range r.Samples {
		fmt.Fprintf(&b, "Benchmark%s\t%d\t%.6g ns/op\t%.6g trials/s\t%.6g %s\n", r.Name, s.Trials, s.Nanoseconds, 1e9/s.Nanoseconds, s.Cost, costUnit)
	}
	return b.String()
}

// Cost returns the median cost of a trial, in steps of the reference.
func (r Record) Cost() float64 { return median(r.costs()) }

func (r Record) costs() []float64 { return r.each(func(s Sample) float64 { return s.Cost }) }

func (r Record) each(figure func(Sample) float64) []float64 {
	figures := make([]float64, len(r.Samples))
	for i, s := range r.Samples {
		figures[i] = figure(s)
	}
	return figures
}

// Baselines are the records of a file, one for each benchmark, processor and back end.
type Baselines []Record

// Read reads a file that [Save] wrote, or the output of one or more measurements.
// It accepts nothing else, so that Save never destroys another kind of file.
func Read(file string) (Baselines, error) {
	info, err := os.Stat(file)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > maxFileBytes) {
		return nil, fmt.Errorf("%s is not a file of baselines", file)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	data = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	ours := regexp.MustCompile(`^(cpu: |engine: |BenchmarkTrial/\S+\s|\s*$)`)
	for i, line := range bytes.Split(data, []byte("\n")) {
		if !ours.Match(line) {
			return nil, fmt.Errorf(`%s:%d: this is not a line that "sweep bench" writes`, file, i+1)
		}
	}
	var b Baselines
	reader := benchfmt.NewReader(bytes.NewReader(data), file)
	for reader.Scan() {
		switch line := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			return nil, line
		case *benchfmt.Result:
			if err := b.add(line); err != nil {
				_, number := line.Pos()
				return nil, fmt.Errorf("%s:%d: %w", file, number, err)
			}
		}
	}
	return b, reader.Err()
}

func (b *Baselines) add(line *benchfmt.Result) error {
	seconds, _ := line.Value("sec/op")
	cost, _ := line.Value(costUnit)
	if !(seconds > 0 && cost > 0) || math.IsInf(seconds+cost, 0) {
		return fmt.Errorf("a baseline needs ns/op and %s, both above 0", costUnit)
	}
	r := Record{Name: line.Name.String(), Processor: line.GetConfig("cpu"), Engine: line.GetConfig("engine")}
	i := slices.IndexFunc(*b, r.sameKey)
	if i < 0 {
		i, *b = len(*b), append(*b, r)
	}
	(*b)[i].Samples = append((*b)[i].Samples, Sample{int64(line.Iters), seconds * 1e9, cost})
	return nil
}

func (r Record) sameKey(other Record) bool {
	return r.sameMachine(other) && backEndIn(r.Engine) == backEndIn(other.Engine)
}

func (r Record) sameMachine(other Record) bool {
	return r.Name == other.Name && r.Processor == other.Processor
}

// replaces reports whether saving r outdates another record. A virtual machine may hide some of
// its processor's instructions, so a baseline on another back end may be another machine's, and stays.
func (r Record) replaces(other Record) bool {
	interpreted := backEndIn(r.Engine) == "" || backEndIn(other.Engine) == ""
	return r.sameKey(other) || r.sameMachine(other) && interpreted && canRun(backEndIn(other.Engine))
}

// CheckSave returns the error that [Save] would meet in the file or its folder.
func CheckSave(file string) error {
	if info, err := os.Stat(filepath.Dir(file)); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no folder %s", filepath.Dir(file))
	}
	if _, err := Read(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w, so the file is left alone", err)
	}
	return nil
}

// Save puts a record in a file, in place of that benchmark's on that processor and back end. It keeps the others.
func Save(file string, r Record) error {
	b, err := Read(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	b = append(slices.DeleteFunc(b, r.replaces), r)
	slices.SortFunc(b, func(x, y Record) int {
		return cmp.Or(cmp.Compare(x.Processor, y.Processor), cmp.Compare(x.Name, y.Name), cmp.Compare(x.Engine, y.Engine))
	})
	texts := make([]string, len(b))
	for i, record := range b {
		texts[i] = record.String()
	}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	draft := fmt.Sprintf("%s.%d.tmp", file, os.Getpid())
	defer os.Remove(draft)
	if err := os.WriteFile(draft, []byte(strings.Join(texts, "\n")), 0o666); err != nil {
		return err
	}
	return os.Rename(draft, file)
}
