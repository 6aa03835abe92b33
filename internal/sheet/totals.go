package sheet

import (
	"math"
	"slices"
	"strings"
)

var (
	// totalWords are labels that are hardly ever an entry's name.
	totalWords = strings.Split("total,totals,grand total,grand totals,subtotal,sub-total,sub total,totale,totaal,totalt,sum,summe,"+
		"gesamt,razem,celkem,toplam,average,итог,итого,всего,сумма,среднее,合計,合计,总计,합계", ",")
	// figureWords, alone or first or last in a label, may be either: a build can be called Max.
	figureWords = append(strings.Split("sums,averages,avg,mean,median,min,minimum,max,maximum,count,overall,all,combined,stdev,"+
		"suma,soma,somme,media,média,moyenne,promedio,mittel,mittelwert,durchschnitt,średnia,средний,средняя,平均,σ,∑,ø", ","), totalWords...)
)

func isTotalWord(label string) bool {
	return slices.Contains(totalWords, strings.ToLower(strings.TrimRight(label, " :")))
}

func hasFigureWord(label string) bool {
	words := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return strings.ContainsRune(" :.()", r) })
	return len(words) > 0 && (slices.Contains(figureWords, words[0]) || slices.Contains(figureWords, words[len(words)-1]))
}

// figures sum up some of a column's numbers.
type figures struct {
	count, nonZero          int
	sum, least, most, first float64
}

func (f *figures) add(x float64) {
	if f.count == 0 {
		f.least, f.most, f.first = x, x, x
	}
	f.count++
	if x != 0 {
		f.nonZero++
	}
	f.sum += x
	f.least, f.most = min(f.least, x), max(f.most, x)
}

// columnFigures are those of all entries so far, and of the entries since the last empty
// row or totals. The notation is not known yet, so they are kept in both.
type columnFigures struct{ all, group [2]figures }

func (s *sorter) addFigures(row gridRow) {
	for c, column := range s.Columns {
		for _, n := range []notation{decimalPoint, decimalComma} {
			if x, ok := row.at(column.Index).size(n); ok {
				s.figures[c].all[n].add(x)
				s.figures[c].group[n].add(x)
			}
		}
	}
}

func (s *sorter) startGroup() {
	for c := range s.figures {
		s.figures[c].group = [2]figures{}
	}
}

// An agreement counts a row's numbers, and those that sum up the entries above them.
type agreement struct {
	numbers, sums, means, extremes int
	// proportions has a value for each column that is the sum of two or more numbers. Columns
	// that are multiples of one another, as in 1, 2, 3 and 10, 20, 30, count once.
	proportions map[float32]bool
}

func (s *sorter) compare(row gridRow) agreement {
	a := agreement{proportions: map[float32]bool{}}
	for c, column := range s.Columns {
		cell := row.at(column.Index)
		if !cell.isNumber() {
			continue
		}
		a.numbers++
		var isSum, isMean, isExtreme bool
		for _, n := range []notation{decimalPoint, decimalComma} {
			x, _ := cell.size(n)
			for _, f := range []figures{s.figures[c].all[n], s.figures[c].group[n]} {
				if f.count == 0 {
					continue
				}
				if !isSum && showsAs(f.sum, x, cell.Text) {
					isSum = true
					if f.nonZero > 1 && f.sum != 0 {
						a.proportions[float32(f.first/f.sum)] = true
					}
				}
				isMean = isMean || f.count > 1 && showsAs(f.sum/float64(f.count), x, cell.Text)
				isExtreme = isExtreme || x == f.least || x == f.most || x == float64(f.count)
			}
		}
		switch {
		case isSum:
			a.sums++
		case isMean:
			a.means++
		case isExtreme:
			a.extremes++
		}
	}
	return a
}

// showsAs reports whether exact, rounded to the digits of text, is the number shown.
func showsAs(exact, shown float64, text string) bool {
	digits, percent := strings.CutSuffix(text, "%")
	places := 0
	if mark := strings.LastIndexAny(digits, ".,"); mark >= 0 {
		places = len(strings.TrimSpace(digits[mark+1:]))
	}
	if percent {
		places += 2
	}
	return math.Abs(exact-shown) <= 0.5*math.Pow10(-places)+1e-9*math.Abs(exact)
}

// name returns what a row has in the table's first column or, failing that, the first of its words.
func (s *sorter) name(row gridRow) string {
	if first := row.at(row.first()); first.isText() || row.first() <= s.Columns[0].Index {
		return first.Text
	}
	return ""
}

// isAggregate reports whether a row has a formula such as SUM(B2:B9), and no typed number.
func isAggregate(row gridRow) bool {
	return row.has(fromAggregate) && !slices.ContainsFunc(row.Cells, func(c Cell) bool { return c.isNumber() && c.origin&fromFormula == 0 })
}

func (s *sorter) hasTotalSign(row gridRow) bool {
	name := s.name(row)
	return hasFigureWord(name) || isAggregate(row)
}

// closesGroup reports whether no plain entry comes straight after row i.
func (s *sorter) closesGroup(i int) bool {
	return i+1 == len(s.rows) || s.setApart(i+1) || s.isLine(s.rows[i+1]) || s.hasTotalSign(s.rows[i+1])
}

// isTotal reports whether row i sums up entries above it. The less its name says so, the
// more its numbers and its place must.
func (s *sorter) isTotal(i int) bool {
	if len(s.entries) == 0 {
		return false
	}
	row, name := s.rows[i], s.name(s.rows[i])
	closes, detached := s.closesGroup(i), s.detached(i)
	named := isTotalWord(name)
	if !closes && !named {
		return false
	}
	if closes && isAggregate(row) {
		return true
	}
	a := s.compare(row)
	agreeing := a.sums + a.means
	oneWord := !strings.Contains(name, " ") // "All rounder" may well have the mean of each column, and "Max Power" the most
	switch {
	case named && !closes:
		return a.sums == a.numbers && len(a.proportions) > 0
	case named:
		onlyFormulas := a.numbers == 0 && row.has(fromFormula)
		if len(s.entries) == 1 && !detached { // any number that equals the one above is its sum
			return i+1 == len(s.rows) && (onlyFormulas || a.numbers > 0 && a.sums == a.numbers)
		}
		return detached || onlyFormulas || 2*agreeing > a.numbers
	case a.numbers == 0 || len(s.entries) < 2:
		return false
	case name == "":
		lacksKey := slices.Contains(s.Key, 0) && !s.holdsNumbers(0)
		return agreeing == a.numbers && (detached || lacksKey)
	case hasFigureWord(name) && detached:
		return oneWord && 2*(agreeing+a.extremes) > a.numbers || agreeing == a.numbers
	case hasFigureWord(name):
		return a.sums == a.numbers && len(a.proportions) > 0 || oneWord && a.means == a.numbers
	}
	return detached && a.sums == a.numbers && len(a.proportions) > 1
}

// looksLikeTotal reports whether an entry might be totals after all.
func (s *sorter) looksLikeTotal(i int) bool {
	if len(s.entries) < 2 || !s.closesGroup(i) {
		return false
	}
	row := s.rows[i]
	a, named := s.compare(row), hasFigureWord(s.name(row))
	switch {
	case row.has(fromAggregate), named && s.detached(i):
		return true
	case named:
		return a.means > 0 && a.means == a.numbers
	}
	return a.sums == a.numbers && len(a.proportions) > 1
}
