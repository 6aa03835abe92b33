package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode returns the text of a file saved as UTF-8, UTF-16, Windows-1251 or
// Windows-1252. The text has no byte order mark, its lines end in "\n", and its
// accents are composed, so that names that look the same are equal.
func Decode(data []byte) (string, error) {
	from, err := guessEncoding(data)
	if err != nil {
		return "", err
	}
	if from != nil {
		if data, err = from.NewDecoder().Bytes(data); err != nil {
			return "", err
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("this is not a text file; save it as UTF-8 text")
	}
	// Editors of the DOS era end a file with Ctrl-Z.
	text := strings.TrimSuffix(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	return norm.NFC.String(lineEnds.Replace(text)), nil
}

// EncodingWarning returns a warning if [Decode] has to guess the file's code page, and otherwise "".
func EncodingWarning(file string, data []byte) string {
	from, _ := guessEncoding(data)
	page, guessed := from.(*charmap.Charmap)
	if !guessed {
		return ""
	}
	first := slices.IndexFunc(data, func(b byte) bool { return b >= utf8.RuneSelf })
	const breaks = " \t\r\n,;|\"'"
	word := data[bytes.LastIndexAny(data[:first], breaks)+1:]
	if end := bytes.IndexAny(word, breaks); end >= 0 {
		word = word[:end]
	}
	word, _ = page.NewDecoder().Bytes(word)
	return fmt.Sprintf("%s is not UTF-8, so its code page was guessed: as %s it has %q; to be sure of its letters, save it as UTF-8",
		file, strings.ReplaceAll(page.String(), " ", "-"), brief(string(word)))
}

// guessEncoding returns nil for UTF-8.
func guessEncoding(data []byte) (encoding.Encoding, error) {
	if order, ok := utf16Order(data); ok {
		if len(data)%2 != 0 {
			return nil, errors.New("this UTF-16 text is cut short; save it again, as UTF-8")
		}
		return unicode.UTF16(order, unicode.IgnoreBOM), nil
	}
	if utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return nil, nil
	}
	if line, damaged := damagedUTF8(data); damaged {
		return nil, fmt.Errorf("line %d is in another encoding than the rest; retype its accented or Cyrillic letters and save the file as UTF-8", line)
	}
	return guessCodePage(data)
}

// utf16Order goes by the byte order mark or, without one, by the zero halves of ASCII characters.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return unicode.BigEndian, true
	}
	order := unicode.LittleEndian
	if zeros[0] > zeros[1] {
		order = unicode.BigEndian
	}
	return order, max(zeros[0], zeros[1]) > len(data)/20+10*min(zeros[0], zeros[1]) && len(data)%2 == 0
}

// damagedUTF8 finds the first bad line of text that is mostly UTF-8.
func damagedUTF8(data []byte) (line int, damaged bool) {
	good, bad := 0, 0
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		if size > 1 {
			good++
		} else if r == utf8.RuneError {
			if bad++; bad == 1 {
				line = 1 + bytes.Count(data[:i], []byte("\n"))
			}
		}
		i += size
	}
	return line, good > bad || bytes.HasPrefix(data, []byte("\ufeff"))
}

// guessCodePage tells Cyrillic from Western text. In both, bytes from 0xC0 up are
// letters, but Cyrillic words have no others, and Western words hardly ever lack them.
func guessCodePage(data []byte) (encoding.Encoding, error) {
	var cyrillic, western, lone, odd int
	isLatin := func(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }
	for i := 0; i < len(data); i++ {
		latin, high, start := 0, 0, i
		for ; i < len(data) && (isLatin(data[i]) || data[i] >= 0x80); i++ {
			switch b := data[i]; {
			case b < 0x80:
				latin++
			case b >= 0xc0:
				high++
			case 0xa1 <= b && b <= 0xaf && b != 0xa8 && b != 0xab && i > start && data[i-1] >= 0x80:
				odd++ // a letter in the Cyrillic of DOS, and a rare sign in that of Windows
			}
		}
		switch {
		case high >= 2 && high > 2*latin:
			cyrillic += high
		case high > 0 && latin > 0:
			western += high
		case high == 1 && strings.IndexByte("\xc0\xd7\xe0\xe8\xe9\xf7", data[start]) < 0: // not À × à è é ÷
			lone++
		}
	}
	switch {
	case odd > 1 && 3*odd > cyrillic+western:
		return nil, errors.New("this text is not UTF-8, UTF-16, Windows-1251 or Windows-1252; save it as UTF-8")
	case cyrillic > western || cyrillic == western && lone > 0:
		return charmap.Windows1251, nil
	}
	return charmap.Windows1252, nil
}
