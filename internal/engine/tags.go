package engine

import "slices"

// InTag says whether an active state of an instance, or of a tree that it runs, has a tag that fits.
func InTag(in Instance, tag string) bool {
	r := run{Instance: in}
	r.Core.checkPlace()
	return r.running() && r.inTag(r.root(), tag)
}

func (r *run) inTag(s *state, tag string) bool {
	if !r.active(s) {
		return false
	}
	for n := range s.nodes {
		if inner := r.Core.treeRunIn(n.Slot); inner != nil && InTag(inner.Instance(), tag) {
			return true
		}
	}
	return slices.ContainsFunc(s.Tags, func(own string) bool { return HasTag(own, tag) }) ||
		slices.ContainsFunc(s.children, func(child *state) bool { return r.inTag(child, tag) })
}
