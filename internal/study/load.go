package study

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/games"
	"github.com/swingset/swingset/model/rules"
)

// Load reads the study's rules, with the built-in games as their library.
func (s *Study) Load(options rules.Options) (*rules.Model, error) {
	if s.encodingWarning != "" && options.Warn != nil {
		options.Warn(s.encodingWarning)
	}
	m, err := s.load(options)
	if err == nil {
		s.sources = m.Sources().Files
	}
	return m, err
}

// ParamsOf returns all that can be set in the study's rules. A default that they work out from a sheet follows the cells that the study sets.
func (s *Study) ParamsOf(m model.Model) ([]model.Param, error) {
	params, err := model.ParamsOf(m, nil)
	if err != nil {
		return nil, err
	}
	cells := model.Values{}
	for _, setting := range s.Set {
		// An unknown name is reported when the plan is made.
		if p, err := setting.Param(params); err != nil || p.Cell == "" {
			continue
		}
		cells[setting.Name], err = setting.Value(params)
		if err != nil {
			return nil, err
		}
	}
	return model.ParamsOf(m, cells)
}

func (s *Study) load(options rules.Options) (*rules.Model, error) {
	options.Library = games.FS
	file := s.Path(s.Rules)
	_, statErr := os.Stat(file)
	if statErr == nil && s.shipped == nil && filepath.Ext(file) != "" {
		return rules.Open(file, options)
	}
	if scenario, ok := Scenario(s.Rules); ok {
		return rules.Load(nil, "@"+scenario+".star", options)
	}
	if s.shipped != nil {
		return rules.Load(s.shipped, s.Rules, options)
	}
	if statErr != nil && !errors.Is(statErr, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", s.rulesAt, fileError(file, statErr))
	}
	known := games.Scenarios()
	for _, name := range neighbours(file) {
		if IsRulesFile(name) {
			known = append(known, path.Join(path.Dir(s.Rules), filepath.Base(name)))
		}
	}
	return nil, fmt.Errorf("%s: rules: there is no file %s, and no built-in scenario %q%s", s.rulesAt, file, s.Rules, suggest.Hint(s.Rules, known))
}
