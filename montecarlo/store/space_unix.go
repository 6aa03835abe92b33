//go:build linux || darwin || freebsd

package store

import "golang.org/x/sys/unix"

func freeSpace(dir string) (bytes uint64, known bool) {
	var disk unix.Statfs_t
	err := unix.Statfs(dir, &disk)
	return uint64(max(disk.Bavail, 0)) * uint64(disk.Bsize), err == nil && disk.Blocks > 0
}
