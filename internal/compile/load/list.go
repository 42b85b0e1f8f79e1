package load

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// listMode asks for no types, since go/packages would check stale generated files along with the rest.
const listMode = packages.NeedName | packages.NeedFiles | packages.NeedCompiledGoFiles | packages.NeedImports |
	packages.NeedDeps | packages.NeedExportFile | packages.NeedModule | packages.NeedTypesSizes

// list runs the go command, and returns the packages that the patterns name, with their files read.
// The extra packages are listed too, but not returned.
func (l *loader) list(ctx context.Context, config Config, extra ...string) ([]*unit, error) {
	listed, err := goList(ctx, config, extra)
	if err != nil {
		return nil, err
	}
	l.units = map[string]*unit{}
	for p := range packages.Postorder(listed) {
		p.PkgPath = cmp.Or(p.PkgPath, p.ID)
		l.units[p.PkgPath] = &unit{listed: p}
	}
	var roots []*unit
	var faults []error
	again := false
	for _, p := range listed {
		u := l.units[p.PkgPath]
		if err := l.read(u); err != nil {
			return nil, err
		}
		if bytes.IndexByte(u.output.Content, 0) >= 0 && u.output.State == Ours && config.blanked[u.output.Path] == nil {
			// The go command gives up on such a package's imports.
			if config.blanked == nil {
				config.blanked = map[string][]byte{}
			}
			config.blanked[u.output.Path], again = []byte{}, true
		}
		switch {
		case len(p.GoFiles) == 0 && u.isBystander(config):
		case len(p.GoFiles) == 0 && u.output.State != Ours && len(p.Errors) > 0:
			faults = append(faults, errors.New(p.Errors[0].Msg))
		case !slices.Contains(extra, p.PkgPath):
			roots = append(roots, u)
		}
	}
	if again {
		return l.list(ctx, config, extra...)
	}
	slices.SortFunc(roots, func(a, b *unit) int { return cmp.Compare(a.listed.Dir, b.listed.Dir) })
	if config.OnlyDependencies && len(faults) == 0 {
		return roots, l.compileDependencies(ctx, config, roots, extra)
	}
	return roots, errors.Join(faults...)
}

// isBystander says whether a wildcard may have matched a package that has nothing to do with stgen, so that the go
// command's complaint about it need not stop the others.
func (u *unit) isBystander(config Config) bool {
	return len(u.others) > 0 && u.output.State != Ours &&
		slices.ContainsFunc(config.Patterns, func(pattern string) bool { return strings.Contains(pattern, "...") }) &&
		!slices.ContainsFunc(u.others, func(f *File) bool { return MayHaveDirectives(f.Source) })
}

func (c Config) query(ctx context.Context, mode packages.LoadMode) *packages.Config {
	query := &packages.Config{Context: ctx, Mode: mode, Dir: c.Dir, Env: c.Env, Overlay: c.blanked}
	if c.Tags != nil {
		query.BuildFlags = []string{"-tags=" + strings.Join(c.Tags, ",")}
	}
	// go/packages also runs the go command with modules off, where it refuses a -modfile in GOFLAGS.
	if modFile := goFlag(c.environment(), "modfile"); modFile != "" {
		query.BuildFlags = append(query.BuildFlags, "-modfile="+modFile)
		query.Env = append(slices.Clip(c.environment()), "GOFLAGS="+goFlags(c.environment())+" -modfile=")
	}
	return query
}

func goList(ctx context.Context, config Config, extra []string) ([]*packages.Package, error) {
	query := config.query(ctx, listMode)
	if config.OnlyDependencies {
		query.Mode &^= packages.NeedExportFile
	}
	patterns := packagePatterns(config)
	listed, err := packages.Load(query, append(patterns, extra...)...)
	if err == nil && len(listed) == 0 {
		// When it is asked for export data, go/packages keeps the go command's complaints to itself.
		query.Mode = packages.NeedName
		if _, err = packages.Load(query, patterns...); err == nil {
			err = fmt.Errorf("%s matched no packages", strings.Join(patterns, " "))
		}
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), withoutWrapping(err))
	}
	return listed, nil
}

// withoutWrapping leaves only what the go command itself said, or why it could not be run.
func withoutWrapping(err error) error {
	cause, said, found := strings.Cut(err.Error(), ": stderr: ")
	if !found {
		return err
	}
	return errors.New(cmp.Or(strings.TrimSpace(said), strings.TrimPrefix(cause, "err: ")))
}

// packagePatterns replaces each Go file by its directory: the go command would make a package of that file alone.
func packagePatterns(config Config) []string {
	if len(config.Patterns) == 0 {
		return []string{"."}
	}
	patterns := slices.Clone(config.Patterns)
	for i, pattern := range patterns {
		if !strings.HasSuffix(pattern, ".go") {
			continue
		}
		path, dir := pattern, filepath.Dir(pattern)
		if !filepath.IsAbs(pattern) {
			path, dir = filepath.Join(config.Dir, pattern), "./"+filepath.ToSlash(dir)
		}
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			patterns[i] = dir
		}
	}
	return patterns
}
