package native

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

// A mapping is executable memory. It is given back to the system once nothing refers to it.
type mapping struct {
	address uintptr
	_       *byte // the collector may free an object this small together with others, unless it holds a pointer
}

// mappedBytes is the size of all the code that has yet to be freed.
var mappedBytes atomic.Int64

func newMapping(address uintptr, size int, free func()) *mapping {
	m := &mapping{address: address}
	mappedBytes.Add(int64(size))
	runtime.AddCleanup(m, func(size int) {
		free()
		mappedBytes.Add(-int64(size))
	}, size)
	return m
}

// run runs the code until it next yields.
func (m *mapping) run(frame []uint64) {
	enter(m.address, &frame[0])
	runtime.KeepAlive(m)
}

// addressOf returns where a slice's items are, for generated code. Go does not move what is on its heap.
func addressOf[T any](items []T) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(items))) }
