package parse

import (
	"reflect"
	"testing"

	"github.com/swingset/swingset/internal/lang/tree"
)

var pythonForms = map[string]string{
	"-a ** -b ** c * d":                       "(* (- (** a (- (** b c)))) d)",
	"a < b == c is not None":                  "(a < b == c not is None)",
	"a = b, *c = *d, e,":                      "(assign (tuple (starred d) e) a (tuple b (starred c)))",
	"a **= 2; b //= 3;":                       "(**= a 2) (//= b 3)",
	"if (n := f()) > 1: pass":                 "(if ((walrus (call f) n) > 1) {} {})",
	"{a, *b}; {**a, 1: 2}; {x for x in y}":    "(set a (starred b)) (dictdisplay a 1 2) (set-of y x x)",
	"sum(x for x in y if a if b)":             "(call sum (generator y x a b x))",
	"f(a=1, *b, **c, d=2)":                    "(call f (* b) a=1 (** c) d=2)",
	"x = 1_000, 0x_f, 1_0.5e1_0, 1e999":       "(assign (tuple 1000 15 1.05e+11 +inf) x)",
	`x = "a" 'b' r"\n" U"\xe9\d"`:             `(assign "ab\\né\\d" x)`,
	`x = b"\u1" B"\xff"`:                      `(assign b"\\u1\xff" x)`,
	`f"a{{{b}}}" "c" f"{d!r:>{w}.2f}"`:        `(fstring "a{" (field b "") "}c" (fieldr d (fstring ">" (field w "") ".2f")))`,
	`f"{a = }{b=:3}{c!=d}{e["k"]:=5}"`:        `(fstring "a = " (fieldr a "") "b=" (field b "3") (field (c != d) "") (field (index e "k") "=5"))`,
	`f"{f'{a}'}\n" rf"\{b}"`:                  `(fstring (field (fstring (field a "")) "") "\n\\" (field b ""))`,
	"del a, (b.c, d[1:])":                     "(delete a) (delete b.c) (delete (slice d 1 None None))",
	"assert a, 'm'\nraise E() from b":         `(assert a "m") (raise (call E))`,
	"while a: break\nelse: b":                 "(while a {(break)} {b})",
	"for a, *b in *c, d: ...\nelse: e":        "(for (tuple a (starred b)) (tuple (starred c) d) {} {e})",
	"x: list[int] = []\ny: np.ndarray[1:, 2]": "(assign (list) x)",
	"type P[T] = tuple[T, ...]":               `(assign "P" P)`,
	"@a.b(1)\ndef f[T: int](a, /, b: T = 1, *c: int, d, **e) -> T: 'doc'":  "(def (call a.b 1) f (a/ b=1 d! *c **e) {})",
	"class _A(B):\n def __f(s, __x): return s.__y, g(__z=__w__)":           "(class _A B {(def _A__f (s _A__x) {(return (tuple s._A__y (call g __z=__w__)))})})",
	"class A:\n def f(s): super().f(super(A, s).x)":                        "(class A {(def f (s) {(call (super __class__ s).f (super A s).x)})})",
	"from __future__ import annotations\nimport a.b, c as d":               "(import a.b a) (import c d)",
	"from .a import (b as c, d,)\nfrom . import e":                         "(import a b d c d) (import e e)",
	"if __name__ == '__main__':\n try:\n  print 1\nelse: f(__name__)\ng()": `(call f "rules") (call g)`,
	"if '__main__' == __name__: a; b\nc":                                   "c",
	"if a:\n\u00a0\u00a0b\u200bc\u00a0=\u00a0'\u00a0'\n  ﬁ":                `(if a {(assign "\u00a0" bc) fi} {})`,
	"match a:\n case 1 | -2 | K.X: b\n case None as c if d: e\n case _: f": "(assign a <subject>) (if (or (or (<subject> == 1) (<subject> == (- 2))) (<subject> == K.X)) {b} " +
		"{(if (and (and (<subject> is None) (tuple (walrus <subject> c))) d) {e} {f})})",
	"match a, b:\n case ('x'), c: d": "(assign (tuple a b) <subject>) (if (and (and (or (call isinstance <subject> (tuple tuple list range)) (call hasattr <subject> \"popleft\")) " +
		"((call len <subject>) == 2)) ((index <subject> 0) == \"x\")) {(assign (index <subject> 1) c) d} {})",
}

