// Package cli holds what sweep and report share: exit codes, the wording of
// errors, Ctrl-C and the version.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/cli/ballast"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/internal/text"
)

// The exit codes other than 0.
const (
	Failed      = 1 // a run or a gate failed
	BadInput    = 2 // bad usage or input; an error without a code has this one
	Undecided   = 3 // the trials ran out first, or the rules are beyond an exact answer
	Interrupted = 130
)

type exitError struct {
	code int
	err  error
}

func (e *exitError) Unwrap() error { return e.err }

func (e *exitError) Error() string {
	if e.err == nil {
		return ""
	}
	return e.err.Error()
}

// Exit returns an error that ends the command with the code. err is printed
// first, and may be nil if the output has already said why.
func Exit(code int, err error) error { return &exitError{code, err} }

// Main runs a command as this process, and exits. The first Ctrl-C cancels the
// command's context, and the second ends the process at once.
func Main(root *cobra.Command) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	signal.Ignore(syscall.SIGPIPE) // which would end the process at "| head", before it has written its files
	code := Run(ctx, root, os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast.Memory)
	os.Exit(code)
}

// Run runs a command and returns its exit code.
func Run(ctx context.Context, root *cobra.Command, args []string, stdout, stderr io.Writer) int {
	out := &watchedWriter{Writer: stdout}
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	root.SetOut(out)
	root.SetErr(stderr)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.Version = Version()
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlag)
	root.PersistentPreRunE = warnOfRepeats
	addCompletion(root)
	addHelp(root)

	err := root.ExecuteContext(context.WithValue(ctx, argsKey{}, args))
	if err == nil && out.err != nil && !errors.Is(out.err, syscall.EPIPE) {
		err = Exit(Failed, fmt.Errorf("cannot write the output: %w", out.err))
	}
	if err == nil {
		return 0
	}
	code, err := BadInput, explainCommand(root, args, err)
	if exit := (*exitError)(nil); errors.As(err, &exit) {
		code = exit.code
	} else if _, refused := errors.AsType[*odds.Refusal](err); refused {
		code = Undecided
	} else if _, failed := errors.AsType[*job.Failure](err); failed {
		code = Failed
	} else if errors.Is(err, context.Canceled) {
		code, err = Interrupted, errors.New("interrupted")
	}
	if message := err.Error(); message != "" {
		fmt.Fprintf(stderr, "%s: %s\n", root.Name(), text.PrintableLines(message))
	}
	return code
}

// A watchedWriter keeps its first failure to itself, so that the command goes on to write
// its files. Output lost to a full disk then fails it, and output that no one is reading does not.
type watchedWriter struct {
	io.Writer
	err error
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	if w.err == nil {
		_, w.err = w.Writer.Write(p)
	}
	return len(p), nil
}

type argsKey struct{}

// CommandLine returns the arguments that the command was run with.
func CommandLine(cmd *cobra.Command) []string {
	args, _ := cmd.Context().Value(argsKey{}).([]string)
	return args
}
