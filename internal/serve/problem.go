package serve

import (
	"errors"

	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/montecarlo"
)

// A problem is an error as the page shows it.
type problem struct {
	Text string `json:"text"`
	// Setting names the change that is to blame, which the page offers to reset.
	Setting string `json:"setting,omitempty"`
	// Trial is one that shows the fault, and that the page offers as a log.
	Trial *int64 `json:"trial,omitempty"`
	// TimeUp says that nothing is wrong but the length of the work.
	TimeUp bool `json:"timeUp,omitempty"`
}

// A settingError is a value that its parameter cannot take, or one for a parameter that is gone.
type settingError struct {
	error
	name string
}

// An endlessError says that a fight's trials do not finish.
type endlessError struct {
	error
	trial int64
}

// isRefusal reports whether the rules are beyond an exact answer.
func isRefusal(err error) bool {
	_, refused := errors.AsType[*odds.Refusal](err)
	return refused
}

func problemOf(err error) *problem {
	if err == nil {
		return nil
	}
	p := &problem{Text: err.Error(), TimeUp: errors.Is(err, errTooLong)}
	if bad, ok := errors.AsType[settingError](err); ok {
		p.Setting = bad.name
	}
	if endless, ok := errors.AsType[endlessError](err); ok {
		p.Trial = &endless.trial
	}
	if failure, ok := errors.AsType[*montecarlo.CellError](err); ok && !isRefusal(err) {
		p.Trial = &failure.Trial
	}
	return p
}
