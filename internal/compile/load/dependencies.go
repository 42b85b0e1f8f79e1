package load

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/packages"
)

// largeOutput is the size, in bytes, from which compiling an output takes far longer than a second listing.
const largeOutput = 128 << 10

// namesLargeOutput says whether a pattern is a directory with such an output, as "." is under go generate.
func namesLargeOutput(config Config) bool {
	return slices.ContainsFunc(packagePatterns(config), func(dir string) bool {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(config.Dir, dir)
		}
		info, err := os.Stat(filepath.Join(dir, OutputName))
		return err == nil && info.Size() >= largeOutput
	})
}

// compileDependencies gets export data for what the roots import, but not for whatever will be checked from source
// in any case. The extra packages get it too.
func (l *loader) compileDependencies(ctx context.Context, config Config, roots []*unit, extra []string) error {
	roots = slices.DeleteFunc(slices.Clone(roots), func(u *unit) bool { return !u.concernsStgen() })
	var listed []*packages.Package
	for _, u := range roots {
		listed = append(listed, u.listed)
	}
	wanted, fromSource := slices.Clone(extra), map[*packages.Package]bool{}
	for p := range packages.Postorder(listed) {
		var compiled []string
		for _, dep := range p.Imports {
			if !fromSource[dep] {
				compiled = append(compiled, dep.PkgPath)
			}
		}
		if fromSource[p] = len(compiled) < len(p.Imports) || slices.Contains(listed, p); fromSource[p] {
			wanted = append(wanted, compiled...)
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	slices.Sort(wanted)
	query := config.query(ctx, packages.NeedName|packages.NeedImports|packages.NeedDeps|packages.NeedExportFile)
	compiled, err := packages.Load(query, slices.Compact(wanted)...)
	if err != nil {
		return withoutWrapping(err)
	}
	for p := range packages.Postorder(compiled) {
		if u := l.units[p.ID]; u != nil {
			u.listed.ExportFile, u.listed.Errors = p.ExportFile, slices.Concat(u.listed.Errors, p.Errors)
		}
	}
	return nil
}
