package plots

import (
	"fmt"
	"math"
)

var nan = math.NaN()

func staircase(name string, base float64) Series {
	s := Series{Name: name}
	for x := 10.0; x <= 125; x++ {
		y := base + math.Floor(x*base/400)
		s.Points = append(s.Points, Point{X: x, Y: y, Low: y - 0.1, High: y + 0.1, Jump: true, ID: int(x),
			Spread: &Spread{y - 3, y - 1, y, y + 1, y + 3}})
		if n := len(s.Points); n > 1 && y != s.Points[n-2].Y {
			s.Marks = append(s.Marks, Mark{Low: x - 1, High: x, Label: fmt.Sprintf("step %g→%g", x-1, x)})
		}
	}
	return s
}

func weapons(n int) Curves {
	cv := Curves{X: Axis{Title: "a.str", Whole: true}, Y: Axis{Title: "damage"}, Line: "mean", Band: "95% interval of the mean"}
	for i := range n {
		cv.Series = append(cv.Series, staircase(fmt.Sprintf("двуручный меч %d", i), 10+float64(i)))
	}
	return cv
}

func winRates(columns, rows int, name string) HeatMap {
	h := HeatMap{
		X: Categories{Title: "a.hp", Numeric: name == ""}, Y: Categories{Title: "b.hp", Numeric: name == ""},
		Value: Axis{Title: "win", Percent: true}, Centre: &Rule{0.5, "50%"}, Contour: true,
	}
	for i := range columns {
		h.X.Names = append(h.X.Names, fmt.Sprint(name, i+1))
	}
	for j := range rows {
		h.Y.Names, h.Tiles = append(h.Y.Names, fmt.Sprint(name, j+1)), append(h.Tiles, nil)
		for i := range columns {
			win := float64(i*i+1) / float64(i*i+j*j+2)
			h.Tiles[j] = append(h.Tiles[j], Tile{win, fmt.Sprintf("%.0f%%", 100*win), 1 + j*columns + i})
		}
	}
	h.Tiles[0][0].Value = nan
	return h
}

const longName = "Greatsword of the Eleventh Dawn, reforged in Valorite and thrice blessed"

// samples has every kind of chart, with ordinary data and with awkward data.
func samples() map[string]Chart {
	x := Axis{Title: "damage"}
	parts := []Key{{"win", Blue}, {"draw", Grey}, {"loss", Vermilion}}
	stacks := []Stack{{"katana", 1, []float64{0.5, 0.1, 0.4}, 1, nil, "12"}, {longName, 2, []float64{0.998, 0, 0.002}, 2, nil, "12"}, {"none", 3, []float64{nan, nan, nan}, 3, nil, "12"}}
	rows := []Row{
		{Name: "katana", Note: "19.3 ± 0.4", Group: 1, Estimates: []Estimate{{19.3, 18.9, 19.7, Blue, 1}}},
		{Name: longName, Note: "19.1 ± 0.4", Group: 1, Estimates: []Estimate{{19.1, 18.7, 19.5, Blue, 2}}},
		{Name: "bow", Note: "−4", Target: &Range{3, nan}, Estimates: []Estimate{{-4, nan, nan, Vermilion, 3}, {nan, nan, nan, Blue, 4}}},
	}
	return map[string]Chart{
		"curve":     weapons(1),
		"overlaid":  weapons(4),
		"multiples": weapons(20),
		"constant":  Curves{X: x, Y: x, Series: []Series{{Points: []Point{{X: 1, Y: 7, Low: 7, High: 7, ID: 1}}}}},
		"missing":   Curves{X: x, Y: x, Series: []Series{{Points: []Point{{X: 1, Y: nan, Low: nan, High: nan}}}}},
		"extreme": Curves{X: Axis{Title: "army", Log: true}, Y: x, Series: []Series{{Points: []Point{
			{X: 1, Y: -1e308}, {X: 1e3, Y: 1e15, Low: nan}, {X: 1e6, Y: 3e15, High: math.Inf(1)}}}}},
		"histogram": Histogram{X: Axis{Title: "swings", Whole: true},
			Bins:  []Bin{{0.5, 1.5, 0.2, 1}, {1.5, 2.5, 0.7, 2}, {2.5, 3.5, 0.1, 3}, {8.5, 9.5, 1e-7, 4}},
			Marks: []Quantile{{2, "median 2"}, {1.9, "mean 1.90"}, {3, "95th percentile 3"}}},
		"intervals": Intervals{X: x, Rows: rows, Whisker: "95% interval", Target: "allowed"},
		"bars":      Intervals{X: x, Rows: rows, Bars: true, Keys: parts, Rules: []Rule{{0, "no change"}}},
		"boxes":     Boxes{X: x, Rows: []Box{{"katana", &Spread{1, 2, 3, 5, 9}, 3.4, 1}, {"bow", nil, nan, 2}}},
		"stacks":    Stacks{Parts: parts, Stacks: stacks},
		"columns":   Stacks{Parts: parts, Stacks: stacks, X: Axis{Title: "level", Whole: true}},
		"heat":      winRates(10, 10, ""),
		"fine":      winRates(100, 100, ""),
		"matrix":    winRates(4, 4, longName),
		"message":   Message("No trial gave kill_time a value."),
	}
}
