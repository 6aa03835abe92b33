package main

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// The manual is a test. Each page is followed from top to bottom in an empty
// folder that has examples/ and bench/ in it:
//
//   - A block is saved as a file if its first line is "# NAME.py", "# NAME.star" or "# NAME.yaml",
//     or if its fence names one, as in ```csv units.csv.
//   - In a console block, each line that starts with "$ " is run. It must exit 0, or as
//     its "# exits N" says. The lines below it must appear in its output, in order.
//     "..." stands for anything, and runs of spaces count as one.
//   - In any other block, the lines that call sweep are checked but not run.

var (
	fencedBlock = regexp.MustCompile("(?ms)^ *```(\\w*) *(\\S*)\n(.*?)^ *```$")
	namedSource = regexp.MustCompile(`\A# (\S+\.(?:py|star|yaml))\n`)
	exitComment = regexp.MustCompile(`# exits (\d+)$`)
	goRun       = regexp.MustCompile(`^go run \./cmd/`)
)

// manual returns the text of each page by its path in the repository.
func manual(t *testing.T) map[string]string {
	pages := map[string]string{}
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/*/*.md"} {
		matches, _ := fs.Glob(os.DirFS(repository), pattern)
		for _, page := range matches {
			source, err := os.ReadFile(filepath.Join(repository, page))
			if err != nil {
				t.Fatal(err)
			}
			pages[page] = strings.ReplaceAll(string(source), "\r\n", "\n")
		}
	}
	return pages
}

func TestManual(t *testing.T) {
	bin := t.TempDir()
	buildReport := sync.OnceValues(func() ([]byte, error) {
		build := exec.Command("go", "build", "-ldflags=-s -w", "-o", bin, "./cmd/report")
		build.Dir = repository
		return build.CombinedOutput()
	})
	program := func(t *testing.T, name string) string {
		if name != "report" {
			return name
		}
		if out, err := buildReport(); err != nil {
			t.Fatalf("building report: %v\n%s", err, out)
		}
		return filepath.Join(bin, name)
	}
	for page, source := range manual(t) {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			r := &reader{t: t, dir: t.TempDir(), program: program}
			r.follow(source)
		})
	}
}

// A reader follows one page.
type reader struct {
	t       *testing.T
	dir     string
	program func(t *testing.T, name string) string
}

func (r *reader) follow(page string) {
	for _, folder := range []string{"examples", "bench"} {
		if strings.Contains(page, folder+"/") && strings.Contains(page, "```console") {
			if err := os.CopyFS(filepath.Join(r.dir, folder), os.DirFS(filepath.Join(repository, folder))); err != nil {
				r.t.Fatal(err)
			}
		}
	}
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		language, file, body := block[1], block[2], block[3]
		if named := namedSource.FindStringSubmatch(body); named != nil {
			file = cmp.Or(file, named[1])
		}
		switch commands := strings.ReplaceAll(body, "\\\n", " "); {
		case file != "":
			putFile(r.t, filepath.Join(r.dir, file), body)
		case language == "console":
			for _, step := range strings.Split("\n"+commands, "\n$ ")[1:] {
				line, shown, _ := strings.Cut(step, "\n")
				r.run(line, shown)
			}
		case language == "sh":
			for line := range strings.Lines(commands) {
				checkCommandLine(r.t, line)
			}
		}
	}
}

func (r *reader) run(line, shown string) {
	words := shellWords(line)
	if words[0] == "cd" {
		r.dir = filepath.Join(r.dir, words[1])
		return
	}
	if words[0] != "sweep" && words[0] != "report" {
		r.t.Fatalf("%s: a console block runs only sweep, report and cd; use an sh block", line)
	}
	want := 0
	if comment := exitComment.FindStringSubmatch(line); comment != nil {
		want, _ = strconv.Atoi(comment[1])
	}
	cmd := exec.CommandContext(r.t.Context(), r.program(r.t, words[0]), words[1:]...)
	cmd.Dir = r.dir
	out, err := cmd.CombinedOutput()
	if code := exitCode(err); code != want {
		r.t.Fatalf("%s exits %d, not %d (%v):\n%s", line, code, want, err, out)
	}
	if missing := firstMissingLine(shown, string(out)); missing != "" {
		r.t.Errorf("%s does not print\n%s\nbut:\n%s", line, missing, out)
	}
}

func firstMissingLine(shown, printed string) string {
	squeeze := func(line string) string { return strings.Join(strings.Fields(filepath.ToSlash(line)), " ") }
	rest := strings.Split(printed, "\n")
	for line := range strings.Lines(shown) {
		if squeeze(line) == "" || squeeze(line) == "..." {
			continue
		}
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(squeeze(line)), `\.\.\.`, ".*") + "$")
		for len(rest) > 0 && !pattern.MatchString(squeeze(rest[0])) {
			rest = rest[1:]
		}
		if len(rest) == 0 {
			return strings.TrimSpace(line)
		}
		rest = rest[1:]
	}
	return ""
}

var (
	shellWord   = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"])+`)
	shellQuoted = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
)

// shellWords splits a line as a shell would, as far as a comment, pipe or redirection.
func shellWords(line string) []string {
	var words []string
	for _, word := range shellWord.FindAllString(goRun.ReplaceAllString(strings.TrimSpace(line), ""), -1) {
		if strings.ContainsAny(word[:1], "#|>&") || strings.HasPrefix(word, "2>") {
			break
		}
		words = append(words, shellQuoted.ReplaceAllString(word, "$1$2"))
	}
	return words
}

func TestShownOutputMustMatch(t *testing.T) {
	const printed = "win   54.2%\nrounds  19\ndone in 2 s\n"
	for shown, want := range map[string]string{
		"win 54.2%\n...\ndone in ... s": "", "win 54.3%": "win 54.3%", "rounds 1": "rounds 1", "rounds 19\nwin 54.2%": "win 54.2%",
	} {
		if got := firstMissingLine(shown, printed); got != want {
			t.Errorf("of %q, %q is missing; want %q", shown, got, want)
		}
	}
}
