package load

import (
	"os"
	"strings"
)

func (c Config) environment() []string {
	if c.Env == nil {
		return os.Environ()
	}
	return c.Env
}

func goFlags(environment []string) string { return lastValue(environment, "GOFLAGS") }

// goFlag returns the value that GOFLAGS gives a flag, or "".
func goFlag(environment []string, name string) string {
	flags := strings.Fields(goFlags(environment))
	for i, flag := range flags {
		flags[i] = strings.TrimLeft(flag, "-")
	}
	return lastValue(flags, name)
}

// lastValue finds a name among settings of the form name=value.
func lastValue(settings []string, name string) (value string) {
	for _, setting := range settings {
		if rest, ok := strings.CutPrefix(setting, name+"="); ok {
			value = rest
		}
	}
	return value
}
