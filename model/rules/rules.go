// Package rules turns a rules file into a [model.Model]. The language is
// Python, or Starlark
// if the name does not end in .py, as docs/rules.md and docs/python.md describe.
//
// Loading reads the file, and those that it imports or loads, from a confined folder. Their
// top levels run once, and leave the function trial and the declared parameters.
// The bytes that were read are kept as the model's [Sources].
//
// A player then compiles trial for the engine that [Options] chose. The
// interpreter, which defines what rules mean, plays whatever that engine cannot,
// so that every engine gives the same digits and the same errors.
package rules

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/model"
)

// Options says how to load and play rules. The zero value is ready to use.
type Options struct {
	// Library holds the files that rules reach with an @, as in "@uo/damage.star".
	Library fs.FS
	// Engine is auto (the default), interpreter, lanes, avx512, avx2, scalar or portable.
	// Only auto may fall back to the interpreter.
	Engine string
	// MaxSteps limits the loop passes of loading; 0 means [model.DefaultMaxSteps].
	MaxSteps int
	// Warn, if set, is told of anything that deserves the user's attention.
	Warn func(message string)
}

// A Model is a loaded rules file. Its methods are safe for concurrent use.
type Model struct {
	options Options
	sources Sources
	program *interp.Program
	params  []model.Param
	root    *group // the shape of p
	choices options
	engine  engine
	surveys surveys

	parsed    map[string]*tree.File
	tables    map[string]*loadedTable // by the call that read each
	sheets    sheets
	templates templates
	original  *Model     // of a copy whose sheets are edited
	open      *openCells // of a copy that is a template
}

var _ model.Model = (*Model)(nil)

// Open loads a rules file from disk. The rules can reach only the file's folder
// and the library.
func Open(file string, o Options) (*Model, error) {
	target, err := filepath.EvalSymlinks(file)
	if err != nil {
		return nil, openError(file, err)
	}
	folder, err := os.OpenRoot(filepath.Dir(target))
	if err != nil {
		return nil, openError(file, err)
	}
	defer folder.Close()
	return Load(folder.FS(), filepath.Base(target), o)
}

func openError(file string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no file %s", file)
	}
	return fmt.Errorf("cannot read %s: %w", file, withoutPath(err))
}

// Load loads the named rules file from files. A name such as "@uo/duel.star"
// is read from the library instead, and files may then be nil.
func Load(files fs.FS, name string, o Options) (*Model, error) {
	return load(folders{files, o.Library}.read, name, o)
}

// Sources holds every file that a model read, byte for byte: enough to load it
// again somewhere else.
type Sources struct {
	// Main names the file that defines the model.
	Main string
	// Files holds rules and tables by names that satisfy [fs.ValidPath]. Those
	// from the library keep their @.
	Files map[string][]byte
}

// Load loads a model from s alone. It ignores o.Library.
func (s Sources) Load(o Options) (*Model, error) { return load(s.read, s.Main, o) }

func (s Sources) read(name string, _ int) ([]byte, error) {
	data, ok := s.Files[name]
	if !ok {
		return nil, fmt.Errorf("there is no file %s among the saved rules", name)
	}
	return data, nil
}

// Sources returns the files that m was loaded from. The caller must not change their bytes.
func (m *Model) Sources() Sources { return Sources{m.sources.Main, maps.Clone(m.sources.Files)} }

// Params lists the parameters in declared order. The cells of its sheets can be set too: see [model.ParamsOf].
func (m *Model) Params() []model.Param { return slices.Clone(m.params) }
