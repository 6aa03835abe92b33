// Package numeral reads numbers as people write them, in sheets, studies and flags:
// a sign, digits in groups, a fraction, an exponent and a per cent sign.
//
// Text such as 1,200 means one thing where the decimal mark is a point and another
// where it is a comma. [Read] gives both meanings, and the caller chooses by what
// else it knows.
package numeral

import (
	"strconv"
	"strings"
)

// MaxLength is the most bytes that a number may have.
const MaxLength = 100

var plainSigns = strings.NewReplacer("−", "-", "–", "-", "’", " ", "'", " ")

// Read returns what text means with a decimal point (1,200.5) and with a decimal
// comma (1.200,5). Each is "" if it means nothing, and otherwise a form such as
// "-1200.5e0", which package strconv and [math/big.Rat] take without loss.
func Read(text string) (withPoint, withComma string) {
	if text == "" || len(text) > MaxLength || strings.Trim(text, "0123456789+-−–.,'’ eE%") != "" {
		return "", ""
	}
	text, percent := strings.CutSuffix(plainSigns.Replace(text), "%")
	text = strings.TrimRight(text, " ")
	exponent := int64(0)
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		var err error
		exponent, err = strconv.ParseInt(text[i+1:], 10, 16)
		if err != nil {
			return "", ""
		}
		text = text[:i]
	}
	if percent {
		exponent -= 2 // exact, where dividing by 100 would round twice
	}
	return plain(text, ".", ",", exponent), plain(text, ",", ".", exponent)
}

// plain rewrites text in which mark starts the fraction and grouper, or a space, parts the thousands.
func plain(text, mark, grouper string, exponent int64) string {
	sign := ""
	if strings.HasPrefix(text, "-") || strings.HasPrefix(text, "+") {
		sign, text = text[:1], text[1:]
	}
	whole, fraction, _ := strings.Cut(text, mark)
	if strings.Contains(whole, " ") {
		grouper = " "
	}
	if strings.Contains(whole, grouper) && !inThousands(strings.Split(whole, grouper)) {
		return ""
	}
	whole = strings.ReplaceAll(whole, grouper, "")
	if whole+fraction == "" || strings.Trim(whole+fraction, "0123456789") != "" {
		return ""
	}
	return sign + whole + "." + fraction + "e" + strconv.FormatInt(exponent, 10)
}

func inThousands(groups []string) bool {
	for _, group := range groups[1:] {
		if len(group) != 3 {
			return false
		}
	}
	return len(groups[0]) >= 1 && len(groups[0]) <= 3 && groups[0][0] != '0'
}
