// Package job takes a question from a TARGET to a saved result. It knows nothing of
// command lines or terminals: [Options] go in, an [Observer] hears of progress, and
// an [Outcome] comes out for the caller to draw.
//
// [Open] finds the study, applies the options and loads the rules. [Job.Run] then
// plays its grid, or [Job.Ask] puts an analysis's question to it. Both play through
// one [Executor], here or on a cluster, and write a result folder. Until then
// their progress is saved beside it: a run's by package store, and an analysis's as
// resume.go explains.
package job

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/swingset/swingset/internal/analysis"
	_ "github.com/swingset/swingset/internal/analysis/all" // for their study keys and answers
	"github.com/swingset/swingset/internal/analysis/headline"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/page"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// Options say how a job differs from its study, and where it is played and saved.
type Options struct {
	study.Flags
	Engine  string
	Workers int // 0 is one for each core
	// Connect, if set, is called before the first trial, and gives other machines to play on.
	Connect func(context.Context) (Executor, error)

	Out        string // the result folder; empty for the usual one
	Resume     bool   // carry on from what the folder holds
	KeepTrials bool   // in a run, also save a row for each trial
	// Version and Command are saved with the result, to say what made it.
	Version, Command string
}

// An Observer hears how a job goes. Its methods may be called from any goroutine.
type Observer interface {
	Warn(message string)
	Note(message string)
	// Started and Stopped enclose the playing of one plan, of which Progress tells.
	Started()
	Progress(montecarlo.Progress)
	Stopped()
}

// warnsOnce drops a repeated warning, as when one sheet is both a table and the builds, or each worker loads it.
type warnsOnce struct {
	Observer
	mu   sync.Mutex
	said []string
}

func (w *warnsOnce) Warn(message string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Contains(w.said, message) {
		w.said = append(w.said, message)
		w.Observer.Warn(message)
	}
}

func (w *warnsOnce) soFar() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.said)
}

// A Job is a TARGET with its options applied and its rules loaded.
type Job struct {
	Study *study.Study
	Model *rules.Model
	// Params has all that can be set, with the defaults that follow from the cells that the study sets.
	Params []model.Param
	// Played counts the trials of every plan so far, and Elapsed is the time that they took.
	Played  int64
	Elapsed time.Duration

	meantFor string             // the command that answers the study file, whatever the flags add
	fits     *analysis.Question // the question that the file fits, even if a run answers it too
	options  Options
	observer Observer
	executor Executor // nil until the first plan is played
	// inputWarnings are about the study, its sheets and its rules as they load. They are saved with the
	// result, unlike those about an engine or a cluster, which would make it differ between machines.
	inputWarnings []string
}

// An Outcome is what a job has found.
type Outcome struct {
	Dir    string // its folder
	Result *montecarlo.Result
	Answer *answer.Answer // nil after a run that asked nothing of its breakpoints
	// Warnings are about the figures, such as their rare rolls and heavy tails. The observer has not heard them.
	Warnings []string
	// Headline answers a run that names a metric. If no trial reported that metric, the result
	// is saved all the same, and Unanswered says what is wrong.
	Headline   *headline.Answer
	Unanswered error
}

// Open finds the target, applies the options and loads the rules. The caller closes the job.
func Open(ctx context.Context, target string, options Options, observer Observer) (*Job, error) {
	once := &warnsOnce{Observer: observer}
	s, err := study.Open(target)
	if err != nil {
		return nil, err
	}
	meantFor, fits := analysis.CommandFor(s), analysis.QuestionFor(s)
	if err := s.Override(options.Flags); err != nil {
		return nil, err
	}
	m, err := Await(ctx, func() (*rules.Model, error) {
		return s.Load(rules.Options{Engine: options.Engine, MaxSteps: int(s.MaxSteps), Warn: once.Warn})
	})
	if err != nil {
		return nil, err
	}
	params, err := s.ParamsOf(m)
	if err != nil {
		return nil, err
	}
	return &Job{Study: s, Model: m, Params: params, meantFor: meantFor, fits: fits, options: options, observer: once, inputWarnings: once.soFar()}, nil
}

// warnOfInput tells the observer what is amiss in the study or its sheets, and keeps that for the result.
func (j *Job) warnOfInput(message string) {
	j.observer.Warn(message)
	if !slices.Contains(j.inputWarnings, message) {
		j.inputWarnings = append(j.inputWarnings, message)
	}
}

// Close lets go of any other machines.
func (j *Job) Close() {
	if j.executor != nil {
		j.executor.Close()
	}
}

// folder returns where the result goes: the folder asked for, or results/<name><suffix>.
func (j *Job) folder(suffix string) string {
	if j.options.Out != "" {
		return filepath.Clean(j.options.Out)
	}
	return filepath.Join("results", j.Study.Name+suffix)
}

// info returns what the job's folder holds besides the result and the answer.
func (j *Job) info() store.Info {
	sources := j.Model.Sources()
	files := map[string][]byte{}
	if question := j.Study.Question; question != "" {
		files[page.QuestionFile] = []byte(question + "\n")
	}
	return store.Info{
		Name:    j.Study.Name,
		Engine:  j.Engine(),
		Version: j.options.Version,
		Command: j.options.Command,
		Rules:   sources.Main,
		Sources: sources.Files,
		Files:   files,
	}
}

// commit saves an outcome in its folder, with any warnings that its answer does not hold.
func (j *Job) commit(w *store.Writer, o *Outcome, warnings []string) error {
	info := j.info()
	if len(warnings) > 0 {
		info.Files[page.WarningsFile] = []byte(strings.Join(warnings, "\n") + "\n")
	}
	if o.Answer != nil {
		data, err := o.Answer.Encode()
		if err != nil {
			return err
		}
		info.Files[answer.File] = data
		maps.Copy(info.Files, o.Answer.Files)
	}
	if o.Headline != nil {
		data, err := o.Headline.Encode()
		if err != nil {
			return err
		}
		info.Files[headline.File] = data
	}
	return w.Commit(o.Result, info)
}
