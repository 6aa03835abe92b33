package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
)

// firstRelease is the commit that the games' speed is held against.
const firstRelease = "d66cf86"

// timedFights are the scenarios that generated code should speed up most.
var timedFights = []string{"lotro/duel", "lotro/fellowship", "seafight/duel"}

// releaseRows plays the same files with today's sweep and the first release's. The games
// have changed since, so both play the release's own copies.
func (r *rig) releaseRows(scenarios []string) []row {
	clone := filepath.Join(r.dir, "release")
	build := sync.OnceValue(func() error { return buildRelease(clone) })
	against := func(name, file string, target float64) row {
		then := r.sweepWith(filepath.Join(clone, "sweep"), file, "lanes", 0)
		now := r.sweep(file, "lanes", 0)
		then.setUp, now.setUp, now.asManyAs = build, build, then
		return row{name: name + " since the release", subject: now, reference: then, target: target}
	}
	rows := []row{against("battle", "bench/battle.star", 2)}
	for _, name := range scenarios {
		target := 1.2
		if slices.Contains(timedFights, name) {
			target = 2
		}
		rows = append(rows, against(name, filepath.Join(clone, "model", "games", name+".star"), target))
	}
	return rows
}

func buildRelease(clone string) error {
	steps := [][]string{
		{"git", "clone", "--quiet", "--no-checkout", ".", clone},
		{"git", "-C", clone, "checkout", "--quiet", firstRelease},
		{"go", "build", "-C", clone, "./cmd/sweep"},
	}
	for _, step := range steps {
		if out, err := exec.Command(step[0], step[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("building commit %s: %w: %s", firstRelease, err, out)
		}
	}
	return nil
}
