package serve

import (
	"context"
	"slices"
	"sync"
	"time"
)

// frameTime is how often new readings are looked for. For the first frame the one fight has the processor to itself.
const frameTime = 30 * time.Millisecond

// A show is all the subjects of one state.
type show struct {
	*scene
	fight *subject
	// doubts are what the user should know of the baseline.
	doubts []string
	// broken is why the files as they are now do not load, so that the scene's are older.
	broken error
	// groups are climbed side by side. The subjects within one play the same cells. The first
	// has the fight, the second the study's questions, and any third the curve.
	groups [][]*subject
}

func (s *Server) showOf(st state) (*show, error) {
	e, _, broken := s.files.now()
	sc, err := newScene(e.solving(st.Exact), st.Set)
	if err != nil {
		return nil, err
	}
	fight := s.fight(sc, st.Metric)
	sh := &show{scene: sc, fight: fight, broken: broken}
	own, questions := []*subject{fight}, s.questions(sc)
	if st.Baseline != nil {
		before, warnings, err := s.pinned(sc.edition, st.Baseline)
		if err != nil {
			return nil, err
		}
		sh.doubts = warnings
		own = append(own, s.fightChange(before, sc, warnings))
		if sc.roster.paired && before.roster.paired {
			questions = append(questions, s.buildsChange(before, sc, warnings))
		}
	}
	sh.groups = [][]*subject{own, questions}
	lead := func() string { return sh.leadMetric(st.Metric) }
	if curve := s.curve(sc, st.Along, lead); curve != nil {
		sh.groups = append(sh.groups, []*subject{curve})
	}
	return sh, nil
}

func (sh *show) subjects() []*subject { return slices.Concat(sh.groups...) }

// leadMetric returns the metric that the fight opens on, for the curve to follow.
func (sh *show) leadMetric(chosen string) string {
	r := sh.fight.latest.Load()
	if r == nil || r.err != nil {
		return chosen
	}
	return sh.describe(r.result, chosen).Lead
}

// settle climbs every subject to its top. It closes started once the fight has had its head start, and has a reading.
func (sh *show) settle(ctx context.Context, started chan<- struct{}) {
	var groups sync.WaitGroup
	defer groups.Wait()
	headStart, end := context.WithTimeout(ctx, frameTime)
	groups.Go(func() {
		defer end()
		climbTogether(ctx, sh.groups[0])
	})
	<-headStart.Done()
	sh.fight.awaitFirst(ctx)
	close(started)
	for _, group := range sh.groups[1:] {
		if len(group) > 0 {
			groups.Go(func() { climbTogether(ctx, group) })
			group[0].awaitFirst(ctx) // a first look at one matters more than a sharper look at the next
		}
	}
}

type playRequest struct {
	State  state
	Layout layout
}

// play sends what the server makes of a state, and then each subject whenever it is better known.
func (s *Server) play(ctx context.Context, r playRequest, out stream) error {
	sh, err := s.showOf(r.State)
	if err != nil {
		return err
	}
	var panels [][2]string
	for _, subject := range sh.subjects() {
		panels = append(panels, [2]string{subject.name, subject.heading})
	}
	out.send("scene", map[string]any{"changes": sh.changes, "followers": sh.followers(), "panels": panels, "doubts": sh.doubts})

	started, settled := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(settled)
		sh.settle(ctx, started)
	}()
	screen := screen{show: sh, layout: r.Layout, out: out, shown: map[string]*reading{}, progress: map[string]int64{}}
	<-started
	screen.refresh(ctx)
	frames := time.NewTicker(frameTime)
	defer frames.Stop()
	for last := false; !last; {
		select {
		case <-frames.C:
		case <-settled:
			last = true
		}
		screen.refresh(ctx)
	}
	return ctx.Err()
}
