package serve

import (
	"slices"
	"sync"

	"github.com/swingset/swingset/montecarlo"
)

// notices collects warnings, each once. It is a [job.Observer] of a job that plays nothing itself.
type notices struct {
	mutex sync.Mutex
	texts []string
	also  func(string) // may be nil
}

func (n *notices) Warn(message string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if slices.Contains(n.texts, message) {
		return
	}
	n.texts = append(n.texts, message)
	if n.also != nil {
		n.also(message)
	}
}

func (n *notices) soFar() []string {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return slices.Clone(n.texts)
}

func (*notices) Note(string)                  {}
func (*notices) Started()                     {}
func (*notices) Progress(montecarlo.Progress) {}
func (*notices) Stopped()                     {}
