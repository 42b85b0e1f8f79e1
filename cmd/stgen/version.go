package main

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
)

func version(_ context.Context, args []string) error {
	if len(args) > 0 {
		return usageErrorf("version takes no arguments")
	}
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		release = info.Main.Version
	}
	return printOut(fmt.Sprintf("stgen %s %s %s/%s\n", release, runtime.Version(), runtime.GOOS, runtime.GOARCH))
}
