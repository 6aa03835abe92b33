package text

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

const (
	// barDelay keeps the bar away from runs that are over at once.
	barDelay = 300 * time.Millisecond
	barSteps = 1000
)

// A Bar shows a run's progress and time left on a terminal, and nothing anywhere else.
type Bar struct {
	terminal io.Writer // nil when there is none
	start    time.Time
	drawn    *progressbar.ProgressBar
}

// NewBar starts the clock of a bar that draws on w.
func NewBar(w io.Writer) *Bar {
	b := &Bar{start: time.Now()}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		b.terminal = w
	}
	return b
}

// Update redraws the bar.
func (b *Bar) Update(p montecarlo.Progress) {
	elapsed := time.Since(b.start)
	if b.terminal == nil || elapsed < barDelay || p.Total == 0 {
		return
	}
	if b.drawn == nil {
		b.drawn = progressbar.NewOptions(barSteps,
			progressbar.OptionSetWriter(b.terminal),
			progressbar.OptionSetWidth(24),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd())
	}
	// A bar that cannot be drawn is no reason to stop a run.
	_ = b.drawn.Set(min(int(float64(p.Trials)/float64(p.Total)*barSteps), barSteps-1))
	b.drawn.Describe(status(p, elapsed))
}

// Clear wipes the bar from the screen, until the next update.
func (b *Bar) Clear() {
	if b.drawn != nil {
		_ = b.drawn.Clear()
	}
}

// status judges the pace by this run's own trials, and not by those it resumed.
func status(p montecarlo.Progress, elapsed time.Duration) string {
	if p.Played == 0 {
		return "starting"
	}
	left := Duration(elapsed.Seconds()*float64(p.Total-p.Trials)/float64(p.Played)+0.5) + " left"
	if p.Cells == 1 {
		return left
	}
	return fmt.Sprintf("%s of %s cells, %s", digits.Count(p.CellsDone), digits.Count(p.Cells), left)
}

// Duration formats seconds as "42 s", "3 min 20 s" or "2 h 5 min".
func Duration(seconds float64) string {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	switch whole := int64(min(seconds, 1e15)); {
	case whole < minute:
		return fmt.Sprintf("%d s", whole)
	case whole < hour:
		return fmt.Sprintf("%d min %d s", whole/minute, whole%minute)
	case whole < 2*day:
		return fmt.Sprintf("%d h %d min", whole/hour, whole%hour/minute)
	default:
		return digits.Counted(whole/day, "day")
	}
}

// Speed returns "1,000,000 trials in 0.12 s (8.3 million a second)".
func Speed(trials int64, elapsed time.Duration) string {
	seconds := max(elapsed.Seconds(), 1e-6)
	perSecond := float64(trials) / seconds
	pace := digits.Significant(perSecond, 2)
	if perSecond >= 1e6 {
		pace = digits.Significant(perSecond/1e6, 3) + " million"
	}
	return fmt.Sprintf("%s in %s (%s a second)", digits.Counted(trials, "trial"), took(elapsed), pace)
}

// SolvedIn returns "12 cells solved exactly in 0.12 s".
func SolvedIn(cells int64, elapsed time.Duration) string {
	return digits.Counted(cells, "cell") + " solved exactly in " + took(elapsed)
}

func took(elapsed time.Duration) string {
	seconds := max(elapsed.Seconds(), 1e-6)
	if seconds < 60 {
		return digits.Significant(seconds, 2) + " s"
	}
	return Duration(seconds)
}
