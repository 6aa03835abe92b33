package serve

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// newBrowser starts headless Chromium, or skips the test. In CI it fails instead.
func newBrowser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("needs chromium on the PATH")
	}
	must(t, err)
	// Chromium's sandbox refuses to run as root, as CI does. With no GPU it would emulate one, which costs far more than drawing plainly.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.Flag("disable-gpu", true))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopFirstTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { stopFirstTab(); stop() })
	must(t, chromedp.Do(ctx, chromedp.Navigate("about:blank")))
	return ctx
}

// A tab shows a server's page. When its test ends, it must have made no complaint, and no request to anywhere else.
type tab struct {
	*served
	ctx context.Context

	mutex                sync.Mutex
	requests, complaints []string
}

func (s *served) open(browser context.Context, fragment string) *tab {
	ctx, closeTab := chromedp.NewContext(browser)
	b := &tab{served: s, ctx: ctx}
	s.Cleanup(func() {
		closeTab()
		b.mutex.Lock()
		defer b.mutex.Unlock()
		if len(b.complaints) > 0 {
			s.Errorf("the page complained: %q", b.complaints)
		}
	})
	must(s, chromedp.Listen(ctx, b.note))
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}) // so that two tabs are in sight
	must(s, err)
	b.do(chromedp.EmulateViewport(1440, 900), chromedp.Navigate(s.URL()+fragment))
	return b
}

func (b *tab) note(event any) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		b.requests = append(b.requests, e.Request.URL)
		if strings.HasPrefix(e.Request.URL, "http") && !strings.HasPrefix(e.Request.URL, b.origin()) {
			b.complaints = append(b.complaints, "a request for "+e.Request.URL)
		}
	case *log.EventEntryAdded:
		if !strings.Contains(e.Entry.Text, "net::ERR_") { // as when the server is stopped
			b.complaints = append(b.complaints, e.Entry.Text)
		}
	case *runtime.EventExceptionThrown:
		b.complaints = append(b.complaints, e.ExceptionDetails.Exception.Description)
	}
}

func (b *tab) requestCount() int {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return len(b.requests)
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 2*time.Minute)
	defer cancel()
	must(b, chromedp.Do(ctx, steps...))
}

func evaluate[T any](b *tab, format string, args ...any) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	must(b, err)
	return value
}

// await waits until an expression is true.
func (b *tab) await(format string, args ...any) {
	b.Helper()
	expression := fmt.Sprintf(format, args...)
	poll := chromedp.Poll[chromedp.Void](expression, chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(time.Minute))
	if err := chromedp.Do(b.ctx, poll); err != nil {
		b.Fatalf("%s: %v\n%.1500s\n%q", expression, err, evaluate[string](b, "document.querySelector('main').innerText"), b.complaints)
	}
}

func (b *tab) awaitText(selector, want string) {
	b.Helper()
	b.await("document.querySelector(%q)?.textContent.includes(%q)", selector, want)
}

func (b *tab) awaitStatus(status string) {
	b.Helper()
	b.await("document.body.dataset.status === %q", status)
}

// awaitCard waits for a headline figure to have that value.
func (b *tab) awaitCard(metric, value string) {
	b.Helper()
	b.await("document.querySelector('#cards [title=%q] b')?.textContent === %q", metric, value)
}

func (b *tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func boxOf(name string) string { return fmt.Sprintf(`input[type=text][aria-label=%q]`, name) }

func sliderOf(name string) string { return fmt.Sprintf(`input[type=range][aria-label=%q]`, name) }

// enter types a value over what a parameter's or a cell's box has.
func (b *tab) enter(name, value string) {
	b.Helper()
	b.do(chromedp.Focus(chromedp.CSS(boxOf(name))), chromedp.Evaluate[chromedp.Void]("document.activeElement.select()"), chromedp.KeyEvent(value+kb.Enter))
}

func (b *tab) awaitBox(name, value string) {
	b.Helper()
	b.await("document.querySelector(%q)?.value === %q", boxOf(name), value)
}

// hold presses the mouse on a slider and moves it through some shares of its length. It returns the function that lets go.
func (b *tab) hold(name string, shares ...float64) (release func()) {
	b.Helper()
	b.do(chromedp.Focus(chromedp.CSS(sliderOf(name))))
	box := evaluate[[3]float64](b, "(({x, y, width}) => [x, y + 10, width])(document.activeElement.getBoundingClientRect())")
	mouse := func(action input.DispatchMouseEventType, share float64) {
		b.do(chromedp.MouseEvent(action, box[0]+share*box[2], box[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	mouse("mousePressed", shares[0])
	for _, share := range shares[1:] {
		mouse("mouseMoved", share)
	}
	return func() { mouse("mouseReleased", shares[len(shares)-1]) }
}

func (b *tab) setTheme(theme string) {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	must(b, err)
}

func (b *tab) savePicture(file string) {
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	must(b, err)
	must(b, os.WriteFile(file, picture, 0o666))
}
