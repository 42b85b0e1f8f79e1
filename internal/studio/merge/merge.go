// Package merge makes a change to a text that someone else has changed meanwhile.
package merge

import (
	"slices"
	"strings"
)

// Apply returns current with the change from before to after. It fails unless each line that the change removes or
// replaces is still there, and lines that it only adds still have one of their neighbours.
func Apply(before, after, current []byte) ([]byte, bool) {
	base, wanted, now := linesOf(before), linesOf(after), linesOf(current)
	inWanted, inNow := match(base, wanted), match(base, now)
	var out []string
	done := 0 // lines of now
	for from := 1; from < len(base); {
		to := from
		for inWanted[to] < 0 {
			to++
		}
		if added := wanted[inWanted[from-1]+1 : inWanted[to]]; from < to || len(added) > 0 {
			at := locate(inNow, from, to)
			if at < done {
				return nil, false
			}
			out, done = append(append(out, now[done:at]...), added...), at+to-from
		}
		from = to + 1
	}
	return []byte(strings.Join(append(out, now[done:]...), "")), true
}

// linesOf puts an empty line at each end, so that every real one has two neighbours.
func linesOf(text []byte) []string {
	return append(slices.AppendSeq([]string{""}, strings.Lines(string(text))), "")
}

// locate returns where the lines from one index to another now begin, or -1.
func locate(matched []int, from, to int) int {
	if from == to && matched[from-1] >= 0 {
		return matched[from-1] + 1
	}
	for i := from; i < to; i++ {
		if matched[i] != matched[from]+i-from {
			return -1
		}
	}
	return matched[from]
}

// match returns the index in b of each line of a, or -1 if it is not kept. The indexes ascend.
func match(a, b []string) []int {
	matched := slices.Repeat([]int{-1}, len(a))
	var within func(i, m, j, n int)
	within = func(i, m, j, n int) {
		for ; i < m && j < n && a[i] == b[j]; i, j = i+1, j+1 {
			matched[i] = j
		}
		for ; i < m && j < n && a[m-1] == b[n-1]; m, n = m-1, n-1 {
			matched[m-1] = n - 1
		}
		if x, y := anchor(a[i:m], b[j:n]); x >= 0 {
			within(i, i+x, j, j+y)
			within(i+x, m, j+y, n)
		}
	}
	last, other := len(a)-1, len(b)-1
	matched[last] = other
	within(0, last, 0, other)
	return matched
}

// anchor finds the longest stretch that two texts share around a line that each has once. It returns -1 if there is none.
func anchor(a, b []string) (x, y int) {
	inA, inB := singles(a), singles(b)
	x, y = -1, -1
	for i, longest := 0, 0; i < len(a); i++ {
		j, shared := inB[a[i]]
		if !shared || j < 0 || inA[a[i]] < 0 {
			continue
		}
		length := 1
		for i+length < len(a) && j+length < len(b) && a[i+length] == b[j+length] {
			length++
		}
		if length > longest {
			x, y, longest = i, j, length
		}
		i += length - 1
	}
	return x, y
}

// singles gives the index of each line that stands once, and -1 for the others.
func singles(lines []string) map[string]int {
	at := make(map[string]int, len(lines))
	for i, line := range lines {
		if _, again := at[line]; again {
			i = -1
		}
		at[line] = i
	}
	return at
}
