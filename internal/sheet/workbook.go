package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/suggest"
)

// Limits on an xlsx workbook.
const (
	maxUnpackedBytes = 96 << 20 // of the parts that are read
	maxIndexBytes    = 8 << 20  // of a part that lists sheets or styles
	maxAttributes    = 100_000  // of one tag
)

// A workbook reads an xlsx file (ECMA-376) as a stream. Libraries for the format
// hold a whole sheet in memory before they tell a cell's type, format or formula,
// and all three are needed to refuse a date or a formula that was never calculated.
type workbook struct {
	parts    map[string]*zip.File // by lower-cased name
	archive  *zip.Reader
	tabs     []workbookTab
	links    []relationship
	names    []definedName
	unpacked uint64
	strings  []string
	formats  []format // by style

	from1904     bool // days are counted from 1904, as on old Macs
	uncalculated bool // its writer asks for every formula to be worked out when it is opened
}

type workbookTab struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	ID    string `xml:"id,attr"`
}

type definedName struct {
	Name    string `xml:"name,attr"`
	Formula string `xml:",chardata"`
}

type relationship struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

func damaged(cause error) error {
	return fmt.Errorf("the workbook is damaged (%s); save it again", brief(cause.Error()))
}

// openWorkbook reads the list of tabs.
func openWorkbook(data []byte) (*workbook, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	w := &workbook{archive: archive, parts: map[string]*zip.File{}}
	for _, part := range archive.File {
		w.parts[strings.ToLower(part.Name)] = part
	}
	if w.parts["xl/workbook.xml"] == nil {
		return nil, errors.New("this is not an xlsx workbook; save it as xlsx or CSV")
	}
	var book struct {
		Tabs       []workbookTab `xml:"sheets>sheet"`
		Names      []definedName `xml:"definedNames>definedName"`
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
	}
	var links struct {
		List []relationship `xml:"Relationship"`
	}
	if err := w.unmarshal("xl/workbook.xml", &book); err != nil {
		return nil, err
	}
	if err := w.unmarshal("xl/_rels/workbook.xml.rels", &links); err != nil {
		return nil, err
	}
	w.from1904, w.uncalculated = book.Properties.From1904, book.Calculation.OnLoad
	w.tabs, w.names, w.links = book.Tabs, book.Names, links.List
	return w, nil
}

func readWorkbook(data []byte, tab string) (*grid, error) {
	w, err := openWorkbook(data)
	if err != nil {
		return nil, err
	}
	chosen, err := chooseTab(w.tabs, tab)
	if err != nil {
		return nil, err
	}
	if err := w.readStrings(w.partOfType("sharedStrings")); err != nil {
		return nil, err
	}
	if err := w.readStyles(w.partOfType("styles")); err != nil {
		return nil, err
	}
	return w.readTab(chosen.Name, w.partOf(chosen))
}

func (w *workbook) partOf(tab workbookTab) string {
	return w.linkedPart(func(r relationship) bool { return r.ID == tab.ID })
}

func (w *workbook) partOfType(kind string) string {
	return w.linkedPart(func(r relationship) bool { return path.Base(r.Type) == kind })
}

func (w *workbook) linkedPart(matches func(relationship) bool) string {
	if i := slices.IndexFunc(w.links, matches); i >= 0 {
		return partName(w.links[i].Target)
	}
	return ""
}

func partName(target string) string {
	if strings.HasPrefix(target, "/") {
		return target[1:]
	}
	return path.Join("xl", target)
}

func chooseTab(tabs []workbookTab, name string) (workbookTab, error) {
	var names []string
	for _, tab := range tabs {
		if name == "" && (tab.State == "" || tab.State == "visible") || name != "" && strings.EqualFold(trim(tab.Name), trim(name)) {
			return tab, nil
		}
		names = append(names, tab.Name)
	}
	if name == "" {
		return workbookTab{}, errors.New("the workbook has no visible sheet")
	}
	return workbookTab{}, fmt.Errorf("there is no sheet %q, only %q%s", name, names[:min(len(names), 20)], suggest.Hint(name, names))
}

// open trusts a part's stated size, since package zip fails a read that passes it.
func (w *workbook) open(name string, limit uint64) (io.ReadCloser, error) {
	part := w.parts[strings.ToLower(name)]
	if part == nil {
		return nil, damaged(fmt.Errorf("it lacks the part %q", name))
	}
	if size := part.UncompressedSize64; size > limit {
		return nil, fmt.Errorf("unpacked, the workbook's part %s is over the limit of %d MiB", brief(name), limit>>20)
	}
	if w.unpacked += part.UncompressedSize64; w.unpacked > maxUnpackedBytes {
		return nil, fmt.Errorf("unpacked, the workbook is over the limit of %d MiB", maxUnpackedBytes>>20)
	}
	content, err := part.Open()
	if err != nil {
		return nil, damaged(err)
	}
	return content, nil
}

func (w *workbook) unmarshal(name string, into any) error {
	content, err := w.open(name, maxIndexBytes)
	if err != nil {
		return err
	}
	defer content.Close()
	if err := xml.NewDecoder(content).Decode(into); err != nil {
		return damaged(err)
	}
	return nil
}

// An xmlHandler is told of a part's elements, each at its end with the text that it ends with.
type xmlHandler interface {
	start(xml.StartElement) error
	end(name string, text []byte) error
}

func (w *workbook) stream(name string, handler xmlHandler) error {
	content, err := w.open(name, maxUnpackedBytes)
	if err != nil {
		return err
	}
	defer content.Close()
	decoder := xml.NewDecoder(&tagLimiter{Reader: content})
	var text []byte
	for depth := 0; err == nil; {
		token, failure := decoder.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			text, err = text[:0], handler.start(token)
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			depth--
			err = handler.end(token.Name.Local, text)
		case nil:
			if errors.Is(failure, io.EOF) && depth == 0 {
				return nil
			}
			return damaged(failure)
		}
	}
	return err
}

// A tagLimiter stops a tag with millions of attributes, each of which the decoder would keep.
type tagLimiter struct {
	io.Reader
	attributes int
}

func (l *tagLimiter) Read(buffer []byte) (int, error) {
	n, err := l.Reader.Read(buffer)
	read := buffer[:n]
	if tag := bytes.LastIndexByte(read, '<'); tag >= 0 {
		read, l.attributes = read[tag:], 0
	}
	if l.attributes += bytes.Count(read, []byte("=")); l.attributes > maxAttributes {
		return 0, errors.New("a tag is too long")
	}
	return n, err
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
