package main

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A row compares two commands' trials a second.
type row struct {
	name               string
	subject, reference *command
	target             float64 // for the ratio; 0 if there is none
	ofTime             bool    // the ratio is of times, so lower is better
}

func (r row) err() error { return cmp.Or(r.subject.err, r.reference.err) }

// ratios pairs the runs of each round, which met much the same load on the machine.
func (r row) ratios() []float64 {
	ratios := make([]float64, len(r.subject.rates))
	for i := range ratios {
		ratios[i] = r.subject.rates[i] / r.reference.rates[i]
		if r.ofTime {
			ratios[i] = 1 / ratios[i]
		}
	}
	return ratios
}

const (
	duel          = "bench/duel.star"
	duelTrials    = 1e7
	warrior       = "bench/warrior.star"
	warriorTrials = 2e5
)

func (r *rig) targetRows() []row {
	against := func(name, file string, trials, target float64) row {
		workload := strings.TrimSuffix(filepath.Base(file), ".star")
		return row{name: name, subject: r.sweep(file, "lanes", trials), reference: r.baseline(workload, trials), target: target}
	}
	scalar := r.baseline("duel", duelTrials)
	handWarrior := r.baseline("warrior", warriorTrials)
	pair := r.sweep(duel, "lanes", 4*duelTrials)
	pair.cores = 2
	// Each of the 10,000 cells is a different fight, about as long as the default one.
	grid := r.sweep(duel, "lanes", duelTrials/10_000, "--vary", "hp=451:550", "--vary", "crit=0.201:0.3:0.001")
	grid.cells = 10_000
	// Each grid's cells lie on either side of the default, which the lone cell plays.
	axis := func(name, target, vary string) row {
		cells := r.sweep(target, "lanes", 128, "--vary", vary)
		cells.cells = 500
		return row{name: name + ", 500 cells against one", subject: cells, reference: r.sweep(target, "lanes", 64_000), target: 2, ofTime: true}
	}
	return []row{
		{name: "duel, AVX-512", subject: r.sweep(duel, "avx512", duelTrials), reference: scalar, target: 7},
		{name: "duel, AVX2", subject: r.sweep(duel, "avx2", duelTrials), reference: scalar, target: 1.2},
		{name: "duel, scalar", subject: r.sweep(duel, "scalar", duelTrials), reference: scalar},
		{name: "duel, portable machine", subject: r.sweep(duel, "portable", duelTrials), reference: scalar, target: 0.35},
		{name: "warrior", subject: r.sweep(warrior, "lanes", warriorTrials), reference: handWarrior, target: 2.5},
		{name: "warrior, AVX2", subject: r.sweep(warrior, "avx2", warriorTrials), reference: handWarrior, target: 1.5},
		{name: "warrior, scalar", subject: r.sweep(warrior, "scalar", warriorTrials), reference: handWarrior, target: 1},
		{name: "warrior_queue", subject: r.sweep("bench/warrior_queue.star", "lanes", warriorTrials), reference: handWarrior, target: 0.35},
		against("deck", "bench/deck.star", 2e6, 0.6),
		against("one swing as a trial", "bench/swing.star", 2e8, 2),
		against("genshin_pity (long tail)", "examples/genshin_pity.star", 1e7, 1.5),
		against("risk_battle (lists)", "examples/risk_battle.star", 1e7, 1.5),
		{name: "two workers against one", subject: pair, reference: r.sweep(duel, "lanes", 4*duelTrials), target: 1.8},
		{name: "10,000 cells against one", subject: grid, reference: r.sweep(duel, "lanes", duelTrials), target: 3, ofTime: true},
		axis("lotro/duel", "lotro/duel", "a.extra.agility=-250:249"),
		axis("warrior", warrior, "ap=1150:1649"),
	}
}

// pythonRows has scripts as designers write them, against the same files in CPython.
func (r *rig) pythonRows() []row {
	script := func(name string, trials, inCPython, target float64) row {
		file := filepath.Join("model", "rules", "testdata", "python", name)
		reference := r.command(inCPython, "python3.12", filepath.Join("bench", "baseline", "cpython.py"), file)
		return row{name: name, subject: r.sweep(file, "lanes", trials), reference: reference, target: target}
	}
	return []row{
		script("battle.py", 500_000, 10_000, 10),
		script("deck.py", 500_000, 10_000, 10),
		script("economy.py", 100_000, 2000, 10),
		script("events.py", 100_000, 5000, 5),
	}
}

func (r *rig) rivalRows() []row {
	scalar := r.baseline("duel", duelTrials)
	return []row{
		{name: "Swingset", subject: r.sweep(duel, "lanes", duelTrials), reference: scalar},
		{name: "branch-free scalar Go", subject: r.baseline("duel-branch-free", duelTrials), reference: scalar},
		{name: "NumPy", subject: r.python("duel_numpy.py", duelTrials), reference: scalar},
		{name: "Numba", subject: r.python("duel_numba.py", duelTrials), reference: scalar},
		{name: "Swingset, interpreter", subject: r.sweep(duel, "interpreter", 0), reference: scalar},
	}
}

// scenarios lists the built-in scenarios, such as uo/duel.
func (r *rig) scenarios() ([]string, error) {
	list, err := exec.Command(r.program("sweep"), "list", "--format", "csv").Output()
	if err != nil {
		return nil, fmt.Errorf("sweep list: %w", err)
	}
	var names []string
	for line := range strings.Lines(string(list)) {
		if fields := strings.Split(line, ","); fields[0] == "scenario" {
			names = append(names, fields[1])
		}
	}
	return names, nil
}

// engineRows has a row for each built-in scenario and each example.
func (r *rig) engineRows(scenarios []string) ([]row, error) {
	examples, err := filepath.Glob("examples/*.star")
	var rows []row
	for _, target := range slices.Concat(scenarios, examples) {
		rows = append(rows, row{name: target, subject: r.sweep(target, "lanes", 0), reference: r.sweep(target, "interpreter", 0), target: 20})
	}
	return rows, err
}
