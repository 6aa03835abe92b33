package library_test

import (
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A grammar holds each rule's choices, a likely one several times. testdata/programs.grammar describes its text.
type grammar struct {
	choices map[string][]string
	// height is the least depth in which a rule can be written out.
	height map[string]int
}

var (
	choiceStart = regexp.MustCompile(`^(\d*)- (.*)`)
	reference   = regexp.MustCompile(`\$[a-z]+`)
	// spelled turns the signs that stand for what the grammar's own text would swallow.
	spelled = strings.NewReplacer("¦", "|", "␣", " ", "«", "")
)

func readGrammar(t *testing.T) *grammar {
	text, err := os.ReadFile("testdata/programs.grammar")
	if err != nil {
		t.Fatal(err)
	}
	g := &grammar{map[string][]string{}, map[string]int{}}
	rule, copies := "", 0
	for line := range strings.SplitSeq(string(text), "\n") {
		choices := g.choices[rule]
		switch start := choiceStart.FindStringSubmatch(line); {
		case strings.HasPrefix(line, "= "):
			rule = "$" + line[2:]
			continue
		case strings.HasPrefix(line, "|"):
			for _, choice := range strings.Split(line, "|")[1:] {
				choices = append(choices, strings.TrimSpace(choice))
			}
		case start != nil:
			weight, _ := strconv.Atoi(start[1])
			copies = max(weight, 1)
			for range copies {
				choices = append(choices, start[2])
			}
		case strings.HasPrefix(line, "  "):
			for i := len(choices) - copies; i < len(choices); i++ {
				choices[i] += "\n" + line[2:]
			}
		default:
			continue
		}
		g.choices[rule] = choices
	}
	g.measure(t)
	return g
}

func (g *grammar) measure(t *testing.T) {
	for changed := true; changed; {
		changed = false
		for rule, choices := range g.choices {
			for _, choice := range choices {
				if height := g.heightOf(choice); height < g.heightOf(rule)-1 {
					g.height[rule], changed = height, true
				}
			}
		}
	}
	for rule, choices := range g.choices {
		for _, choice := range choices {
			if g.heightOf(choice) == math.MaxInt {
				t.Fatalf("%s: %q names no rule, or one that never ends", rule, choice)
			}
		}
	}
}

func (g *grammar) heightOf(choice string) (height int) {
	for _, rule := range reference.FindAllString(choice, -1) {
		own, known := g.height[rule]
		if !known {
			return math.MaxInt
		}
		height = max(height, own+1)
	}
	return height
}

// program returns the program of a seed.
func (g *grammar) program(seed int) string {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	return spelled.Replace(g.expand(random, "$program", 6+seed%3)) + "\n"
}

// expand writes a rule out. Once the depth is used up, it takes only the choices that end soonest.
func (g *grammar) expand(random *rand.Rand, rule string, depth int) string {
	choices := g.choices[rule]
	choice := choices[random.IntN(len(choices))]
	for depth <= 0 && g.heightOf(choice) > g.height[rule] {
		choice = choices[random.IntN(len(choices))]
	}
	lines := strings.Split(choice, "\n")
	for i, line := range lines {
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		lines[i] = reference.ReplaceAllStringFunc(line, func(inner string) string {
			return strings.ReplaceAll(g.expand(random, inner, depth-1), "\n", "\n"+indent)
		})
	}
	return strings.Join(lines, "\n")
}
