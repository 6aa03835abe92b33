package study

import (
	"fmt"
	"slices"
	"strings"
)

// readByAll lists the keys that every command reads.
var readByAll = []string{"rules", "set", "seed", "max_steps", "by"}

// A givenKey is a key of the study file.
type givenKey struct{ name, where string }

// recorded returns keys that also note where each was given.
func (s *Study) recorded(keys Keys) Keys {
	recording := Keys{}
	for name, read := range keys {
		recording[name] = func(f Field) error {
			s.given = append(s.given, givenKey{name, f.Where()})
			return read(f)
		}
	}
	return recording
}

// Unread returns a warning about the study file's keys that a command does not read, or "" if it reads all.
// A command names the keys that it does read, so a key that is added later cannot be ignored by mistake.
func (s *Study) Unread(command string, read ...string) string {
	unread := slices.DeleteFunc(slices.Clone(s.given), func(key givenKey) bool {
		return slices.Contains(readByAll, key.name) || slices.Contains(read, key.name) || s.isForSampling(key.name, read)
	})
	if len(unread) == 0 {
		return ""
	}
	names := make([]string, len(unread))
	for i, key := range unread {
		names[i] = key.name
	}
	warning := fmt.Sprintf("%s: %s does not use %s", unread[0].where, command, strings.Join(names, " or "))
	if slices.Contains(names, "vary") && len(s.Vary) > 0 {
		warning += ", so the varied parameters keep their defaults unless --set fixes them"
	}
	return warning
}
