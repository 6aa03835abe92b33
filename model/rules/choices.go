package rules

import (
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/model"
)

// A choice is a parameter that is a string or a bool. Each combination of choices is a shape with
// programs of its own, which is the fastest way to play a few. But a search for the best gear tries
// thousands, for a few trials each. So once many shapes have been compiled, the rest borrow a program
// that takes its choices as uniforms too, each as the place of its value in a list.

const (
	// firstShapes is how many combinations of choices are compiled before a program for all is thought of.
	firstShapes = 16
	// maxOptions is the most values of one choice that a program serves.
	maxOptions = 4096
	// familyBytes is what a family takes for its own records.
	familyBytes = 256
)

// options lists the values of each choice: those that it declares, and then any others as they come.
type options struct {
	mutex  sync.Mutex
	byName map[string][]starlark.Value
}

// placeOf returns where a value stands among a choice's options, or −1 if they are too many.
func (o *options) placeOf(p model.Param, value starlark.Value) int {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.byName == nil {
		o.byName = map[string][]starlark.Value{}
	}
	known, begun := o.byName[p.Name]
	if !begun && len(p.Choices) <= maxOptions {
		for _, choice := range p.Choices {
			known = append(known, fromGo(choice))
		}
	}
	place := slices.Index(known, value)
	if place < 0 && len(known) < maxOptions {
		place, known = len(known), append(known, value)
	}
	o.byName[p.Name] = known
	return place
}

// uniform returns one that serves all the options that a parameter has so far. It reports false for a number.
func (o *options) uniform(name string) (compile.Uniform, bool) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	known := slices.Clip(o.byName[name])
	return compile.Uniform{Name: name, IsInt: true, Hi: float64(len(known) - 1), Options: known}, len(known) > 0
}

// borrow finds or adds an entry that serves c along with cells of other choices. It returns
// nil if c's shape is better off with programs of its own. The caller holds the mutex.
func (ps *programs) borrow(c *cell, passed []*entry) *entry {
	own, all := ps.families[c.shape], ps.outlines[c.outline]
	if all.unfit || len(own.special)+len(own.general) > 0 {
		return nil
	}
	if e := ps.generalFor(all, c, passed); e != nil {
		return e
	}
	if len(all.general) == maxEntries {
		return nil // they are specialised on so many choices that sharing saves nothing
	}
	if len(all.general) == 0 && (all.shapes <= firstShapes || !ps.compilingIsCostly()) {
		return nil
	}
	added := &entry{family: all, tuning: ps.tuning, cell: c, uniforms: ps.model.uniforms(all.seen, c)}
	ps.compiled++
	all.general = ps.add(all.general, added)
	return added
}
