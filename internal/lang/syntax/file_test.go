package syntax

import (
	"reflect"
	"testing"

	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
)

func mustParse(t *testing.T, text string) *File {
	t.Helper()
	f, err := Parse("r.star", text, builtins.Predeclared())
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// keysOf returns the stream keys of the calls to a name, in the order of a walk.
func keysOf(f *File, callee string) (keys []uint64) {
	ast.Walk(f.Tree, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok && calleeName(call.Fn) == callee {
			keys = append(keys, f.StreamKeys[call])
		}
		return true
	})
	return keys
}

func TestStreamKeysSurviveOtherEdits(t *testing.T) {
	before := keysOf(mustParse(t, "def trial(p):\n  return [chance(0.1), chance(0.2)]"), "chance")
	after := keysOf(mustParse(t, `
def helper(): return 1

def trial(p):
  x = randint(1, 6) + helper()
  return [chance(0.3),
          dice(2, 6), chance(x)]
`), "chance")
	if len(before) != 2 || before[0] == before[1] || !reflect.DeepEqual(before, after) {
		t.Errorf("the keys were %v, and after the edit are %v", before, after)
	}
}

func TestEachFunctionCountsItsOwnCalls(t *testing.T) {
	// A default is evaluated by the outer function, and so is its second call.
	keys := keysOf(mustParse(t, "def f():\n  chance(1)\n  return lambda x = chance(1): chance(1)"), "chance")
	if len(keys) != 3 || keys[0] == keys[1] || keys[0] != keys[2] {
		t.Errorf("got %v, want the first and the last alike", keys)
	}
}

const everyNode = `
load("other.star", "a", b = "c")
def f(x, y = 1, *rest, **named):
    for k, v in {1: 2}.items():
        if not k: continue
        elif k > 1: x += (v)
        else: pass
    while x: x = x[1:2:3] if y else [x[0], (a, b)]
    return [lambda z: z for i in rest if i], {i: 1 for i in named}
f(1, y = 2)
`

func nodesOf(tree *ast.File) (nodes []ast.Node) {
	ast.Walk(tree, func(n ast.Node) bool {
		if n != nil {
			nodes = append(nodes, n)
		}
		return true
	})
	return nodes
}

func TestACopiedTreeSharesNoNode(t *testing.T) {
	f := mustParse(t, everyNode)
	original, copied := nodesOf(f.Tree), nodesOf(f.CopyTree())
	if len(original) != len(copied) {
		t.Fatalf("%d nodes became %d", len(original), len(copied))
	}
	for i, n := range original {
		if n == copied[i] || reflect.TypeOf(n) != reflect.TypeOf(copied[i]) || ast.Start(n) != ast.Start(copied[i]) {
			t.Errorf("the %T at %v is shared or changed", n, ast.Start(n))
		}
	}
}

func TestFunctionsAreFoundByPosition(t *testing.T) {
	f := mustParse(t, everyNode)
	names := map[string]int32{}
	for at, function := range f.Functions {
		names[function.Name] = at.Line
	}
	if want := map[string]int32{"f": 3, "lambda": 9}; !reflect.DeepEqual(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}
