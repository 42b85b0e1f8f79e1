package diag

import "strings"

// Closest returns the candidate that word is most likely a misspelling of, or "" if none is near.
func Closest(word string, candidates []string) string {
	typed := []rune(strings.ToLower(word))
	best, limit := "", max(len(typed)/3, 1)
	for _, candidate := range candidates {
		known := []rune(strings.ToLower(candidate))
		if candidate == word || len(known) > len(typed)+limit || len(known) < len(typed)-limit {
			continue
		}
		// A word of which every letter has to change resembles nothing.
		if d := distance(typed, known); d <= limit && d < len(typed) {
			best, limit = candidate, d-1
		}
	}
	return best
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range old {
		old[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := old[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, old[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}

// Enumerate joins words as a sentence does: "a, b or c".
func Enumerate(words []string, conjunction string) string {
	const most = 6
	if len(words) > most {
		words = append(words[:most-1:most-1], "others")
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
