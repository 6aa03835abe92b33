package study

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/swingset/swingset/internal/sheet"
)

// With returns a copy of the study that has more settings. Each replaces what the study sets or varies, as --set does.
func (s *Study) With(settings ...Setting) *Study {
	copied := *s
	copied.Set, copied.Vary, copied.entries = slices.Clone(s.Set), slices.Clone(s.Vary), maps.Clone(s.entries)
	for _, setting := range settings {
		copied.Set, copied.Vary = Replace(copied.Set, setting), remove(copied.Vary, setting.Name)
	}
	return &copied
}

// WithBuilds returns a copy of the study that takes its builds from a table, and not from the file, whose bytes are given.
func (s *Study) WithBuilds(table *sheet.Table, data []byte) *Study {
	copied := s.With()
	copied.heldBuilds = new(s.newBuildsSheet(table, data))
	return copied
}

// WithSources returns a copy of the study whose rules have read these files in place of their own.
func (s *Study) WithSources(files map[string][]byte) *Study {
	copied := s.With()
	copied.sources = files
	return copied
}

// Text returns what the study file says, or nothing if there is none.
func (s *Study) Text() string { return s.text }

// Paths returns the files on disk that the study is made of: its own, its rules, its builds and,
// once they are loaded, all that the rules read. Some may not exist.
func (s *Study) Paths() []string {
	paths := []string{s.file, s.buildsPath()}
	if main := s.rulesPath(); main != "" {
		paths = append(paths, main)
		if target, err := filepath.EvalSymlinks(main); err == nil {
			main = target // whose folder the rules read
		}
		for name := range s.sources {
			if name[0] != '@' {
				paths = append(paths, filepath.Join(filepath.Dir(main), filepath.FromSlash(name)))
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// rulesPath returns where the rules are, or nothing if they are built in.
func (s *Study) rulesPath() string {
	if s.shipped != nil || !IsRulesFile(s.Rules) || s.Rules[0] == '@' {
		return ""
	}
	return s.Path(s.Rules)
}

// buildsPath returns where the sheet of builds is, or nothing if it is built in or there is none.
func (s *Study) buildsPath() string {
	switch {
	case s.FromFlag(Builds):
		return Builds.In(s)
	case s.Has(Builds) && s.shipped == nil:
		return s.Path(Builds.In(s))
	}
	return ""
}
