package serve

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/swingset/swingset/internal/study"
)

func TestThePageInABrowser(t *testing.T) {
	shared := newBrowser(t)
	// These two wait for the whole process to fall idle, so they run alone.
	t.Run("controls", func(t *testing.T) { testControls(t, shared) })
	t.Run("cancel", func(t *testing.T) { testCancel(t, shared) })
	for name, test := range map[string]func(*testing.T, context.Context){
		"history and tabs": testHistoryAndTabs, "saved files": testSavedFiles, "endless and stopped": testEndlessAndStopped,
		"baseline and log": testBaselineAndLog, "balance and downloads": testBalanceAndDownloads,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, shared)
		})
	}
}

func testControls(t *testing.T, shared context.Context) {
	b := serveFiles(t, "fair.yaml", nil).open(shared, "")
	b.awaitCard("loot", "20")

	// The picture follows while the button is still down.
	release := b.hold("gold", 0.5, 0.7, 0.9, 1)
	b.awaitCard("loot", "40")
	b.awaitText("#panel-curve svg", "now 20")
	release()
	b.do(chromedp.KeyEvent(kb.ArrowLeft))
	b.awaitCard("loot", "38")
	b.click(`[aria-label="night"]`)
	b.awaitCard("loot", "1038")
	b.click(`[aria-label="Reset gold"]`)
	b.awaitCard("loot", "1020")

	b.enter("aim", "7")
	b.awaitStatus("stale")
	b.awaitText("#banner-play", "aim")
	b.click("#banner-play button")
	b.awaitBox("aim", "0.8")

	b.awaitText("#panel-check .verdict", "fail")
	b.enter("roster.Ogre.hp", "60")
	b.awaitBox("roster.Ogre.bulk", "120")
	b.awaitText("#panel-curve svg", "win against roster.Ogre.hp (Ogre in seat a)")
	b.await("document.querySelector('#panel-check .verdict').className === 'verdict pass'")
	b.do(chromedp.KeyEvent(kb.ArrowUp))
	b.awaitText(".dial label", "roster.Archer.hp")

	// A tile of the matrix puts its builds in the seats.
	b.awaitStatus("settled")
	b.do(chromedp.Focus(chromedp.CSS("#panel-matchups figure")), chromedp.KeyEvent(kb.End+kb.Tab+kb.Enter))
	b.await("/^(\\w+) v \\1$/.test(document.querySelector('#panel-fight h2').textContent)")
	b.click(`#cards [title="rounds"]`)
	b.awaitText("#panel-curve svg", "rounds against")

	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "lands"))
	b.await("[...document.querySelectorAll('aside .control')].filter((c) => c.checkVisibility()).map((c) => c.dataset.name).join() === 'aim'")
	b.awaitText(`[data-name="aim"]`, "<b>at all</b>")
	b.awaitText("#question", "<u>fair</u>")

	b.setTheme("dark")
	b.await("getComputedStyle(document.querySelector('#panel-curve svg path')).fill === 'rgb(20, 24, 30)'")
	b.do(chromedp.EmulateViewport(360, 740))
	b.await("document.querySelector('#panel-curve svg').getAttribute('width') === '350' && document.documentElement.scrollWidth <= 360")

	// Once it has settled, neither side does anything.
	b.awaitStatus("settled")
	awaitIdle(t)
	requests := b.requestCount()
	time.Sleep(500 * time.Millisecond)
	if more := b.requestCount() - requests; more > 0 || evaluate[int](b, "document.getAnimations().length") > 0 {
		t.Errorf("an idle page made %d requests, or is moving", more)
	}
}

func testHistoryAndTabs(t *testing.T, shared context.Context) {
	s := serveFiles(t, "arena.py", nil)
	one, other := s.open(shared, ""), s.open(shared, "#set.gold=100")
	one.awaitCard("loot", "20")
	other.awaitCard("loot", "200")
	one.enter("gold", "3")
	one.awaitCard("loot", "6")
	one.enter("roster.Footman.hp", "75")
	one.awaitCard("bulk", "150")

	one.do(chromedp.Reload())
	one.awaitCard("bulk", "150")
	one.awaitBox("gold", "3")
	evaluate[chromedp.Void](one, "history.back()")
	one.awaitCard("bulk", "120")
	one.awaitBox("roster.Footman.hp", "60")
	evaluate[chromedp.Void](one, "history.back()")
	one.awaitCard("loot", "20")
	evaluate[chromedp.Void](one, "history.forward()")
	one.awaitCard("loot", "6")

	// A saved file reaches both, and each keeps its own values.
	one.do(chromedp.Focus(chromedp.CSS(sliderOf("gold"))))
	s.write("arena.py", strings.Replace(s.read("arena.py"), "2 * p.gold", "3 * p.gold", 1))
	one.awaitCard("loot", "9")
	one.await("document.activeElement === document.querySelector(%q)", sliderOf("gold"))
	other.awaitCard("loot", "300")
}

