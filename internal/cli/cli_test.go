package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func command(err error) *cobra.Command {
	return &cobra.Command{Use: "tool", RunE: func(cmd *cobra.Command, _ []string) error {
		fmt.Fprintln(cmd.OutOrStdout(), "result")
		return err
	}}
}

func TestExitCodes(t *testing.T) {
	for _, c := range []struct {
		err    error
		code   int
		stderr string
	}{
		{nil, 0, ""},
		{errors.New("bad \x1b[2J"), 2, "tool: bad \ufffd[2J\n"},
		{fmt.Errorf("%w\nadvice", Exit(Failed, errors.New("failed"))), 1, "tool: failed\nadvice\n"},
		{Exit(Undecided, nil), 3, ""},
		{fmt.Errorf("playing: %w", context.Canceled), 130, "tool: interrupted\n"},
	} {
		var stderr strings.Builder
		if code := Run(t.Context(), command(c.err), nil, io.Discard, &stderr); code != c.code || stderr.String() != c.stderr {
			t.Errorf("%v gives %d, %q; want %d, %q", c.err, code, &stderr, c.code, c.stderr)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestLostOutputFailsTheCommand(t *testing.T) {
	var stderr strings.Builder
	if code := Run(t.Context(), command(nil), nil, fullDisk{}, &stderr); code != Failed || !strings.Contains(stderr.String(), "no space left") {
		t.Errorf("got %d, %q", code, &stderr)
	}
}
