package serve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

const (
	// candidates is how many trials a typical one is picked from, and the fewest that a best or a worst is.
	candidates = 1024
	// A log has at most this many prints, as many rolls, and this many bytes in each.
	maxLines     = 5000
	maxLineBytes = 1000
)

type logRequest struct {
	State state
	Kind  string // typical, best or worst; or else Trial is meant
	Trial int64
}

// A fightLog is one trial, as "sweep replay" shows it.
type fightLog struct {
	Heading string    `json:"heading"`
	Lines   []logLine `json:"lines"`
	Outcome []string  `json:"outcome"`
	Notes   []string  `json:"notes"`
}

type logLine struct {
	At   string `json:"at"`
	Roll string `json:"roll,omitempty"`
	Text string `json:"text"`
}

func (s *Server) log(ctx context.Context, r logRequest, out stream) error {
	e, _, _ := s.files.now()
	sc, err := newScene(e.solving(new(false)), r.State.Set)
	if err != nil {
		return err
	}
	trial, why := r.Trial, ""
	if r.Kind != "" {
		trial, why, err = s.pickTrial(ctx, sc, r.Kind, r.State.Metric)
	}
	if err != nil {
		return err
	}
	if trial < 0 || trial >= montecarlo.MaxTrials {
		return fmt.Errorf("there is no trial %d", trial)
	}
	plan, err := sc.asked(nil).BasePlan(sc.params)
	if err != nil {
		return err
	}
	layout, err := montecarlo.NewResult(sc.params, plan)
	if err != nil {
		return err
	}
	story, failure := sc.rules.Replay(ctx, layout.Batch(0, trial))
	l := logOf(story, failure)
	l.Heading = fmt.Sprintf("Trial %d of seed %d%s.", trial, plan.Seed, why)
	out.send("log", l)
	return nil
}

// pickTrial returns a trial of that kind, and the end of a sentence that says why it is one.
func (s *Server) pickTrial(ctx context.Context, sc *scene, kind, chosen string) (trial int64, why string, err error) {
	r, err := s.fight(sc, chosen).reach(ctx, candidates)
	if err != nil {
		return 0, "", err
	}
	if r.err != nil {
		return 0, "", r.err
	}
	metric := sc.describe(r.result, chosen).Lead
	summary := r.result.Cells[0].Metric(metric)
	if summary.N() == 0 {
		return 0, "", errors.New("No trial gave that metric a value, so none is typical, best or worst.")
	}
	if kind == "typical" {
		trial, err = typicalTrial(ctx, sc, r.result, metric)
		return trial, ", which is typical in " + metric + " and the other metrics", err
	}
	lessIsBetter := study.Minimize.In(sc.study) && study.Metric.In(sc.study) == metric
	among := metric + " of " + digits.Counted(r.result.Cells[0].Trials, "trial")
	if (kind == "best") != lessIsBetter {
		return summary.MaxTrial(), ", the first with the highest " + among, nil
	}
	return summary.MinTrial(), ", the first with the lowest " + among, nil
}

// typicalTrial returns the one that is least far from the medians, in standard deviations. The lead metric counts most.
func typicalTrial(ctx context.Context, sc *scene, fight *montecarlo.Result, lead string) (int64, error) {
	const leadWeight, forNoValue = 10, 3
	cell := fight.Cells[0]
	batch := fight.Batch(0, 0)
	batch.Count = int(min(cell.Trials, candidates))
	var out model.Outcomes
	if err := sc.player.NewPlayer().Play(ctx, batch, &out); err != nil {
		return 0, err
	}
	distances := make([]float64, batch.Count)
	for _, column := range out.Columns {
		s := cell.Metric(column.Name)
		counts := column.Name == lead || column.Part.Shape == model.Single && 2*s.N() > cell.Trials
		if !counts || column.Kind == model.Label || !(s.SD() > 0) {
			continue
		}
		median, weight := math.Round(s.Mean()), 1.0 // that of a rate
		if column.Kind == model.Number {
			median = s.Quantile(0.5)
		}
		if column.Name == lead {
			weight = leadWeight
		}
		for i, value := range column.Values {
			distance := math.Abs(value-median) / s.SD()
			if math.IsNaN(value) {
				distance = forNoValue
			}
			distances[i] += weight * distance
		}
	}
	for _, i := range out.Unfinished {
		distances[i] = math.Inf(1)
	}
	return int64(slices.Index(distances, slices.Min(distances))), nil
}

func logOf(story rules.Replay, failure error) fightLog {
	l := fightLog{Lines: []logLine{}, Notes: []string{}}
	omitted, counts := story.Omitted, map[bool]int{}
	cut := func(text string) string { return strings.ToValidUTF8(text[:min(len(text), maxLineBytes)], "") }
	for _, event := range story.Events {
		isRoll := event.Roll != ""
		counts[isRoll]++
		if counts[isRoll] > maxLines {
			omitted++
			continue
		}
		l.Lines = append(l.Lines, logLine{event.At, cut(event.Roll), cut(event.Text)})
	}
	var outcome strings.Builder
	text.WriteReplay(&outcome, rules.Replay{Metrics: story.Metrics})
	isNoMetric := func(line string) bool { return !strings.Contains(line, " = ") }
	l.Outcome = slices.DeleteFunc(strings.Split(outcome.String(), "\n"), isNoMetric)
	if omitted > 0 {
		l.Notes = append(l.Notes, fmt.Sprintf("The log stops early: %s more rolls and prints followed.", digits.Count(omitted)))
	}
	if story.UnfinishedAt != "" {
		l.Notes = append(l.Notes, "The trial is unfinished: the loop at "+story.UnfinishedAt+" passed the step limit.")
	}
	if failure != nil {
		l.Notes = append(l.Notes, failure.Error())
	}
	return l
}
