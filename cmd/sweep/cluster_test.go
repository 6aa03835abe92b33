//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/swingset/swingset/internal/cluster/clustertest"
)

// A fleet is one test's task queue, with the processes that use it.
type fleet struct {
	*testing.T
	server     *clustertest.Server
	queue, dir string
}

// A background is a sweep process whose output can be read while it runs.
type background struct {
	t    *testing.T
	cmd  *exec.Cmd
	dir  string
	done chan struct{}
}

func (f fleet) start(args ...string) *background {
	f.Helper()
	b := &background{t: f.T, dir: f.TempDir(), done: make(chan struct{})}
	b.cmd = exec.Command("sweep", slices.Concat(args, []string{"--temporal", f.server.Address, "--task-queue", f.queue})...)
	b.cmd.Dir = b.dir // which holds no rules
	stdout, _ := os.Create(filepath.Join(b.dir, "stdout"))
	stderr, _ := os.Create(filepath.Join(b.dir, "stderr"))
	defer stdout.Close()
	defer stderr.Close()
	b.cmd.Stdout, b.cmd.Stderr = stdout, stderr
	if err := b.cmd.Start(); err != nil {
		f.Fatal(err)
	}
	go func() {
		_ = b.cmd.Wait() // the exit code is read from ProcessState
		close(b.done)
	}()
	f.Cleanup(func() {
		_ = b.cmd.Process.Kill() // it may have ended
		if <-b.done; f.Failed() {
			f.Logf("sweep %s:\n%s", args[0], b.read("stderr"))
		}
	})
	return b
}

func (f fleet) worker() *background {
	w := f.start("worker", "--workers", "1")
	w.await("is ready")
	return w
}

func (b *background) read(stream string) string {
	text, _ := os.ReadFile(filepath.Join(b.dir, stream))
	return string(text)
}

func (b *background) await(words string) {
	b.t.Helper()
	clustertest.Eventually(b.t, "sweep says "+words, func() bool { return strings.Contains(b.read("stderr"), words) })
}

func (b *background) signal(s os.Signal) {
	b.t.Helper()
	if err := b.cmd.Process.Signal(s); err != nil {
		b.t.Fatal(err)
	}
}

func (b *background) wait() output {
	<-b.done
	return output{b.cmd.ProcessState.ExitCode(), b.read("stdout"), b.read("stderr")}
}

// longRun takes the interpreter a few seconds, and the lanes no time.
func (f fleet) longRun(flags ...string) []string {
	return append([]string{"run", filepath.Join(repository, "bench", "duel.star"), "--vary", "crit=0.1,0.2,0.3", "--trials", "12000",
		"--format", "csv", "--out", filepath.Join(f.dir, "result")}, flags...)
}

// holdMidway freezes a worker while it has a shard, once others have come back.
// The job cannot then end before the test has done its harm.
func (f fleet) holdMidway(w *background) {
	f.Helper()
	identity := fmt.Sprintf("%d@", w.cmd.Process.Pid)
	clustertest.Eventually(f.T, "the worker holds a shard midway", func() bool {
		w.signal(syscall.SIGSTOP)
		if len(f.server.Shards(f.T, f.queue, "Completed")) >= 4 &&
			slices.ContainsFunc(f.server.Playing(f.T, f.queue), func(id string) bool { return strings.HasPrefix(id, identity) }) {
			return true
		}
		w.signal(syscall.SIGCONT)
		return false
	})
}

func (f fleet) requireSame(job *background, local string) {
	f.Helper()
	if out := job.wait(); out.code != 0 || out.stdout != local {
		f.Fatalf("the cluster's run exits %d with\n%s\nand the local one gave\n%s", out.code, out.stdout, local)
	}
}

func TestCluster(t *testing.T) {
	clustertest.Isolate(t)
	shared := clustertest.New(t)
	shared.Start(t)
	local := mustSweep(t, fleet{dir: t.TempDir()}.longRun()...)
	tests := map[string]func(f fleet, local string){
		"killed-worker":    testKilledWorker,
		"restarted-server": testRestartedServer,
		"stopped-client":   testStoppedClient,
		"same-as-local":    testSameAsLocal,
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(fleet{t, shared, name, t.TempDir()}, local)
		})
	}
}

