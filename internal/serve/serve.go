// Package serve is the live page: a server on loopback, and the scripts that it hands to a browser.
//
// The page keeps its own [state], which is what the user has changed, in its address, and sends all of
// it with every request. The server remembers nothing of any page, so tabs cannot disturb one another,
// and reload and Back need no code. What it does keep is only to save time: played cells, and answers.
//
// The files on disk, as they were at one moment, are an [edition]. watch.go loads a new one whenever
// they are saved. An edition with a state applied is a [scene], of which the page shows several
// subjects: one fight, a curve, the matchups, the gate, and their differences from a baseline.
//
// Each subject is asked the command line's own question at rising numbers of trials (climb.go). A cell's
// first n trials are the same whenever they are played, so each rung carries on from the last (cells.go),
// and the top rung has the command line's digits. play.go streams every new reading to the page, drawn
// by the report's code. When the hand moves on, the page drops that request, which cancels its work.
package serve

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/swingset/swingset/internal/job"
)

// Options say what to serve, and where.
type Options struct {
	Target string
	Job    job.Options // its folder and its cluster are not used
	Port   int         // 0 is any that is free
	// Warn is told what is amiss in the files. The page shows the same.
	Warn func(message string)
}

// A Server serves the live page of one target.
type Server struct {
	listener net.Listener
	token    string
	workers  int

	files  *files
	cells  *recent[cellKey, snapshots]
	climbs *recent[string, *climb]
}

// Listen loads the target and takes the port. The caller goes on to [Server.Serve].
func Listen(ctx context.Context, o Options) (*Server, error) {
	watched, err := openFiles(ctx, o)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", o.Port))
	if err != nil {
		watched.watcher.Close()
		return nil, fmt.Errorf("%w; choose another port with --port", err)
	}
	return &Server{
		listener: listener, token: rand.Text(), workers: o.Job.Workers, files: watched,
		cells: newRecent[cellKey, snapshots](keptSummaries), climbs: newRecent[string, *climb](keptClimbs),
	}, nil
}

// URL returns the page's address, with its token.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/?token=" + s.token }

// Serve answers requests until ctx ends, which is no error.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go s.files.watch(ctx)
	server := &http.Server{
		Handler:        s.guard(s.routes()),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    10 * time.Second,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 16 << 10,
	}
	context.AfterFunc(ctx, func() { server.Close() })
	err := server.Serve(s.listener)
	if ctx.Err() != nil {
		return nil
	}
	return err
}
