package parse

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/lang/tree"
)

// FuzzParse requires a bound tree or an error at a line of the text, and Starlark's meaning where it has one.
func FuzzParse(f *testing.F) {
	for _, text := range starlarkCorners {
		f.Add(text)
	}
	for _, forms := range []map[string]string{pythonForms, pythonScopes} {
		for text := range forms {
			f.Add(text)
		}
	}
	f.Add("import random\nL = []\nclass A:\n  x = []\n  def f(s, d=[]): s.x.append(d.pop())\ndef trial(p):\n  a = L\n  a[0] = A().f()")
	f.Add("import sys\ndef f(): return dice(1)\nif __name__ == '__main__':\n  for i in range(100): f(sys.x)")
	f.Add("try:\n  with a as b: yield\nexcept* E as e: raise\nasync def f(): await g()")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := files{"r.py": text, "a.py": "from r import *"}.program("r.py")
		checkError(t, text, err)
		file, err := Parse("r.py", text, anyName)
		checkError(t, text, err)
		if err == nil {
			checkBound(t, file.Top)
		}
		_, err = Parse("r.star", text, anyName)
		checkError(t, text, err)
		// Starlark parses x[1, 2:3], which can only fail, and ends a comment at a zero byte.
		if !strings.Contains(fmt.Sprint(err), "several indexes") && !strings.Contains(text, "\x00") {
			compareWithStarlark(t, "r.star", text)
		}
	})
}

func checkError(t *testing.T, text string, err error) {
	failure, isPlaced := errors.AsType[*tree.Error](err)
	if err != nil && text != "unreadable" && (!isPlaced || !listedPlace.MatchString(failure.Error())) {
		t.Fatalf("the error has no place: %v", err)
	}
}

// checkBound requires each name in a function to index a variable that has that name.
func checkBound(t *testing.T, f *tree.Function) {
	tree.WalkAll(f.Body, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Def:
			checkBound(t, n.Function)
		case *tree.Class:
			checkBound(t, n.Body)
		case *tree.Lambda:
			checkBound(t, n.Function)
		case *tree.Generator:
			inner := *n.Function
			inner.Body = []tree.Stmt{n.Item, n.Clauses[0].Target}
			checkBound(t, &inner)
		case *tree.Name:
			kept := map[tree.Scope][]*tree.Binding{tree.Local: f.Locals, tree.Cell: f.Locals, tree.Free: f.Captures, tree.Global: f.File.Globals}
			if b := n.Binding; b.Scope != tree.Builtin && kept[b.Scope][b.Index].Name != n.Name {
				t.Fatalf("%s at %s is bound to another variable", n.Name, n.Position)
			}
		default:
			return true
		}
		return false
	})
}

var pythonFolder = flag.String("python-folder", "", "a folder of valid Python, such as CPython's library, to parse")

func TestValidPythonIsNeverASyntaxError(t *testing.T) {
	if *pythonFolder == "" {
		t.Skip("needs -python-folder")
	}
	parsed, reasons := 0, map[string]int{}
	err := filepath.WalkDir(*pythonFolder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "test_lib2to3" || entry.Name() == "tokenizedata") {
			return filepath.SkipDir // CPython keeps invalid files there
		}
		if err != nil || filepath.Ext(name) != ".py" {
			return err
		}
		text, err := os.ReadFile(name)
		s := read(name, string(text), anyName)
		parsed++
		if !s.isWhole {
			t.Error(s.word(s.problems[len(s.problems)-1]))
		} else if len(s.problems) == 0 {
			checkBound(t, s.Top)
		}
		for _, p := range s.problems {
			reasons[p.message]++
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Log(parsed, "files")
	for reason, places := range reasons {
		t.Log(places, reason)
	}
}
