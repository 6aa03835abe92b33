package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// patchWorkbook writes values into cells and results beside formulas. It splices the XML and copies all
// other parts as they are, since a library that rewrites a workbook keeps only what it understands,
// and has no way to save a formula's result.
func patchWorkbook(data []byte, values, results []Edit) ([]byte, error) {
	w, err := openWorkbook(data)
	if err != nil {
		return nil, err
	}
	edits := map[string]map[Location]any{} // by part
	for _, e := range slices.Concat(values, results) {
		tab, err := chooseTab(w.tabs, e.Tab)
		if err != nil {
			return nil, err
		}
		part := strings.ToLower(w.partOf(tab))
		if edits[part] == nil {
			edits[part] = map[Location]any{}
		}
		edits[part][Location{Row: e.Row, Column: e.Column}] = e.Value
	}
	var patched bytes.Buffer
	archive := zip.NewWriter(&patched)
	for _, part := range w.archive.File {
		name := strings.ToLower(part.Name)
		switch {
		case edits[name] != nil:
			err = w.rewrite(archive, part, func(xml []byte) ([]byte, error) { return patchWorksheet(xml, edits[name]) })
		case name == "xl/workbook.xml" && !w.uncalculated && slices.ContainsFunc(results, func(e Edit) bool { return e.Value == uncalculable }):
			err = w.rewrite(archive, part, askForRecalculation)
		default:
			err = archive.Copy(part)
		}
		if err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return patched.Bytes(), err
}

func (w *workbook) rewrite(archive *zip.Writer, part *zip.File, change func([]byte) ([]byte, error)) error {
	content, err := w.open(part.Name, maxUnpackedBytes)
	if err != nil {
		return err
	}
	defer content.Close()
	data, err := io.ReadAll(content)
	if err == nil {
		data, err = change(data)
	}
	if err != nil {
		return damaged(err)
	}
	out, err := archive.CreateHeader(&zip.FileHeader{Name: part.Name, Method: zip.Deflate, Modified: part.Modified})
	if err == nil {
		_, err = out.Write(data)
	}
	return err
}

// patchWorksheet replaces the values of some cells, which it finds by their rows and columns alone.
func patchWorksheet(data []byte, values map[Location]any) ([]byte, error) {
	var patched []byte
	var at Location
	var cell storedElement
	copied, left := 0, len(values)
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for left > 0 {
		from := int(decoder.InputOffset())
		token, err := decoder.RawToken()
		if err != nil {
			return nil, fmt.Errorf("a cell to patch is missing: %w", err)
		}
		to := int(decoder.InputOffset())
		switch element := token.(type) {
		case xml.StartElement:
			at.advance(element)
			switch element.Name.Local {
			case "c":
				cell = storedElement{name: element.Name, from: from, tagEnd: to}
			case "f":
				cell.formulaFrom = from
			}
		case xml.EndElement:
			if element.Name.Local == "f" {
				cell.formulaTo = to
			}
			if value, edited := values[at]; edited && element.Name.Local == "c" {
				patched = append(append(patched, data[copied:cell.from]...), cell.holding(data, value)...)
				copied, left = to, left-1
			}
		}
	}
	return append(patched, data[copied:]...), nil
}

// A storedElement is where a cell's element and any formula in it stand in the XML.
type storedElement struct {
	name                   xml.Name
	from, tagEnd           int
	formulaFrom, formulaTo int
}

var typeAttribute = lazy(`\s+t\s*=\s*("[^"]*"|'[^']*')`)

// holding returns the element with another value. It keeps the formula, and every attribute but the type.
func (e storedElement) holding(data []byte, value any) []byte {
	prefix := e.name.Space
	if prefix != "" {
		prefix += ":"
	}
	var kind, text string
	switch v := value.(type) {
	case int64:
		text = strconv.FormatInt(v, 10)
	case float64:
		text = strconv.FormatFloat(v, 'G', -1, 64)
	case bool:
		kind, text = ` t="b"`, map[bool]string{false: "0", true: "1"}[v]
	case string:
		var escaped strings.Builder
		_ = xml.EscapeText(&escaped, []byte(v)) // a builder cannot fail
		kind, text = ` t="str"`, escaped.String()
	case nil:
		kind = ` t="str"`
	}
	stored := fmt.Sprintf("<%sv>%s</%[1]sv>", prefix, text)
	if _, isText := value.(string); isText && e.formulaTo == 0 { // "str" is for a formula's result
		kind, stored = ` t="inlineStr"`, fmt.Sprintf("<%sis><%[1]st>%s</%[1]st></%[1]sis>", prefix, text)
	}
	if value == uncalculable {
		stored = ""
	}
	tag := bytes.TrimRight(typeAttribute().ReplaceAll(data[e.from:e.tagEnd], nil), "/>")
	return fmt.Appendf(nil, "%s%s>%s%s</%sc>", tag, kind, data[e.formulaFrom:e.formulaTo], stored, prefix)
}

var (
	calculationTag   = lazy(`<(\w+:)?calcPr\b`)
	loadingAttribute = lazy(`\s+fullCalcOnLoad\s*=\s*("[^"]*"|'[^']*')`)
	// beforeCalculation matches the ends of the elements that the format puts before calcPr.
	beforeCalculation = lazy(`</(\w+:)?(?:sheets|functionGroups|externalReferences|definedNames)>|<(\w+:)?definedNames\s*/>`)
)

// askForRecalculation marks a workbook so that a spreadsheet program works out its formulas on opening it.
func askForRecalculation(data []byte) ([]byte, error) {
	const mark = ` fullCalcOnLoad="1"`
	data = loadingAttribute().ReplaceAll(data, nil)
	if tag := calculationTag().FindIndex(data); tag != nil {
		return slices.Concat(data[:tag[1]], []byte(mark), data[tag[1]:]), nil
	}
	ends := beforeCalculation().FindAllSubmatchIndex(data, -1)
	if ends == nil {
		return nil, errors.New("it lists no sheets")
	}
	last := ends[len(ends)-1]
	element := beforeCalculation().Expand(nil, []byte("<${1}${2}calcPr"+mark+"/>"), data, last)
	return slices.Concat(data[:last[1]], element, data[last[1]:]), nil
}
