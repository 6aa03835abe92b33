package native

import "golang.org/x/sys/windows"

const canMap = true

var flushInstructionCache = windows.NewLazySystemDLL("kernel32.dll").NewProc("FlushInstructionCache")

// mapCode copies code to memory of its own, which is writable and then executable, but never both.
func mapCode(code []byte) (*mapping, error) {
	size, self := uintptr(len(code)), windows.CurrentProcess()
	address, err := windows.VirtualAlloc(0, size, windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	m := newMapping(address, len(code), func() { _ = windows.VirtualFree(address, 0, windows.MEM_RELEASE) })
	if err := windows.WriteProcessMemory(self, address, &code[0], size, nil); err != nil {
		return nil, err
	}
	var before uint32
	if err := windows.VirtualProtect(address, size, windows.PAGE_EXECUTE_READ, &before); err != nil {
		return nil, err
	}
	if ok, _, err := flushInstructionCache.Call(uintptr(self), address, size); ok == 0 {
		return nil, err
	}
	return m, nil
}
