package plots

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// MaxParts is the most parts that a stack can tell apart by colour.
const MaxParts = 8

// Stacks shows how outcomes share each case's trials: as named bars, or, if X has
// a title, as columns along that axis.
type Stacks struct {
	Parts  []Key
	Stacks []Stack
	X      Axis
	// Amount, if it has a title, says that the parts are amounts of that, and not shares of trials.
	Amount Axis

	exact bool // see [Exact]
}

// A Stack is one case's shares, in the order of the parts.
type Stack struct {
	Name   string
	X      float64 // rising, for columns
	Shares []float64
	ID     int
	// PartIDs, if set, gives each part of a named bar an ID of its own. The bar's own is then that of its note.
	PartIDs []int
	Note    string // stands at the right of a named bar
}

// scale returns the axis along which the parts are stacked.
func (s Stacks) scale() scale {
	if s.Amount.Title == "" {
		return Axis{Title: "share" + ofTrials(s.exact), Percent: true}.over(span{0, 1, true}, 0)
	}
	totals := span{filled: true}
	for i := range s.Stacks {
		totals.add(s.total(i))
	}
	return s.Amount.over(totals, 0.02)
}

// total returns what the percentages on a bar are of.
func (s Stacks) total(stack int) float64 {
	if s.Amount.Title == "" {
		return 1
	}
	total := 0.0
	s.eachPart(stack, func(_ int, _, to float64) { total = to })
	return total
}

func partPaint(key Key) color.NRGBA { return blend(key.Color.paint(), paper, 0.12) }

func (s Stacks) legend() []legendItem {
	items := make([]legendItem, len(s.Parts))
	for i, part := range s.Parts {
		items[i] = legendItem{part.Name, patchSymbol, partPaint(part)}
	}
	return items
}

func (s Stacks) layout() rowLayout {
	r := rowLayout{axis: s.scale().Axis, thickness: 26}
	for _, stack := range s.Stacks {
		r.names, r.notes = append(r.names, stack.Name), append(r.notes, stack.Note)
	}
	return r
}

func (s Stacks) height(width vg.Length) vg.Length {
	if s.X.Title != "" {
		return min(340, 170+width*0.25)
	}
	return s.layout().height(width)
}

func (s Stacks) draw(c canvas) {
	if s.X.Title != "" {
		s.drawColumns(c)
		return
	}
	s.layout().draw(c, s.scale(), func(f frame, i int, y vg.Length) {
		left := c.Min.X
		s.eachPart(i, func(part int, from, to float64) {
			paint := partPaint(s.Parts[part])
			f.fillBox(paint, f.x(from), y-10, f.x(to), y+10)
			if ids := s.Stacks[i].PartIDs; ids != nil {
				f.spot(ids[part], f.x(from), y-10, f.x(to), y+10)
				left = f.Max.X
			}
			if share := (to - from) / s.total(i); f.x(to)-f.x(from) > 34 && (share < 0.995 || share == 1) {
				style := smallFont
				style.Color = inkOn(paint)
				f.write(style, draw.XCenter, f.x((from+to)/2), y, fmt.Sprintf("%.0f%%", 100*share))
			}
		})
		f.spot(s.Stacks[i].ID, left, y-10, c.Max.X, y+10)
	})
}

func (s Stacks) eachPart(stack int, visit func(part int, from, to float64)) {
	total := 0.0
	for part, share := range s.Stacks[stack].Shares {
		if share > 0 && known(share) {
			visit(part, total, total+share)
			total += share
		}
	}
}

// edges returns where the columns meet: half way between neighbours.
func (s Stacks) edges() []float64 {
	n := len(s.Stacks)
	if n == 1 {
		return []float64{s.Stacks[0].X - 0.5, s.Stacks[0].X + 0.5}
	}
	edges := make([]float64, n+1)
	for i := 1; i < n; i++ {
		edges[i] = (s.Stacks[i-1].X + s.Stacks[i].X) / 2
	}
	edges[0], edges[n] = 2*s.Stacks[0].X-edges[1], 2*s.Stacks[n-1].X-edges[n-1]
	return edges
}

func (s Stacks) drawColumns(c canvas) {
	if len(s.Stacks) == 0 {
		return
	}
	edges := s.edges()
	f := newFrame(c, s.X.over(span{edges[0], edges[len(s.Stacks)], true}, 0), s.scale())
	paths := make([]vg.Path, len(s.Parts))
	edge := func(i int) vg.Length { return vg.Length(math.Round(float64(f.x(edges[i])))) }
	for i, stack := range s.Stacks {
		// Of the columns within one point only the last is drawn: rasterising thousands takes minutes.
		left, right := edge(i), edge(i+1)
		if left == right {
			continue
		}
		f.spot(stack.ID, left, f.Min.Y, right, f.Max.Y)
		if right-left > 8 {
			left, right = left+0.75, right-0.75
		}
		s.eachPart(i, func(part int, from, to float64) {
			paths[part] = append(paths[part], box(left, tenths(f.y(from)), right, tenths(f.y(to)))...)
		})
	}
	for part, path := range paths {
		f.fill(partPaint(s.Parts[part]), path)
	}
}
