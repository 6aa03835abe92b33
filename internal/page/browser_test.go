package page

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/unicode/norm"

	"github.com/swingset/swingset/internal/answer"
)

// A browser is headless Chromium, with a record of its requests and complaints.
type browser struct {
	*testing.T
	ctx context.Context
	*record
}

type record struct {
	mu                   sync.Mutex
	requests, complaints []string
}

// need returns the path of a program, or skips the test. In CI it fails instead.
func need(t *testing.T, program string) string {
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("needs %s on the PATH", program)
	}
	return path
}

func newBrowser(t *testing.T) *browser {
	path := need(t, "chromium")
	ctx, stop := context.WithCancel(context.Background())
	// Chromium's sandbox refuses to run as root, as CI does.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.Flag("disable-gpu", true))
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, stopTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { stopTab(); stopBrowser(); stop() })
	b := &browser{T: t, ctx: ctx, record: new(record)}
	if err := chromedp.Listen(ctx, b.note); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b *record) note(event any) {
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

// run runs a subtest in the same tab.
func (b *browser) run(name string, test func(*browser)) {
	b.Run(name, func(t *testing.T) { test(&browser{t, b.ctx, b.record}) })
}

// open saves a document, and loads it in a wide window. It returns each section's opening view.
func (b *browser) open(d document) (views []drawnView) {
	html, sections, err := d.html(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	path := filepath.Join(b.TempDir(), File)
	if err := os.WriteFile(path, html, 0o666); err != nil {
		b.Fatal(err)
	}
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	b.do(chromedp.EmulateViewport(1100, 900), chromedp.Navigate(address))
	b.await("document.body.classList.contains('ready')")
	for _, s := range sections {
		views = append(views, drawView(opening(b, d, s.Heading), d.replays))
	}
	return views
}

//go:embed testdata/probes.js
var probes string

// probe calls a function of testdata/probes.js, and reports each fault that it returns.
func (b *browser) probe(name string, args ...any) {
	b.Helper()
	encoded, err := json.Marshal(args)
	if err != nil {
		b.Fatal(err)
	}
	call := fmt.Sprintf("(async () => { %s; return %s(...(%s ?? [])); })()", strings.ReplaceAll(probes, "export ", ""), name, encoded)
	faults, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](call, chromedp.EvalAwaitPromise))
	if err != nil || len(faults) > 0 {
		b.Errorf("%s: %v, %d faults: %q", name, err, len(faults), faults[:min(len(faults), 5)])
	}
}

func TestPagesInABrowser(t *testing.T) {
	b := newBrowser(t)
	b.run("controls", testControls)
	pages, seen := everyKindOfPage(t), map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		b.run(name, func(b *browser) {
			// Many kinds end in the same sections, which one page can stand for.
			d := pages[name]
			d.sections = slices.DeleteFunc(d.sections, func(s answer.Section) bool { return seen[s.Heading] })
			for i, s := range d.sections {
				d.sections[i].Limit, seen[s.Heading] = 2, !strings.HasPrefix(s.Heading, "total") && !strings.HasPrefix(s.Heading, "Shares")
			}
			views := b.open(d)
			b.probe("choosesEveryPoint", expectations(views, false))
			b.run("print", func(b *browser) { testPrintout(b, views) })
			b.do(chromedp.EmulateViewport(360, 740))
			b.probe("choosesEveryPoint", expectations(views, true))
			b.probe("clipsNothing")
		})
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	requests := slices.DeleteFunc(b.requests, func(r string) bool { return strings.HasPrefix(r, "data:") || strings.HasSuffix(r, "/"+File) })
	if len(requests) > 0 || len(b.complaints) > 0 {
		t.Errorf("requests %q, console %q", requests, b.complaints)
	}
}

// An expectation is a datum's place in a figure, and the cell that choosing it must offer, or −1.
type expectation struct {
	Left, Top, Right, Bottom, ID, Cell int
}

func expectations(views []drawnView, narrow bool) [][]expectation {
	all := make([][]expectation, len(views))
	for i, v := range views {
		lists := v.Wide.Spots
		if narrow {
			lists = v.Narrow.Spots
		}
		all[i] = []expectation{}
		var e expectation
		for j := range lists[0] {
			e = expectation{e.Left + lists[0][j], e.Top + lists[1][j], e.Right + lists[2][j], e.Bottom + lists[3][j], e.ID + lists[4][j], -1}
			if e.ID > 0 && v.Replays != nil {
				e.Cell = v.Replays.Cells[e.ID-1]
			}
			all[i] = append(all[i], e)
		}
	}
	return all
}

