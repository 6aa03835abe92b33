package guard

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/swingset/swingset/internal/engine/native"
)

// Processor names this machine's processor model.
func Processor() string {
	var name string
	switch runtime.GOOS {
	case "windows":
		name = os.Getenv("PROCESSOR_IDENTIFIER")
	case "darwin":
		brand, _ := exec.Command("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string").Output()
		name = string(brand)
	default:
		info, _ := os.ReadFile("/proc/cpuinfo")
		name = processorIn(string(info))
	}
	return cmp.Or(strings.Join(strings.Fields(name), " "), "unknown "+runtime.GOARCH)
}

// processorIn reads /proc/cpuinfo. It adds the model's numbers, because a cloud may
// call several generations "AMD EPYC", and Arm processors have no name at all.
func processorIn(cpuinfo string) string {
	first := map[string]string{}
	for line := range strings.Lines(cpuinfo) {
		key, value, _ := strings.Cut(line, ":")
		key = strings.TrimSpace(key)
		first[key] = cmp.Or(first[key], strings.TrimSpace(value))
	}
	switch {
	case first["cpu family"] != "":
		return fmt.Sprintf("%s (family %s, model %s)", first["model name"], first["cpu family"], first["model"])
	case first["CPU part"] != "":
		return fmt.Sprintf("Arm (implementer %s, part %s)", first["CPU implementer"], first["CPU part"])
	}
	return first["model name"]
}

const portable = "portable"

// backEndIn returns the back end that an engine's name holds, or "" for the interpreter alone.
func backEndIn(engine string) native.BackEnd {
	for _, backEnd := range []native.BackEnd{native.AVX512, native.AVX2, native.Scalar, portable} {
		if strings.Contains(engine, string(backEnd)) {
			return backEnd
		}
	}
	return ""
}

// canRun is a variable so that tests can stand in for other machines.
var canRun = func(backEnd native.BackEnd) bool {
	return backEnd == "" || backEnd == portable || backEnd.IsAvailable()
}
