package snapshot

import (
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/engine"
)

// A state may have several nodes of one type, or several transitions of one description. What is here finds which of
// them each saved one is, although others have been added, removed or moved.

const takenForAnEdit = "is not written as it was, and is taken for an edit of the saved one"

// digests are those of one node or transition. See engine.Step.
type digests struct{ loose, exact, literal string }

// alike is a saved node or transition, with its place among those that share its name.
type alike struct {
	index int
	digests
}

// match is where a saved one is now.
type match struct {
	at      int
	guessed bool
}

// likenesses are the ways to know a saved one, the surest first.
var likenesses = []func(saved, now digests) bool{
	func(saved, now digests) bool {
		return saved.loose == now.loose && saved.exact != "" && saved.exact == now.exact
	},
	func(saved, now digests) bool { return saved.loose == now.loose && saved.exact == "" }, // version 1 has no exact digest
	func(saved, now digests) bool { // it has been given a name
		return saved.loose != "" && saved.loose == now.literal && (saved.exact == "" || saved.exact == now.exact)
	},
	func(digests, digests) bool { return true }, // it is an edit of what stood in its place
}

// pair returns the place of each saved one among those there are now, or -1 if it is gone.
func pair(saved []alike, now []digests) []match {
	matches, taken := slices.Repeat([]match{{at: -1}}, len(saved)), make([]bool, len(now))
	for pass, isLike := range likenesses {
		edited := pass == len(likenesses)-1
		shift := 0 // of the last one that has been found
		for i, s := range saved {
			m := &matches[i]
			fits := func(at int) bool { return 0 <= at && at < len(now) && !taken[at] && isLike(s.digests, now[at]) }
			if m.at < 0 && fits(s.index+shift) {
				*m = match{s.index + shift, edited && s.loose != ""}
			}
			for at := 0; m.at < 0 && !edited && at < len(now); at++ {
				if fits(at) {
					m.at = at
				}
			}
			if m.at >= 0 {
				taken[m.at], shift = true, m.at-s.index
			}
		}
	}
	for i, m := range matches {
		for at, other := range now {
			// Without an exact digest, it might as well have been one that is now taken to be new.
			if m.at >= 0 && saved[i].exact == "" && !taken[at] && other.loose == saved[i].loose && other.exact != now[m.at].exact {
				matches[i].guessed = true
			}
		}
	}
	return matches
}

// pairNodes returns the present name of each saved node of a state, or "" for one that is gone, and lists the present
// nodes that are only guessed to be saved ones.
func pairNodes(saved []nodeRecord, now []step) (names map[string]string, guessed []string) {
	groups, names := map[string][]nodeRecord{}, map[string]string{}
	for _, n := range saved {
		groups[unnumbered(n.Node)] = append(groups[unnumbered(n.Node)], n)
	}
	for name, group := range groups {
		var were []alike
		for i, n := range group {
			were = append(were, alike{i, digests{loose: n.Digest, exact: n.Exact}})
		}
		var are []digests
		var present []string
		for _, n := range now {
			if n.node != "" && unnumbered(n.node) == name {
				are, present = append(are, digests{n.Digest, n.Exact, n.Literal}), append(present, n.node)
			}
		}
		for i, m := range pair(were, are) {
			if names[group[i].Node] = ""; m.at >= 0 {
				names[group[i].Node] = present[m.at]
			}
			if m.guessed {
				guessed = append(guessed, present[m.at])
			}
		}
	}
	slices.Sort(guessed)
	return names, guessed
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

// transitions matches each saved transition of a state to an id, which is zero for one that is gone.
func (r renamer) transitions(state engine.StateID, saved ...transitionRecord) []match {
	groups := map[transitionKey][]int{}
	for i, t := range saved {
		key := transitionKey{state: state, text: t.Transition}
		if t.Target != "" {
			key.target = r.find(t.Target)
		}
		groups[key] = append(groups[key], i)
	}
	ids := make([]match, len(saved))
	for key, group := range groups {
		var were []alike
		for _, i := range group {
			were = append(were, alike{int(saved[i].Repeat), digests{loose: saved[i].Digest, exact: saved[i].Exact}})
		}
		var are []digests
		for ; r.tree.transitions.id[key] != 0; key.repeat++ {
			are = append(are, r.tree.digests[r.tree.transitions.id[key]])
		}
		for i, m := range pair(were, are) {
			key.repeat = m.at
			ids[group[i]] = match{r.tree.transitions.id[key], m.guessed}
		}
	}
	return ids
}
