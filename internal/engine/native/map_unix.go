//go:build unix

package native

import "golang.org/x/sys/unix"

const canMap = true

// mapCode copies code to memory of its own, which is writable and then executable, but never both.
func mapCode(code []byte) (*mapping, error) {
	memory, err := unix.Mmap(-1, 0, len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	copy(memory, code)
	m := newMapping(addressOf(memory), len(memory), func() { _ = unix.Munmap(memory) })
	return m, unix.Mprotect(memory, unix.PROT_READ|unix.PROT_EXEC)
}
