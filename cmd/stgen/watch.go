package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/watch"
)

// generateOnEachChange goes on past faults in the input, since the next edit may mend them, but not past a report that
// cannot be written.
func generateOnEachChange(ctx context.Context, config compile.Config, mode compile.Mode, report reporter) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var last *compile.Outcome
	var unreported error
	round := func() []string {
		outcome, err := compile.Run(ctx, config, mode)
		if ctx.Err() == nil {
			if err := report(outcome, err); err != nil && !errors.Is(err, errReported) {
				unreported = err
				stop()
			}
		}
		last = cmp.Or(outcome, &compile.Outcome{})
		return last.Dirs
	}
	isOwn := func(path string) bool {
		content, err := os.ReadFile(path)
		return err == nil && mode == compile.Write && slices.ContainsFunc(last.Files, func(f compile.File) bool {
			return f.Path == path && f.Change != compile.Removed && bytes.Equal(f.Content, content)
		})
	}
	err := watch.Run(ctx, ".", config.Patterns, round, isOwn)
	return cmp.Or(unreported, err)
}
