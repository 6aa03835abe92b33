package exact

import (
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A log is a list that is only added to, such as a history that is reported as a series. Its items are
// reported as they come, so the state needs only their number, and the last of them if that is read.
type log struct {
	column    int // that reports it, or −1
	keepsLast bool
}

// findLogs marks the nodes that add to logs, and drops the logs that nothing reads at all.
func (p *plan) findLogs(reported []*node, wasDoubted map[ir.Value]bool) {
	var lists []*node
	uses := map[*node][]*node{}
	reach(map[*node]bool{}, slices.Concat(p.top.effects, p.results, reported), func(n *node) {
		if n.op == ir.New && n.in[1] == p.no {
			lists = append(lists, n)
		}
		use := func(m *node) {
			if m != nil && m.op == ir.New {
				uses[m] = append(uses[m], n)
			}
		}
		n.eachOperand(use)
		use(n.next)
	})
	for _, list := range lists {
		found, isRead := p.logOf(list, uses[list])
		if found == nil || wasDoubted[list.at] || slices.Contains(p.results, list) {
			continue
		}
		for _, use := range uses[list] {
			switch {
			case use.op == opReportItems && use.guard != nil:
				// Each trial is taken to report it, as each does that has several returns with the same keys.
				p.at = use.at
				*use = node{op: opDoubt, guard: p.andNot(p.yes, use.guard), aux: int(list.at), home: use.home, id: use.id, at: use.at}
			case use.op == opReportItems || !isRead:
				use.home.effects = slices.DeleteFunc(use.home.effects, func(n *node) bool { return n == use })
			case use.op == ir.Push && found.column < 0 && !found.keepsLast:
				use.in[2], use.in[3], use.readsUniform = p.no, p.no, false
			case use.op == ir.Push || use.op == ir.Fill:
				use.log = found
			}
		}
	}
}

// soleList returns the list that n is whenever it is one, if there is only one, and otherwise n.
func soleList(n *node, top *region) *node {
	var sources []*node
	seen := map[*node]bool{}
	var look func(n *node)
	look = func(n *node) {
		switch {
		case seen[n] || n.isConstant():
		case n.op == ir.Merge || n.op == ir.Last:
			seen[n] = true
			look(n.in[1])
			look(n.in[2])
		default:
			seen[n], sources = true, append(sources, n)
		}
	}
	look(n)
	if len(sources) == 1 && sources[0].op == ir.New && sources[0].home == top {
		return sources[0]
	}
	return n
}

// logOf returns nil unless a list is a log.
func (p *plan) logOf(list *node, uses []*node) (found *log, isRead bool) {
	found = &log{column: -1}
	for _, use := range uses {
		if use.op == ir.Carry || len(use.in) == 0 || use.in[0] != list || slices.Contains(use.in[1:], list) {
			return nil, false
		}
		switch use.op {
		case ir.Push, ir.Fill, ir.Unorder:
			continue
		case ir.Length:
		case ir.Load, ir.LoadIsInt:
			if !use.in[1].isConstant() || use.in[1].x != -1 {
				return nil, false
			}
			found.keepsLast = true
		case opReportItems:
			if list.home != p.top || found.column >= 0 {
				return nil, false
			}
			found.column = use.aux
		default:
			return nil, false
		}
		isRead = true
	}
	return found, isRead
}

// addToLog reports a log's items from the first that is new, and forgets all that it can.
func (m *machine) addToLog(l *log, items []item, first int) outcome {
	if l.column >= 0 {
		if end := m.reportItems(l.column, items, first); end.fate != goesOn {
			return end
		}
	}
	clear(items[max(first-1, 0):max(len(items)-int(truth(l.keepsLast)), 0)])
	return value(0)
}