func testKilledWorker(f fleet, local string) {
	victim := f.worker()
	job := f.start(f.longRun("--engine", "interpreter")...)
	f.holdMidway(victim)
	survivor := f.worker()
	victim.signal(syscall.SIGKILL)
	f.requireSame(job, local)
	survivor.signal(os.Interrupt)
	if out := survivor.wait(); out.code != 0 {
		f.Errorf("a worker stopped with Ctrl-C exits %d", out.code)
	}
}

// The server comes back first with its state, and then with none, not even the rules.
func testRestartedServer(f fleet, local string) {
	f.server = clustertest.New(f.T)
	f.server.Database = filepath.Join(f.dir, "temporal.db")
	f.server.Start(f.T)
	first := f.worker()
	job := f.start(f.longRun("--engine", "interpreter")...)
	f.holdMidway(first)
	f.server.Kill()
	f.server.Start(f.T)
	first.signal(syscall.SIGCONT)
	before := len(f.server.Shards(f.T, f.queue, "Completed"))
	clustertest.Eventually(f.T, "shards come back again", func() bool { return len(f.server.Shards(f.T, f.queue, "Completed")) > before })
	f.holdMidway(first)
	f.server.Kill()
	first.signal(syscall.SIGKILL)
	job.await("no Temporal server answers")
	f.server.Database = ""
	f.server.Start(f.T)
	second := f.worker()
	f.requireSame(job, local)
	second.await("playing duel.star")
}

// The client is stopped with Ctrl-C, resumed, killed, and resumed again.
func testStoppedClient(f fleet, local string) {
	w := f.worker()
	job := f.start(f.longRun("--engine", "interpreter")...)
	f.holdMidway(w)
	job.signal(os.Interrupt)
	if out := job.wait(); out.code != 130 || !strings.Contains(out.stderr, "--resume") {
		f.Fatalf("Ctrl-C exits %d", out.code)
	}
	// The worker is still frozen, so it is the job that has ended them.
	clustertest.Eventually(f.T, "no shard is open", func() bool { return len(f.server.Shards(f.T, f.queue, "Running")) == 0 })
	w.signal(syscall.SIGCONT)

	job = f.start(f.longRun("--engine", "interpreter", "--resume")...)
	f.holdMidway(w)
	job.signal(syscall.SIGKILL)
	job.wait()
	w.signal(syscall.SIGCONT)

	job = f.start(f.longRun("--resume")...)
	f.requireSame(job, local)
	if said := job.read("stderr"); strings.Contains(said, "36,000 trials in") {
		f.Errorf("the run began again:\n%s", said)
	}
}

