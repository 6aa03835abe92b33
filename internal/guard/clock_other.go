//go:build !(linux || darwin || freebsd || windows)

package guard

import "time"

var epoch = time.Now()

func clock() time.Duration { return time.Since(epoch) }
