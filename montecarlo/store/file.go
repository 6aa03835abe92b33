package store

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A fileEntry is the manifest's record of one file.
type fileEntry struct {
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

func entryOf(data []byte) fileEntry {
	sum := sha256.Sum256(data)
	return fileEntry{int64(len(data)), hex.EncodeToString(sum[:])}
}

// verify checks a file against e, and returns its contents if asked to.
func (e fileEntry) verify(path string, keep bool) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is missing; restore it or run the study again", path)
	case err != nil:
		return nil, err
	case info.Size() != e.Size:
		return nil, damaged(path, fmt.Errorf("it has %d bytes, and was saved with %d", info.Size(), e.Size))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var contents bytes.Buffer
	sum := sha256.New()
	to := io.Writer(sum)
	if keep {
		to = io.MultiWriter(sum, &contents)
	}
	if _, err := io.Copy(to, file); err != nil {
		return nil, err
	}
	if hex.EncodeToString(sum.Sum(nil)) != e.SHA256 {
		return nil, damaged(path, errors.New("it has changed since it was saved, for its checksum differs"))
	}
	return contents.Bytes(), nil
}

// checkName refuses a name that would lead out of the folder.
func checkName(name string) error {
	if name == "." || !fs.ValidPath(name) || !filepath.IsLocal(filepath.FromSlash(name)) {
		return fmt.Errorf("%q cannot name a file in a result folder", name)
	}
	return nil
}

// An output is a new file, measured and hashed as it is written.
type output struct {
	buffer *bufio.Writer
	hash   hash.Hash
	size   int64
}

func (o *output) Write(p []byte) (int, error) {
	o.hash.Write(p)
	o.size += int64(len(p))
	return o.buffer.Write(p)
}

// Seek tells the position, which is all that Arrow's writer asks of it.
func (o *output) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekCurrent {
		return 0, errors.ErrUnsupported
	}
	return o.size, nil
}

// writeFile creates a file that will survive a power cut.
func writeFile(path string, fill func(*output) error) (fileEntry, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fileEntry{}, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fileEntry{}, err
	}
	defer file.Close()
	o := &output{buffer: bufio.NewWriterSize(file, 1<<16), hash: sha256.New()}
	err = fill(o)
	// The buffer remembers a failure to write, in plainer words than Arrow's.
	if err := o.buffer.Flush(); err != nil {
		return fileEntry{}, err
	}
	if err != nil {
		return fileEntry{}, err
	}
	if err := file.Sync(); err != nil {
		return fileEntry{}, err
	}
	return fileEntry{o.size, hex.EncodeToString(o.hash.Sum(nil))}, file.Close()
}

func contents(data []byte) func(*output) error {
	return func(o *output) error {
		_, err := o.Write(data)
		return err
	}
}

// cannotWrite words a failure of the file system without naming a temporary file.
func cannotWrite(dir string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	} else if failure, ok := errors.AsType[*os.LinkError](err); ok {
		err = failure.Err
	}
	if isDiskFull(err) {
		return fmt.Errorf("cannot write %s: the disk is full (%w)", dir, err)
	}
	return fmt.Errorf("cannot write %s: %w", dir, err)
}
