package exact

// An event is something that happens on an edge and is not kept in the state.
type event struct {
	kind  eventKind
	slot  int32 // the counter or the output
	index int32 // of an item in a list
	bits  uint64
}

type eventKind int32

const (
	counts eventKind = iota
	reports
)

// labels numbers the lists of events that edges have. Label 0 has none, and any other adds one event to an earlier label.
type labels struct {
	all    []label
	known  map[label]int32
	recent [256]int32
	budget *budget
}

type label struct {
	event
	before int32
}

func newLabels(b *budget) labels {
	return labels{all: []label{{before: -1}}, known: map[label]int32{}, budget: b}
}

func (l *labels) extend(before int32, e event) int32 {
	wanted := label{e, before}
	recent := &l.recent[((e.bits>>32^uint64(before)<<8^uint64(e.slot))*0x9e3779b97f4a7c15)>>56]
	if l.all[*recent] == wanted {
		return *recent
	}
	l.budget.work += costOfLookup
	number, ok := l.known[wanted]
	if !ok {
		number = int32(len(l.all))
		l.all, l.known[wanted] = append(l.all, wanted), number
		l.budget.work += costOfState
		l.budget.bytes += bytesOfLabel
	}
	*recent = number
	return number
}
