package load

import (
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// SplitTags reads the value of a -tags flag, as the go command does. It never returns nil.
func SplitTags(list string) []string {
	return append([]string{}, strings.Fields(strings.ReplaceAll(list, ",", " "))...)
}

// InferTags returns build tags under which the go command takes the built files and leaves out the ignored ones:
// those of GOFLAGS, with as few changes as will do. An analysis driver tells its files, but not its tags.
func InferTags(built, ignored []string) []string {
	misplaced := func(tags []string) []string {
		context := build.Default
		context.BuildTags = tags
		return slices.DeleteFunc(slices.Concat(built, ignored), func(path string) bool {
			taken, err := context.MatchFile(filepath.Split(path))
			return err != nil || taken == slices.Contains(built, path)
		})
	}
	given := SplitTags(goFlag(os.Environ(), "tags"))
	best, wrong := given, misplaced(given)
	free := writtenConditions(wrong).freeTags()
	for chosen := range 1 << min(len(free), mostTags) {
		tags := slices.Clone(given)
		for i, tag := range free {
			switch {
			case chosen>>i&1 == 0:
			case slices.Contains(given, tag):
				tags = slices.DeleteFunc(tags, func(other string) bool { return other == tag })
			default:
				tags = append(tags, tag)
			}
		}
		if left := misplaced(tags); len(left) < len(wrong) {
			best, wrong = tags, left
		}
		if len(wrong) == 0 {
			break
		}
	}
	return best
}

func writtenConditions(paths []string) condition {
	var all condition
	for _, path := range paths {
		if file, err := parser.ParseFile(token.NewFileSet(), path, nil, parseMode|parser.PackageClauseOnly); err == nil {
			all = append(all, writtenCondition(&File{Syntax: file})...)
		}
	}
	return all
}
