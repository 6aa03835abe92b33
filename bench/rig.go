package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A rig builds the programs and times them.
type rig struct {
	dir   string
	scale float64
}

// A command is one way to play a workload.
type command struct {
	args     func(trials string) []string
	trials   float64 // in each cell; 0 means enough for about two seconds
	cells    float64
	cores    int
	setUp    func() error // if not nil, it is called before the first run
	asManyAs *command     // if not nil, an earlier command whose trial count this one takes

	rates []float64 // trials a second, by round
	err   error
}

func (r *rig) build() error {
	if _, err := os.Stat(duel); err != nil {
		return errors.New("run this from the top of the checkout")
	}
	if out, err := exec.Command("go", "build", "-o", r.dir, "./cmd/sweep", "./bench/baseline").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
}

func (r *rig) program(name string) string { return filepath.Join(r.dir, name) }

func (r *rig) command(trials float64, args ...string) *command {
	return &command{args: func(trials string) []string { return slices.Concat(args, []string{trials}) }, trials: trials * r.scale, cells: 1, cores: 1}
}

func (r *rig) sweep(target, engine string, trials float64, flags ...string) *command {
	return r.sweepWith(r.program("sweep"), target, engine, trials, flags...)
}

func (r *rig) sweepWith(program, target, engine string, trials float64, flags ...string) *command {
	out := filepath.Join(filepath.Dir(program), "result") // an older program would not replace a newer one's folder
	run := []string{program, "run", target, "--engine", engine, "--out", out}
	return r.command(trials, slices.Concat(run, flags, []string{"--trials"})...)
}

func (r *rig) baseline(workload string, trials float64) *command {
	return r.command(trials, r.program("baseline"), workload)
}

func (r *rig) python(script string, trials float64) *command {
	return r.command(trials, "python", filepath.Join("bench", "baseline", script))
}

// measure runs the rows' commands in turn, so that a slow spell falls on all alike.
func (r *rig) measure(rows []row, rounds int) {
	var commands []*command
	for _, row := range rows {
		for _, c := range []*command{row.reference, row.subject} {
			if !slices.Contains(commands, c) {
				commands = append(commands, c)
				r.prepare(c)
			}
		}
	}
	for range rounds {
		for _, c := range commands {
			if c.err == nil {
				c.rates = append(c.rates, c.cells*c.trials/c.time(c.trials))
			}
		}
	}
}

// prepare runs a command briefly, which fills its caches, and settles its trial count.
func (r *rig) prepare(c *command) {
	if c.setUp != nil {
		c.err = c.setUp()
	}
	if c.err != nil {
		return
	}
	if c.asManyAs != nil {
		c.trials = c.asManyAs.trials
	}
	trials := 8.0
	seconds := c.time(trials)
	if c.trials > 0 {
		c.trials = max(float64(int64(c.trials)), 1)
		return
	}
	startup := seconds
	for c.err == nil && seconds < startup+0.1 {
		trials *= 4
		seconds = c.time(trials)
	}
	c.trials = max(float64(int64(2*trials/(seconds-startup)*r.scale)), 1)
}

// time runs the command and returns the seconds that it took. Where taskset
// exists, the garbage collector and the system calls share the workers' cores.
func (c *command) time(trials float64) float64 {
	if c.cores > runtime.NumCPU() {
		c.err = fmt.Errorf("it needs %d cores", c.cores)
		return 0
	}
	args := c.args(strconv.Itoa(int(trials)))
	if _, err := exec.LookPath("taskset"); err == nil && c.cores == 1 {
		args = slices.Concat([]string{"taskset", "-c", allowedCore()}, args)
	}
	var stderr strings.Builder
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", c.cores))
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		said := strings.TrimSpace(stderr.String())
		c.err = errors.New(cmp.Or(said[strings.LastIndex(said, "\n")+1:], err.Error()))
	}
	return time.Since(start).Seconds()
}

// allowedCore returns the last core that this process may use: the first takes most interrupts.
func allowedCore() string {
	status, _ := os.ReadFile("/proc/self/status")
	for line := range strings.Lines(string(status)) {
		if list, ok := strings.CutPrefix(line, "Cpus_allowed_list:"); ok {
			return strings.TrimSpace(list[strings.LastIndexAny(list, ",-")+1:])
		}
	}
	return "0"
}
