package swingset_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/swingset/swingset/"

// order lists the packages. Each may import only those before it, and a folder
// that is not listed ranks with the one that holds it.
var order = []string{
	"internal/suggest",
	"internal/digits",
	"internal/numeral",
	"internal/records",
	"internal/shell",
	"internal/shorten",
	"internal/owned",
	"internal/portable",
	"distributions",
	"internal/ir",
	"internal/engine/lanes",
	"internal/engine/native",
	"model",
	"internal/odds",
	"internal/engine/exact",
	"internal/rare",
	"internal/sheet",
	"internal/lang/library",
	"internal/lang/builtins",
	"internal/lang/tree",
	"internal/lang/parse",
	"internal/lang/interp",
	"internal/compile/orders",
	"internal/compile/ranges",
	"internal/compile/shapes",
	"internal/compile",
	"model/rules",
	"model/games",
	"montecarlo",
	"montecarlo/store",
	"experiments",
	"internal/study",
	"internal/plots",
	"internal/answer",
	"internal/analysis",
	"internal/cluster",
	"internal/guard",
	"internal/text",
	"internal/page",
	"internal/job",
	"internal/serve",
	"internal/cli/ballast",
	"internal/cli",
	"bench",
	"cmd",
}

// confined lists the dependencies that only one package may import.
var confined = map[string]string{
	"github.com/apache/arrow": "montecarlo/store",
	"go.temporal.io":          "internal/cluster",
	"golang.org/x/exp/rand":   "distributions",
}

// rank returns a package's place in the order, or -1.
func rank(pkg string) int {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if i := slices.Index(order, pkg); i >= 0 {
			return i
		}
	}
	return -1
}

func TestPackageOrder(t *testing.T) {
	checked := 0
	err := filepath.WalkDir(".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && outsideModule(file):
			return filepath.SkipDir
		case strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go"):
			checkImports(t, filepath.ToSlash(file))
			checked++
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}

func outsideModule(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "go.mod"))
	name := filepath.Base(dir)
	return err == nil || name == "testdata" || strings.HasPrefix(name, ".")
}

func checkImports(t *testing.T, file string) {
	parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	pkg := path.Dir(file)
	if rank(pkg) < 0 {
		t.Errorf("%s: its package has no place in the order", file)
		return
	}
	for _, spec := range parsed.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if own, ok := strings.CutPrefix(imported, module); ok && rank(own) > rank(pkg) {
			t.Errorf("%s imports %s, which comes after it", file, own)
		}
		if imported == "C" {
			t.Errorf("%s uses cgo", file)
		}
		for dependency, owner := range confined {
			if strings.HasPrefix(imported, dependency) && rank(pkg) != rank(owner) {
				t.Errorf("%s imports %s, which belongs to %s alone", file, imported, owner)
			}
		}
	}
}
