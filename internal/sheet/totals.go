package sheet

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

var (
	// totalWords are labels that are hardly ever an entry's name.
	totalWords = strings.Split("total,totals,grand total,grand totals,subtotal,sub-total,sub total,totale,totaal,totalt,sum,summe,"+
		"gesamt,gesamtsumme,insgesamt,razem,celkem,toplam,yhteensä,összesen,average,std dev,stdev,standard deviation,"+
		"итог,итого,всего,сумма,среднее,合計,合计,总计,합계", ",")
	// figureWords, alone or first or last in a label, may be either: a build can be called Max.
	figureWords = append(strings.Split("sums,averages,avg,mean,median,min,minimum,max,maximum,count,overall,all,combined,std,deviation,range,"+
		"suma,soma,somme,media,média,moyenne,promedio,mittel,mittelwert,durchschnitt,średnia,средний,средняя,среднем,ср,медиана,мин,макс,平均,σ,∑,ø", ","), totalWords...)
	// fillerWords may stand beside those without making a name of them.
	fillerWords = strings.Split("per,of,the,unit,units,value,values,roster,dev,в,знач,значение", ",")
)

func isTotalWord(label string) bool {
	return slices.Contains(totalWords, strings.ToLower(strings.TrimRight(label, " :")))
}

func wordsOf(label string) []string {
	return strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return strings.ContainsRune(" :.()", r) })
}

func hasFigureWord(label string) bool {
	words := wordsOf(label)
	return len(words) > 0 && (slices.Contains(figureWords, words[0]) || slices.Contains(figureWords, words[len(words)-1]))
}

// namesFigure tells "Avg per unit" and "Max HP" from "All rounder", who may well have the
// mean of each column, and "Max Power", who may have the most.
func (s *sorter) namesFigure(label string) bool {
	if !hasFigureWord(label) {
		return false
	}
	known := slices.Concat(figureWords, fillerWords, s.Names())
	return isTotalWord(label) || !slices.ContainsFunc(wordsOf(label), func(word string) bool { return !slices.Contains(known, word) })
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
	telling                        int // the means of columns whose numbers lie far enough apart for that to be no accident
	// proportions has a value for each column that is the sum of two or more numbers. Columns
	// that are multiples of one another, as in 1, 2, 3 and 10, 20, 30, count once.
	proportions map[float32]bool
}

// areSums reports whether every number is a sum, in at least so many independent columns.
func (a agreement) areSums(columns int) bool {
	return a.sums == a.numbers && len(a.proportions) >= columns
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
					if f.nonZero > 1 && f.sum != 0 && math.Abs(f.sum-x) <= 0.01*math.Abs(x) {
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
			if f := s.figures[c].all[decimalPoint]; f.count > 2 && !showsAs(f.least+(f.most-f.least)/4, f.least, cell.Text) {
				a.telling++
			}
		case isExtreme:
			a.extremes++
		}
	}
	return a
}

// isMedian reports whether row i, one of the sheet's last, is called the median and lies in the middle of each column.
func (s *sorter) isMedian(i int) bool {
	const lastRows = 20 // since each call reads every entry
	row := s.rows[i]
	if i+lastRows < len(s.rows) || !slices.Contains([]string{"median", "медиана"}, strings.Join(wordsOf(s.name(row)), " ")) {
		return false
	}
	for _, column := range s.Columns {
		x, isNumber := row.at(column.Index).size(decimalPoint)
		below, above := 0, 0
		for _, entry := range s.entries {
			switch y, ok := entry.at(column.Index).size(decimalPoint); {
			case ok && y < x:
				below++
			case ok && y > x:
				above++
			}
		}
		if isNumber && 2*max(below, above) > len(s.entries) {
			return false
		}
	}
	return true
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
	plain := s.namesFigure(name)
	switch {
	case named && !closes:
		return a.areSums(1)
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
	case s.follows(i, s.totals) && (plain || agreeing == a.numbers), s.isMedian(i):
		return true
	case hasFigureWord(name) && detached:
		return plain && 2*(agreeing+a.extremes) > a.numbers || agreeing == a.numbers
	case hasFigureWord(name):
		opensBlock := a.numbers > 1 && a.extremes == a.numbers && i+1 < len(s.rows) && s.namesFigure(s.name(s.rows[i+1])) // Min, then Max
		return a.areSums(1) || plain && (a.means == a.numbers || opensBlock)
	}
	return detached && a.areSums(2)
}

// looksLikeTotal reports whether an entry might be totals after all.
func (s *sorter) looksLikeTotal(i int) bool {
	row := s.rows[i]
	if len(s.entries) < 2 || !s.closesGroup(i) && !isTotalWord(s.name(row)) {
		return false
	}
	a, named := s.compare(row), hasFigureWord(s.name(row))
	switch {
	case row.has(fromAggregate), named && s.detached(i):
		return true
	case named:
		return a.means > 0 && a.means == a.numbers
	}
	return a.areSums(2) || a.numbers > 1 && a.telling == a.numbers
}

// checkFirstEntry finds totals that stand above the entries which they sum up.
func (s *sorter) checkFirstEntry() {
	if len(s.entries) < 3 || !s.namesFigure(s.name(s.entries[0])) {
		return
	}
	first, rest := s.entries[0], &sorter{Table: s.Table, figures: make([]columnFigures, len(s.Columns))}
	for _, row := range s.entries[1:] {
		rest.addFigures(row)
	}
	a := rest.compare(first)
	setApart := s.entries[1].Number-first.Number > s.spacing
	switch {
	case a.numbers == 0 || a.sums+a.means < a.numbers:
	case a.areSums(1) || setApart:
		s.totals = slices.Insert(s.totals, 0, first)
		s.entries = s.entries[1:]
	default:
		s.doubtfulTotals = slices.Insert(s.doubtfulTotals, 0, first)
	}
}

// checkLastEntry refuses what may as well be totals that are out of date as an entry called Total.
func (s *sorter) checkLastEntry() error {
	if len(s.entries) < 2 {
		return nil
	}
	last := s.entries[len(s.entries)-1]
	if !isTotalWord(last.at(s.Columns[0].Index).Text) {
		return nil
	}
	return fmt.Errorf("%s (%s): this looks like a row of totals, but its numbers do not sum up the others; if it is one, put an empty row above it, and if it is an entry, move it above another",
		s.place(last.Number, s.Columns[0].Index), brief(s.Columns[0].Name))
}
