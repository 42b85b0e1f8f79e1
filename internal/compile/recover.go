package compile

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// recovered runs a stage, and describes its panic in one line. It returns "" if there was none.
func recovered(stage func()) (fault string) {
	defer func() {
		if cause := recover(); cause != nil {
			fault = fmt.Sprintf("%v (in %s)", cause, strings.Join(panickingFrames(), ", from "))
		}
	}()
	stage()
	return ""
}

// panickingFrames names the innermost functions of a panic that is being recovered.
func panickingFrames() []string {
	const skipped, shown = 3, 3 // skipped are Callers, this function and the deferred one
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(skipped, callers)])
	var names []string
	for more := true; more && len(names) < shown; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") {
			names = append(names, fmt.Sprintf("%s line %d", path.Base(frame.Function), frame.Line))
		}
	}
	return names
}
