package lir

// A Buffer collects machine code in sections, which end up one after another.
// Code that is set aside goes to the section after the present one.
type Buffer struct {
	// Code is the present section.
	Code []byte

	sections   [][]byte
	section    int
	marks      []position // by label
	references []reference
}

type position struct{ section, offset int32 }

type reference struct {
	at position
	to Label
}

func (b *Buffer) here() position { return position{int32(b.section), int32(len(b.Code))} }

// NewLabel returns a label that has yet to be marked.
func (b *Buffer) NewLabel() Label {
	b.marks = append(b.marks, position{})
	return Label(len(b.marks) - 1)
}

// Mark puts a label at the end of the code.
func (b *Buffer) Mark(label Label) { b.marks[label] = b.here() }

// Refer notes that the next bytes are to be patched with the distance to a label.
func (b *Buffer) Refer(label Label) { b.references = append(b.references, reference{b.here(), label}) }

func (b *Buffer) moveTo(section int) {
	for len(b.sections) <= max(section, b.section) {
		b.sections = append(b.sections, nil)
	}
	b.sections[b.section] = b.Code
	b.section, b.Code = section, b.sections[section]
}

func (b *Buffer) aside() { b.moveTo(b.section + 1) }

func (b *Buffer) resume() { b.moveTo(b.section - 1) }

// Link joins the sections and patches the references. It reports false if one does not reach.
func (b *Buffer) Link(target Target) (code []byte, ok bool) {
	b.moveTo(0)
	starts := make([]int, len(b.sections))
	for i, section := range b.sections {
		starts[i] = len(code)
		code = append(code, section...)
	}
	offsetOf := func(p position) int { return starts[p.section] + int(p.offset) }
	for _, r := range b.references {
		at := offsetOf(r.at)
		if !target.Patch(code[at:], offsetOf(b.marks[r.to])-at) {
			return nil, false
		}
	}
	return code, true
}