func testSameAsLocal(f fleet, _ string) {
	f.worker()
	file := func(name, text string) string {
		putFile(f.T, filepath.Join(f.dir, name), text)
		return filepath.Join(f.dir, name)
	}
	file("units.csv", "name,hp\norc,12\nelf,9\n")
	file("lib/blow.star", "def blow(n):\n    return 60 // randint(n, 400)\n")
	game := file("game.star", `load("lib/blow.star", "blow")
UNITS = table("units.csv")
params = {"unit": "orc", "low": 1, "x": 0}
def trial(p):
    for _ in range(p.x * randint(0, 9)):
        pass
    hit = blow(p.low)
    return {"kill": hit >= UNITS[p.unit].hp, "hit": hit * uniform(0.5, 1.5), "size": "big" if hit > 1 else "small", "rate": ratio(hit, 2)}
`)
	duel := filepath.Join(repository, "bench", "duel.star")
	for _, c := range []struct {
		code int
		args []string
	}{
		{0, []string{"run", game, "--vary", "unit=orc,elf", "--precision", "kill=0.004"}},
		{1, []string{"run", game, "--vary", "low=1,0,-1", "--trials", "3000"}},
		{1, []string{"run", game, "--vary", "x=0,2,50", "--max-steps", "15", "--trials", "1000"}},
		{0, []string{"compare", "uo-loadouts", "--trials", "300"}},
		{0, []string{"optimize", duel, "--metric", "rounds", "--vary", "armor=0:30:10", "--vary", "crit=0,0.5", "--trials", "300"}},
		{0, []string{"weights", duel, "--metric", "rounds", "--stat", "armor=2", "--trials", "1000"}},
		{0, []string{"balance", balanceStudy(file)}},
		{1, []string{"check", file("gate.yaml", "rules: game.star\nexpect: [{metric: kill, min: 0.5}]\n")}},
	} {
		args := append(c.args, "--format", "csv", "--out", filepath.Join(f.dir, "result"))
		want, got := sweep(f.T, args...), f.start(args...).wait()
		if want.code != c.code || got.code != want.code || got.stdout != want.stdout || complaints(got) != complaints(want) {
			f.Errorf("%v on the cluster gives\n%v\nand locally\n%v", args, got, want)
		}
	}
	if failed := f.server.Shards(f.T, f.queue, "Failed"); len(failed) > 0 {
		f.Errorf("an error in the rules failed %d shards, when it should come back as an answer", len(failed))
	}
}

// complaints returns the warnings and the error.
func complaints(out output) (said string) {
	notes, failure, _ := strings.Cut(out.stderr, "sweep: ")
	for line := range strings.Lines(notes) {
		if strings.HasPrefix(line, "warning:") {
			said += line
		}
	}
	return said + failure
}

func TestCopyableWorkflowUsesRealCommands(t *testing.T) {
	workflow, err := os.ReadFile(filepath.Join(repository, "docs", "balance.yml"))
	lines := regexp.MustCompile(`sweep (check|bench) ".*`).FindAllString(string(workflow), -1)
	if err != nil || len(lines) < 2 {
		t.Fatalf("found %q: %v", lines, err)
	}
	for _, line := range lines {
		checkCommandLine(t, line)
	}
}

func TestClusterMistakes(t *testing.T) {
	clustertest.Isolate(t)
	t.Chdir(t.TempDir())
	nobody := clustertest.FreeAddress(t)
	for _, c := range []struct {
		line, want string
		code       int
	}{
		{"run uo/duel --temporal " + nobody, "no Temporal server answers at " + nobody, 1},
		{"worker --temporal " + nobody, "no Temporal server answers at " + nobody, 1},
		{"run uo/duel --keep-trials --temporal " + nobody, "workers send back only summaries", 2},
		{"run uo/duel --task-queue q", "need --temporal", 2},
		{"run uo/duel --temporal http://" + nobody, "HOST:PORT", 2},
		{"run uo/duel --temporal me:hunter2@" + nobody, "TEMPORAL_API_KEY", 2},
		{"worker --temporal 127.0.0.1:99999", "HOST:PORT", 2},
	} {
		out := sweep(t, strings.Fields(c.line)...)
		if out.code != c.code || !strings.Contains(out.stderr, c.want) || strings.Contains(out.stderr, "hunter2") {
			t.Errorf("sweep %s exits %d: %s", c.line, out.code, out.stderr)
		}
	}
	if left, _ := filepath.Glob("results/*"); len(left) > 0 {
		t.Errorf("runs that never began left %v", left)
	}
}

// balanceStudy tunes a cell from which the rules work out a default, so a worker has to follow it.
func balanceStudy(file func(name, text string) string) string {
	file("odds.csv", "unit,aim\norc,4\nelf,12\n")
	file("odds.star", "U = table('odds.csv')\nparams = {'aim': U['orc'].aim}\ndef trial(p): return {'hit': randint(1, 20) <= p.aim}\n")
	return file("odds.yaml", "rules: odds.star\ntune: {odds.orc.aim: 1:20}\nexpect: [{metric: hit, min: 40%, max: 60%}]\n")
}
