package parse

import (
	"fmt"
	"strings"

	"github.com/swingset/swingset/internal/lang/tree"
)

const (
	noTrial   = "there is no function trial(p): "
	thenVary  = "\n  Numbers to vary go in params = {\"hp\": 100}, and are read as p.hp."
	underMain = `if __name__ == "__main__":`
)

func (s *script) adviseOnTrials(l loop) {
	where := "this loop"
	if l.inside != nil {
		where += " of " + l.inside.Function.Name
	}
	message := noTrial + "the script plays its own trials, in " + where
	advice := "Swingset does the repeating and the averaging. Make the loop's body a function that returns what one pass measures:\n" +
		"    def trial(p):\n        ...  # the loop's body\n        return {\"win\": won}"
	if play := s.firstPlay(l); play != nil && !s.holdsAFight(l) {
		message += ", which calls " + lastName(play.Fn)
		advice = "Swingset does the repeating and the averaging. Add a function that plays once and returns what it measures:\n" + trialAround(s.callText(play))
	}
	s.problems = append(s.problems, problem{at: l.Pos(), message: message, after: advice + s.howToRetire(l) + thenVary})
}

func (s *script) adviseOnOnePlay(l loop) {
	advice := "Move the code of one play into a function that returns what it measures, and Swingset will repeat it:\n" +
		"    def trial(p):\n        ...  # this loop, and what sets it up\n        return {\"win\": won}"
	play, isCall := l.start.(*tree.Call)
	if !isCall && !s.holdsAFight(l) {
		play = s.firstPlay(l)
	}
	message := noTrial + "the script rolls as it loads, in this loop"
	if isCall {
		advice = "Add a function that plays once and returns what it measures, and Swingset will repeat it:\n" + trialAround(s.callText(play)) + s.howToRetire(l)
	} else if play != nil {
		message += ", which calls " + lastName(play.Fn)
	}
	s.problems = append(s.problems, problem{at: l.Pos(), message: message, after: advice + thenVary})
}

func trialAround(call string) string {
	return "    def trial(p):\n        return {\"result\": " + call + "}"
}

// howToRetire says what to do with the code that starts a loop.
func (s *script) howToRetire(l loop) string {
	line := l.start.Pos().Line
	switch {
	case s.mainLines[0] <= line && line <= s.mainLines[1]:
		return "\n  What is under " + underMain + " can stay, since it is skipped."
	case l.inside == nil:
		return "\n  Then delete the loop and the lines that report on it, or move them under " + underMain
	}
	return fmt.Sprintf("\n  Then delete the call on line %d and the lines that report on it, or move them under %s", line, underMain)
}

// callText returns a call as it is written, if it is short and on one line.
func (s *script) callText(call *tree.Call) string {
	const longest = 60
	callee := lastName(call.Fn)
	if name, members := dotted(call.Fn); name != nil {
		callee = strings.Join(append([]string{name.Name}, members...), ".")
	} else {
		callee = "(...)." + callee
	}
	line := []rune(strings.Split(s.Text, "\n")[call.Position.Line-1])
	arguments := string(line[call.Position.Col-1:])
	open := 0
	for i, c := range masked(arguments[:min(longest, len(arguments))]) {
		switch c {
		case '(':
			open++
		case ')':
			open--
		}
		if open == 0 {
			return callee + arguments[:i+1]
		}
	}
	return callee + "(...)"
}
