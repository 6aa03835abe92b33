package page

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"math"
	"regexp"
	"slices"
	"sync"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// A drawnView is a view as the page's script reads it.
type drawnView struct {
	Wide     drawing             `json:"wide"`
	Narrow   drawing             `json:"narrow"`
	Columns  []column            `json:"columns"`
	Flags    map[int]answer.Tone `json:"flags,omitempty"`
	Remarks  []string            `json:"remarks,omitempty"`
	Commands []answer.Command    `json:"commands,omitempty"`
	Replays  *drawnReplays       `json:"replays,omitempty"`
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

// drawView draws a view at both of a report's widths.
func drawView(v answer.View, replays *replays) drawnView {
	d := drawAt(v, plots.Wide)
	d.Replays = replays.in(v)
	if v.Figure.Chart != nil {
		d.Narrow = newDrawing(v.Figure.ThemedSVG(plots.Narrow))
	}
	return d
}

func drawAt(v answer.View, width float64) drawnView {
	table := v.Table.Text(answer.Full, len(v.Table.Rows))
	d := drawnView{Columns: byColumn(table), Flags: map[int]answer.Tone{}, Remarks: v.Remarks, Commands: v.Commands}
	for row, tone := range table.Tones {
		if tone != "" {
			d.Flags[row] = tone
		}
	}
	if v.Figure.Chart != nil {
		d.Wide = newDrawing(v.Figure.ThemedSVG(width))
	}
	return d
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
var leadingNumber = regexp.MustCompile(`^<?[-+]?[\d,.]+(e[-+]?\d+)?%?($| ±| \(| to )`)

// byColumn turns a table on its side, and leaves out any column with nothing in it.
func byColumn(t answer.TextTable) []column {
	columns := make([]column, 0, len(t.Columns))
	for i, head := range t.Columns {
		c := column{Name: head.Title, Numeric: true, Values: make([]string, len(t.Rows))}
		for j, row := range t.Rows {
			c.Values[j] = row[i]
			if c.Numeric && row[i] != "" && row[i] != digits.Missing && (j == 0 || row[i] != c.Values[j-1]) {
				c.Numeric = leadingNumber.MatchString(row[i])
			}
		}
		if len(t.Rows) == 0 || slices.Max(c.Values) != "" {
			columns = append(columns, c)
		}
	}
	return columns
}

// A compressor takes longer to make than to pack a small view.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// pack returns a value as JSON, gzipped, in base 64. Browsers unpack that themselves.
func pack(value any) (string, error) {
	var packed bytes.Buffer
	zip, _ := compressors.Get().(*gzip.Writer)
	defer compressors.Put(zip)
	zip.Reset(&packed)
	encoder := json.NewEncoder(zip)
	encoder.SetEscapeHTML(false)
	err := errors.Join(encoder.Encode(value), zip.Close())
	return base64.StdEncoding.EncodeToString(packed.Bytes()), err
}
