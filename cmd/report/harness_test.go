package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

type outcome struct {
	code           int
	stdout, stderr string
}

// report runs the command in this process.
func report(t *testing.T, args ...string) outcome {
	var stdout, stderr strings.Builder
	code := cli.Run(t.Context(), newRoot(), args, &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

// saved plays a plan, and returns the folder of its result.
func saved(t *testing.T, m model.Model, plan montecarlo.Plan) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "result")
	result, err := montecarlo.Run(t.Context(), m, plan, montecarlo.Options{})
	if err == nil {
		err = store.Save(dir, result, store.Info{Name: "test", Command: "sweep run test.star"})
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
