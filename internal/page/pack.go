package page

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"math"
	"regexp"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// A drawnView is a view as the page's script reads it.
type drawnView struct {
	Wide     drawing        `json:"wide"`
	Narrow   drawing        `json:"narrow"`
	Columns  []column       `json:"columns"`
	Flags    map[int]string `json:"flags,omitempty"`
	Remarks  []string       `json:"remarks,omitempty"`
	Commands []command      `json:"commands,omitempty"`
	Replay   []command      `json:"replay,omitempty"`
}

type drawing struct {
	SVG string `json:"svg,omitempty"`
	// Spots has five lists: left, top, right, bottom and ID. Each number is the
	// difference from the one before, which for a grid compresses to almost nothing.
	Spots [5][]int `json:"spots"`
}

type column struct {
	Name    string   `json:"name"`
	Numeric bool     `json:"numeric"`
	Values  []string `json:"values"`
}

func (v view) draw() (drawnView, error) {
	d := drawnView{Columns: v.table.byColumn(), Flags: v.table.flags, Remarks: v.remarks, Commands: v.commands, Replay: v.table.replay}
	if v.figure.Chart == nil {
		return d, nil
	}
	wide, wideErr := v.figure.SVG(plots.Wide)
	narrow, narrowErr := v.figure.SVG(plots.Narrow)
	d.Wide, d.Narrow = newDrawing(wide), newDrawing(narrow)
	return d, errors.Join(wideErr, narrowErr)
}

func newDrawing(from plots.Drawing) drawing {
	d := drawing{SVG: from.SVG}
	var before [5]int
	for _, s := range from.Spots {
		for i, exact := range [5]float64{s.Left, s.Top, s.Right, s.Bottom, float64(s.ID)} {
			value := int(math.Round(exact))
			d.Spots[i], before[i] = append(d.Spots[i], value-before[i]), value
		}
	}
	return d
}

// leadingNumber matches the values that sort by size: "12", "-0.5%", "19.35 ± 0.02", "0% (0% to 1%)".
var leadingNumber = regexp.MustCompile(`^[-+]?[\d,.]+(e[-+]?\d+)?%?($| ±| \(| to )`)

func (t table) byColumn() []column {
	columns := make([]column, len(t.columns))
	for i, name := range t.columns {
		c := column{Name: name, Numeric: true, Values: make([]string, len(t.rows))}
		for j, row := range t.rows {
			c.Values[j] = row[i]
			if c.Numeric && row[i] != "" && row[i] != digits.Missing && (j == 0 || row[i] != c.Values[j-1]) {
				c.Numeric = leadingNumber.MatchString(row[i])
			}
		}
		columns[i] = c
	}
	return columns
}

// pack returns the view as JSON, gzipped, in base 64. Browsers unpack that themselves.
func (d drawnView) pack() (string, error) {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	encoder := json.NewEncoder(zip)
	encoder.SetEscapeHTML(false)
	err := errors.Join(encoder.Encode(d), zip.Close())
	return base64.StdEncoding.EncodeToString(packed.Bytes()), err
}