func testSavedFiles(t *testing.T, shared context.Context) {
	b := serveFiles(t, "fair.yaml", nil).open(shared, "#set.gold=4")
	b.awaitCard("loot", "8")
	good := b.read("arena.py")
	for i, save := range []func(name, text string){b.write, b.writeByRename, b.writeByRename} {
		save("arena.py", strings.Replace(good, "rounds += 1", "rounds += = 1", 1))
		b.awaitText("#banner-files", "arena.py:21")
		b.awaitStatus("stale")
		b.await("document.querySelector('.stale #panel-matchups svg') && document.querySelector('#cards b')")
		factor := []string{"3", "4", "5"}[i]
		save("arena.py", strings.Replace(good, "2 * p.gold", factor+" * p.gold", 1))
		b.awaitCard("loot", []string{"12", "16", "20"}[i])
		b.await("!document.querySelector('.banner, .stale')")
	}

	b.write("arena.py", strings.Replace(good, "2 * p.gold", "p.glod", 1)) // it loads, but no trial ends well
	b.awaitText("#banner-play", "arena.py:22")
	b.awaitCard("loot", "20")
	b.await("document.querySelector('#cards.stale')")
	b.write("arena.py", good)
	b.awaitStatus("settled")

	b.writeByRename("roster.xlsx", string(workbook(t, 70)))
	b.awaitBox("roster.Footman.hp", "70")
	b.awaitCard("bulk", "140")
	b.write("fair.yaml", strings.Replace(b.read("fair.yaml"), "min: 42%, max: 58%", "min: 1%", 1))
	b.awaitText("#panel-check", "passes all 3 checks")
}

func testEndlessAndStopped(t *testing.T, shared context.Context) {
	const rules = "params = {'damage': 5}\ndef trial(p):\n    hp, blows = 100, 0\n    while hp > 0:\n        hp -= p.damage\n        blows += 1\n    return {'blows': blows}\n"
	b := serveFiles(t, "s.yaml", map[string]string{"r.py": rules, "s.yaml": "rules: r.py\ntrials: 1000\n"}).open(shared, "")
	b.awaitCard("blows", "20")
	b.enter("damage", "0")
	b.awaitText("#banner-play", "r.py:4")
	b.awaitStatus("stale")
	b.click("#banner-play button")
	b.awaitText("#log", "The trial is unfinished")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.enter("damage", "10")
	b.awaitCard("blows", "10")
	b.click("#exact")
	b.awaitText("#panel-fight .trials", "exact")
	b.click("#exact")
	b.write("r.py", "while True:\n    pass\n"+rules)
	b.awaitText("#banner-files", "r.py:1")
	b.write("r.py", rules)
	b.awaitStatus("settled")

	b.stop()
	b.awaitStatus("stopped")
	b.awaitText("#banner-stopped", "Swingset has stopped")
	b.enter("damage", "50")
	b.await("location.hash.includes('set.damage=50') && document.querySelector('.stale #cards b').textContent === '10'")
}

