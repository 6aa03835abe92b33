// Package cluster plays a run's shards on other machines, through Temporal.
//
// The run's own process cuts the shards and merges their summaries, exactly as in
// a local run. Each shard is a workflow of one activity, so Temporal queues it,
// finds it a worker and retries it, and no history grows with the size of the job.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

const (
	// DefaultTaskQueue is where jobs and workers meet unless told otherwise.
	DefaultTaskQueue = "swingset"
	defaultPort      = "7233"
	dialTimeout      = 5 * time.Second
)

// A Config says where jobs and workers meet. An empty field, TLS and the API key
// come from Temporal's own environment variables and profile file.
type Config struct {
	Address   string
	Namespace string
	TaskQueue string
	Note      func(message string) // is told of trouble and recovery, from any goroutine
}

// A SettingsError is a mistake in the settings, as against a failure of the cluster.
type SettingsError struct{ error }

// A connection is a checked link to one namespace and task queue.
type connection struct {
	client.Client
	Config
	secrets []string
}

func connect(ctx context.Context, config Config, identity string) (*connection, error) {
	c := &connection{Config: config}
	options, err := c.settle()
	if err != nil {
		return nil, &SettingsError{c.scrub(err)}
	}
	options.Identity = identity
	// The SDK logs every retry; this package says once what is wrong.
	options.Logger = log.NewStructuredLogger(slog.New(slog.DiscardHandler))
	options.WorkerHeartbeatInterval = -1
	options.DisableWorkerEnvironmentInfo = true
	options.ConnectionOptions.DialOptions = append(options.ConnectionOptions.DialOptions, grpc.WithConnectParams(grpc.ConnectParams{
		Backoff:           backoff.Config{BaseDelay: 200 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: 2 * time.Second},
		MinConnectTimeout: 20 * time.Second,
	}))

	limited, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	if c.Client, err = client.DialContext(limited, options); err == nil {
		if _, err = c.slots(limited); err == nil {
			return c, nil
		}
		c.Close()
	}
	return nil, cmp.Or(ctx.Err(), c.explain(err))
}

// settle fills in the Config from Temporal's usual settings.
func (c *connection) settle() (client.Options, error) {
	profile, err := envconfig.LoadClientConfigProfile(envconfig.LoadClientConfigProfileOptions{})
	if syntax, ok := errors.AsType[toml.ParseError](err); ok { // its text may quote a key
		file := cmp.Or(os.Getenv("TEMPORAL_CONFIG_FILE"), envconfig.DefaultConfigFilePath())
		return client.Options{}, fmt.Errorf("%s:%d: this line of Temporal's settings is not valid TOML", file, syntax.Position.Line)
	} else if err != nil {
		return client.Options{}, fmt.Errorf("Temporal's settings: %w", err)
	}
	c.secrets = append(c.secrets, profile.APIKey)
	for _, value := range profile.GRPCMeta {
		c.secrets = append(c.secrets, value)
	}
	if c.Address, err = hostAndPort(cmp.Or(c.Address, profile.Address, client.DefaultHostPort)); err != nil {
		return client.Options{}, err
	}
	c.Namespace = cmp.Or(c.Namespace, profile.Namespace, client.DefaultNamespace)
	c.TaskQueue = cmp.Or(c.TaskQueue, os.Getenv("TEMPORAL_TASK_QUEUE"), DefaultTaskQueue)
	profile.Address, profile.Namespace = c.Address, c.Namespace
	options, err := profile.ToClientOptions(envconfig.ToClientOptionsRequest{})
	if err != nil {
		err = fmt.Errorf("Temporal's settings: %w", err)
	}
	return options, err
}

// CheckAddress says whether a server's address is well formed. It never quotes
// an address that may hold a password.
func CheckAddress(address string) error {
	_, err := hostAndPort(address)
	return err
}

func hostAndPort(address string) (string, error) {
	if strings.ContainsAny(address, "@?") {
		return "", errors.New("a Temporal address is HOST:PORT and no more; an API key goes in TEMPORAL_API_KEY")
	}
	if !strings.Contains(address, ":") {
		address += ":" + defaultPort
	}
	host, port, err := net.SplitHostPort(address)
	if number, _ := strconv.ParseUint(port, 10, 32); err != nil || host == "" || number < 1 || number > 65535 || strings.ContainsAny(host, "/ ") {
		return "", fmt.Errorf("a Temporal address is HOST:PORT, such as 127.0.0.1:7233, not %q", address)
	}
	return address, nil
}

// explain words a failed call to the server.
func (c *connection) explain(err error) error {
	_, noNamespace := errors.AsType[*serviceerror.NamespaceNotFound](err)
	switch {
	case noNamespace:
		err = fmt.Errorf("the Temporal server at %s has no namespace %q", c.Address, c.Namespace)
	case code(err) == codes.Unauthenticated || code(err) == codes.PermissionDenied:
		err = fmt.Errorf("the Temporal server at %s refused access to namespace %q; check TEMPORAL_API_KEY and the TEMPORAL_TLS settings (%v)", c.Address, c.Namespace, err)
	case strings.Contains(err.Error(), "connection refused"), strings.Contains(err.Error(), "actively refused"):
		err = fmt.Errorf("no Temporal server answers at %s; to start one here: temporal server start-dev --ip 127.0.0.1", c.Address)
	case isPassing(err):
		err = fmt.Errorf("no Temporal server answers at %s; check the address and the TEMPORAL_TLS settings (%v)", c.Address, err)
	default:
		err = fmt.Errorf("the Temporal server at %s: %v", c.Address, err)
	}
	return c.scrub(err)
}

// scrub removes the credentials from an error, for a proxy may echo them.
func (c *connection) scrub(err error) error {
	const shortest = 6 // a shorter header value is a switch, and would match ordinary words
	text := err.Error()
	for _, secret := range c.secrets {
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, "[secret]")
		}
	}
	return errors.New(text)
}

// isPassing reports whether a failed call may work later, as it will when a server
// has restarted. One that kept its state in memory has then forgotten every workflow.
func isPassing(err error) bool {
	switch code(err) {
	case codes.Unavailable, codes.DeadlineExceeded, codes.Canceled, codes.NotFound, codes.ResourceExhausted, codes.Aborted, codes.Internal:
		return true
	}
	return errors.Is(err, context.DeadlineExceeded)
}

func code(err error) codes.Code {
	var fromServer serviceerror.ServiceError
	if errors.As(err, &fromServer) {
		return fromServer.Status().Code()
	}
	return status.Code(err)
}

// processName names this process to the server and in messages.
func processName() string {
	host, _ := os.Hostname()
	return fmt.Sprintf("%d@%s", os.Getpid(), host)
}
