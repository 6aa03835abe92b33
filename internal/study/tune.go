package study

import (
	"errors"
	"fmt"
	"strings"
)

// The keys that say what a search may change. A gate accepts them too, so that one study serves both.
var (
	Tune = NewKey("tune", readTune, parseTune)
	Lock = NewKey("lock", readLock, parseLock)
)

// A Tuning frees the numbers whose names match a pattern. Its Name is the pattern.
type Tuning struct {
	Setting
	// By is the share of its value by which a number may move either way. If it is 0, Range gives the bounds.
	By    float64
	Range Range // its Step applies in both cases
	Cost  float64
}

const tuneForm = "write {by: 50%} or {from: 10, to: 90}, with a step and a cost if you like"

func readTune(f Field) (tunings []Tuning, err error) {
	if !f.IsMap() {
		return nil, f.Errorf("list the numbers that may change, as in {roster.*.hp: {by: 50%%}}")
	}
	entries, err := f.Entries()
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		t := Tuning{Setting: Setting{Name: TidyName(entry.Key), Where: entry.Where()}, Cost: 1}
		if entry.IsMap() {
			err = t.read(entry)
		} else {
			_, err = ParseField(entry, func(text string) (any, error) { return nil, t.parse(text) })
		}
		if err != nil {
			return nil, err
		}
		tunings = append(tunings, t)
	}
	return tunings, nil
}

func (t *Tuning) read(f Field) error {
	given := map[string]bool{}
	number := func(target *float64, parse func(string) (float64, error)) func(Field) error {
		return func(f Field) (err error) {
			given[f.Key] = true
			*target, err = ParseField(f, parse)
			return err
		}
	}
	err := f.Read(Keys{
		"by":   number(&t.By, parseShare),
		"from": number(&t.Range.Low, ParseNumber),
		"to":   number(&t.Range.High, ParseNumber),
		"step": number(&t.Range.Step, parsePositive),
		"cost": number(&t.Cost, parsePositive),
	})
	if err == nil && (given["from"] != given["to"] || given["by"] == given["from"]) {
		return f.Errorf("%s", tuneForm)
	}
	return err
}

// parse reads the short form: 50%, or LO:HI[:STEP].
func (t *Tuning) parse(text string) (err error) {
	if strings.Contains(text, ":") {
		t.Range, err = ParseRange(text)
	} else {
		t.By, err = parseShare(text)
	}
	return err
}

func parsePositive(text string) (float64, error) {
	x, err := ParseNumber(text)
	if err == nil && x <= 0 {
		err = errors.New("it must be above 0")
	}
	return x, err
}

// parseShare refuses a bare 10, which could mean ten points, ten per cent or ten times.
func parseShare(text string) (float64, error) {
	x, err := parsePositive(text)
	if err == nil && x >= 1 && !strings.Contains(text, "%") {
		err = fmt.Errorf("by is a share of the value, so write %s%%, or give the bounds with from and to", Tidy(text))
	}
	return x, err
}

// parseTune adds the flags to the study's entries. Where two match a name, the later counts.
func parseTune(tunings []Tuning, args []string) ([]Tuning, error) {
	for _, arg := range args {
		setting, err := ParseSetting("--tune", "NAME=SHARE or NAME=LO:HI[:STEP]", arg)
		if err != nil {
			return nil, err
		}
		t := Tuning{Setting: setting, Cost: 1}
		if err := t.parse(setting.Text); err != nil {
			return nil, setting.Errorf("%w", err)
		}
		tunings = append(remove(tunings, t.Name), t)
	}
	return tunings, nil
}

func readLock(f Field) (patterns []Setting, err error) {
	for _, item := range f.Items() {
		text, err := item.Text()
		if err != nil {
			return nil, item.Errorf("list the names that must not change, as in [roster.Footman.*]")
		}
		patterns = append(patterns, Setting{Name: TidyName(text), Where: item.Where()})
	}
	return patterns, nil
}

func parseLock(patterns []Setting, args []string) ([]Setting, error) {
	for _, arg := range args {
		patterns = append(patterns, Setting{Name: TidyName(arg), Where: "--lock " + Shorten(arg)})
	}
	return patterns, nil
}