// testPrintout prints to PDF, and looks there for every value of every table, in order.
func testPrintout(b *browser, views []drawnView) {
	pdftotext := need(b.T, "pdftotext")
	pdf, err := chromedp.Run(b.ctx, chromedp.PrintToPDF(chromedp.PDFPaper(chromedp.PaperA4)))
	if err != nil {
		b.Fatal(err)
	}
	reader := exec.Command(pdftotext, "-raw", "-", "-")
	reader.Stdin = bytes.NewReader(pdf)
	printed, err := reader.Output()
	if err != nil {
		b.Fatal(err)
	}
	// Lines break anywhere, and fonts join letters.
	bare := func(text string) string { return strings.Join(strings.Fields(norm.NFKC.String(text)), "") }
	slicesShown, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](`[...document.querySelectorAll("section.views")].map((section) =>
		[...section.querySelectorAll("label:not([hidden])")].map((l) => l.firstChild.textContent + ":" + l.control.value).join("·"))`))
	if err != nil {
		b.Fatal(err)
	}
	rest := bare(string(printed))
	find := func(section int, text string) {
		var found bool
		if _, rest, found = strings.Cut(rest, bare(text)); !found {
			b.Fatalf("section %d: the printout lacks %q", section, text)
		}
	}
	for i, v := range views {
		find(i, slicesShown[i])
		for row := 0; len(v.Columns) > 0 && row < len(v.Columns[0].Values); row++ {
			for _, column := range v.Columns {
				find(i, column.Values[row])
			}
		}
	}
	b.await("document.querySelector('details[open], .printing') === null")
}

// testControls works one page with the browser's own mouse and keyboard.
func testControls(b *browser) {
	d := compose(b, sweep(b, weapons, axis("str", 10, 39)), Options{})
	d.sections = slices.DeleteFunc(d.sections, func(s answer.Section) bool { return s.Heading != "Along str" })
	b.open(d)
	b.awaitText("h1", markup)

	const curve = "#along-str-1 "
	b.awaitText(curve+".wide", "win against str (weapon=axe)")
	b.do(chromedp.SendKeys(chromedp.CSS(curve+"label:nth-child(1) select"), "best"))
	b.awaitText(curve+".wide", "best against str (weapon=axe)")

	// A ring stands between strengths 19 and 20, and hides neither.
	b.do(chromedp.Focus(chromedp.CSS(curve+"figure")), chromedp.KeyEvent(kb.Home+strings.Repeat(kb.ArrowRight, 10)))
	b.awaitText(curve+".choice", "Cell 10: weapon=axe, str=20")
	b.awaitText("#tip", "str20")
	at, err := chromedp.Run(b.ctx, chromedp.Evaluate[[2]float64](`(({x, y}) => [x + 5, y + 5])(document.querySelector(".wide .chosen").getBoundingClientRect())`))
	if err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.KeyEvent(kb.Home))
	b.awaitText(curve+".choice", "Cell 0: weapon=axe, str=10")
	b.do(chromedp.MouseClickXY(at[0], at[1]))
	b.awaitText(curve+".choice", "--cell 10 --trial max:best")

	// Tab leads on to the button that copies that command.
	b.do(chromedp.Evaluate[chromedp.Void]("navigator.clipboard.writeText = async (text) => { window.copied = text; }"), chromedp.KeyEvent(kb.Tab+kb.Enter))
	b.await("window.copied === %q", "sweep replay 'my results' --cell 10 --trial max:best")
	b.awaitText(curve+".choice button", "Copied")

	// Strength 39 lies beyond the rows first shown.
	b.do(chromedp.SendKeys(chromedp.CSS(curve+"label:nth-child(2) select"), "<"))
	b.awaitText(curve+".wide", markup)
	first := curve + "tbody td"
	b.do(chromedp.Click(chromedp.CSS(curve+"summary")), chromedp.Click(chromedp.CSS(curve+"th button")), chromedp.Click(chromedp.CSS(curve+"th button")))
	b.awaitText(first, "39")
	b.do(chromedp.Click(chromedp.CSS(first)), chromedp.KeyEvent(kb.ArrowDown))
	b.awaitText(curve+".choice", "--cell 88 --trial max:best")
	b.do(chromedp.Click(chromedp.CSS(curve + ".more")))
	b.await("document.querySelectorAll(%q).length === 30", curve+"tbody tr")
	b.await("document.getElementById('loose') === null")

	for _, theme := range []string{"dark", "light"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
		if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
			b.Fatal(err)
		}
		b.probe("hasTheme", theme == "dark")
	}
}
