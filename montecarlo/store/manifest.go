package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// format rises only when older versions could misread a folder. New fields,
// columns and files do not raise it.
const format = 3

// formatOf returns the lowest format that can hold a result. Format 2 adds series, tallies and splits,
// and parameters that are lists or None. Format 3 adds exact results.
func formatOf(r *montecarlo.Result) int {
	if r.Plan.Exact {
		return 3
	}
	if len(r.Plan.By) > 0 || len(r.Totals) > 0 || slices.ContainsFunc(r.Metrics, isPoint) || slices.ContainsFunc(r.Params, isListOrNone) {
		return 2
	}
	return 1
}

func isListOrNone(p model.Param) bool { return p.IsList() || p.Default == model.None }

func isPoint(m montecarlo.Metric) bool { return m.Part.Shape == model.Series }

type manifest struct {
	Format    int       `json:"format"`
	Name      string    `json:"name,omitempty"`
	Created   time.Time `json:"created"`
	Version   string    `json:"version,omitempty"`
	Engine    string    `json:"engine,omitempty"`
	Command   string    `json:"command,omitempty"`
	Rules     string    `json:"rules,omitempty"`
	Generator int       `json:"generator"`

	Seed       uint64             `json:"seed"`
	Trials     int64              `json:"trials"`
	CellTrials []int64            `json:"cell_trials,omitempty"`
	FirstTrial int64              `json:"first_trial"`
	MaxSteps   int                `json:"max_steps"`
	Precision  map[string]float64 `json:"precision,omitempty"`
	Set        model.Values       `json:"set,omitempty"`
	Cells      []model.Values     `json:"cells,omitempty"`
	Names      []string           `json:"names,omitempty"`
	Vary       []axisEntry        `json:"vary,omitempty"`
	Parameters []paramEntry       `json:"parameters"`
	Metrics    []metricEntry      `json:"metrics"`
	By         []string           `json:"by,omitempty"`
	Order      []string           `json:"order,omitempty"`
	Exact      bool               `json:"exact,omitempty"`

	Files map[string]fileEntry `json:"files"`
	// Checksum covers all the other fields, so that an edited seed cannot mislead a replay.
	Checksum string `json:"checksum"`
}

type axisEntry struct {
	Name   string `json:"name"`
	Values []any  `json:"values"`
}

type paramEntry struct {
	Name    string   `json:"name"`
	Type    string   `json:"type"`            // JSON cannot tell 1.0 from 1
	Value   any      `json:"value,omitempty"` // absent where it varies
	Default any      `json:"default"`
	Min     *float64 `json:"min,omitempty"`
	Max     *float64 `json:"max,omitempty"`
	Choices []any    `json:"choices,omitempty"`
	Doc     string   `json:"doc,omitempty"`
	Origin  string   `json:"origin,omitempty"`
	Whole   bool     `json:"whole,omitempty"`
	Cell    string   `json:"cell,omitempty"`
}

type metricEntry struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	Axis string `json:"axis,omitempty"`
}

// newManifest describes a result. Of the files, it lists only the sources.
func newManifest(r *montecarlo.Result, info Info) *manifest {
	p := r.Plan
	m := &manifest{
		Format: formatOf(r), Name: info.Name, Created: time.Now().UTC().Truncate(time.Second), Version: info.Version,
		Engine: info.Engine, Command: info.Command, Rules: info.Rules, Generator: distributions.GeneratorVersion,
		Seed: p.Seed, Trials: p.Trials, CellTrials: p.CellTrials, FirstTrial: p.First, MaxSteps: p.MaxSteps,
		Precision: p.Precision, Set: p.Set, Cells: p.Cells, Names: p.Names, By: p.By, Order: r.Order, Exact: p.Exact,
		Parameters: []paramEntry{}, Metrics: []metricEntry{}, Files: map[string]fileEntry{},
	}
	for _, axis := range p.Vary {
		m.Vary = append(m.Vary, axisEntry(axis))
	}
	defaults, _ := model.Resolve(r.Params, nil) // the result has already checked them
	for _, p := range r.Params {
		value := defaults[p.Name]
		entry := paramEntry{p.Name, typeName(value), nil, value, ifFinite(p.Min), ifFinite(p.Max), p.Choices, p.Doc, p.Origin, p.Whole, p.Cell}
		if !slices.Contains(r.Varied, p.Name) {
			entry.Value = r.Value(0, p.Name)
		}
		m.Parameters = append(m.Parameters, entry)
	}
	for _, metric := range r.Metrics {
		m.Metrics = append(m.Metrics, metricEntry{metric.Name, metric.Kind.String(), metric.Part.Axis})
	}
	for name, data := range info.Sources {
		m.Files[sourcesPrefix+name] = entryOf(data)
	}
	return m
}

