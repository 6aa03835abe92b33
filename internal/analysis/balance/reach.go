package balance

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// The Ogre's hit points cannot change a fight between an Orc and a Goblin, and of n builds' pairs
// only 2 in n have the Ogre. So a knob that is named after a build, or after any other choice that the
// gate's cells differ in, is taken to reach only the cells that have that choice. Each cell is then
// played with all the other knobs far out, and must give the very same figures. A mistake here
// could only mislead the search, since the gate is confirmed with the whole patch in every cell.

const (
	// pilotTrials are played first, to learn the metrics and their noise.
	pilotTrials = 256
	// reachTrials are enough to tell whether anything at all has changed.
	reachTrials = 64
)

// guessReach fills in m.reach from the names alone.
func (m *meter) guessReach() {
	choices, anywhere := map[int]map[string]bool{}, map[string]bool{}
	for _, cell := range m.cells {
		choices[cell] = map[string]bool{}
		for _, setting := range m.survey.Where(cell) {
			choices[cell][setting.Value], anywhere[setting.Value] = true, true
		}
		for _, value := range m.survey.Layout.Values(cell) {
			if text, isText := value.(string); isText {
				choices[cell][text], anywhere[text] = true, true
			}
		}
	}
	m.reach = map[int][]int{}
	for _, cell := range m.cells {
		for i, k := range m.knobs {
			if !slices.ContainsFunc(k.parts, func(part string) bool { return anywhere[part] && !choices[cell][part] }) {
				m.reach[cell] = append(m.reach[cell], i)
			}
		}
	}
}

// begin plays every cell unedited, and finds the knobs that can reach it.
func (m *meter) begin(ctx context.Context) error {
	m.guessReach()
	unedited, trials := m.knobs.unedited(), min(reachTrials, m.sim.Base.Trials)
	const perCell = 3
	var requests []request
	for _, cell := range m.cells {
		low, high := slices.Clone(unedited), slices.Clone(unedited)
		for i, k := range m.knobs {
			if !slices.Contains(m.reach[cell], i) {
				// Not at the very ends, where rules are likeliest to fail, as with a cost of 0.
				low[i], high[i] = k.home-(k.home+1)/2, k.home+(k.last-k.home+1)/2
			}
		}
		requests = append(requests, request{cell, unedited, trials}, request{cell, low, trials}, request{cell, high, trials})
	}
	for some := range slices.Chunk(requests, mostAtOnce/perCell*perCell) {
		result, err := m.playAsGiven(ctx, some, nil)
		if err != nil {
			return err
		}
		for i := 0; i < len(some); i += perCell {
			own := fingerprint(result, i)
			if own != fingerprint(result, i+1) || own != fingerprint(result, i+2) {
				m.reach[some[i].cell] = upTo(len(m.knobs))
			}
			m.kept[m.stageOf(some[i]).setting] = result.Cells[i]
		}
	}
	return m.pilot(ctx)
}

// pilot checks the expectations against the metrics of the unedited game.
func (m *meter) pilot(ctx context.Context) error {
	var requests []request
	var from []*montecarlo.Cell
	for _, cell := range m.cells {
		r := request{cell, m.knobs.unedited(), min(pilotTrials, m.sim.Base.Trials)}
		requests, from = append(requests, r), append(from, m.kept[m.stageOf(r).setting])
	}
	result, err := m.playAsGiven(ctx, requests, from)
	if err != nil {
		return err
	}
	if err := m.survey.LearnMetrics(result); err != nil {
		// The metric may only be rare. A gate waits for it, so the search does too.
		for i := range requests {
			requests[i].trials = min(m.sim.Base.Trials, max(pilotTrials, rareMetricTrials/int64(len(requests))))
		}
		result, err = m.playAsGiven(ctx, requests, result.Cells)
		if err != nil {
			return err
		}
		if err := m.survey.LearnMetrics(result); err != nil {
			return err
		}
	}
	m.rates = map[string]bool{}
	for _, target := range m.survey.Targets {
		m.rates[target.Metric] = target.Rate
	}
	return m.note(requests, result, true)
}

// rareMetricTrials is how many trials, in all cells together, a metric has to appear in.
const rareMetricTrials = montecarlo.DefaultTrials

// fingerprint spells the mean of every metric in a cell.
func fingerprint(result *montecarlo.Result, cell int) string {
	text := fmt.Append(nil, result.Cells[cell].Unfinished)
	for _, metric := range result.Metrics {
		text = fmt.Append(text, " ", result.Cells[cell].Metric(metric.Name).Mean())
	}
	return string(text)
}

// reachEverywhere gives up the guess, after the gate has contradicted the search. It reports whether that changes anything.
func (m *meter) reachEverywhere() (changed bool) {
	for _, cell := range m.cells {
		changed = changed || len(m.reach[cell]) < len(m.knobs)
		m.reach[cell] = upTo(len(m.knobs))
	}
	return changed
}

// describe names a request, for the message if the rules fail in it.
func (m *meter) describe(r request) string {
	const mostEdits = 6
	var parts []string
	if where := m.survey.Where(r.cell); len(where) > 0 {
		parts = append(parts, where.String())
	}
	for n, k := range m.knobs.edits(r.patch) {
		if n == mostEdits {
			parts = append(parts, "…")
			break
		}
		parts = append(parts, m.knobs[k].name+"="+digits.Full(m.knobs[k].value(r.patch[k])))
	}
	if len(parts) == 0 {
		return "unedited"
	}
	return strings.Join(parts, ", ")
}
