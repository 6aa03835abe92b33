package parse

import (
	"slices"

	"github.com/swingset/swingset/internal/lang/tree"
)

// A World is what [Program] can see beyond the text of a file.
type World struct {
	// Builtin returns the names that a file of a dialect need not define.
	Builtin func(tree.Dialect) Names
	// Module returns the members of a module of the library, or nil if it has none of that name.
	Module func(name string) Names
	// Locate returns the full name of the rules file that a statement in the file from asks for, or "".
	Locate func(from string, statement *tree.Import) string
	// Read is called once for each full name.
	Read func(name string) (string, error)
}

// A program is a main file with those that it imports and loads.
type program struct {
	World
	sources []*source          // the main one first
	byName  map[string]*source // nil for a file that cannot be read
	modules map[*tree.Import]module
}

// A module is what an import or a load found: a file, a part of the library, or neither.
type module struct {
	name    string
	file    *source
	library Names
	missing bool // and not merely unreadable
}

// Program parses the file main and all that it imports or loads, and returns them by name.
// Nothing runs. All that is wrong in any of them is one [*tree.Error]; but a file that cannot be
// read, or loaded by that name, is only left out, for its statement to report when it runs.
func Program(main string, w World) (map[string]*tree.File, error) {
	text, err := w.Read(main)
	if err != nil {
		return nil, err
	}
	p := &program{World: w, byName: map[string]*source{}, modules: map[*tree.Import]module{}}
	p.add(main, text)
	for i := 0; i < len(p.sources); i++ { // which grows
		for _, statement := range p.sources[i].imports {
			p.modules[statement] = p.find(p.sources[i], statement)
		}
	}

	if p.sources[0].isWhole {
		p.skipMainsHelpers()
	}
	files := map[string]*tree.File{}
	for _, s := range p.sources {
		files[s.Name] = s.File
		if s.isWhole {
			p.checkImports(s)
		}
	}
	if p.sources[0].isWhole {
		plays := p.checkForTrial()
		p.checkChanges(plays)
	}
	if p.hasProblems() {
		return nil, report(p.sources...)
	}
	return files, nil
}

func (p *program) hasProblems() bool {
	return slices.ContainsFunc(p.sources, func(s *source) bool { return len(s.problems) > 0 })
}

func (p *program) add(name, text string) {
	s := read(name, text, p.Builtin(tree.DialectOf(name)))
	p.byName[name] = s
	p.sources = append(p.sources, s)
}

func (p *program) find(from *source, statement *tree.Import) module {
	found := module{name: statement.Module}
	if !statement.IsLoad {
		found.library = p.Module(statement.Module)
	}
	if found.library != nil {
		return found
	}
	name := p.Locate(from.Name, statement)
	if name == "" {
		found.missing = !statement.IsLoad
		return found
	}
	if _, tried := p.byName[name]; !tried {
		p.byName[name] = nil
		text, err := p.Read(name)
		if err == nil {
			p.add(name, text)
		}
	}
	found.file = p.byName[name]
	return found
}

// A reference is what a name stands for, once imports have been followed. It is
// a variable of a file, a member of a module that is not a file, or a whole module.
type reference struct {
	variable *tree.Binding
	file     *source // that has the variable
	module   module
	member   string
}

func (r reference) isModule() bool { return r.module.name != "" && r.member == "" }

// qualified returns such as "random.seed", or "" for a variable.
func (r reference) qualified() string {
	if r.member == "" {
		return r.module.name
	}
	return r.module.name + "." + r.member
}

// maxHops bounds the imports that a name is followed through, since they may form a ring.
const maxHops = 8

// meaning returns what a name, or a dotted name, stands for in s. It is zero for anything else.
func (p *program) meaning(s *source, x tree.Expr) reference {
	switch x := x.(type) {
	case *tree.Name:
		if x.Binding.Scope == tree.Builtin {
			return p.starred(s, x.Name, maxHops)
		}
		return p.variable(s, x.Binding, maxHops)
	case *tree.Attribute:
		if name, ok := x.X.(*tree.Name); ok {
			if outer := p.meaning(s, name); outer.isModule() {
				return p.member(outer.module, x.Name, maxHops)
			}
		}
	}
	return reference{}
}

func (p *program) variable(s *source, variable *tree.Binding, hops int) reference {
	origin := s.origins[variable]
	statement, isImported := origin.statement.(*tree.Import)
	switch {
	case !isImported || origin.count > 1 || hops == 0:
		return reference{variable: variable, file: s}
	case statement.Whole == nil:
		return p.member(p.modules[statement], origin.member, hops-1)
	case statement.Aliased || statement.Whole.Name == statement.Module || p.modules[statement].missing:
		return reference{module: p.modules[statement]}
	}
	return reference{} // the a of "import a.b"
}

func (p *program) member(m module, name string, hops int) reference {
	if m.file == nil {
		return reference{module: m, member: name}
	}
	if variable := m.file.globals[name]; variable != nil {
		return p.variable(m.file, variable, hops)
	}
	return p.starred(m.file, name, hops)
}

// starred finds a name among what "import *" brings to s from the library or straight from a file.
func (p *program) starred(s *source, name string, hops int) reference {
	for _, statement := range slices.Backward(s.starImports) {
		m := p.modules[statement]
		inLibrary := m.library != nil && m.library.Has(name)
		inFile := m.file != nil && m.file.globals[name] != nil
		if hops > 0 && (inLibrary || inFile) {
			return p.member(m, name, hops-1)
		}
	}
	return reference{}
}

// mayImport reports whether "import *" brings a name to s, or might from a file whose names are not all known.
func (p *program) mayImport(s *source, name string) bool {
	return p.starred(s, name, maxHops) != reference{} || slices.ContainsFunc(s.starImports, func(statement *tree.Import) bool {
		m := p.modules[statement]
		return m.library == nil && (m.file == nil || !m.file.isWhole || len(m.file.starImports) > 0)
	})
}
