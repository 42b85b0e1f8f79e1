package main

import (
	"context"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/stgen/stgen/internal/compile/diag"
)

func help(_ context.Context, args []string) error {
	if len(args) == 0 {
		return printOut(commands()[0].usage())
	}
	c, ok := commandNamed(args[0])
	if !ok || len(args) > 1 {
		return usageErrorf("help takes one of %s", diag.Enumerate(commandNames(), "or"))
	}
	return printOut(c.usage())
}

func commandNames() []string {
	var names []string
	for _, c := range commands()[1:] {
		names = append(names, c.name)
	}
	return names
}

// usage describes a command and its flags. That of the default command lists the others too.
func (c command) usage() string {
	listed := []command{c}
	if c.name == "" {
		listed = commands()
	}
	var text strings.Builder
	text.WriteString("Usage:\n")
	for _, c := range listed {
		fmt.Fprintf(&text, "  %-33s %s\n", strings.Join(strings.Fields("stgen "+c.name+" "+c.arguments), " "), c.summary)
	}
	heading := "\nFlags:\n"
	flags, _ := c.flags()
	flags.VisitAll(func(f *flag.Flag) {
		value, meaning := flag.UnquoteUsage(f)
		fmt.Fprintf(&text, "%s  %-14s %s\n", heading, "-"+f.Name+" "+value, meaning)
		heading = ""
	})
	if c.name == "" {
		text.WriteString("\nPackages are patterns, as for go build; the default is the current directory.\n" +
			"The exit status is 0, 1 for faults in the input, or 2 for wrong usage.\n")
	}
	return text.String()
}

func explain(_ context.Context, args []string) error {
	if len(args) > 1 {
		return usageErrorf("explain takes one code")
	}
	var codes []string
	var list strings.Builder
	for _, code := range diag.Codes() {
		explanation, _ := diag.Explain(code)
		if len(args) == 1 && strings.EqualFold(strings.Trim(args[0], "[]"), string(code)) {
			return printOut(explanation.String())
		}
		codes = append(codes, string(code))
		fmt.Fprintf(&list, "%-26s %s\n", code, explanation.Title)
	}
	if len(args) == 0 {
		return printOut(list.String())
	}
	if closest := diag.Closest(args[0], codes); closest != "" {
		return usageErrorf("unknown code %q; did you mean %s?", args[0], closest)
	}
	return usageErrorf("unknown code %q; 'stgen explain' lists them all", args[0])
}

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
