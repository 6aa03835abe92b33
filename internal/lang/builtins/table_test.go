package builtins

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/distributions"
)

// receivers has a value of each type that has methods.
func receivers() []starlark.HasAttrs {
	return []starlark.HasAttrs{
		starlark.String("a"), starlark.Bytes("a"), new(starlark.List), new(starlark.Dict), new(starlark.Set),
		NewShape("a record", nil).Record(nil), &Timeline{Axis: SeriesAxis},
	}
}

// reachable returns every function and method that rules can reach, by the name of its row.
func reachable(t *testing.T) map[string]*starlark.Builtin {
	found := map[string]*starlark.Builtin{}
	add := func(prefix string, holder starlark.HasAttrs, names []string) {
		for _, name := range names {
			v, err := holder.Attr(name)
			if err != nil {
				t.Fatal(err)
			}
			if f, ok := v.(*starlark.Builtin); ok {
				found[prefix+"."+name] = f
			}
		}
	}
	for name, v := range Core() {
		switch v := v.(type) {
		case *starlark.Builtin:
			found[name] = v
		case starlark.HasAttrs:
			add(name, v, v.AttrNames())
		}
	}
	for _, receiver := range receivers() {
		names := receiver.AttrNames()
		if _, isRecord := receiver.(*Record); isRecord {
			for name := range recordMethods {
				names = append(names, name)
			}
		}
		add(receiver.Type(), receiver, names)
	}
	return found
}

func TestRowsAndScalarFormsMatchOneForOne(t *testing.T) {
	unclaimed := reachable(t)
	for _, b := range All() {
		if unclaimed[b.Name] == nil {
			t.Errorf("%s has no scalar form, or a second row", b.Name)
		}
		delete(unclaimed, b.Name)
	}
	for name := range unclaimed {
		t.Errorf("%s has no row", name)
	}
}

func TestEveryRowHasOneCompiledForm(t *testing.T) {
	for _, b := range All() {
		form := b.Compiled
		compiles := form.Intrinsic || form.Inline != "" || form.PerLane != 0
		if compiles == form.Traps || form.Inline != "" && form.PerLane != 0 {
			t.Errorf("%s has the form %+v", b.Name, form)
		}
		// These two act before the form is reached, so it sees plain values alone.
		if form.PerLane != 0 && b.Purity&^(TakesNumbers|Defers) != Pure {
			t.Errorf("%s is called for each lane, and its results remembered, but it is not pure", b.Name)
		}
	}
}

// misfit matches the complaints about the number or the names of arguments.
var misfit = regexp.MustCompile(`keyword|missing argument|no argument|arguments?, want|want (at most |at least |exactly )?\d|exactly one|at least one|name each field`)

// The compiler traps any call that does not fit a signature, and takes any that
// does. So the scalar form must draw the same line.
func TestSignaturesAgreeWithScalarForms(t *testing.T) {
	run := NewRun()
	run.Stream = func() *distributions.Stream { return new(distributions.Stream) }
	for _, b := range All() {
		check := func(positional int, names ...string) {
			one := starlark.Value(starlark.MakeInt(1))
			if b.Name == "dice" && positional+len(names) == 1 {
				one = starlark.String("1d6") // a lone argument is dice text
			}
			var kwargs []starlark.Tuple
			for _, name := range names {
				kwargs = append(kwargs, starlark.Tuple{starlark.String(name), one})
			}
			run.Reset(1)
			_, err := starlark.Call(run.Thread, LimitMethod(reachable(t)[b.Name]), slices.Repeat(starlark.Tuple{one}, positional), kwargs)
			_, fits := b.Signature.Bind(positional, names)
			wrongType := err != nil && strings.Contains(err.Error(), "for parameter")
			if fits && err != nil && misfit.MatchString(err.Error()) && !wrongType || !fits && err == nil {
				t.Errorf("%s with %d arguments and %v: fits = %v, but the error is %v", b.Name, positional, names, fits, err)
			}
		}
		params := b.Signature.Params
		if b.Signature.Variadic {
			check(2)
			for _, p := range params {
				check(2, p.Name)
			}
			continue
		}
		for count := range len(params) + 2 {
			check(count)
		}
		for i, p := range params {
			check(i, p.Name)
		}
	}
}

func TestBind(t *testing.T) {
	for _, c := range []struct {
		declaration string
		positional  int
		names       []string
		want        []int // nil if the call does not fit
	}{
		{"f(a, b = 1)", 1, nil, []int{0, Omitted}},
		{"f(a, b = 1)", 0, []string{"b", "a"}, []int{1, 0}},
		{"f(a, b = 1)", 0, []string{"b"}, nil},
		{"f(a, b = 1)", 1, []string{"a"}, nil},
		{"f(a, b = 1)", 3, nil, nil},
		{"f(a, /)", 0, []string{"a"}, nil},
		{"f(a = 1, /, **named)", 1, []string{"a"}, []int{0}},
		{"f(*items, key = absent)", 3, []string{"key"}, []int{3}},
		{"f(*items, key = absent)", 3, []string{"other"}, nil},
	} {
		_, signature := parseDeclaration(c.declaration)
		got, fits := signature.Bind(c.positional, c.names)
		if fits != (c.want != nil) || !slices.Equal(got, c.want) {
			t.Errorf("%s with %d and %v: got %v, %v; want %v", c.declaration, c.positional, c.names, got, fits, c.want)
		}
	}
}
