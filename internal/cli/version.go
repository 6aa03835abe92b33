package cli

import "runtime/debug"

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
