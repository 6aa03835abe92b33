// Package clustertest runs a real Temporal development server for tests.
package clustertest

import (
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials/insecure"
)

// A Server listens on loopback until its test ends.
type Server struct {
	Address string
	// Database is the file that holds the server's state. If it is empty at a
	// Start, the server begins with nothing and keeps its state in memory.
	Database string

	process *exec.Cmd
	service workflowservice.WorkflowServiceClient
}

// Isolate hides the user's own Temporal settings from the test and its processes.
func Isolate(t *testing.T) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "TEMPORAL_") {
			t.Setenv(name, "")
			os.Unsetenv(name)
		}
	}
	t.Setenv("TEMPORAL_CONFIG_FILE", filepath.Join(t.TempDir(), "absent.toml"))
}

// FreeAddress returns a loopback address on which nothing listens.
func FreeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// New returns a server that has not started. Outside CI, it skips the test if
// the temporal command is missing.
func New(t *testing.T) *Server {
	t.Helper()
	if _, err := exec.LookPath("temporal"); err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("this test needs the temporal command, from conda-forge's temporalio-cli")
	}
	s := &Server{Address: FreeAddress(t)}
	link, err := grpc.NewClient(s.Address, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithConnectParams(grpc.ConnectParams{
		Backoff: backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 1, MaxDelay: 100 * time.Millisecond}, MinConnectTimeout: time.Minute,
	}))
	if err != nil {
		t.Fatal(err)
	}
	s.service = workflowservice.NewWorkflowServiceClient(link)
	t.Cleanup(func() {
		link.Close()
		s.Kill()
	})
	return s
}

// Start returns once the server answers.
func (s *Server) Start(t *testing.T) {
	t.Helper()
	_, port, _ := net.SplitHostPort(s.Address)
	s.process = exec.Command("temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", port,
		"--dynamic-config-value", "frontend.enableServerVersionCheck=false")
	s.process.Env = append(os.Environ(), "TEMPORAL_VERSION_CHECK_DISABLED=true")
	if s.Database != "" {
		s.process.Args = append(s.process.Args, "--db-filename", s.Database)
	}
	if err := s.process.Start(); err != nil {
		t.Fatal(err)
	}
	Eventually(t, "the server answers", func() bool {
		_, err := s.list(t.Context(), "")
		return err == nil
	})
}

// Kill ends the server without warning.
func (s *Server) Kill() {
	if s.process != nil && s.process.Process != nil {
		_ = s.process.Process.Kill() // it may have ended already
		_ = s.process.Wait()         // which reports the signal
	}
	s.process = nil
}

// Shards returns the shards of a task queue that have a status, such as Running.
// The server's list lags a little behind the truth.
func (s *Server) Shards(t *testing.T, queue, status string) []*workflow.WorkflowExecutionInfo {
	t.Helper()
	found, err := s.list(t.Context(), "WorkflowType='SwingsetShard' AND TaskQueue='"+queue+"' AND ExecutionStatus='"+status+"'")
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// Playing returns the identities of the workers that hold a shard of a task queue.
func (s *Server) Playing(t *testing.T, queue string) (workers []string) {
	t.Helper()
	for _, shard := range s.Shards(t, queue, "Running") {
		state, _ := s.service.DescribeWorkflowExecution(t.Context(), &workflowservice.DescribeWorkflowExecutionRequest{Namespace: "default", Execution: shard.Execution})
		for _, activity := range state.GetPendingActivities() {
			workers = append(workers, activity.GetLastWorkerIdentity())
		}
	}
	return workers
}

func (s *Server) list(ctx context.Context, query string) ([]*workflow.WorkflowExecutionInfo, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	page, err := s.service.ListWorkflowExecutions(ctx, &workflowservice.ListWorkflowExecutionsRequest{Namespace: "default", Query: query})
	return page.GetExecutions(), err
}

// Eventually waits for something to come true. Its limit only keeps a broken test from hanging.
func Eventually(t *testing.T, what string, isTrue func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !isTrue(); time.Sleep(150 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
