package job

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// An origin is what must be the same for an analysis to be resumed. It heads a journal.
type origin struct {
	Generator int
	Rules     string
	Files     map[string]string // the SHA-256 of each rules file and table
	Seed      uint64
	MaxSteps  int
	Set       map[string]string
	Exact     bool `json:",omitempty"`
}

func (j *Job) origin(base montecarlo.Plan) origin {
	sources := j.Model.Sources()
	o := origin{
		Generator: distributions.GeneratorVersion,
		Rules:     sources.Main,
		Files:     map[string]string{},
		Seed:      base.Seed,
		MaxSteps:  cmp.Or(base.MaxSteps, model.DefaultMaxSteps),
		Set:       map[string]string{},
		Exact:     base.Exact,
	}
	if base.Exact {
		o.Seed, o.MaxSteps = 0, 0 // a solved cell is the same whatever they are
	}
	for name, data := range sources.Files {
		o.Files[name] = fmt.Sprintf("%x", sha256.Sum256(data))
	}
	for name, value := range base.Set {
		o.Set[name] = digits.Value(value)
	}
	return o
}

// differsFromAny says how o differs from the origin of some journal in dir, or returns nil if there is no other.
func (o origin) differsFromAny(dir string) error {
	files, _ := os.ReadDir(dir) // it is made with the first journal
	for _, file := range files {
		var earlier origin
		if json.Unmarshal(readHeader(filepath.Join(dir, file.Name())), &earlier) != nil {
			continue
		}
		if err := o.differsFrom(earlier); err != nil {
			return err
		}
	}
	return nil
}

func (o origin) differsFrom(earlier origin) error {
	switch {
	case earlier.Generator != o.Generator:
		return fmt.Errorf("the earlier run rolled with generator %d, and this version has generator %d", earlier.Generator, o.Generator)
	case earlier.Rules != o.Rules:
		return fmt.Errorf("the earlier run had other rules: %s, not %s", earlier.Rules, o.Rules)
	case earlier.Exact && !o.Exact:
		return errors.New("the earlier run was exact, not sampled")
	case o.Exact && !earlier.Exact:
		return errors.New("the earlier run was sampled, not exact")
	case earlier.Seed != o.Seed:
		return fmt.Errorf("the earlier run had seed %d, not %d", earlier.Seed, o.Seed)
	case earlier.MaxSteps != o.MaxSteps:
		return fmt.Errorf("the earlier run had a step limit of %d, not %d", earlier.MaxSteps, o.MaxSteps)
	}
	if name, differ := firstDifference(earlier.Files, o.Files); differ {
		return fmt.Errorf("the rules have changed since the earlier run: %s differs", name)
	}
	if name, differ := firstDifference(earlier.Set, o.Set); differ {
		const unset = "its default"
		return fmt.Errorf("the earlier run had %s at %s, not %s", name, cmp.Or(earlier.Set[name], unset), cmp.Or(o.Set[name], unset))
	}
	return nil
}

// firstDifference returns the first key, in sorted order, at which two maps differ.
func firstDifference(a, b map[string]string) (key string, differ bool) {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	for _, key := range keys {
		if a[key] != b[key] {
			return key, true
		}
	}
	return "", false
}