func TestPythonSyntax(t *testing.T) {
	for text, want := range pythonForms {
		if got := (printer{}).all(mustParse(t, "r.PY", text).Top.Body); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
}

var pythonScopes = map[string]string{
	"def f():\n global a\n a = b\ndef g(): a":                "(def f:G () {(assign b:B a:G)}) (def g:G () {a:G})",
	"def f(a):\n def g():\n  nonlocal a\n  a += 1":           "(def f:G (a) {(def g:L () {(+= a:F 1)})})",
	"def f(a):\n class C:\n  a = 1\n  def g(s): a":           "(def f:G (a) {(class C:L {(assign 1 a:L) (def g:L (s) {a:F})})})",
	"class C:\n a = 1\n b = [a for i in a]":                  "(class C:G {(assign 1 a:L) (assign (list-of a:L i:L a:B) b:L)})",
	"def f(b): any((a := i) for i in b); a":                  "(def f:G (b) {(call any:B (generator b:L i:L (walrus i:L a:F))) a:C})",
	"[(a := i) for i in i]":                                  "(list-of i:B i:L (walrus i:L a:G))",
	"def f():\n a: int\n del b\n import c\n a, b, c":         "(def f:G () {(delete b:L) (import c c:L) (tuple a:L b:L c:L)})",
	"def f(a):\n def g():\n  global a\n  return lambda: a":   "(def f:G (a) {(def g:L () {(return (lambda () {(return a:B)}))})})",
	"max(1)\nmax = 2":                                        "(call max:G 1) (assign 2 max:G)",
	"class C:\n def f(s): return (super().x for i in s.all)": "(class C:G {(def f:L (s) {(return (generator s:C.all i:L (super __class__:F s:F).x))})})",
}

func TestPythonScopes(t *testing.T) {
	for text, want := range pythonScopes {
		if got := (printer{scopes: true}).all(mustParse(t, "r.py", text).Top.Body); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestAClassListsItsAttributesAndAnnotations(t *testing.T) {
	class := mustParse(t, "r.py", `
class Unit:
    hp: int
    tags: ClassVar[list[str]] = [t for t in TAGS]
    def heal(self): super().heal()
    hp = 3
`).Top.Body[0].(*tree.Class)
	got := []any{variableNames(class.Attributes), variableNames(class.Body.Locals), class.Annotations}
	want := []any{
		[]string{"tags", "heal", "hp"},
		[]string{"t", "tags", tree.ClassCell, "heal", "hp"},
		[]tree.Annotation{{Name: "hp", Text: "int"}, {Name: "tags", Text: "ClassVar[list[str]]"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// keysOf returns the stream keys of the calls to a name, in the order of a walk.
func keysOf(t *testing.T, text, callee string) (keys []uint64) {
	tree.WalkAll(mustParse(t, "r.py", text).Top.Body, func(n tree.Node) bool {
		if call, ok := n.(*tree.Call); ok && calleeName(call.Fn) == callee {
			keys = append(keys, call.StreamKey)
		}
		return true
	})
	return keys
}

func TestNewFormsCountTheirCallsInSourceOrder(t *testing.T) {
	want := keysOf(t, "x.f(); x.f(); x.f(); x.f(); x.f()", ".f")
	got := keysOf(t, `
def trial(p):
    (x.f() for i in p)
    class A: x.f()
    f"{x.f():{other() + x.f()}}"
    super(A, p).f()
`, ".f")
	if !reflect.DeepEqual(got, want) || want[0] == want[1] {
		t.Errorf("got %v, want %v", got, want)
	}
}
