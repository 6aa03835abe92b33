package serve

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model/games"
	"github.com/swingset/swingset/model/rules"
)

// soughtPaths returns the files that a target asks for before it fails to load. The one to
// mend may be in a folder that no earlier edition read, and only loading again can tell which.
func soughtPaths(ctx context.Context, target string) []string {
	s, err := study.Open(target)
	if err != nil {
		return nil
	}
	main, err := filepath.EvalSymlinks(s.Path(s.Rules))
	if err != nil {
		return s.Paths()
	}
	sought, _ := job.Await(ctx, func() ([]string, error) {
		root, err := os.OpenRoot(filepath.Dir(main))
		if err != nil {
			return nil, err
		}
		defer root.Close()
		folder := &notingFolder{FS: root.FS(), dir: root.Name()}
		_, err = rules.Load(folder, filepath.Base(main), rules.Options{Library: games.FS, MaxSteps: int(s.MaxSteps)})
		return folder.sought, err
	})
	return append(s.Paths(), sought...)
}

// A notingFolder lists the files that are looked for in it, and the folders on the way to them, which may not exist yet.
type notingFolder struct {
	fs.FS
	dir    string
	sought []string
}

func (f *notingFolder) Stat(name string) (fs.FileInfo, error) {
	for part := name; fs.ValidPath(part) && part != "."; part = path.Dir(part) {
		f.sought = append(f.sought, filepath.Join(f.dir, filepath.FromSlash(part)))
	}
	return fs.Stat(f.FS, name)
}
