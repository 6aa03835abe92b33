package parse

import (
	"slices"

	"github.com/swingset/swingset/internal/lang/tree"
)

// skipMainsHelpers treats a function that only the __main__ block reaches, such as the usual main(), as
// a part of that block: it leaves the tree, and what it holds is not refused. Without a trial it stays,
// since some of it will have to move into one.
func (p *program) skipMainsHelpers() {
	s := p.sources[0]
	for _, m := range p.modules {
		if m.file == s {
			return // another file may call any of them
		}
	}
	if s.globals["trial"] == nil {
		return
	}
	skipped := s.mainsHelpers()
	skippedLines := map[int32]bool{}
	s.Top.Body = slices.DeleteFunc(s.Top.Body, func(statement tree.Stmt) bool {
		def, isDef := statement.(*tree.Def)
		if isDef && skipped[def] {
			for line := def.Position.Line; line <= s.lastLines[def]; line++ {
				skippedLines[line] = true
			}
		}
		return skipped[def]
	})
	s.problems = slices.DeleteFunc(s.problems, func(p problem) bool { return skippedLines[p.at.Line] })
	s.imports = slices.DeleteFunc(s.imports, func(i *tree.Import) bool { return skippedLines[i.Position.Line] })
	s.unbound = slices.DeleteFunc(s.unbound, func(n *tree.Name) bool { return skippedLines[n.Position.Line] })
}

// mainsHelpers finds those functions, and adds the names in them to the block's own.
func (s *source) mainsHelpers() map[*tree.Def]bool {
	eachName := func(code tree.Node, visit func(*tree.Name)) {
		tree.Walk(code, func(n tree.Node) bool {
			if name, ok := n.(*tree.Name); ok {
				visit(name)
			}
			return true
		})
	}
	mentions := map[*tree.Binding]int{} // outside the block, the definition included
	topLevel := map[tree.Stmt]bool{}
	for _, statement := range s.Top.Body {
		topLevel[statement] = true
		eachName(statement, func(name *tree.Name) { mentions[name.Binding]++ })
	}
	helpers := map[*tree.Def]bool{}
	pending := slices.Clone(s.Globals)
	for i := 0; i < len(pending); i++ { // which grows
		variable := pending[i]
		def, isDef := s.origins[variable].statement.(*tree.Def)
		onlyInMain := s.mainNames[variable.Name] && mentions[variable] == 1 && variable.Name != "trial"
		if !isDef || !onlyInMain || !topLevel[def] || helpers[def] || len(def.Decorators) > 0 {
			continue
		}
		helpers[def] = true
		eachName(def, func(name *tree.Name) {
			s.mainNames[name.Name] = true
			mentions[name.Binding]--
			pending = append(pending, name.Binding)
		})
	}
	return helpers
}

// servesOnlyMain holds for an import whose names only the __main__ block uses.
func (s *source) servesOnlyMain(statement *tree.Import, used map[*tree.Binding]bool) bool {
	inMain, elsewhere := false, false
	tree.EachChild(statement, func(n tree.Node) {
		name := n.(*tree.Name)
		inMain = inMain || s.mainNames[name.Name]
		elsewhere = elsewhere || used[name.Binding]
	})
	return inMain && !elsewhere
}
