package sheet

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A format is what a workbook's style says of the cells that have it.
type format struct {
	date, time bool // it shows a part of a date, or of a time
	elapsed    bool // it lets the hours pass 24, as [h]:mm does
	origin     origin
}

// literalInFormat matches the parts of a number format whose letters mean nothing,
// but not the [h] of an elapsed time.
var literalInFormat = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^hms][^\]]*\]|\[magenta\]|general|standard|am/pm`)

func parseFormat(code string) (f format) {
	code = literalInFormat.ReplaceAllString(strings.ToLower(code), "")
	f.elapsed = strings.Contains(code, "[h") || strings.Contains(code, "[m") || strings.Contains(code, "[s")
	f.time = f.elapsed || strings.ContainsAny(code, "hs")
	f.date = strings.ContainsAny(code, "yd") || strings.Contains(code, "m") && !f.time
	switch {
	case code == "@":
		f.origin = fromTextFormat
	case f.date && !f.time && strings.Contains(code, "m") && strings.Contains(code, "y") != strings.Contains(code, "d"):
		f.origin = fromShortDate
	}
	return f
}

// builtInFormat returns the code of a format that workbooks give by its number alone
// (ECMA-376, part 1, 18.8.30), or one that [parseFormat] reads alike.
func builtInFormat(id int) string {
	switch {
	case id == 16:
		return "d-mmm"
	case id == 17:
		return "mmm-yy"
	case 18 <= id && id <= 21 || id == 45 || id == 47:
		return "h:mm:ss"
	case id == 46:
		return "[h]:mm:ss"
	case id == 49:
		return "@"
	case 14 <= id && id <= 22 || 27 <= id && id <= 36 || 50 <= id && id <= 58:
		return "yyyy-mm-dd"
	}
	return ""
}

func (w *workbook) readStyles(part string) error {
	if part == "" {
		return nil
	}
	type style struct {
		ID     int    `xml:"numFmtId,attr"`
		Code   string `xml:"formatCode,attr"`
		Quoted bool   `xml:"quotePrefix,attr"`
	}
	var styles struct {
		Custom []style `xml:"numFmts>numFmt"`
		Cells  []style `xml:"cellXfs>xf"`
	}
	if err := w.unmarshal(part, &styles); err != nil {
		return err
	}
	formats := map[int]format{}
	for _, custom := range styles.Custom {
		formats[custom.ID] = parseFormat(custom.Code)
	}
	for _, style := range styles.Cells {
		f, known := formats[style.ID]
		if !known {
			f = parseFormat(builtInFormat(style.ID))
			formats[style.ID] = f
		}
		if style.Quoted {
			f.origin |= fromTextFormat
		}
		w.formats = append(w.formats, f)
	}
	return nil
}

const recalculate = "open the workbook in a spreadsheet program, recalculate it and save it again"

// convert returns the cell that the file stores as c.
func (w *workbook) convert(c storedCell) (Cell, error) {
	if c.origin&fromFormula == 0 {
		return w.convertValue(c)
	}
	// Scripts cannot calculate. Some save no result, and others a 0 with a request to recalculate.
	switch {
	case !c.hasValue || c.text == "" && c.kind != "str":
		return Cell{Value: Unreadable("this formula has no saved result; " + recalculate), Text: "="}, nil
	case w.uncalculated && (c.text == "0" || c.text == ""):
		return Cell{Value: Unreadable("this formula's result was never worked out (the workbook is marked fullCalcOnLoad); " + recalculate), Text: "="}, nil
	}
	cell, err := w.convertValue(c)
	if w.uncalculated {
		cell.origin |= fromStaleResult
	}
	return cell, err
}

// convertValue leaves text without a Value, to be read as in a CSV file.
func (w *workbook) convertValue(c storedCell) (Cell, error) {
	if c.text == "" {
		return Cell{}, nil
	}
	var f format
	if style, _ := strconv.Atoi(c.style); style >= 0 && style < len(w.formats) {
		f = w.formats[style]
	}
	switch c.kind {
	case "s":
		index, err := strconv.Atoi(c.text)
		if err != nil || index < 0 || index >= len(w.strings) {
			return Cell{}, fmt.Errorf("there is no text number %s", c.text)
		}
		c.text = w.strings[index]
	case "b":
		truth := c.text == "1" || c.text == "true"
		return Cell{Value: truth, Text: strings.ToUpper(strconv.FormatBool(truth))}, nil
	case "e":
		return Cell{Value: savedError(c.text), Text: c.text}, nil
	case "d":
		return Cell{Value: c.text, Text: c.text, origin: fromDate | f.origin&fromShortDate}, nil
	case "", "n":
		return w.convertNumber(c, f)
	}
	return Cell{Text: c.text, origin: fromString | f.origin&fromTextFormat}, nil
}

func (w *workbook) convertNumber(c storedCell, f format) (Cell, error) {
	x, err := strconv.ParseFloat(c.text, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return Cell{}, fmt.Errorf("%q is not a number", c.text)
	}
	switch {
	case f.elapsed || f.time && !f.date && x < longestTime || f.date && x < 1 && !w.from1904:
		text := durationText(x)
		return Cell{Value: text, Text: text}, nil
	case f.date || f.time:
		text := w.dateText(x)
		return Cell{Value: text, Text: text, origin: fromDate | f.origin&fromShortDate}, nil
	}
	if c.origin&fromFormula != 0 {
		x = asShown(x)
	}
	value := wholeIfPossible(x)
	return Cell{Value: value, Text: fmt.Sprint(value)}, nil
}

// asShown rounds to the 15 digits that a spreadsheet shows, so that its 1.1 × 70 is 77 and not a hair more.
func asShown(x float64) float64 {
	if shown, err := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 15, 64), 64); err == nil {
		return shown
	}
	return x
}

// Workbooks count time in days.
const (
	secondsInDay = 24 * 60 * 60
	lastDay      = 2_958_465 // 9999-12-31
	longestTime  = 10_000    // more than this, shown as a time of day, is a moment after 1927
)

// durationText writes a count of days as hours, minutes and seconds.
func durationText(days float64) string {
	sign := ""
	if days < 0 {
		sign = "-"
	}
	seconds := int64(math.Round(min(math.Abs(days), lastDay) * secondsInDay))
	return fmt.Sprintf("%s%02d:%02d:%02d", sign, seconds/3600, seconds/60%60, seconds%60)
}

// dateText writes a count of days as the date, and any time, that it stands for.
func (w *workbook) dateText(days float64) string {
	start := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if w.from1904 {
		start = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	whole, part := math.Modf(max(0, min(days, lastDay)))
	moment := start.AddDate(0, 0, int(whole)).Add(time.Duration(math.Round(part*secondsInDay)) * time.Second)
	if part == 0 {
		return moment.Format(time.DateOnly)
	}
	return moment.Format(time.DateTime)
}
