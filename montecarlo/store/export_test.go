package store

import "testing"

// FailRenames has every rename ask refuse first, until the test ends.
func FailRenames(t *testing.T, refuse func(from, to string) error) {
	usual := rename
	t.Cleanup(func() { rename = usual })
	rename = func(from, to string) error {
		if err := refuse(from, to); err != nil {
			return err
		}
		return usual(from, to)
	}
}
