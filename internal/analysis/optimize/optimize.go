package optimize

import (
	"context"
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/montecarlo"
)

// A Problem says what to optimise, what may change, and what must hold.
type Problem struct {
	Metric   string
	Minimize bool
	Vary     []study.Variation
	Require  []study.Setting
}

// polishEffort bounds the trials spent on racing a search's winners against their neighbours, in units of effort.
const polishEffort = 20

// Optimize finds the best combination, and returns the cells that confirm it.
func Optimize(ctx context.Context, sim analysis.Simulator, problem Problem, warn func(string)) (*answer.Answer, *montecarlo.Result, error) {
	if sim.Base.Trials < firstTrials && !sim.Base.Exact {
		return nil, nil, fmt.Errorf("optimize needs --trials %d or more", firstTrials)
	}
	p, err := newPool(ctx, sim, problem, warn)
	if err != nil {
		return nil, nil, err
	}
	allowed, enumerated := p.enumerate()
	var finalists []*candidate
	if enumerated {
		finalists, err = p.raceAll(ctx, allowed)
	} else {
		finalists, err = p.searchAndRace(ctx)
	}
	if err != nil {
		return nil, nil, err
	}
	if err := p.needCandidates(enumerated, warn); err != nil {
		return nil, nil, err
	}
	c, err := p.confirm(ctx, finalists)
	if err != nil {
		return nil, nil, err
	}
	ans, err := c.answer(ctx, enumerated)
	return ans, c.Result, err
}

func (p *pool) raceAll(ctx context.Context, allowed []combination) ([]*candidate, error) {
	for _, c := range allowed {
		p.add(c)
	}
	if err := p.bringTo(ctx, p.all, 0); err != nil {
		return nil, err
	}
	if err := p.retryIllegal(ctx); err != nil {
		return nil, err
	}
	return p.race(ctx, p.all)
}

// searchAndRace races the best that a search finds, and then the winner's neighbours, until a winner holds.
func (p *pool) searchAndRace(ctx context.Context) ([]*candidate, error) {
	finalists, err := p.search(ctx)
	if err != nil || len(finalists) == 0 {
		return nil, err
	}
	for limit := p.spent + polishEffort*p.unit(); p.spent < limit; {
		leader := finalists[0]
		neighbours, err := p.neighbours(ctx, leader)
		if err != nil {
			return nil, err
		}
		finalists, err = p.race(ctx, slices.Concat(finalists, neighbours))
		if err != nil || len(finalists) == 0 || finalists[0] == leader {
			return finalists, err
		}
	}
	return finalists, nil
}

// needCandidates returns an error if there is nothing to answer with.
func (p *pool) needCandidates(enumerated bool, warn func(string)) error {
	if len(p.all) == 0 {
		rules := make([]string, len(p.onParams))
		for i, r := range p.onParams {
			rules[i] = r.String()
		}
		if enumerated {
			return &analysis.NoDataError{Cause: "no combination meets " + answer.List(rules)}
		}
		return &analysis.NoDataError{Cause: "the search found no combination that meets " + answer.List(rules)}
	}
	if !slices.ContainsFunc(p.all, (*candidate).isLegal) {
		return p.whyNoneIsLegal()
	}
	return p.checkNames(warn)
}
