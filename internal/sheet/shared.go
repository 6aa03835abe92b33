package sheet

import (
	"encoding/xml"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// richText joins the runs of a string, leaving out their phonetic guides.
type richText struct {
	text     []byte
	phonetic bool
}

func (r *richText) start(element xml.StartElement) {
	r.phonetic = r.phonetic || element.Name.Local == "rPh"
}

func (r *richText) end(name string, text []byte) {
	if name == "t" && !r.phonetic {
		r.text = append(r.text, text...)
	}
	r.phonetic = r.phonetic && name != "rPh"
}

// escapedCharacter is how a workbook writes what XML cannot hold.
var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// take returns the text so far, as the same cell of a CSV file would give it.
func (r *richText) take() string {
	text := string(r.text)
	r.text = r.text[:0]
	if strings.Contains(text, "_x") {
		text = lineEnds.Replace(escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16)
			return string(rune(code))
		}))
	}
	return trim(norm.NFC.String(text))
}

// sharedStrings reads the list of texts that cells refer to by number.
type sharedStrings struct {
	list []string
	rich richText
}

func (s *sharedStrings) start(element xml.StartElement) error {
	s.rich.start(element)
	return nil
}

func (s *sharedStrings) end(name string, text []byte) error {
	if s.rich.end(name, text); name == "si" {
		s.list = append(s.list, s.rich.take())
	}
	if len(s.list) > MaxCells {
		return errTooManyCells
	}
	return nil
}

func (w *workbook) readStrings(part string) error {
	if part == "" {
		return nil
	}
	var shared sharedStrings
	err := w.stream(part, &shared)
	w.strings = shared.list
	return err
}
