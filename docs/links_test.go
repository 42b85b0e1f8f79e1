package docs_test

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestLinksResolve(t *testing.T) {
	forEachPage(t, func(t *testing.T, name string, p page) {
		for _, err := range brokenLinks(repository, name, p) {
			t.Error(err)
		}
	})
}

var (
	codeSpan = regexp.MustCompile("``.*?``|`[^`]*`")
	link     = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)|\b(?:src|href)="([^"]+)"|^\[[^\]^]+\]:\s+(\S+)`)
	heading  = regexp.MustCompile(`^#+ +(.*)`)
	notInID  = regexp.MustCompile(`[^\pL\pN _-]`)
)

func brokenLinks(files fs.FS, name string, p page) (broken []error) {
	known := map[string]map[string]bool{name: anchors(p)}
	for i, line := range p.prose {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1) {
			if err := follow(files, known, name, strings.Join(match[1:], "")); err != nil {
				broken = append(broken, fmt.Errorf("%s:%d: %w", name, i+1, err))
			}
		}
	}
	return broken
}

// follow checks one link. known holds the anchors of the pages that have been read.
func follow(files fs.FS, known map[string]map[string]bool, from, address string) error {
	target, err := url.Parse(address)
	if err != nil || target.IsAbs() {
		return err
	}
	name := from
	if target.Path != "" {
		name = path.Join(path.Dir(from), target.Path)
	}
	if target.Fragment == "" || path.Ext(name) != ".md" {
		_, err := fs.Stat(files, name)
		return err
	}
	if known[name] == nil {
		p, err := read(files, name)
		if err != nil {
			return err
		}
		known[name] = anchors(p)
	}
	if !known[name][target.Fragment] {
		return fmt.Errorf("%s has no heading #%s", name, target.Fragment)
	}
	return nil
}

// anchors gives the ids that GitHub makes of a page's headings.
func anchors(p page) map[string]bool {
	ids := map[string]bool{}
	for _, line := range p.prose {
		if match := heading.FindStringSubmatch(line); match != nil {
			base := strings.ReplaceAll(notInID.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
			id := base
			for n := 1; ids[id]; n++ {
				id = fmt.Sprint(base, "-", n)
			}
			ids[id] = true
		}
	}
	return ids
}

func TestWhichLinksAreBroken(t *testing.T) {
	files := fstest.MapFS{"docs/b.md": {Data: []byte("# The `-json` flag\n```\n# Fenced\n```\n")}, "logo.png": {}}
	for text, want := range map[string]int{
		"[a](b.md#the--json-flag) ![b](../logo.png) [c](https://example.com/x) `f[T](x)`": 0,
		"[a](gone.md) ![b](logo.png) <img src=\"gone.png\">":                              3,
		"[a](b.md#fenced)": 1,
		"[a]: gone.md":     1,
	} {
		if broken := brokenLinks(files, "docs/a.md", parse(text)); len(broken) != want {
			t.Errorf("%s: got %v, want %d broken", text, broken, want)
		}
	}
}
