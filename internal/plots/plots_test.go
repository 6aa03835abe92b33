package plots

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// A written is a text on a figure, with the box of its digits.
type written struct {
	text                     string
	left, right, bottom, top vg.Length
}

// uprightTexts draws a figure and returns its texts that are not turned.
func uprightTexts(f Figure, width vg.Length) []written {
	var record recorder.Canvas
	f.draw(draw.NewCanvas(&record, width, f.height(width)))
	var texts []written
	depth := 0
	for _, action := range record.Actions {
		switch a := action.(type) {
		case *recorder.Push:
			depth++
		case *recorder.Pop:
			depth--
		case *recorder.FillString:
			if face := font.DefaultCache.Lookup(a.Font, a.Size); depth == 0 {
				texts = append(texts, written{a.String, a.Point.X, a.Point.X + face.Width(a.String), a.Point.Y, a.Point.Y + 0.72*a.Size})
			}
		}
	}
	return texts
}

func TestNoTextIsClippedOrOverlaps(t *testing.T) {
	for name, chart := range samples() {
		f := Figure{Title: longName + " " + longName, Note: strings.Repeat("неразрывно", 20), Chart: chart}
		for _, width := range []vg.Length{Wide, Narrow} {
			texts := uprightTexts(f, width)
			for i, a := range texts {
				if a.left < 0 || a.right > width+0.01 || a.bottom < 0 || a.top > f.height(width) {
					t.Errorf("%s at %v: %q is clipped", name, width, a.text)
				}
				for _, b := range texts[:i] {
					if a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top {
						t.Errorf("%s at %v: %q overlaps %q", name, width, a.text, b.text)
					}
				}
			}
		}
	}
}

// svgTexts parses an SVG and returns its texts and the names of its elements.
func svgTexts(t *testing.T, svg string) (texts, elements []string) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts, elements
		}
		if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			texts = append(texts, string(token))
		case xml.StartElement:
			elements = append(elements, token.Name.Local)
		}
	}
}

func TestEveryChartIsValidSVG(t *testing.T) {
	for name, chart := range samples() {
		svg := Figure{Title: name, Chart: chart}.SVG(Wide).SVG
		if texts, _ := svgTexts(t, svg); !slices.Contains(texts, name) {
			t.Errorf("%s has no title", name)
		}
		if strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
			t.Errorf("%s has a coordinate that is not a number", name)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `"><script>1</script>&`
	chart := Boxes{X: Axis{Title: name + "\x00\xff\n"}, Rows: []Box{{Name: name}}}
	texts, elements := svgTexts(t, Figure{Title: name, Chart: chart}.SVG(Wide).SVG)
	if slices.Contains(elements, "script") || !slices.Contains(texts, name) {
		t.Errorf("elements %q, texts %q", elements, texts)
	}
}

// A font without Cyrillic would draw the same empty boxes for both words.
func TestCyrillicDrawsInPNG(t *testing.T) {
	var files [2]bytes.Buffer
	for i, title := range []string{"меч", "лук"} {
		if err := (Figure{Title: title, Chart: Message("")}).WritePNG(&files[i]); err != nil {
			t.Fatal(err)
		}
	}
	if bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
		t.Error("two Cyrillic words look the same")
	}
	if config, err := png.DecodeConfig(&files[0]); err != nil || config.Width != 2*Wide {
		t.Errorf("width %d, error %v", config.Width, err)
	}
}

func TestPointsLieWhereTheAxesSay(t *testing.T) {
	points := []Point{{X: 0, Y: 100, ID: 1}, {X: 30, Y: 400, ID: 2}, {X: 100, Y: 900, ID: 3}}
	f := Figure{Chart: Curves{Series: []Series{{Points: points}}}}
	spot := f.SVG(Wide).Spots[1]
	found := 0
	for _, text := range uprightTexts(f, Wide) {
		var off vg.Length
		switch text.text {
		case "30":
			off = (text.left+text.right)/2 - vg.Length(spot.Left)
		case "400":
			off = f.height(Wide) - (text.bottom+text.top)/2 - vg.Length(spot.Top)
		default:
			continue
		}
		if found++; abs(off) > 2 {
			t.Errorf("the point is %v from the label %s", off, text.text)
		}
	}
	if found != 2 {
		t.Errorf("found %d of the two labels", found)
	}
}

