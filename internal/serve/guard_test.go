package serve

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestTheWorkOfARequestIsBounded(t *testing.T) {
	endless := func(ctx context.Context, _ struct{}, _ stream) error {
		<-ctx.Done()
		return ctx.Err()
	}
	reply := httptest.NewRecorder()
	endpoint(limits{1, time.Millisecond}, endless).ServeHTTP(reply, httptest.NewRequest("POST", "/", strings.NewReader("{}")))
	wantText(t, "the reply", reply.Body, "longer than a request may", `"timeUp":true`)

	var builds strings.Builder
	for i := range 51 {
		fmt.Fprintf(&builds, "b%d,Ogre\n", i)
	}
	s := serveFiles(t, "s.yaml", map[string]string{"many.csv": "name,unit\n" + builds.String(), "s.yaml": "rules: arena.py\nbuilds: many.csv\ntrials: 100\n"})
	wantText(t, "51 builds", *s.settled(state{}).panels["matchups"].Problem, "2,601 cells", "at most 2,500")
}

func TestOnlyThePageIsAnswered(t *testing.T) {
	s := serveFiles(t, "arena.py", nil)
	own, page := "/"+s.token, "/?token="+s.token
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	for _, c := range []struct {
		name, method, path, header, value, body string
		want                                    int
	}{
		{name: "the page", method: "GET", path: page, want: 200},
		{name: "a script", method: "GET", path: own + "/assets/views.js", want: 200},
		{name: "as localhost", method: "GET", path: page, header: "Host", value: "localhost:" + port, want: 200},
		{name: "its own origin", method: "POST", path: own + "/play", header: "Origin", value: s.origin(), body: "{}", want: 200},

		{name: "no token", method: "GET", path: "/", want: 403},
		{name: "part of the token", method: "GET", path: page[:len(page)-1], want: 403},
		{name: "a script with no token", method: "GET", path: "/assets/views.js", want: 403},
		{name: "a request with another token", method: "POST", path: "/" + strings.ToLower(s.token) + "/play", body: "{}", want: 403},
		{name: "another host", method: "GET", path: page, header: "Host", value: "game.example:" + port, want: 403},
		{name: "a host that starts alike", method: "GET", path: page, header: "Host", value: "localhost.example:" + port, want: 403},
		{name: "another origin", method: "POST", path: own + "/play", header: "Origin", value: "http://game.example", body: "{}", want: 403},
		{name: "the origin of another port", method: "POST", path: own + "/play", header: "Origin", value: "http://127.0.0.1", body: "{}", want: 403},
		{name: "a hidden origin", method: "POST", path: own + "/play", header: "Origin", value: "null", body: "{}", want: 403},
		{name: "a GET from another site", method: "GET", path: page, header: "Sec-Fetch-Site", value: "cross-site", want: 403},
		{name: "a GET from another port", method: "GET", path: page, header: "Sec-Fetch-Site", value: "same-site", want: 403},

		{name: "playing by GET", method: "GET", path: own + "/play", want: 405},
		{name: "reloading by GET", method: "GET", path: own + "/reload", want: 405},
		{name: "balancing by PUT", method: "PUT", path: own + "/balance", body: "{}", want: 405},
		{name: "a file that is no asset", method: "GET", path: own + "/assets/arena.py", want: 404},
		{name: "a request that is no JSON", method: "POST", path: own + "/play", body: "{", want: 400},
		{name: "a request that is too large", method: "POST", path: own + "/play", body: strings.Repeat(" ", maxRequestBytes) + "{}", want: 413},
		{name: "a header that is too large", method: "GET", path: page, header: "Cookie", value: strings.Repeat("a", 32<<10), want: 431},
	} {
		request, err := http.NewRequest(c.method, s.origin()+c.path, strings.NewReader(c.body))
		must(t, err)
		if c.header == "Host" {
			request.Host = c.value
		} else if c.header != "" {
			request.Header.Set(c.header, c.value)
		}
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode != c.want || c.want != 200 && strings.Contains(string(body), s.token) {
			t.Errorf("%s: %s, %.200q; want %d", c.name, response.Status, body, c.want)
		}
		if policy := response.Header.Get("Content-Security-Policy"); c.want == 200 && !strings.HasPrefix(policy, "default-src 'none'; script-src 'self';") {
			t.Errorf("%s has the policy %q", c.name, policy)
		}
	}
	if !strings.HasPrefix(s.URL(), "http://127.0.0.1:"+port+"/?token=") || len(s.token) < 26 {
		t.Errorf("the address is %s", s.URL())
	}
}
