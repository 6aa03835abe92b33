package rules

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xuri/excelize/v2"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func withUnits(t *testing.T, rules, file string, sheet []byte, engine string) *Model {
	t.Helper()
	folder := fstest.MapFS{"r.star": {Data: []byte("U = table('" + file + "')\n" + rules)}, file: {Data: sheet}}
	m, err := Load(folder, "r.star", Options{Engine: engine, Warn: func(w string) { t.Errorf("warning: %s", w) }})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func unitsWith(hp any) []byte { return fmt.Appendf(nil, "unit,hp,kind\nelf,7,a\norc,%v,b\n", hp) }

func means(t *testing.T, m *Model, plan montecarlo.Plan) (all []float64) {
	t.Helper()
	plan.Trials = 128
	result, err := montecarlo.Run(t.Context(), m, plan, montecarlo.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	for _, cell := range result.Cells {
		all = append(all, cell.Metric("x").Mean())
	}
	return all
}

// Setting a cell must give what editing the file does, however the rules get at it.
func TestACellIsAsIfTheFileWereEdited(t *testing.T) {
	for _, c := range []struct {
		top, x string
		shared bool // one template serves every value
	}{
		{"", `U["orc"].hp`, true},
		{"", `U["orc"]["hp"]`, true},
		{"", `U["orc"].get("hp", 0)`, true},
		{"", `getattr(U["orc"], "hp", 0)`, true},
		{"", `choice(U.values()).hp`, true},
		{"", `U[choice(["elf", "orc"])]["hp"]`, true},
		{"", `state(**choice(U.values())).hp`, true},
		{"", `(lambda hp, **rest: hp)(**U["orc"])`, true},
		{"", `max(U.values(), key = lambda u: u.hp).hp`, true},
		{"", `U["orc"].values()[1]`, true},
		{"", `U["orc"][choice(["hp", "hp"])] if hasattr(U["orc"], "hp") else 0`, true},
		{"", `dict(U["orc"])["hp"]`, true},
		{"", `len(str(U["orc"]))`, false},
		{"", `len("%s %d" % (U["orc"], randint(1, 1 << 40)))`, false},
		{"", `(U["orc"].hp << randint(0, 70)) % 7`, false},
		{"ORC = U['orc']", `ORC.hp`, true},
		{"S = {n: state(**u) for n, u in U.items()}", `S["orc"].hp`, true},
		{"params = {'hp': U['orc'].hp + 1}", `p.hp * U["orc"].hp`, true},
		{"params = {n: dict(u) for n, u in U.items()}", `p.orc.hp`, true},
		{"HP = U['orc'].hp * 2", `HP`, false},
		{"HP = [u.values() for u in U.values()]", `HP[1][1]`, false},
		{"HP = (lambda hp, **rest: lambda: hp)(**U['orc'])", `HP()`, false},
		{"def f(hp = U['orc'].hp): return hp", `f()`, false},
		{"BEST = sorted(U.values(), key = lambda u: u.hp)[0]", `BEST.hp`, false},
		{"TEXT = str(U['orc'])", `len(TEXT)`, false},
	} {
		rules := c.top + "\ndef trial(p): return {'x': (" + c.x + ") + randint(0, 9)}"
		values := []any{int64(10), int64(3), int64(12), int64(250), int64(11), int64(13), int64(0), 2.5, int64(-4)}
		if strings.Contains(c.x, "<<") {
			values = values[:6]
		}
		var want []float64
		for _, hp := range values {
			want = append(want, means(t, withUnits(t, rules, "u.csv", unitsWith(hp), "interpreter"), montecarlo.Plan{})...)
		}
		for _, engine := range []string{"interpreter", "auto"} {
			m := withUnits(t, rules, "u.csv", unitsWith(10), engine)
			m.options.Warn = nil // some of these are slow on purpose
			got := means(t, m, montecarlo.Plan{Vary: []montecarlo.Axis{{Name: "u.orc.hp", Values: values}}})
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s; %s, on %s:\n got %v\nwant %v", c.top, c.x, engine, got, want)
			}
			// Only 2.5 may change the kind of a default.
			if ts := &m.templates; engine == "auto" && c.shared && (len(ts.compiledIn) > 0 || ts.separate > 1 || len(m.sheets.copies) > 1) {
				t.Errorf("%s; %s: %d cells are compiled in, and %d templates have programs of their own", c.top, c.x, len(ts.compiledIn), ts.separate)
			}
		}
	}
}

