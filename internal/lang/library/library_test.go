package library_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/library"
	"github.com/swingset/swingset/internal/lang/tree"
)

func TestEveryModuleHasWhatItLists(t *testing.T) {
	for _, module := range library.Modules() {
		if module == "__future__" {
			continue
		}
		o := interpreted("import " + module + " as m\nprint([name for name in m.__all__ if not hasattr(m, name)])\ndef trial(p): pass")
		if got := strings.Join(o.Printed, "") + o.Message; got != "[]" {
			t.Errorf("%s: %s", module, got)
		}
	}
}

// A .py file would otherwise get Starlark's function of a name, which may mean something else.
func TestEachFunctionIsPythonsOrSwingsets(t *testing.T) {
	python, own := interp.Standard().Module("builtins"), interp.Standard().Module("swingset")
	for name, v := range builtins.Core() {
		if v.Type() != "builtin_function_or_method" || !interp.NamesOf(tree.Python).Has(name) {
			continue
		}
		inPython, _ := python.Attr(name)
		inOwn, _ := own.Attr(name)
		if (inPython == nil) == (inOwn == nil) {
			t.Errorf("%s must be in one of builtins and swingset", name)
		}
	}
}

func TestStarlarkTakesPythonsFormats(t *testing.T) {
	const source = `
def trial(p):
    n = randint(0, 1)
    texts = "%.1f" % (n / 3), "{:>4}|{x:.0%}".format(n, x = 0.5), "%s" % (["a"],)
    return {"right": texts == (["0.0", "0.3"][n], ["   0|50%", "   1|50%"][n], '["a"]')}
`
	for _, engine := range []string{"interpreter", "lanes"} {
		out, err := play(t, "rules.star", source, engine, 20)
		if err != nil || slices.Contains(out.Columns[0].Values, 0) {
			t.Errorf("%s gives the wrong text: %v", engine, err)
		}
	}
}
