package cluster

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/swingset/swingset/model/rules"
)

// packRules zips a model's files. The same files give the same bytes, so that a
// worker knows them again in a later job.
func packRules(m *rules.Model) ([]byte, error) {
	var packed bytes.Buffer
	archive, sources := zip.NewWriter(&packed), m.Sources()
	for _, name := range slices.Sorted(maps.Keys(sources.Files)) {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write(sources.Files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	if err := archive.SetComment(sources.Main); err != nil {
		return nil, err
	}
	err := archive.Close()
	return packed.Bytes(), err
}

func loadRules(packed []byte, o order) (*loaded, error) {
	sources, err := unpackRules(packed)
	if err != nil {
		return nil, fmt.Errorf("unpacking the rules: %w", err)
	}
	l := &loaded{name: sources.Main}
	l.model, err = sources.Load(rules.Options{Engine: o.Engine, MaxSteps: o.MaxSteps, Warn: l.warn})
	l.warnings = nil // the job gave these itself, when it loaded the rules
	return l, err
}

func unpackRules(packed []byte) (rules.Sources, error) {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return rules.Sources{}, err
	}
	sources := rules.Sources{Main: archive.Comment, Files: map[string][]byte{}}
	for _, file := range archive.File {
		r, err := file.Open()
		if err == nil {
			sources.Files[file.Name], err = io.ReadAll(r)
		}
		if err != nil {
			return rules.Sources{}, err
		}
	}
	return sources, nil
}
