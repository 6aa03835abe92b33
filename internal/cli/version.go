package cli

import (
	"crypto/sha256"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
)

// release is set by the release script, through the linker.
var release string

// Version returns the release's name, or else the module version that Go
// derived from the commit it built.
func Version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// Build returns a name that two programs share only if they have the same code. A version
// says that much of a release or a commit. Any other build adds its own checksum.
func Build() (string, error) { return buildName(Version(), os.Executable) }

func buildName(version string, executable func() (string, error)) (string, error) {
	if version != "devel" && !strings.HasSuffix(version, "+dirty") {
		return version, nil
	}
	file, err := executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(program)
	return fmt.Sprintf("%s (build %x)", version, sum[:6]), nil
}
