// Package docs_test checks the project's Markdown: that its Go code is compiled, and that its links lead somewhere.
package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

var repository = os.DirFS("..")

// page is a Markdown file, split into what is fenced and what is not.
type page struct {
	prose  []string // by line; "" where the line is fenced
	blocks []block
}

type block struct {
	line     int // of the opening fence, from 1
	language string
	before   string // the line above the fence
	lines    []string
}

var fence = regexp.MustCompile("^\\s*(`{3,}|~{3,})\\s*(\\w*)[^`]*$")

func parse(text string) page {
	var (
		p       page
		opening string
	)
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	p.prose = make([]string, len(lines))
	for i, line := range lines {
		match := fence.FindStringSubmatch(line)
		switch {
		case opening == "" && match == nil:
			p.prose[i] = line
		case opening == "":
			opening = match[1]
			p.blocks = append(p.blocks, block{line: i + 1, language: match[2], before: lines[max(i-1, 0)]})
		case match != nil && match[2] == "" && strings.HasPrefix(match[1], opening):
			opening = ""
		default:
			last := &p.blocks[len(p.blocks)-1]
			last.lines = append(last.lines, line)
		}
	}
	return p
}

func read(files fs.FS, name string) (page, error) {
	text, err := fs.ReadFile(files, name)
	return parse(string(text)), err
}

// isIgnored says whether the go command, or npm, keeps what is below a directory out of the project.
func isIgnored(dir string) bool {
	return dir == "testdata" || dir == "vendor" || dir == "node_modules" || dir != "." && strings.IndexAny(dir, "._") == 0
}

// forEachPage runs a subtest for each README.md, and each Markdown file below docs.
func forEachPage(t *testing.T, check func(t *testing.T, name string, p page)) {
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && isIgnored(entry.Name()) {
			return fs.SkipDir
		}
		if entry.Name() != "README.md" && (!strings.HasPrefix(name, "docs/") || path.Ext(name) != ".md") {
			return nil
		}
		p, err := read(repository, name)
		t.Run(name, func(t *testing.T) { check(t, name, p) })
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
