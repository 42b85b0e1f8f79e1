package snapshot

import (
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/engine"
)

// A state may have several nodes of one type, or several transitions of one description. What is here finds which of
// them each saved one is, although others have been added, removed or moved.

// alike is a saved node or transition, with its place among those that share its name.
type alike struct {
	index  int
	digest string
}

// pair returns the place of each saved one among the digests of those there are now, or -1 if it is gone. An unchanged
// digest decides. One that has changed is taken to be an edit of what stood in the same place.
func pair(saved []alike, now []string) []int {
	places, taken := slices.Repeat([]int{-1}, len(saved)), make([]bool, len(now))
	for _, edited := range []bool{false, true} {
		shift := 0 // of the last one that has been found
		for i, s := range saved {
			fits := func(at int) bool {
				return 0 <= at && at < len(now) && !taken[at] && (edited || now[at] == s.digest)
			}
			if places[i] < 0 && fits(s.index+shift) {
				places[i] = s.index + shift
			}
			for at := 0; places[i] < 0 && !edited && at < len(now); at++ {
				if fits(at) {
					places[i] = at
				}
			}
			if places[i] >= 0 {
				taken[places[i]], shift = true, places[i]-s.index
			}
		}
	}
	return places
}

// pairNodes returns the present name of each saved node of a state, or "" for one that is gone.
func pairNodes(saved []nodeRecord, now []step) map[string]string {
	groups, names := map[string][]nodeRecord{}, map[string]string{}
	for _, n := range saved {
		groups[unnumbered(n.Node)] = append(groups[unnumbered(n.Node)], n)
	}
	for name, group := range groups {
		var were []alike
		for i, n := range group {
			were = append(were, alike{i, n.Digest})
		}
		var digests, present []string
		for _, n := range now {
			if n.node != "" && unnumbered(n.node) == name {
				digests, present = append(digests, n.Digest), append(present, n.node)
			}
		}
		for i, at := range pair(were, digests) {
			if names[group[i].Node] = ""; at >= 0 {
				names[group[i].Node] = present[at]
			}
		}
	}
	return names
}

func unnumbered(node string) string {
	if rest := strings.TrimRight(node, "0123456789"); strings.HasSuffix(rest, "#") {
		return strings.TrimSuffix(rest, "#")
	}
	return node
}

// isOneOfSeveral says whether a transition could be taken for another. Then it is saved even if it holds nothing, so
// that it does not pass for an edit of one that has been removed.
func (c *catalog) isOneOfSeveral(t engine.Transition) bool {
	second := c.transitions.key[t.ID]
	second.repeat = 1
	return t.Digest != "" && c.transitions.id[second] != 0
}

// transitions returns the id of each saved transition of a state, or zero for one that is gone.
func (r renamer) transitions(state engine.StateID, saved ...transitionRecord) []int {
	groups := map[transitionKey][]int{}
	for i, t := range saved {
		key := transitionKey{state: state, text: t.Transition}
		if t.Target != "" {
			key.target = r.find(t.Target)
		}
		groups[key] = append(groups[key], i)
	}
	ids := make([]int, len(saved))
	for key, group := range groups {
		var were []alike
		for _, i := range group {
			were = append(were, alike{int(saved[i].Repeat), saved[i].Digest})
		}
		var digests []string
		for ; r.tree.transitions.id[key] != 0; key.repeat++ {
			digests = append(digests, r.tree.digests[r.tree.transitions.id[key]])
		}
		for i, at := range pair(were, digests) {
			key.repeat = at
			ids[group[i]] = r.tree.transitions.id[key]
		}
	}
	return ids
}
