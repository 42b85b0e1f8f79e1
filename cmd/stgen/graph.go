package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/link"
	"github.com/stgen/stgen/internal/graph"
)

var graphFormats = map[string]func([]*link.Tree) string{
	"outline": graph.Outline,
	"mermaid": graph.Mermaid,
	"dot":     graph.DOT,
}

func defineGraph(flags *flag.FlagSet) action {
	packages := definePackages(flags)
	format := flags.String("format", "outline", "the `name` of the format: outline (the default), mermaid or dot")
	name := flags.String("tree", "", "print only the tree with this `name`, as Guard or ai.Guard")
	return func(ctx context.Context, patterns []string) error {
		render := graphFormats[*format]
		if render == nil {
			return usageErrorf("unknown format %q; use outline, mermaid or dot", *format)
		}
		analysis, err := compile.Analyze(ctx, packages(patterns))
		if err != nil {
			return err
		}
		faults := printDiagnostics(analysis.Diagnostics())
		trees, err := treesNamed(analysis, *name)
		if err == nil {
			text := render(trees)
			if *format == "mermaid" {
				warnOfMermaidLimits(text)
			}
			return cmp.Or(printOut(text), faults)
		} else if faults != nil {
			return faults // they are why the tree is missing
		}
		return err
	}
}

func warnOfMermaidLimits(diagram string) {
	if excess := graph.MermaidExcess(diagram); excess != "" {
		fmt.Fprintf(os.Stderr, "stgen: warning: the diagram has %s; draw one -tree at a time, or use -format dot\n", excess)
	}
}

// treesNamed returns the sound trees that have the name, or all of them if it is "".
func treesNamed(analysis *compile.Analysis, name string) ([]*link.Tree, error) {
	var trees []*link.Tree
	var names []string
	for _, result := range analysis.Packages {
		if !analysis.Sound(result) {
			continue
		}
		for _, tree := range result.Trees {
			names = append(names, tree.Def.Name)
			if name == "" || name == tree.Def.Name || name == graph.Title(tree) {
				trees = append(trees, tree)
			}
		}
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("these packages have no trees")
	case len(trees) == 0:
		return nil, fmt.Errorf("no tree is named %q; these packages have %s", name, diag.Enumerate(names, "and"))
	}
	return trees, nil
}
