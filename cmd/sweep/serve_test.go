package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

// A lineWriter hands on each write, so that a test can wait for one.
type lineWriter chan string

func (w lineWriter) Write(p []byte) (int, error) {
	w <- string(p)
	return len(p), nil
}

// startServe runs the command until the test ends, and returns its output.
func startServe(t *testing.T, openBrowser func(string) error, args ...string) (stdout, stderr lineWriter) {
	stdout, stderr = make(lineWriter, 8), make(lineWriter, 8)
	cmd := newServeCommand(openBrowser)
	cmd.SetOut(stdout)
	cmd.SetErr(stderr)
	cmd.SetArgs(args)
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- cmd.ExecuteContext(ctx) }()
	t.Cleanup(func() {
		stop()
		if err := <-ended; err != nil {
			t.Errorf("stopping it gave %v", err)
		}
	})
	return stdout, stderr
}

func TestServePrintsItsAddressAndOpensIt(t *testing.T) {
	opened := make(chan string, 1)
	stdout, stderr := startServe(t, func(url string) error {
		opened <- url
		return errors.New("there is no display")
	}, "uo/swing")
	printed := <-stdout
	if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/\?token=\w{26,}\n$`).MatchString(printed) || <-opened+"\n" != printed {
		t.Fatalf("it printed %q, or opened another address", printed)
	}
	if said := <-stderr + <-stderr; !strings.Contains(said, "no browser opened") {
		t.Errorf("it said %q", said)
	}
	response, err := http.Get(strings.TrimSpace(printed))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !bytes.Contains(page, []byte("Balance this")) {
		t.Errorf("%s: %.200s", response.Status, page)
	}
}

func TestServeTakesAPortAndCanLeaveTheBrowser(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_, port, _ := net.SplitHostPort(taken.Addr().String())
	cmd := newServeCommand(nil)
	cmd.SetOut(io.Discard)
	cmd.SetErr(io.Discard)
	cmd.SetArgs([]string{"uo/swing", "--no-browser", "--port", port})
	if err := cmd.ExecuteContext(t.Context()); err == nil || !strings.Contains(err.Error(), "choose another port") {
		t.Errorf("a port in use gave %v", err)
	}
	taken.Close()
	stdout, _ := startServe(t, nil, "uo/swing", "--no-browser", "--port", port) // opening a browser would panic
	if printed := <-stdout; !strings.HasPrefix(printed, "http://127.0.0.1:"+port+"/") {
		t.Errorf("it printed %q for port %s", printed, port)
	}
}
