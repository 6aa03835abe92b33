package interp

import (
	"path"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/internal/suggest"
)

// A loader is what a machine needs to run the top levels of a program's files.
type loader struct {
	*Program
	files    Files
	parsed   map[string]*tree.File
	mainName string
	loading  []string  // files whose top level is running, outermost first
	unfrozen []*Module // Python files, which those that import them may still change
	packages map[string]*starlarkstruct.Module
}

// execute runs a file's top level, once.
func (m *machine) execute(name string) *Module {
	l := m.loader
	if mod, ok := l.modules[name]; ok {
		if i := slices.Index(l.loading, name); i >= 0 && mod.File.Dialect != tree.Python {
			m.fail("these files load each other: %s, %s", strings.Join(l.loading[i:], ", "), name)
		}
		return mod
	}
	file := l.parsed[name]
	if file == nil {
		_, err := l.files.Read(name) // for the reason
		m.check(err)
		m.fail("%s changed while the rules were loading", name)
		return nil
	}
	mod := newModule(file, NamesOf(file.Dialect))
	l.modules[name] = mod

	l.loading = append(l.loading, name)
	m.runTop(mod)
	l.loading = l.loading[:len(l.loading)-1]
	if file.Dialect == tree.Python {
		l.unfrozen = append(l.unfrozen, mod)
	} else {
		m.freeze(mod)
	}
	return mod
}

func (m *machine) importModule(s *tree.Import) {
	mod := m.findModule(s)
	if s.Whole != nil {
		m.setVariable(s.Whole, m.outermost(s, mod))
	}
	if s.All {
		own := m.frame.Module
		for _, name := range mod.AttrNames() {
			own.starred[name], _ = mod.Attr(name) // it has just been listed
			if binding := own.binding(name); binding != nil {
				own.globals[binding.Index] = own.starred[name]
			}
		}
	}
	for _, member := range s.Members {
		v, _ := mod.Attr(member.From) // the only error is that there is none
		if v == nil {
			m.frame.node = member.To
			m.fail("name %s not found in module %s%s", member.From, s.Module, suggest.Hint(member.From, mod.AttrNames()))
		}
		m.setVariable(member.To, v)
	}
}

// outermost returns what "import a.b" names a: a package that holds b.
func (m *machine) outermost(s *tree.Import, mod starlark.Value) starlark.Value {
	for name := s.Module; !s.Aliased && strings.Contains(name, "."); {
		dot := strings.LastIndex(name, ".")
		parent := name[:dot]
		if known := m.libraryModule(parent); known != nil {
			return known
		}
		if m.loader.packages[parent] == nil {
			m.loader.packages[parent] = &starlarkstruct.Module{Name: parent, Members: starlark.StringDict{}}
		}
		m.loader.packages[parent].Members[name[dot+1:]] = mod
		name, mod = parent, m.loader.packages[parent]
	}
	return mod
}

func (m *machine) libraryModule(name string) starlark.HasAttrs {
	switch {
	case m.loadsLibrary:
		return standard.module(name) // the mutex is held
	case strings.HasPrefix(name, "_") && !m.frame.Module.IsLibrary:
		return nil
	}
	return Standard().Module(name)
}

func (m *machine) findModule(s *tree.Import) starlark.HasAttrs {
	if !s.IsLoad {
		if mod := m.libraryModule(s.Module); mod != nil {
			return mod
		}
	}
	l, from := m.loader, m.frame.Module.File.Name
	if l == nil {
		m.fail("a trial cannot import %s; move this line to the top of the file", s.Module)
	}
	if !s.IsLoad {
		name := l.files.Imported(l.mainName, from, s.Module)
		if name == "" {
			m.fail("there is no module %s, nor a file %s.py beside the rules", s.Module, strings.ReplaceAll(s.Module, ".", "/"))
		}
		return m.execute(name)
	}
	name, err := l.files.Locate(from, s.Module)
	m.check(err)
	if isSheet(name) {
		m.fail("load is for rules files; read a sheet with NAME = table(%q)", s.Module)
	}
	return m.execute(name)
}

func isSheet(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(path.Ext(name)))
}

// Imported returns the full name of the file that "import module" in the file from means, or "".
// It looks beside that file, beside the main one, and among the built-in games.
func (f Files) Imported(main, from, module string) string {
	stem := strings.ReplaceAll(module, ".", "/")
	candidates := [][2]string{}
	for _, beside := range []string{from, main} {
		for _, ending := range []string{".py", ".star", "/__init__.py"} {
			candidates = append(candidates, [2]string{beside, stem + ending})
		}
	}
	for _, candidate := range append(candidates, [2]string{from, "@" + stem + ".star"}) {
		if name, err := f.Locate(candidate[0], candidate[1]); err == nil && f.Exists(name) {
			return name
		}
	}
	return ""
}
