//go:build !unix && !windows

package native

import "errors"

const canMap = false

func mapCode([]byte) (*mapping, error) { return nil, errors.ErrUnsupported }