func TestAStepIsDrawnUpright(t *testing.T) {
	whole := scale{span: span{0, 10, true}}
	f := newFrame(canvas{Canvas: draw.NewCanvas(new(recorder.Canvas), 400, 400)}, whole, whole)
	points := []Point{{X: 0, Y: 1}, {X: 2, Y: 2}, {X: 4, Y: 8, Jump: true}, {X: 6, Y: nan}, {X: 8, Y: 3}}
	lines := f.trace(points, func(p Point) float64 { return p.Y })
	if len(lines) != 2 || len(lines[0]) != 5 {
		t.Fatalf("want a line of a slope and a step, a gap and a point; got %v", lines)
	}
	if foot, head := lines[0][2], lines[0][3]; foot.X != head.X || abs(foot.X-f.x(3)) > 0.1 || abs(foot.Y-f.y(2)) > 0.1 {
		t.Errorf("the step goes from %v to %v", foot, head)
	}
}

func TestALongLineKeepsItsSpikes(t *testing.T) {
	line := make([]vg.Point, 10_000)
	for i := range line {
		line[i] = vg.Point{X: vg.Length(i) / 100, Y: vg.Length(i % 3)}
	}
	line[4242].Y, line[4243].Y = 90, -90
	if kept := thinned(line); len(kept) > 400 || !slices.Contains(kept, line[4242]) || !slices.Contains(kept, line[4243]) {
		t.Errorf("%d points are kept, or a spike is not", len(kept))
	}
}

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		axis   Axis
		lo, hi float64
		want   string
	}{
		{Axis{}, 0, 1, "0 0.2 0.4 0.6 0.8 1.0"},
		{Axis{Percent: true}, 0.495, 0.505, "49.6% 49.8% 50.0% 50.2% 50.4%"},
		{Axis{Whole: true}, 1, 3, "1 2 3"},
		{Axis{}, -2000, 2000, "−2,000 −1,000 0 1,000 2,000"},
		{Axis{}, 0, 2e6, "0 0.5M 1.0M 1.5M 2.0M"},
		{Axis{Log: true}, 1, 1000, "1 10 100 1,000"},
		{Axis{Percent: true}, 1, 1, "90% 92% 94% 96% 98% 100%"},
		{Axis{Whole: true}, 0, 0, "0 1"},
	} {
		got := strings.Join(labels(c.axis.over(span{c.lo, c.hi, true}, 0).roundTicks(5)), " ")
		if got != c.want {
			t.Errorf("%+v from %g to %g: got %s, want %s", c.axis, c.lo, c.hi, got, c.want)
		}
	}
}

func TestATickOffTheUsualStepsKeepsItsValue(t *testing.T) {
	if got := (scale{Axis: Axis{Percent: true}}).label(0.5-2*0.2, 0.2); got != "10%" {
		t.Errorf("two steps of 20%% below 50%% reads %s", got)
	}
}

func TestWinRatesAreCentredOnEven(t *testing.T) {
	h := HeatMap{Value: Axis{Percent: true}, Centre: &Rule{Value: 0.5}, Tiles: [][]Tile{{{Value: 0.6}, {Value: 0.9}}}}
	s, ramp := h.colours()
	if math.Abs(s.lo-0.1) > 1e-12 || s.hi != 0.9 || along(ramp, s.fraction(0.5)) != rgb(0xF7F7F7) {
		t.Errorf("colours run from %g to %g", s.lo, s.hi)
	}
	if h.crossesCentre() {
		t.Error("a map that is all above 50% has a contour")
	}
}

func TestLongNamesThatDifferInTheMiddleStayApart(t *testing.T) {
	var names []string
	var rows []Row
	var series []Series
	for _, element := range []string{"red", "ice", "sun", "sea", "oak", "ash", "fog"} {
		name := strings.Repeat("great ", 12) + element + strings.Repeat(" sword", 12)
		names, rows, series = append(names, name), append(rows, Row{Name: name}), append(series, Series{Name: name, Points: []Point{{X: 1}}})
	}
	tiles := slices.Repeat([][]Tile{make([]Tile, len(names))}, len(names))
	for kind, chart := range map[string]Chart{
		"rows": Intervals{Rows: rows}, "legend": Curves{Series: series[:3]}, "panels": Curves{Series: series},
		"map": HeatMap{X: Categories{Names: names}, Y: Categories{Names: names}, Tiles: tiles},
	} {
		for _, width := range []float64{Wide, Narrow} {
			svg := Figure{Chart: chart}.SVG(width).SVG
			if !strings.Contains(svg, "ice") || !strings.Contains(svg, "sun") {
				t.Errorf("%s at %g: the names have lost what tells them apart", kind, width)
			}
		}
	}
}

func TestOnlyAPagesFigureNeedsATheme(t *testing.T) {
	for name, chart := range samples() {
		f := Figure{Title: name, Chart: chart}
		if themed := f.ThemedSVG(Wide).SVG; strings.Contains(themed, "#FFFFFF") || strings.Contains(themed, "#1C2430") {
			t.Errorf("%s keeps white paper or dark ink in every theme", name)
		}
		if strings.Contains(f.SVG(Wide).SVG, "var(") {
			t.Errorf("%s needs a style sheet as a file", name)
		}
	}
}
