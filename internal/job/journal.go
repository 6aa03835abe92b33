package job

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/swingset/swingset/internal/records"
	"github.com/swingset/swingset/montecarlo"
)

// A journal is a file of cells, each as it stood on the way to some number of trials.
// Only its index is held in memory. Its first record is a header that its owner chooses.
type journal struct {
	path   string
	header []byte
	file   *os.File // nil while it is closed
	size   int64

	saved map[cellID][]entry
	live  int64 // the size of the records that saved points to
}

// A cellID stands for all that decides a cell's trials, apart from their number.
type cellID [16]byte

// A stage is a cell on its way to a number of trials. Of a stage's records, the longest counts.
type stage struct {
	cell cellID
	goal int64
}

// An entry is a stage's record in the file.
type entry struct {
	goal, trials int64
	at, size     int64
}

// A record's body is the cell's ID, its goal and its trials, and then the cell itself.
const (
	goalAt   = len(cellID{})
	trialsAt = goalAt + 8
	cellAt   = trialsAt + 8
)

// openJournal reads the good records at path, if there is a file, and drops what a crash left after them.
func openJournal(path string, header []byte) (*journal, error) {
	j := &journal{path: path, header: header, saved: map[cellID][]entry{}}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return j, nil
	}
	if err != nil {
		return nil, err
	}
	j.file = file
	j.size = records.Scan(file, func(body []byte, at int64) bool {
		if at == 0 {
			return bytes.Equal(body, header)
		}
		if len(body) < cellAt {
			return false
		}
		j.index(body, at)
		return true
	})
	if err := file.Truncate(j.size); err != nil {
		file.Close()
		return nil, err
	}
	return j, nil
}

// readHeader returns the header of the journal at path, or nil.
func readHeader(path string) (header []byte) {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	records.Scan(file, func(body []byte, _ int64) bool {
		header = slices.Clone(body)
		return false
	})
	return header
}

// index notes the record that has this body, in place of any of the same stage.
func (j *journal) index(body []byte, at int64) {
	id := cellID(body)
	e := entry{
		goal:   int64(binary.LittleEndian.Uint64(body[goalAt:])),
		trials: int64(binary.LittleEndian.Uint64(body[trialsAt:])),
		at:     at,
		size:   int64(records.Head + len(body)),
	}
	j.live += e.size
	for i, earlier := range j.saved[id] {
		if earlier.goal == e.goal {
			j.live -= earlier.size
			j.saved[id][i] = e
			return
		}
	}
	j.saved[id] = append(j.saved[id], e)
}

// trials returns the number of different trials that the journal holds.
func (j *journal) trials() (total int64) {
	for id := range j.saved {
		total += j.longest(stage{id, math.MaxInt64}).trials
	}
	return total
}

// longest returns the record that comes nearest to a stage's goal without passing it, or one of no trials.
func (j *journal) longest(s stage) (best entry) {
	for _, e := range j.saved[s.cell] {
		if e.trials > best.trials && e.trials <= s.goal {
			best = e
		}
	}
	return best
}

// read returns the cell in a record.
func (j *journal) read(e entry) (*montecarlo.Cell, error) {
	record := make([]byte, e.size)
	if _, err := j.file.ReadAt(record, e.at); err != nil {
		return nil, err
	}
	cell := new(montecarlo.Cell)
	return cell, cell.UnmarshalBinary(record[records.Head+cellAt:])
}

// save appends the cells that have come further than the journal knows.
func (j *journal) save(cells map[stage]*montecarlo.Cell) error {
	var batch []byte
	for s, cell := range cells {
		if cell.Trials <= j.longest(s).trials {
			continue
		}
		var err error
		batch, err = appendRecord(batch, s, cell)
		if err != nil {
			return err
		}
	}
	if len(batch) == 0 {
		return nil
	}
	if err := j.append(batch); err != nil {
		return err
	}
	if j.size > 3*j.live+1<<20 {
		return j.compact()
	}
	return nil
}

func appendRecord(batch []byte, s stage, cell *montecarlo.Cell) ([]byte, error) {
	start := len(batch)
	batch = append(records.Begin(batch), s.cell[:]...)
	batch = binary.LittleEndian.AppendUint64(batch, uint64(s.goal))
	batch = binary.LittleEndian.AppendUint64(batch, uint64(cell.Trials))
	batch, err := cell.AppendBinary(batch)
	if err != nil {
		return nil, err
	}
	records.Seal(batch[start:])
	return batch, nil
}

// append writes whole records, and indexes them once they are in the file.
func (j *journal) append(batch []byte) error {
	if err := j.begin(); err != nil {
		return err
	}
	if _, err := j.file.WriteAt(batch, j.size); err != nil {
		return err
	}
	for record := range records.Split(batch) {
		j.index(record[records.Head:], j.size)
		j.size += int64(len(record))
	}
	return nil
}

// begin opens the file, and gives a new one its header.
func (j *journal) begin() error {
	if j.file == nil {
		if err := os.MkdirAll(filepath.Dir(j.path), 0o777); err != nil {
			return err
		}
		file, err := os.OpenFile(j.path, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			return err
		}
		j.file = file
	}
	if j.size > 0 {
		return nil
	}
	record := append(records.Begin(nil), j.header...)
	records.Seal(record)
	if _, err := j.file.WriteAt(record, 0); err != nil {
		return err
	}
	j.size = int64(len(record))
	return nil
}

// compact replaces the file with one that has only the records that count.
func (j *journal) compact() error {
	fresh := &journal{path: j.path + ".new", header: j.header, saved: map[cellID][]entry{}}
	os.Remove(fresh.path) // a crash may have left one
	err := j.copyTo(fresh)
	fresh.close() // Windows renames neither an open file nor over one
	if err != nil {
		os.Remove(fresh.path)
		return err
	}
	j.close()
	if err := os.Rename(fresh.path, j.path); err != nil {
		return err
	}
	j.saved, j.size = fresh.saved, fresh.size
	return j.begin()
}

func (j *journal) copyTo(fresh *journal) error {
	for _, entries := range j.saved {
		for _, e := range entries {
			record := make([]byte, e.size)
			if _, err := j.file.ReadAt(record, e.at); err != nil {
				return err
			}
			if err := fresh.append(record); err != nil {
				return err
			}
		}
	}
	return fresh.file.Sync()
}

func (j *journal) close() {
	if j.file != nil {
		j.file.Close()
		j.file = nil
	}
}
