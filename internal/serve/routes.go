package serve

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/swingset/swingset/internal/page"
)

//go:embed assets
var assets embed.FS

const maxRequestBytes = 256 << 10

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.sendPage)
	mux.HandleFunc("GET /{token}/assets/{name}", sendAsset)
	mux.Handle("POST /{token}/watch", endpoint(limits{64, 0}, s.files.follow))
	mux.Handle("POST /{token}/reload", endpoint(limits{1, time.Minute}, s.files.retry))
	mux.Handle("POST /{token}/rows", endpoint(limits{4, time.Minute}, s.rows))
	mux.Handle("POST /{token}/play", endpoint(limits{6, 15 * time.Minute}, s.play))
	mux.Handle("POST /{token}/log", endpoint(limits{2, time.Minute}, s.log))
	mux.Handle("POST /{token}/balance", endpoint(limits{1, time.Hour}, s.balance))
	mux.Handle("POST /{token}/download", endpoint(limits{2, 5 * time.Minute}, s.download))
	return mux
}

func (s *Server) sendPage(w http.ResponseWriter, _ *http.Request) {
	html, _ := assets.ReadFile("assets/live.html") // it is embedded
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, strings.ReplaceAll(string(html), "{token}", s.token))
}

var (
	reportAssets = map[string]string{"theme.css": page.Theme, "views.css": page.ViewStyle, "views.js": page.ViewScript}
	// A system's own table of types may be wrong about scripts, and a browser then refuses them.
	assetTypes = map[string]string{".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8"}
)

func sendAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	data, err := assets.ReadFile("assets/" + name)
	if shared, found := reportAssets[name]; found {
		data, err = []byte(shared), nil
	}
	if err != nil || assetTypes[path.Ext(name)] == "" {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", assetTypes[path.Ext(name)])
	_, _ = w.Write(data)
}

// limits bound the work of one kind of request. Those past the number wait for their turn.
type limits struct {
	atOnce int
	time   time.Duration // 0 for a request that does no work
}

var errTooLong = errors.New("This took longer than a request may, and was stopped.")

// A stream is a reply: a line of JSON for each event. Each event has one key, which names it.
type stream struct{ w http.ResponseWriter }

// send ignores a failure, since that also ends the request's context.
func (out stream) send(name string, value any) {
	control := http.NewResponseController(out.w)
	_ = control.SetWriteDeadline(time.Now().Add(30 * time.Second))
	encoder := json.NewEncoder(out.w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(map[string]any{name: value})
	_ = control.Flush()
}

// endpoint reads a request as JSON, and streams what handle sends. The last event is "done" or
// "problem", so the page can tell a reply that was cut short.
func endpoint[Request any](l limits, handle func(context.Context, Request, stream) error) http.Handler {
	turns := make(chan struct{}, l.atOnce)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request Request
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			http.Error(w, "The request is over the limit of 256 KiB; reset some of the changes.", http.StatusRequestEntityTooLarge)
			return
		}
		if err := errors.Join(err, json.Unmarshal(body, &request)); err != nil {
			http.Error(w, "The request cannot be read: "+err.Error(), http.StatusBadRequest)
			return
		}
		ctx := r.Context()
		select {
		case turns <- struct{}{}:
			defer func() { <-turns }()
		case <-ctx.Done():
			return
		}
		if l.time > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeoutCause(ctx, l.time, errTooLong)
			defer cancel()
		}
		w.Header().Set("Content-Type", "application/x-ndjson")
		out := stream{w}
		err = handle(ctx, request, out)
		switch {
		case r.Context().Err() != nil:
		case ctx.Err() != nil:
			out.send("problem", problemOf(context.Cause(ctx)))
		case err != nil:
			out.send("problem", problemOf(err))
		default:
			out.send("done", true)
		}
	})
}
