//go:build linux || darwin || freebsd

package guard

import (
	"time"

	"golang.org/x/sys/unix"
)

// clock returns the processor time of the calling thread, which stands still while other programs run.
func clock() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // it fails only for an unknown clock
	return time.Duration(now.Nano())
}