func typeName(value any) string {
	switch value.(type) {
	case int64:
		return "int"
	case float64:
		return "float"
	case bool:
		return "bool"
	case model.List:
		return "list"
	}
	if value == model.None {
		return "none"
	}
	return "string"
}

func ifFinite(bound *float64) *float64 {
	if bound == nil || math.IsInf(*bound, 0) {
		return nil
	}
	return bound
}

// layout returns the result, without trials, of a manifest that has been decoded.
func (m *manifest) layout() (*montecarlo.Result, error) {
	params := make([]model.Param, len(m.Parameters))
	for i, p := range m.Parameters {
		params[i] = model.Param{Name: p.Name, Default: p.typed(p.Default), Doc: p.Doc, Min: p.Min, Max: p.Max, Origin: p.Origin, Whole: p.Whole, Cell: p.Cell}
		for _, choice := range p.Choices {
			params[i].Choices = append(params[i].Choices, p.typed(choice))
		}
	}
	plan := montecarlo.Plan{
		Set: m.Set, Cells: m.Cells, Names: m.Names, Trials: m.Trials, CellTrials: m.CellTrials,
		First: m.FirstTrial, Seed: m.Seed, MaxSteps: m.MaxSteps, Precision: m.Precision, By: m.By, Exact: m.Exact,
	}
	for _, values := range append([]model.Values{m.Set}, m.Cells...) {
		for name, value := range values {
			values[name] = fromJSON(value)
		}
	}
	for _, axis := range m.Vary {
		for i, value := range axis.Values {
			axis.Values[i] = fromJSON(value)
		}
		plan.Vary = append(plan.Vary, montecarlo.Axis(axis))
	}
	return montecarlo.NewResult(params, plan)
}

func (p paramEntry) typed(value any) any {
	value = fromJSON(value)
	if n, ok := value.(int64); ok && p.Type == "float" {
		return float64(n)
	}
	return value
}

func fromJSON(value any) any {
	if value == nil {
		return model.None
	}
	if items, isList := value.([]any); isList {
		for i := range items {
			items[i] = fromJSON(items[i])
		}
		if list, ok := model.NewList(items...); ok {
			return list
		}
	}
	number, ok := value.(json.Number)
	if !ok {
		return value
	}
	if n, err := number.Int64(); err == nil {
		return n
	}
	x, _ := number.Float64() // infinite if too large, which the plan's checks refuse
	return x
}

func (m *manifest) encode() ([]byte, error) {
	data, err := json.Marshal(m)
	if err == nil {
		m.Checksum, err = checksum(data)
	}
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err = encoder.Encode(m)
	return out.Bytes(), err
}

// checksum hashes a manifest's other fields, unknown ones too, in a form that
// does not depend on spacing or the order of keys.
func checksum(data []byte) (string, error) {
	var fields map[string]any
	if err := decode(data, &fields); err != nil {
		return "", err
	}
	delete(fields, "checksum")
	canonical, err := json.Marshal(fields)
	return entryOf(canonical).SHA256, err
}

func decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}

var errNewer = errors.New("upgrade Swingset to read it")

func readManifest(dir string) (*manifest, error) {
	path := filepath.Join(dir, manifestFile)
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; name the result's folder", dir)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var head struct{ Format int }
	err = json.Unmarshal(data, &head)
	switch hasTables := exists(filepath.Join(dir, summaryFile)); {
	case head.Format < 1 && !hasTables:
		return nil, fmt.Errorf("%s is not a result folder: its %s is not Swingset's", dir, manifestFile)
	case err != nil:
		return nil, damaged(path, err)
	case head.Format > format:
		return nil, fmt.Errorf("%s has format %d, which is newer than this version's format %d; %w", dir, head.Format, format, errNewer)
	}
	m := new(manifest)
	if err := decode(data, m); err != nil {
		return nil, damaged(path, err)
	}
	if sum, err := checksum(data); err != nil || sum != m.Checksum {
		return nil, damaged(path, errors.New("it has changed since it was saved, for its checksum differs"))
	}
	return m, nil
}
