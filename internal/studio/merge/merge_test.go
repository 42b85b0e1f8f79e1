package merge_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stgen/stgen/internal/studio/merge"
)

func text(lines ...string) []byte { return []byte(strings.Join(lines, "\n")) }

func TestAChangeIsMadeWhereItsLinesAreUnchanged(t *testing.T) {
	// Each letter is a line, and ! is a refusal.
	for _, c := range []struct{ name, before, after, current, want string }{
		{"lines added at both ends", "abc", "aXc", "1abc2", "1aXc2"},
		{"its neighbours changed", "abcd", "aXcd", "1b2d", "1X2d"},
		{"two places, and a change between", "abcde", "Xbcd", "ab1de", "Xb1d"},
		{"an insertion with one neighbour left", "abc", "aXbc", "1bc", "1Xbc"},
		{"repeated lines", "a}b}c}.", "a}c}.", "1}a}b}c}.", "1}a}c}."},
		{"its line changed", "abc", "aXc", "a1c", "!"},
		{"a line added among those that it removes", "abcd", "ad", "ab1cd", "!"},
		{"an insertion with no neighbour left", "abcd", "abXcd", "a12d", "!"},
		{"an empty file", "abc", "aXc", "", "!"},
	} {
		lines := func(letters string) []byte { return text(append(strings.Split(letters, ""), "")...) }
		got, ok := merge.Apply(lines(c.before), lines(c.after), lines(c.current))
		if ok != (c.want != "!") || ok && string(got) != string(lines(c.want)) {
			t.Errorf("%s: got %q, %t; want %s", c.name, got, ok, c.want)
		}
	}
}

func TestAChangeToAnUnchangedTextGivesItsResult(t *testing.T) {
	lines := rapid.SliceOf(rapid.SampledFrom([]string{"a", "b", "c", "}", "", "d\r"}))
	for seed := range 500 {
		before, after := text(lines.Example(2*seed)...), text(lines.Example(2*seed+1)...)
		if got, ok := merge.Apply(before, after, before); !ok || string(got) != string(after) {
			t.Fatalf("from %q to %q: got %q, %t", before, after, got, ok)
		}
	}
}

func TestChangesToDifferentLinesAreBothKept(t *testing.T) {
	for seed := range 500 {
		var before, ours, theirs, both []string
		for i, owner := range rapid.SliceOf(rapid.IntRange(0, 2)).Example(seed) {
			line := strconv.Itoa(i)
			changed := []string{line, line, line}
			changed[owner] = line + "'"
			before, ours, theirs = append(before, line), append(ours, changed[1]), append(theirs, changed[2])
			both = append(both, max(changed[1], changed[2]))
		}
		if got, ok := merge.Apply(text(before...), text(ours...), text(theirs...)); !ok || !slices.Equal(got, text(both...)) {
			t.Fatalf("got %q, %t; want %q", got, ok, text(both...))
		}
	}
}
