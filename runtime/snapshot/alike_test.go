package snapshot

import (
	"slices"
	"strings"
	"testing"
)

func TestEachSavedOneFindsItsOwnPlace(t *testing.T) {
	// Each letter is a digest. A dash is one that was not saved.
	for _, c := range []struct {
		edit, saved, now string
		want             []int
	}{
		{"none", "aab", "aab", []int{0, 1, 2}},
		{"one is added before", "aab", "naab", []int{1, 2, 3}},
		{"they are reordered", "abc", "cab", []int{1, 2, 0}},
		{"one is removed", "abc", "bc", []int{-1, 0, 1}},
		{"one is removed and one added elsewhere", "ab", "bn", []int{-1, 0}},
		{"all are edited", "ab", "xyz", []int{0, 1}},
		{"one is edited and one added before", "ab", "nax", []int{1, 2}},
		{"only the second of two twins was saved", "-a", "aa", []int{1}},
		{"only the second was saved, and is edited", "-b", "ax", []int{1}},
	} {
		var saved []alike
		for i, digest := range strings.Split(c.saved, "") {
			if digest != "-" {
				saved = append(saved, alike{i, digests{loose: digest}})
			}
		}
		var now []digests
		for _, digest := range strings.Split(c.now, "") {
			now = append(now, digests{loose: digest})
		}
		var got []int
		for _, m := range pair(saved, now) {
			got = append(got, m.at)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.edit, got, c.want)
		}
	}
}
