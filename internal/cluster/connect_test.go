package cluster

import (
	"context"
	"crypto/tls"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/swingset/swingset/internal/cluster/clustertest"
)

const rightKey = "right-key-0123"

// A gatekeeper stands in for a server with TLS and API keys, which the development
// server lacks. Like a careless proxy, it quotes a wrong key.
type gatekeeper struct {
	workflowservice.UnimplementedWorkflowServiceServer
}

func (gatekeeper) DescribeTaskQueue(ctx context.Context, r *workflowservice.DescribeTaskQueueRequest) (*workflowservice.DescribeTaskQueueResponse, error) {
	if key := metadata.ValueFromIncomingContext(ctx, "authorization"); len(key) != 1 || key[0] != "Bearer "+rightKey {
		return nil, status.Errorf(codes.Unauthenticated, "unknown %v", key)
	}
	if r.Namespace != "studio" || r.TaskQueue.Name != "nightly" {
		return nil, status.Errorf(codes.PermissionDenied, "not %s, %s", r.Namespace, r.TaskQueue.Name)
	}
	return &workflowservice.DescribeTaskQueueResponse{}, nil
}

// startGatekeeper returns its address and the file of its certificate.
func startGatekeeper(t *testing.T) (address, authority string) {
	donor := httptest.NewTLSServer(nil) // for its certificate, which is good for loopback
	donor.Close()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer(grpc.Creds(credentials.NewTLS(&tls.Config{Certificates: donor.TLS.Certificates})))
	workflowservice.RegisterWorkflowServiceServer(server, gatekeeper{})
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return listener.Addr().String(), write(t, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw})))
}

func write(t *testing.T, text string) string {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestSettings(t *testing.T) {
	address, authority := startGatekeeper(t)
	profile := write(t, fmt.Sprintf("[profile.farm]\naddress = %q\nnamespace = 'studio'\napi_key = %q\ntls.server_ca_cert_path = %q\n", address, rightKey, authority))
	type env = map[string]string
	for name, c := range map[string]struct {
		config  Config
		env     env
		want    string
		mistake bool
	}{
		"variables": {env: env{"ADDRESS": address, "NAMESPACE": "studio", "TASK_QUEUE": "nightly", "API_KEY": rightKey, "TLS_SERVER_CA_CERT_PATH": authority}},
		"profile":   {config: Config{TaskQueue: "nightly"}, env: env{"CONFIG_FILE": profile, "PROFILE": "farm"}},
		"flags win": {
			config: Config{Address: address, Namespace: "studio", TaskQueue: "nightly"},
			env:    env{"ADDRESS": clustertest.FreeAddress(t), "NAMESPACE": "x", "TASK_QUEUE": "x", "API_KEY": rightKey, "TLS_SERVER_CA_CERT_PATH": authority},
		},
		"wrong key":              {env: env{"CONFIG_FILE": profile, "PROFILE": "farm", "API_KEY": "hunter2hunter2"}, want: "refused access"},
		"unknown certificate":    {env: env{"ADDRESS": address, "API_KEY": "hunter2hunter2"}, want: "certificate"},
		"unquoted key":           {env: env{"ADDRESS": address, "CONFIG_FILE": write(t, "[profile.default]\napi_key = hunter2\n")}, want: "file:2:", mistake: true},
		"missing profile":        {env: env{"ADDRESS": address, "CONFIG_FILE": profile, "PROFILE": "ranch"}, want: "ranch", mistake: true},
		"password in address":    {env: env{"ADDRESS": "me:hunter2@" + address}, want: "TEMPORAL_API_KEY", mistake: true},
		"missing authority file": {env: env{"ADDRESS": address, "TLS_SERVER_CA_CERT_PATH": authority + ".gone"}, want: "file.gone", mistake: true},
	} {
		t.Run(name, func(t *testing.T) {
			clustertest.Isolate(t)
			for name, value := range c.env {
				t.Setenv("TEMPORAL_"+name, value)
			}
			link, err := connect(t.Context(), c.config, "test")
			if err == nil {
				link.Close()
			}
			_, mistake := errors.AsType[*SettingsError](err)
			if said := fmt.Sprint(err); (err == nil) != (c.want == "") || !strings.Contains(said, c.want) || strings.Contains(said, "hunter") || mistake != c.mistake {
				t.Errorf("got %v, want %q and no secret", err, c.want)
			}
		})
	}
}
