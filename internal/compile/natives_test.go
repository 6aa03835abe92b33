package compile

import (
	"testing"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
)

func TestEveryBuiltinHasItsCompiledForm(t *testing.T) {
	forms := loadForms(newNatives())
	unclaimed := intrinsics()
	for _, b := range builtins.All() {
		if _, implemented := unclaimed[b.Name]; implemented != b.Compiled.Intrinsic {
			t.Errorf("%s: the table says intrinsic = %v, but implemented = %v", b.Name, b.Compiled.Intrinsic, implemented)
		}
		delete(unclaimed, b.Name)
		if name := b.Compiled.Inline; name != "" && forms[name] == nil {
			t.Errorf("%s: no lanes file defines %s", b.Name, name)
		}
	}
	for name := range unclaimed {
		t.Errorf("the intrinsic %s has no row", name)
	}
}

func TestEveryPrimitiveHasItsTwin(t *testing.T) {
	natives := newNatives()
	for _, name := range interp.PrimitiveNames() {
		if _, ok := natives[name]; !ok {
			t.Errorf("the compiler lacks %s", name)
		}
	}
}
