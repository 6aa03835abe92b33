package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestBuildsWithoutAVersionAreToldApartByChecksum(t *testing.T) {
	program := filepath.Join(t.TempDir(), "sweep")
	if err := os.WriteFile(program, []byte("abc"), 0o600); err != nil {
		t.Fatal(err)
	}
	const abc = " (build ba7816bf8f01)" // FIPS 180-2's first example
	for version, want := range map[string]string{"v1.0.0": "v1.0.0", "devel": "devel" + abc, "v1.0.0+dirty": "v1.0.0+dirty" + abc} {
		got, err := buildName(version, func() (string, error) { return program, nil })
		if got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}
