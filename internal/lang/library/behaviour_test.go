package library_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

var update = flag.Bool("update", false, "write CPython's results into "+behaviourFile)

const behaviourFile = "testdata/behaviour.txt"

// A behaviour is one case of that file.
type behaviour struct {
	body, want string
	// source defines case(n).
	source string
}

func readBehaviours(t *testing.T) (head string, cases []behaviour) {
	text, err := os.ReadFile(behaviourFile)
	if err != nil {
		t.Fatal(err)
	}
	blocks := strings.Split(strings.TrimSpace(string(text)), "\n\n")
	for _, block := range blocks[2:] {
		body, want, _ := strings.Cut(block, "\n-> ")
		lines := strings.Split(body, "\n")
		lines[len(lines)-1] = "return " + lines[len(lines)-1]
		cases = append(cases, behaviour{body, want, blocks[1] + "\ndef case(n):\n    " + strings.Join(lines, "\n    ") + "\n"})
	}
	return strings.Join(blocks[:2], "\n\n"), cases
}

func TestBehaviourIsThatOfCPython(t *testing.T) {
	text, cases := readBehaviours(t)
	var sources []string
	for _, c := range cases {
		sources = append(sources, c.source+"print([case(n) for n in range(4)])\n")
	}
	for i, o := range inCPython(t, sources) {
		got := strings.Join(o.Printed, "") + o.Message
		if got != cases[i].want && !*update {
			t.Errorf("%s\ngives %s in CPython", cases[i].body, got)
		}
		text += "\n\n" + cases[i].body + "\n-> " + got
	}
	if *update {
		if err := os.WriteFile(behaviourFile, []byte(text+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// play returns the outcomes of a rules file. A warning, such as that trials have left the compiled engine, is an error.
func play(t *testing.T, name, source, engine string, trials int) (out model.Outcomes, err error) {
	var warnings []string
	options := rules.Options{Engine: engine, Warn: func(message string) { warnings = append(warnings, message) }}
	m, err := rules.Load(fstest.MapFS{name: {Data: []byte(source)}}, name, options)
	if err != nil {
		return out, err
	}
	err = m.NewPlayer().Play(t.Context(), model.Batch{Seed: 1, Count: trials}, &out)
	if err == nil && len(warnings) > 0 {
		err = fmt.Errorf("%s", strings.Join(warnings, "\n"))
	}
	return out, err
}

func TestBehaviourOnBothEngines(t *testing.T) {
	_, cases := readBehaviours(t)
	for _, c := range cases {
		// The text tells 1 from 1.0 and from True.
		o := interpreted(c.source + "print([case(n) for n in range(4)])\ndef trial(p): pass\n")
		if got := strings.Join(o.Printed, "") + o.Message; got != c.want {
			t.Errorf("%s\ngives %s\nwant  %s", c.body, got, c.want)
		}
		if strings.HasPrefix(c.body, "# interpreted") {
			continue
		}
		trial := fmt.Sprintf("WANT = %s\ndef trial(p):\n    n = randint(0, 3)\n    return {'right': case(n) == WANT[n]}\n", c.want)
		out, err := play(t, "rules.py", c.source+trial, "lanes", 256)
		if err != nil || slices.ContainsFunc(out.Columns[0].Values, func(x float64) bool { return x != 1 }) {
			t.Errorf("%s\ngoes wrong when compiled: %v", c.body, err)
		}
	}
}
