package compile

import (
	"github.com/swingset/swingset/internal/compile/shapes"
)

// A variable may hold lists from several places, as a draw pile does that is swapped with the discards. Every use
// of it would be compiled once for each. So lists that meet one on the heap go there too, and share its class.

// maxUnited is the longest list in columns that is moved for this. Each trial would have to fill it.
const maxUnited = 256

// uniteLists takes note of the lists among the symbols that one value can be. It takes effect in the next compilation.
func (c *compiler) uniteLists(ids []int) {
	var first *class
	for _, id := range ids {
		other, onHeap := c.byID[id].(*class)
		switch {
		case !onHeap || other.Kind != shapes.List:
		case first == nil:
			first = other
		case c.holdAlike(first, other):
			c.shareClass(first.key, other.key)
		}
	}
	if first == nil {
		return
	}
	for _, id := range ids {
		o, inColumns := c.byID[id].(*object)
		if inColumns && o.Kind == shapes.List && len(o.cells) <= maxUnited && !c.hints.onHeap[o.site.key] {
			c.hints.onHeap[o.site.key] = true
			c.regrouped = true
		}
	}
}

// holdAlike reports whether two classes of lists hold one type, so far. Otherwise one class would blur what is known of each.
func (c *compiler) holdAlike(a, b *class) bool {
	var types []string
	for _, class := range []*class{a, b} {
		items := class.factsAt(0).Without(func(id int) bool { return c.byID[id] == nil })
		if !items.Empty() {
			types = append(types, c.typeOf(&dynamic{Facts: items}))
		}
	}
	return len(types) < 2 || types[0] == types[1]
}

func (c *compiler) shareClass(a, b siteKey) {
	a, b = c.hints.classOf(a), c.hints.classOf(b)
	if a != b {
		c.hints.united[b] = a
		c.regrouped = true
	}
}

// classOf returns the key of the class that stands for another.
func (h *hints) classOf(key siteKey) siteKey {
	for {
		next, isUnited := h.united[key]
		if !isUnited {
			return key
		}
		key = next
	}
}
