package main

import (
	"context"
	"flag"
	"os"
	"strings"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

// definePackages declares the flags of every command that loads packages, and returns what gives their Config.
func definePackages(flags *flag.FlagSet) func(patterns []string) compile.Config {
	var tags []string
	flags.Func("tags", "a comma-separated `list` of build tags, in place of those in GOFLAGS", func(list string) error {
		tags = load.SplitTags(list)
		return nil
	})
	return func(patterns []string) compile.Config { return compile.Config{Patterns: patterns, Tags: tags} }
}

func defineGenerate(flags *flag.FlagSet) action {
	packages := definePackages(flags)
	check := flags.Bool("check", false, "write nothing; fail, naming each generated file that would change")
	asJSON := flags.Bool("json", false, "print diagnostics and files as one line of JSON, on standard output")
	watching := flags.Bool("watch", false, "run again whenever the source changes, until interrupted")
	return func(ctx context.Context, patterns []string) error {
		if err := refuseMisspeltCommand(patterns); err != nil {
			return err
		}
		mode, report := compile.Write, reportText
		if *check {
			mode = compile.Check
		}
		if *asJSON {
			report = reportJSON
		} else if *watching {
			report = reportRound
		}
		if !*watching {
			return report(compile.Run(ctx, packages(patterns), mode))
		}
		return generateOnEachChange(ctx, packages(patterns), mode, report)
	}
}

// refuseMisspeltCommand catches a first argument that the go command would look for in the standard library.
func refuseMisspeltCommand(patterns []string) error {
	if len(patterns) == 0 || strings.ContainsAny(patterns[0], `./\`) {
		return nil
	}
	if _, ok := commandNamed(patterns[0]); ok {
		return usageErrorf("%s must come before any flags", patterns[0])
	}
	if _, err := os.Stat(patterns[0]); err == nil {
		return nil
	}
	if closest := diag.Closest(patterns[0], commandNames()); closest != "" {
		return usageErrorf("unknown command %q; did you mean %s?", patterns[0], closest)
	}
	return nil
}
