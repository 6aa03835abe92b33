package serve

import (
	"crypto/subtle"
	"net"
	"net/http"
	"strings"
)

// The figures' colours are attributes of style. Nothing else is inline, and nothing comes from elsewhere.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; " +
	"connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard refuses any request that does not come from the page, or from someone who was given its address.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		switch {
		case !isLoopbackName(r.Host):
			http.Error(w, "Swingset answers only as 127.0.0.1 or localhost.", http.StatusForbidden)
		case isFromElsewhere(r):
			http.Error(w, "Swingset does not answer other sites. To open its page, paste the address into the address bar.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(tokenOf(r)), []byte(s.token)) != 1:
			http.Error(w, `This address lacks the token, or has an old one. Open the address that "sweep serve" printed.`, http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isLoopbackName stops a site that has pointed its own name at this machine. Any port will do, as through a tunnel.
func isLoopbackName(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return host == "127.0.0.1" || host == "localhost"
}

// isFromElsewhere is stricter than [http.CrossOriginProtection], which lets any GET through.
func isFromElsewhere(r *http.Request) bool {
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	return origin != "" && origin != "http://"+r.Host || site != "" && site != "same-origin" && site != "none"
}

// tokenOf finds the token in the page's query, or at the start of any other path. There it reaches the
// scripts' own imports too. A cookie would be sent to every other server on this machine.
func tokenOf(r *http.Request) string {
	if r.URL.Path == "/" {
		return r.URL.Query().Get("token")
	}
	token, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	return token
}
