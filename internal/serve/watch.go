package serve

import (
	"context"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quietTime lets a program finish saving, which may be several writes and a rename.
	quietTime = 100 * time.Millisecond
	// keptEditions is how many are kept for the baselines that were pinned to them.
	keptEditions = 4
)

// files holds the latest edition that loaded, and loads another when its files are saved.
type files struct {
	options Options
	watcher *fsnotify.Watcher
	past    *recent[string, *edition]
	loading sync.Mutex

	mutex   sync.Mutex
	latest  *edition
	broken  error // why the files as they are now do not load
	paths   map[string]bool
	changed chan struct{} // closed and replaced at any change of latest or broken
}

func openFiles(ctx context.Context, o Options) (*files, error) {
	first, err := loadEdition(ctx, o)
	if err != nil {
		return nil, err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch the files: %w", err)
	}
	f := &files{options: o, watcher: watcher, past: newRecent[string, *edition](keptEditions), paths: map[string]bool{}, changed: make(chan struct{})}
	f.watchPaths(first.study.Paths(), first.notices.Warn)
	f.adopt(first, nil)
	return f, nil
}

func (f *files) now() (latest *edition, changed <-chan struct{}, broken error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.latest, f.changed, f.broken
}

// watchPaths watches the folders of some files. A watch on a file would end when an editor renames another over it.
func (f *files) watchPaths(paths []string, warn func(string)) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, path := range paths {
		path, _ = filepath.Abs(path) // it fails only without a working folder, and then so did loading
		names := []string{path}
		if target, err := filepath.EvalSymlinks(path); err == nil {
			names = append(names, target)
		}
		for _, name := range names {
			f.paths[name] = true
			if err := f.watcher.Add(filepath.Dir(name)); err != nil {
				warn(fmt.Sprintf("%s is not watched, so saving it reloads nothing: %v", name, err))
			}
		}
	}
}

// matters reports whether an event calls for loading again. Broken rules may be waiting for a file that is not yet known.
func (f *files) matters(event fsnotify.Event) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return event.Op != fsnotify.Chmod && (f.paths[event.Name] || f.broken != nil)
}

func (f *files) watch(ctx context.Context) {
	defer f.watcher.Close()
	var quiet <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-f.watcher.Events:
			if f.matters(event) {
				quiet = time.After(quietTime)
			}
		case <-f.watcher.Errors: // events were lost
			quiet = time.After(quietTime)
		case <-quiet:
			f.reload(ctx)
		}
	}
}

func (f *files) reload(ctx context.Context) {
	f.loading.Lock()
	defer f.loading.Unlock()
	loaded, err := loadEdition(ctx, f.options)
	if ctx.Err() != nil {
		return
	}
	if err == nil {
		f.watchPaths(loaded.study.Paths(), loaded.notices.Warn)
	} else {
		f.watchPaths(soughtPaths(ctx, f.options.Target), func(string) {}) // they need not exist
	}
	f.adopt(loaded, err)
}

// adopt takes the outcome of loading, and tells the pages if that is news.
func (f *files) adopt(loaded *edition, broken error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	before, wasBroken := f.latest, fmt.Sprint(f.broken)
	f.broken = broken
	if broken == nil {
		if same, found := f.past.get(loaded.id); found {
			loaded = same // which has its programs compiled
		}
		f.latest = loaded
		f.past.put(loaded.id, loaded, 1)
	}
	if f.latest != before || fmt.Sprint(broken) != wasBroken {
		close(f.changed)
		f.changed = make(chan struct{})
	}
}

// follow sends the form of the latest edition, now and after every change.
func (f *files) follow(ctx context.Context, _ struct{}, out stream) error {
	for {
		latest, changed, broken := f.now()
		out.send("files", map[string]any{"form": latest.form(), "broken": problemOf(broken)})
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// retry loads the files at the user's word, for those on a drive that reports no changes.
func (f *files) retry(ctx context.Context, _ struct{}, _ stream) error {
	f.reload(ctx)
	return nil
}
