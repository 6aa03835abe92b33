package compile

import (
	"maps"
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/lang/builtins"
)

func TestEveryBuiltinHasItsCompiledForm(t *testing.T) {
	lib, err := loadLibrary(slices.Collect(maps.Keys(primitives())))
	if err != nil {
		t.Fatal(err)
	}
	unclaimed := intrinsics()
	for _, b := range builtins.All() {
		if _, implemented := unclaimed[b.Name]; implemented != b.Compiled.Intrinsic {
			t.Errorf("%s: the table says intrinsic = %v, but implemented = %v", b.Name, b.Compiled.Intrinsic, implemented)
		}
		delete(unclaimed, b.Name)
		if name := b.Compiled.Inline; name != "" && lib.functions[name] == nil {
			t.Errorf("%s: no lanes file defines %s", b.Name, name)
		}
	}
	for name := range unclaimed {
		t.Errorf("the intrinsic %s has no row", name)
	}
}
