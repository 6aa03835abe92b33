package job

import (
	"bytes"
	"context"
	"maps"
	"strings"

	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo/store"
)

// adoptBuiltIns lets a result be extended after Swingset's own games have changed. If the rules
// saved in dir differ from the job's in built-in files alone, the job takes them, and reports true.
func (j *Job) adoptBuiltIns(ctx context.Context, dir string) bool {
	saved, err := Await(ctx, func() (*store.Folder, error) { return store.Open(dir) })
	now := j.Model.Sources()
	if err != nil || saved.Rules != now.Main || maps.EqualFunc(saved.Sources, now.Files, bytes.Equal) {
		return false
	}
	if !maps.EqualFunc(usersFiles(saved.Sources), usersFiles(now.Files), bytes.Equal) {
		return false
	}
	m, err := Await(ctx, func() (*rules.Model, error) {
		options := rules.Options{Engine: j.options.Engine, MaxSteps: int(j.Study.MaxSteps), Warn: j.observer.Warn}
		return rules.Sources{Main: saved.Rules, Files: saved.Sources}.Load(options)
	})
	if err != nil {
		return false
	}
	params, err := j.Study.ParamsOf(m)
	if err != nil {
		return false
	}
	j.observer.Warn("the built-in rules have changed since " + dir + " was written, so it is extended with its own copy of them, " +
		"which lacks any later corrections; to play today's rules, leave out --resume")
	j.Model, j.Params = m, params
	return true
}

func usersFiles(sources map[string][]byte) map[string][]byte {
	own := maps.Clone(sources)
	maps.DeleteFunc(own, func(name string, _ []byte) bool { return strings.HasPrefix(name, "@") })
	return own
}
