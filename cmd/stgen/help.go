package main

import (
	"context"
	"flag"
	"fmt"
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
