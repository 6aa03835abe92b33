package guard

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32  = windows.NewLazySystemDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter")
	frequency = kernel32.NewProc("QueryPerformanceFrequency")
)

// clock reads the performance counter, for the other clocks of Windows tick more slowly than a turn.
func clock() time.Duration {
	var ticks, perSecond int64
	_, _, _ = counter.Call(uintptr(unsafe.Pointer(&ticks))) // neither call can fail
	_, _, _ = frequency.Call(uintptr(unsafe.Pointer(&perSecond)))
	return time.Duration(float64(ticks) / float64(perSecond) * 1e9)
}
