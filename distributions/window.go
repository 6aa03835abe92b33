package distributions

// A window counts whole numbers in a narrow range.
type window struct {
	low    int64
	slots  []int64 // a part of buffer, starting at offset
	buffer []int64 // zero outside slots
	offset int
	// narrow counts by the last byte while that tells the values apart. With four
	// counts for each, a repeated value does not wait for its own last increment.
	narrow [256][4]int64
}

// add counts values for which widen has made slots.
func (w *window) add(values []float64) {
	for narrow, fits := &w.narrow, len(w.slots) <= len(w.narrow); fits && len(values) >= 4; values = values[4:] {
		narrow[uint8(int64(values[0]))][0]++
		narrow[uint8(int64(values[1]))][1]++
		narrow[uint8(int64(values[2]))][2]++
		narrow[uint8(int64(values[3]))][3]++
	}
	low, slots := w.low, w.slots
	for _, v := range values {
		slots[int64(v)-low]++
	}
}

// fold moves the counts in narrow to the slots.
func (w *window) fold() {
	if len(w.slots) > len(w.narrow) {
		return
	}
	for i := range w.slots {
		counts := &w.narrow[uint8(w.low+int64(i))]
		w.slots[i] += counts[0] + counts[1] + counts[2] + counts[3]
		clear(counts[:])
	}
}

func (w *window) addCount(v int64, count int) {
	if count > 0 {
		w.slots[v-w.low] += int64(count)
	}
}

// widen gives a range of whole numbers slots, and reports whether that was possible with no more than most.
func (w *window) widen(from, to float64, most int) bool {
	if from < -(1<<53) || to > 1<<53 {
		return false
	}
	if len(w.slots) == 0 {
		w.low, w.offset = int64(from), len(w.buffer)/2
	}
	low := min(w.low, int64(from))
	size := max(w.low+int64(len(w.slots)), int64(to)+1) - low
	if size > int64(most) {
		return false
	}
	if size > int64(len(w.narrow)) {
		w.fold()
	}
	below := int(w.low - low)
	offset := w.offset - below
	if offset < 0 || offset+int(size) > len(w.buffer) {
		w.buffer, offset = make([]int64, max(3*int(size), len(w.buffer))), int(size)
		copy(w.buffer[offset+below:], w.slots)
	}
	w.low, w.offset, w.slots = low, offset, w.buffer[offset:offset+int(size)]
	return true
}

// drain empties the window, appending to bins.
func (w *window) drain(bins []bin) []bin {
	w.fold()
	for i, count := range w.slots {
		if count != 0 {
			bins = append(bins, bin{float64(w.low + int64(i)), count})
		}
	}
	clear(w.slots)
	w.slots = nil
	return bins
}
