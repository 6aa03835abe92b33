package rules

import (
	"errors"
	"regexp"

	"go.starlark.net/syntax"
)

var badCall = regexp.MustCompile(`^function \S+ (missing|accepts|takes|got|called recursively)`)

var missingNames = map[string]string{}

func (m *Model) explainSyntax(err error) error {
	failure, ok := errors.AsType[syntax.Error](err)
	if !ok {
		return err
	}
	return m.withSource(failure.Pos, failure.Msg)
}

func (m *Model) advise(_ syntax.Position, message string) string { return message }