func TestASetParameterDoesNotFollowItsCell(t *testing.T) {
	m := withUnits(t, "params = {'hp': U['orc'].hp}\ndef trial(p): return {'x': p.hp}", "u.csv", unitsWith(10), "auto")
	got := means(t, m, montecarlo.Plan{Cells: []model.Values{{"u.orc.hp": 20}, {"u.orc.hp": 20, "hp": 10}, {}}})
	if !reflect.DeepEqual(got, []float64{20, 10, 10}) {
		t.Errorf("got %v", got)
	}
	params, err := m.ParamsWith(model.Values{"u.orc.hp": 20})
	if err != nil || params[0].Default != int64(20) {
		t.Errorf("got %+v, %v", params, err)
	}
}

func TestADeclaredParameterComesFirst(t *testing.T) {
	m := withUnits(t, "params = {'u': {'orc': {'hp': 1}}}\ndef trial(p): return {'x': 100 * p.u.orc.hp + U['orc'].hp}", "u.csv", unitsWith(10), "auto")
	if got := means(t, m, montecarlo.Plan{Set: model.Values{"u.orc.hp": 2}}); got[0] != 210 {
		t.Errorf("got %v", got)
	}
}

func TestTextAndEmptyCellsCanBeSet(t *testing.T) {
	m := withUnits(t, "def trial(p): return {'x': len(U['orc'].kind) + (U['orc'].hp if U['orc'].hp != None else -100)}", "u.csv", unitsWith(""), "auto")
	got := means(t, m, montecarlo.Plan{Cells: []model.Values{{}, {"u.orc.hp": 0}, {"u.orc.hp": 5, "u.orc.kind": "long"}}})
	if !reflect.DeepEqual(got, []float64{-99, 1, 9}) {
		t.Errorf("got %v", got)
	}
}

func TestManyValuesOfACellShareAProgram(t *testing.T) {
	m := withUnits(t, "def trial(p): return {'x': randint(1, 6) * U['orc'].hp}", "u.csv", unitsWith(10), "auto")
	axis, _ := montecarlo.Range("u.orc.hp", 1, 200, 1)
	means(t, m, montecarlo.Plan{Vary: []montecarlo.Axis{axis}})
	for _, template := range m.templates.first {
		if general := template.player.engine.programs.families; len(m.templates.first) != 1 || len(general) != 1 || template.player.engine.programs.compiled > 50 {
			t.Errorf("200 values took %d programs", template.player.engine.programs.compiled)
		}
	}
}

// workbookWith has an orc with 10 hp, and a formula beside that whose saved result is 20.
func workbookWith(t *testing.T, formula string) []byte {
	f := excelize.NewFile()
	defer f.Close()
	for i, row := range [][]any{{"unit", "hp", "twice"}, {"orc", 10, 20}} {
		if err := f.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	plain, _ := f.WriteToBuffer()
	archive, err := zip.NewReader(bytes.NewReader(plain.Bytes()), int64(plain.Len()))
	if err != nil {
		t.Fatal(err)
	}
	var data bytes.Buffer
	out := zip.NewWriter(&data)
	for _, part := range archive.File {
		r, _ := part.Open()
		content, _ := io.ReadAll(r)
		w, _ := out.Create(part.Name)
		_, _ = w.Write(bytes.Replace(content, []byte("<v>20</v>"), []byte("<f>"+formula+"</f><v>20</v>"), 1))
	}
	out.Close()
	return data.Bytes()
}

func TestFormulasFollowTheirCells(t *testing.T) {
	plan := montecarlo.Plan{Vary: []montecarlo.Axis{{Name: "u.orc.hp", Values: []any{10, 11, 12.25}}}}
	for _, engine := range []string{"interpreter", "auto"} {
		for _, rules := range []string{
			"def trial(p): return {'x': U['orc'].twice}",
			"def trial(p): return {'x': state(**U['orc']).twice}",
			"X = U['orc'].twice\ndef trial(p): return {'x': X}",
		} {
			if got := means(t, withUnits(t, rules, "u.xlsx", workbookWith(t, "B2*2"), engine), plan); !reflect.DeepEqual(got, []float64{20, 22, 24.5}) {
				t.Errorf("%s, on %s: got %v", rules, engine, got)
			}
		}
		unknown := workbookWith(t, "MYSTERY(B2)")
		if got := means(t, withUnits(t, "def trial(p): return {'x': U['orc'].hp}", "u.xlsx", unknown, engine), plan); got[1] != 11 {
			t.Errorf("a formula that nothing reads, on %s: got %v", engine, got)
		}
		m := withUnits(t, "def trial(p): return {'x': U['orc'].twice}", "u.xlsx", unknown, engine)
		if _, err := montecarlo.Run(t.Context(), m, plan, montecarlo.Options{}); err == nil || !strings.Contains(err.Error(), "depends on an edited cell") {
			t.Errorf("a formula that cannot be worked out, on %s: %v", engine, err)
		}
	}
}
