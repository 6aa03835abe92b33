// Package study turns what a user asks for, a TARGET with its flags, into rules
// and a plan. A TARGET is a rules file, a built-in scenario, a study file or a
// shipped study.
package study

import (
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// The most that may be asked for.
const (
	MaxTrials = montecarlo.MaxTrials
	MaxSteps  = math.MaxInt32
)

// A Study is a question about one rules file. A bare rules file is a study that asks for nothing more.
type Study struct {
	Name     string // names the result folder
	Question string // the study file's leading comment
	Rules    string // as written: a path or a built-in scenario

	Set       []Setting
	Vary      []Variation
	Precision []Setting
	Trials    int64 // 0 when not given
	Seed      uint64
	MaxSteps  int64 // 0 when not given

	entries map[string]entry // of the keys that analyses declare
	given   []givenKey       // all of the study file's keys, in written order
	flagged []string         // the keys for sampling that flags gave
	splits  []string         // the metrics that other metrics' names split by

	rulesAt string // the line that names the rules; empty without a study file
	dir     string // the folder that paths are relative to
	file    string // the study file on disk, or empty
	text    string // of any study file, decoded
	shipped fs.FS  // stands for dir in a shipped study

	encodingWarning string            // if the file's code page was guessed
	sources         map[string][]byte // the files that the rules read, once they are loaded
	heldBuilds      *buildsSheet      // if set, it stands for the file
}

func newStudy(name string) *Study { return &Study{Name: name, Seed: 1, entries: map[string]entry{}} }

// keys lists what a study file may hold.
func (s *Study) keys() Keys {
	return s.addDeclared(Keys{
		"rules": func(f Field) error {
			s.rulesAt = f.Where()
			return Into(&s.Rules, Field.Text)(f)
		},
		"set":       Into(&s.Set, Field.Settings),
		"vary":      Into(&s.Vary, Field.Variations),
		"precision": Into(&s.Precision, readPrecision),
		"trials":    Into(&s.Trials, func(f Field) (int64, error) { return f.Count(MaxTrials) }),
		"max_steps": Into(&s.MaxSteps, func(f Field) (int64, error) { return f.Count(MaxSteps) }),
		"seed":      Into(&s.Seed, func(f Field) (uint64, error) { return ParseField(f, ParseSeed) }),
	})
}

// readPrecision takes {win: 0.005}, or the flag's form, win=0.005.
func readPrecision(f Field) ([]Setting, error) {
	if f.IsMap() || f.IsEmpty() {
		return f.Settings()
	}
	var settings []Setting
	for _, item := range f.Items() {
		text, err := item.Text()
		if err != nil {
			return nil, err
		}
		setting, err := parsePrecision(text)
		if err != nil {
			return nil, item.Errorf("write it as {METRIC: H}, such as {win: 0.005}")
		}
		setting.Where = item.Where()
		settings = append(settings, setting)
	}
	return settings, nil
}

// Flags holds the arguments of the flags that a study file has keys for. An empty one was not given.
type Flags struct {
	Set, Vary, Precision   []string
	Trials, Seed, MaxSteps string
	// Declared holds, by the name of a [Key], the argument of each use of its flag.
	Declared map[string][]string
}

// Override applies the flags. Each replaces the study's entry of the same name, in place.
func (s *Study) Override(flags Flags) error {
	if err := s.overrideParams(flags); err != nil {
		return err
	}
	for _, arg := range flags.Precision {
		setting, err := parsePrecision(arg)
		if err != nil {
			return err
		}
		s.Precision = Replace(s.Precision, setting)
	}
	var err error
	if flags.Trials != "" {
		if s.Trials, err = ParseCount(flags.Trials, MaxTrials); err != nil {
			return fmt.Errorf("--trials: %w", err)
		}
	}
	if flags.MaxSteps != "" {
		if s.MaxSteps, err = ParseCount(flags.MaxSteps, MaxSteps); err != nil {
			return fmt.Errorf("--max-steps: %w", err)
		}
	}
	if flags.Seed != "" {
		if s.Seed, err = ParseSeed(flags.Seed); err != nil {
			return fmt.Errorf("--seed: %w", err)
		}
	}
	s.noteSamplingFlags(flags)
	return s.overrideDeclared(flags.Declared)
}

func (s *Study) overrideParams(flags Flags) error {
	given := map[string]string{}
	for _, arg := range flags.Set {
		setting, err := ParseSetting("--set", "NAME=VALUE", arg)
		if err != nil {
			return err
		}
		given[setting.Name] = setting.Where
		s.Set, s.Vary = Replace(s.Set, setting), remove(s.Vary, setting.Name)
	}
	for _, arg := range flags.Vary {
		variation, err := ParseVariation(arg)
		if err != nil {
			return err
		}
		if where, twice := given[variation.Name]; twice {
			return variation.Errorf("%s is already given by %s", variation.Name, where)
		}
		given[variation.Name] = variation.Where
		s.Vary, s.Set = Replace(s.Vary, variation), remove(s.Set, variation.Name)
	}
	return nil
}

type named interface{ name() string }

func (s Setting) name() string { return s.Name }

// Replace puts entry in the place of the list's entry of the same name, or else last.
func Replace[T named](list []T, entry T) []T {
	if i := slices.IndexFunc(list, func(e T) bool { return e.name() == entry.name() }); i >= 0 {
		list[i] = entry
		return list
	}
	return append(list, entry)
}

func remove[T named](list []T, name string) []T {
	return slices.DeleteFunc(list, func(e T) bool { return e.name() == name })
}

// BasePlan returns the plan without its varied parameters.
func (s *Study) BasePlan(params []model.Param) (montecarlo.Plan, error) {
	plan := montecarlo.Plan{Set: model.Values{}, Trials: s.Trials, Seed: s.Seed, MaxSteps: int(s.MaxSteps), By: s.by(), Exact: Exact.In(s)}
	if plan.Trials == 0 {
		plan.Trials = montecarlo.DefaultTrials
	}
	var err error
	for _, setting := range s.Set {
		if plan.Set[setting.Name], err = setting.Value(params); err != nil {
			return plan, err
		}
	}
	plan.Precision, err = s.margins()
	if plan.Exact {
		plan.Trials, plan.Precision = 1, nil
	}
	return plan, err
}

// Plan returns what to play, checked against the rules' parameters. warn may be nil.
func (s *Study) Plan(params []model.Param, warn func(string)) (montecarlo.Plan, error) {
	plan, err := s.BasePlan(params)
	if err != nil {
		return plan, err
	}
	cells := int64(1)
	for _, variation := range s.Vary {
		axis, err := variation.Axis(params, warn)
		if err != nil {
			return plan, err
		}
		if cells *= int64(len(axis.Values)); cells > montecarlo.MaxCells {
			return plan, variation.Errorf("this makes a grid of at least %s cells, over the limit of %s; take larger steps or vary fewer parameters",
				digits.Count(cells), digits.Count(int64(montecarlo.MaxCells)))
		}
		plan.Vary = append(plan.Vary, axis)
	}
	return plan, nil
}
