package page

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/swingset/swingset/internal/answer"
)

// A browser is headless Chromium, with a record of its requests and complaints.
type browser struct {
	*testing.T
	ctx context.Context

	mu                   sync.Mutex
	requests, complaints []string
}

func newBrowser(t *testing.T) *browser {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("needs chromium on the PATH")
	}
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	// Chromium's sandbox refuses to run as root, as CI does.
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox)...)
	ctx, stopTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { stopTab(); stopBrowser(); stop() })
	b := &browser{T: t, ctx: ctx}
	if err := chromedp.Listen(ctx, b.record); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b *browser) record(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		b.requests = append(b.requests, e.Request.URL)
	case *log.EventEntryAdded:
		b.complaints = append(b.complaints, e.Entry.Text)
	case *runtime.EventExceptionThrown:
		b.complaints = append(b.complaints, fmt.Sprintf("%+v", e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		b.complaints = append(b.complaints, fmt.Sprint("console.", e.Type))
	}
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// await waits until an expression is true.
func (b *browser) await(format string, args ...any) {
	b.Helper()
	expression := fmt.Sprintf(format, args...)
	if err := chromedp.Do(b.ctx, chromedp.Poll[chromedp.Void](expression, chromedp.WithPollingInterval(20*time.Millisecond))); err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
}

func (b *browser) awaitText(selector, want string) {
	b.Helper()
	b.await("document.querySelector(%q)?.textContent.includes(%q)", selector, want)
}

func TestThePageWorksInABrowser(t *testing.T) {
	b := newBrowser(t)
	d := compose(t, sweep(t, weapons, axis("str", 10, 39)), Options{})
	d.sections = slices.DeleteFunc(d.sections, func(s answer.Section) bool { return s.Heading == "Distribution" }) // the slowest to draw
	html, _, err := d.html(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), File)
	if err := os.WriteFile(path, html, 0o666); err != nil {
		t.Fatal(err)
	}
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	b.do(chromedp.EmulateViewport(1100, 900), chromedp.Navigate(address))
	b.awaitText("h1", markup)

	const curve = "#along-str-3 "
	b.awaitText(curve+".wide", "win against str (weapon=axe)")
	b.do(chromedp.SendKeys(chromedp.CSS(curve+"label:nth-child(1) select"), "best"))
	b.awaitText(curve+".wide", "best against str (weapon=axe)")
	b.do(chromedp.SendKeys(chromedp.CSS(curve+"label:nth-child(2) select"), "<"))
	b.awaitText(curve+".wide", markup)
	b.do(chromedp.SendKeys(chromedp.CSS(curve+"label:nth-child(1) select"), "best"), chromedp.Click(chromedp.CSS(curve+"summary")))

	// Strength 39 lies beyond the rows first shown.
	first := curve + "tbody td"
	b.awaitText(first, "10")
	b.do(chromedp.Click(chromedp.CSS(curve+"th button")), chromedp.Click(chromedp.CSS(curve+"th button")))
	b.awaitText(first, "39")
	b.do(chromedp.Click(chromedp.CSS(first)))
	b.awaitText(curve+".commands", "sweep replay 'my results' --cell 89 --trial max:best")
	b.do(chromedp.Click(chromedp.CSS(curve + ".more")))
	b.await("document.querySelectorAll(%q).length === 30", curve+"tbody tr")

	b.do(chromedp.ScrollIntoView(chromedp.CSS("#heat-map-2 .wide")))
	b.await("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))") // scrolling hides the tip
	b.do(chromedp.Click(chromedp.CSS("#heat-map-2 .wide")))
	b.awaitText("#tip:not([hidden])", "trials512")

	b.do(chromedp.EmulateViewport(360, 740))
	b.await("document.documentElement.scrollWidth <= 360 && document.querySelector('.narrow').offsetWidth > 300")
	b.await("document.getElementById('loose') === null")

	b.mu.Lock()
	defer b.mu.Unlock()
	requests := slices.DeleteFunc(b.requests, func(r string) bool { return strings.HasPrefix(r, "data:") })
	if !slices.Equal(requests, []string{address}) || len(b.complaints) > 0 {
		t.Errorf("requests %q, console %q", requests, b.complaints)
	}
}
