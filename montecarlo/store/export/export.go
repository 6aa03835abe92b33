// Package export copies a result folder's tables to CSV, xlsx or Parquet files.
// It stands apart from package store so that a program which only saves results
// does not link those formats.
package export

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/owned"
	"github.com/swingset/swingset/montecarlo/store"
)

// A Format is a kind of file, and its extension.
type Format string

// The formats. CSV and Parquet give a file for each table, and XLSX one workbook with a sheet for each.
const (
	CSV     Format = "csv"
	XLSX    Format = "xlsx"
	Parquet Format = "parquet"
)

// Write exports the tables summary, histograms, cells and, if they were kept, trials
// to dir, which it makes if need be. It returns the files' paths, and a warning for
// each table that is too long for a sheet. Each file is whole or absent.
func Write(ctx context.Context, from *store.Folder, format Format, dir string) (paths, warnings []string, err error) {
	return write(ctx, from, format, dir, nil)
}

// A Sheet is a table of the caller's own, for a workbook.
type Sheet struct {
	Name string
	// Rows starts with the header. A value is nil, a string, a bool or a number.
	Rows [][]any
}

// WriteWorkbook is [Write] for XLSX, with more sheets after the tables. Of a folder that has no Result, it writes those alone.
func WriteWorkbook(ctx context.Context, from *store.Folder, dir string, more []Sheet) (paths, warnings []string, err error) {
	return write(ctx, from, XLSX, dir, more)
}

func write(ctx context.Context, from *store.Folder, format Format, dir string, more []Sheet) (paths, warnings []string, err error) {
	var tables []table
	if from.Result != nil {
		tables = []table{{from.Dir, "summary"}, {from.Dir, "histograms"}, {from.Dir, "cells"}}
	}
	if from.KeptTrials {
		tables = append(tables, table{from.Dir, "trials"})
	}
	save := func(name string, write func(io.Writer) error) {
		if err != nil {
			return
		}
		path := filepath.Join(dir, name+"."+string(format))
		err = writeFile(path, write)
		if err == nil {
			err = owned.RecordExport(from.Dir, path)
		}
		if err != nil {
			err = fmt.Errorf("cannot write %s: %w", path, err)
			return
		}
		paths = append(paths, path)
	}
	switch format {
	case CSV:
		marked := needsByteOrderMark(from.Result)
		for _, t := range tables {
			save(t.name, func(w io.Writer) error { return writeCSV(ctx, w, t, marked) })
		}
	case Parquet:
		for _, t := range tables {
			save(t.name, func(w io.Writer) error { return writeParquet(ctx, w, t) })
		}
	case XLSX:
		tables, warnings, err = fitSheets(ctx, tables, sheetRows)
		sheets, tooLong := listSheets(tables, more)
		warnings = append(warnings, tooLong...)
		save("result", func(w io.Writer) error { return writeWorkbook(ctx, w, sheets) })
	default:
		err = fmt.Errorf("there is no format %q", format)
	}
	return paths, warnings, err
}

// fitSheets leaves out the tables that have more than limit rows. The first is not to be done without.
func fitSheets(ctx context.Context, tables []table, limit int64) (fit []table, warnings []string, err error) {
	for i, t := range tables {
		rows, err := t.rows(ctx)
		if err != nil {
			return nil, nil, err
		}
		if rows <= limit {
			fit = append(fit, t)
			continue
		}
		problem := fmt.Sprintf("the %s table has %s rows, and a sheet holds %s; export it to csv or parquet", t.name, digits.Count(rows), digits.Count(limit))
		if i == 0 {
			return nil, nil, errors.New(problem)
		}
		warnings = append(warnings, problem)
	}
	return fit, warnings, nil
}

func writeFile(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	partial := fmt.Sprintf("%s.%d.partial", path, os.Getpid())
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(partial)
	out := bufio.NewWriterSize(file, 1<<16)
	if err = write(out); err == nil {
		err = out.Flush()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return robustio.Rename(partial, path)
}
