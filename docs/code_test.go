package docs_test

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestGoBlocksComeFromCompiledFiles(t *testing.T) {
	forEachPage(t, func(t *testing.T, name string, p page) {
		if name == "docs/diagnostics.md" {
			return // written from examples that the diag package tests
		}
		for _, b := range p.blocks {
			if b.language != "go" {
				continue
			}
			if err := checkBlock(repository, b); err != nil {
				t.Errorf("%s:%d: %v", name, b.line, err)
			}
		}
	})
}

var origin = regexp.MustCompile(`^\s*<!-- from: (\S+) -->\s*$`)

const skip = "// ..."

func checkBlock(files fs.FS, b block) error {
	match := origin.FindStringSubmatch(b.before)
	if match == nil {
		return errors.New("the line before a Go block must be <!-- from: path/to/file.go -->")
	}
	name := match[1]
	if path.Ext(name) != ".go" || path.Dir(name) != "docs/"+examples && slices.ContainsFunc(strings.Split(name, "/"), isIgnored) {
		return fmt.Errorf("%s is not compiled", name)
	}
	source, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	rest, quoted := significant(strings.Split(string(source), "\n")), significant(b.lines)
	for len(quoted) > 0 {
		end := slices.Index(quoted, skip)
		if end < 0 {
			end = len(quoted)
		}
		at, matched := longestMatch(rest, quoted[:end])
		if matched < end {
			return fmt.Errorf("%s does not go on with %q; a line %q skips", name, quoted[matched], skip)
		}
		rest, quoted = rest[at+matched:], quoted[min(end+1, len(quoted)):]
	}
	return nil
}

// significant drops blank lines, and the spaces with which gofmt indents and aligns.
func significant(lines []string) (kept []string) {
	for _, line := range lines {
		if words := strings.Fields(line); len(words) > 0 {
			kept = append(kept, strings.Join(words, " "))
		}
	}
	return kept
}

// longestMatch finds the first place where the most lines from the start of run follow each other.
func longestMatch(lines, run []string) (at, matched int) {
	for i := range lines {
		n := 0
		for n < len(run) && i+n < len(lines) && lines[i+n] == run[n] {
			n++
		}
		if n > matched {
			at, matched = i, n
		}
	}
	return at, matched
}

func TestWhatABlockMayLeaveOut(t *testing.T) {
	source := &fstest.MapFile{Data: []byte("a\nx\n\ta\n\n\tb  = 1\nc\nd\n")}
	files := fstest.MapFS{"f.go": source, "testdata/f.go": source}
	for _, c := range []struct {
		from, code string
		passes     bool
	}{
		{"f.go", "a\nb = 1\n\nc", true},
		{"f.go", "// ...\nx\n\t// ...\nd\n// ...", true},
		{"f.go", "x\nd", false},
		{"f.go", "d\n// ...\nc", false},
		{"f.go", "a\nb = 2", false},
		{"gone.go", "a", false},
		{"testdata/f.go", "a", false},
		{"", "a", false},
	} {
		p := parse("<!-- from: " + c.from + " -->\n```go\n" + c.code + "\n```\n")
		if err := checkBlock(files, p.blocks[0]); (err == nil) != c.passes {
			t.Errorf("%q from %q: error %v, but passes should be %t", c.code, c.from, err, c.passes)
		}
	}
}