func testBaselineAndLog(t *testing.T, shared context.Context) {
	b := serveFiles(t, "fair.yaml", nil).open(shared, "#set.gold=11")
	b.awaitCard("loot", "22")
	b.click("#pin")
	b.enter("gold", "16")
	b.awaitText(`#cards [title="loot"]`, "▲ +10")
	// Until the next difference comes, the last must not pass for it.
	const waits = "(document.querySelector('[aria-label=night]').click(), document.querySelector('#cards').dataset.differences)"
	b.awaitStatus("settled")
	wantText(t, "the differences", evaluate[string](b, waits), "waiting")
	b.awaitText(`#cards:not([data-differences]) [title="loot"]`, "▲ +1010")
	b.enter("roster.Ogre.hp", "60")
	b.awaitText("#panel-scores", "Scores changed: Ogre")
	b.do(chromedp.Reload())
	b.awaitText("#panel-change", "loot")
	evaluate[chromedp.Void](b, "location.hash = location.hash.replace('baseline=', 'baseline=lost')")
	b.awaitText("#banner-baseline", "Pin it again")
	b.click("#pin")
	b.await("!document.querySelector('#panel-change, .pinned, #banner-baseline')")

	b.click("#open-log")
	b.awaitText("#log ol", "<i>Archer</i> deals")
	b.click(`#log [value="best"]`)
	b.awaitText("#log .outcome", "win = true")
	b.click(`#log [value="worst"]`)
	b.awaitText("#log .outcome", "win = false")
	b.click("#log input")
	b.awaitText("#log ol", "chance(0.8) =")
}

func testBalanceAndDownloads(t *testing.T, shared context.Context) {
	b := serveFiles(t, "fair.yaml", nil).open(shared, "")
	book, downloads := b.read("roster.xlsx"), t.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	must(t, err)
	b.awaitText("#panel-check .verdict", "fail")
	b.click("#open-balance")
	b.awaitText("#balance", "Ogre hp 110 →")
	b.click("#accept")
	b.await("document.querySelector('#panel-check .verdict').className === 'verdict pass'")
	hp := evaluate[string](b, "document.querySelector(%q).value", boxOf("roster.Ogre.hp"))
	b.awaitStatus("settled")

	download := func(kind, name string) (data []byte) {
		b.click(`[popovertarget="downloads"]`)
		b.click(`#downloads [value="` + kind + `"]`)
		b.awaitText("#banner-download", name)
		for start := time.Now(); len(data) == 0 && time.Since(start) < time.Minute; time.Sleep(20 * time.Millisecond) {
			data, _ = os.ReadFile(filepath.Join(downloads, name))
		}
		return data
	}
	wantText(t, "the workbook", cellsOf(t, download("sheets", "roster.xlsx")), "[Ogre "+hp+" 2d6")
	wantText(t, "the study", string(download("study", "fair-changed.yaml")), "roster.Ogre.hp: "+hp)
	wantText(t, "the report", string(download("report", "fair-report.html")), "Gate: The gate passes all 3 checks.", "Who beats whom", "&lt;u&gt;fair")

	b.click("#banner-patch button")
	b.awaitBox("roster.Ogre.hp", "110")
	b.awaitText("#panel-check .verdict", "fail")
	if left, _ := os.ReadDir(b.dir); b.read("roster.xlsx") != book || len(left) != 3 {
		t.Errorf("the user's folder was written: it has %v", left)
	}

	b.do(chromedp.Navigate("file://" + filepath.ToSlash(filepath.Join(downloads, "fair-report.html"))))
	b.await("document.body.classList.contains('ready')")
}

// The band is so narrow that the search would take days.
func testCancel(t *testing.T, shared context.Context) {
	const endless = "rules: arena.py\ntrials: 1e12\ntune: {aim: {by: 20%}}\nexpect: [{metric: rounds, min: 6.5, max: 6.500001}]\n"
	b := serveFiles(t, "s.yaml", map[string]string{"s.yaml": endless}).open(shared, "")
	b.awaitCard("loot", "20")
	b.click("#open-balance")
	b.await("/[1-9][\\d,]* trials in/.test(document.querySelector('#balance').textContent)")
	b.click("#cancel")
	awaitGone(t, "serve.(*Server).balance")
	b.enter("gold", "1")
	b.awaitCard("loot", "2")
}

var picture = flag.String("picture", "", "save the README's picture of the page as this `file`")

func TestPicture(t *testing.T) {
	if *picture == "" {
		t.Skip("needs -picture")
	}
	b := serveTarget(t, "uo/duel", study.Flags{}).open(newBrowser(t), "#set.a.str=125&along=a.str&baseline=")
	e, _, _ := b.files.now()
	evaluate[chromedp.Void](b, "location.hash += %q", e.id)
	b.do(chromedp.EmulateViewport(1400, 760), chromedp.Reload())
	b.awaitStatus("settled")
	b.savePicture(*picture)
}
