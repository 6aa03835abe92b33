package serve

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/study"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workbook returns the arena's roster. A unit's bulk is a formula: twice its hit points.
func workbook(t testing.TB, footmanHP int) []byte {
	book := excelize.NewFile()
	must(t, book.SetSheetRow("Sheet1", "A1", &[]any{"Unit", "HP", "Damage", "Bulk"}))
	for i, row := range [][]any{{"Footman", footmanHP, "2d6"}, {"Archer", 40, "3d6"}, {"Ogre", 110, "2d6"}} {
		must(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+2), new(append(row, 2*row[1].(int)))))
		must(t, book.SetCellFormula("Sheet1", fmt.Sprint("D", i+2), fmt.Sprint("2*B", i+2)))
	}
	return saved(t, book)
}

func saved(t testing.TB, book *excelize.File) []byte {
	data, err := book.WriteToBuffer()
	must(t, err)

	// The library marks the result of every formula as text.
	original, err := zip.NewReader(bytes.NewReader(data.Bytes()), int64(data.Len()))
	must(t, err)
	files := map[string][]byte{}
	for _, part := range original.File {
		content, err := fs.ReadFile(original, part.Name)
		must(t, err)
		files[part.Name] = bytes.ReplaceAll(content, []byte(` t="str"`), nil)
	}
	mended, err := bundle("", files)
	must(t, err)
	return mended.Data
}

// A served is a running server, and the folder of its files.
type served struct {
	testing.TB
	*Server
	dir  string
	stop func()
}

func serveTarget(t testing.TB, target string, flags study.Flags) *served {
	ctx, cancel := context.WithCancel(context.Background())
	server, err := Listen(ctx, Options{Target: target, Job: job.Options{Flags: flags}})
	must(t, err)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if err := server.Serve(ctx); err != nil {
			t.Error(err)
		}
	}()
	s := &served{t, server, filepath.Dir(target), func() { cancel(); <-ended }}
	t.Cleanup(s.stop)
	return s
}

// serveFiles serves the file of that name, from a new folder that has the arena and any other files.
func serveFiles(t testing.TB, name string, others map[string]string) *served {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata")))
	must(t, os.WriteFile(filepath.Join(dir, "roster.xlsx"), workbook(t, 60), 0o666))
	for name, text := range others {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return serveTarget(t, filepath.Join(dir, name), study.Flags{})
}

func (s *served) read(name string) string {
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	must(s, err)
	return string(data)
}

func (s *served) write(name, text string) {
	must(s, os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o666))
}

// writeByRename saves a file as many editors do.
func (s *served) writeByRename(name, text string) {
	s.write(name+"~", text)
	must(s, os.Rename(filepath.Join(s.dir, name+"~"), filepath.Join(s.dir, name)))
}

func (s *served) origin() string { return "http://" + s.listener.Addr().String() }

// An event is a line of a reply.
type event struct {
	Scene *struct {
		Changes   []change
		Followers map[string]string
		Doubts    []string
	}
	Cards *struct {
		Name  string
		Cards []card
	}
	Files *struct {
		Form   form
		Broken *problem
	}
	Patch *struct {
		Panel panel
		Set   map[string]string
	}
	Panel   *panel
	Grid    *grid
	Log     *fightLog
	File    *file
	Problem *problem
}

// stream sends a request and hears its events, until the reply ends or hear returns false.
func (s *served) stream(path string, request any, hear func(event) bool) {
	s.Helper()
	body, err := json.Marshal(request)
	must(s, err)
	response, err := http.Post(s.origin()+"/"+s.token+"/"+path, "", bytes.NewReader(body))
	must(s, err)
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 64<<20)
	for lines.Scan() {
		var e event
		must(s, json.Unmarshal(lines.Bytes(), &e))
		if !hear(e) {
			return
		}
	}
}

// A reply has the last event of each kind, and the last panel and cards of each subject.
type reply struct {
	event
	panels map[string]panel
	cards  map[string]map[string]string
}

func (s *served) post(path string, request any) reply {
	s.Helper()
	r := reply{panels: map[string]panel{}, cards: map[string]map[string]string{}}
	s.stream(path, request, func(e event) bool {
		switch {
		case e.Panel != nil:
			r.panels[e.Panel.Name] = *e.Panel
		case e.Cards != nil:
			r.cards[e.Cards.Name] = map[string]string{}
			for _, c := range e.Cards.Cards {
				r.cards[e.Cards.Name][c.Metric] = c.Text
			}
		case e != event{}:
			e.Scene = firstOf(e.Scene, r.Scene)
			r.event = e
		}
		return true
	})
	return r
}

func firstOf[T any](a, b *T) *T {
	if a != nil {
		return a
	}
	return b
}

// setting returns a state from NAME=VALUE texts.
func setting(texts ...string) state {
	st := state{Set: map[string]string{}}
	for _, text := range texts {
		name, value, _ := strings.Cut(text, "=")
		st.Set[name] = value
	}
	return st
}

// cheapAlong names the parameter whose curve is the least work, for a test that does not look at the curve.
func (s *served) cheapAlong() string {
	e, _, _ := s.files.now()
	points := func(c control) int {
		if c.Kind == "slider" {
			return maxCurvePoints
		}
		return len(c.Choices)
	}
	return slices.MinFunc(e.form().Controls, func(a, b control) int { return points(a) - points(b) }).Name
}

func (s *served) settled(st state) reply {
	s.Helper()
	return s.post("play", playRequest{State: st})
}

func wantText(t testing.TB, what string, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := fmt.Sprintf("%+v", got); !strings.Contains(text, part) {
			t.Errorf("%s lacks %q: %.2000s", what, part, text)
		}
	}
}
