package store

import (
	"bufio"
	"encoding/binary"
	"maps"
	"os"
	"slices"

	"github.com/swingset/swingset/internal/records"
	"github.com/swingset/swingset/montecarlo"
)

const journalFile = "cells.log"

// A journal saves cells as they grow. A cell's last record is the one that counts.
type journal struct {
	path  string
	file  *os.File
	cells []*montecarlo.Cell // as saved
	sizes []int64            // of their records
	live  int64              // the sum of those
	size  int64              // of the file
}

// newJournal starts a journal of cells in place of any at path.
func newJournal(path string, cells []*montecarlo.Cell) (*journal, error) {
	j := &journal{path: path, cells: slices.Clone(cells), sizes: make([]int64, len(cells))}
	return j, j.rewrite()
}

// rewrite replaces the file with one that has a single record for each cell.
func (j *journal) rewrite() error {
	temporary := j.path + ".new"
	file, err := os.Create(temporary)
	if err != nil {
		return err
	}
	defer os.Remove(temporary)
	defer file.Close()
	begun := map[int]*montecarlo.Cell{}
	for index, cell := range j.cells {
		if cell.Trials > 0 {
			begun[index] = cell
		}
	}
	size, err := j.write(file, begun)
	if err == nil && size > 0 {
		err = file.Sync()
	}
	if err != nil {
		return err
	}
	file.Close() // Windows renames neither an open file nor over one
	j.file.Close()
	if err := os.Rename(temporary, j.path); err != nil {
		return err
	}
	j.size = size
	j.file, err = os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND, 0)
	return err
}

func (j *journal) write(file *os.File, cells map[int]*montecarlo.Cell) (size int64, err error) {
	out := bufio.NewWriterSize(file, 1<<16)
	var record []byte
	for _, index := range slices.Sorted(maps.Keys(cells)) {
		record = binary.AppendUvarint(records.Begin(record[:0]), uint64(index))
		if record, err = cells[index].AppendBinary(record); err != nil {
			return 0, err
		}
		records.Seal(record)
		if _, err := out.Write(record); err != nil {
			return 0, err
		}
		length := int64(len(record))
		size, j.live, j.sizes[index] = size+length, j.live+length-j.sizes[index], length
	}
	return size, out.Flush()
}

// save appends cells that have grown, and drops old records once they are most of the file.
func (j *journal) save(changed map[int]*montecarlo.Cell) error {
	size, err := j.write(j.file, changed)
	if err != nil {
		return err
	}
	for index, cell := range changed {
		j.cells[index] = cell
	}
	if j.size += size; j.size > 3*j.live+1<<20 {
		return j.rewrite()
	}
	return nil
}

// saveAll saves those of a result's cells that have grown since the last checkpoint.
func (j *journal) saveAll(cells []*montecarlo.Cell) error {
	changed := map[int]*montecarlo.Cell{}
	for index, cell := range cells[:min(len(cells), len(j.cells))] {
		if cell.Trials > j.cells[index].Trials {
			changed[index] = cell
		}
	}
	return j.save(changed)
}

func (j *journal) trials() int64 { return totalTrials(j.cells) }

func totalTrials(cells []*montecarlo.Cell) (total int64) {
	for _, cell := range cells {
		total += cell.Trials
	}
	return total
}

// readJournal sets the cells that the journal at path has good records of.
func readJournal(path string, cells []*montecarlo.Cell) {
	file, err := os.Open(path)
	if err != nil {
		return // the run was stopped before its first checkpoint
	}
	defer file.Close()
	records.Scan(file, func(body []byte, _ int64) bool {
		index, size := binary.Uvarint(body)
		cell := new(montecarlo.Cell)
		if size <= 0 || index >= uint64(len(cells)) || cell.UnmarshalBinary(body[size:]) != nil {
			return false
		}
		cells[index] = cell
		return true
	})
}
