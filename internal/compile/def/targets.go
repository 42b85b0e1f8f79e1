package def

import (
	"go/ast"
	"go/constant"
	"slices"
	"strconv"
	"strings"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

// stateNames holds the mentions of states until all states are known.
type stateNames struct {
	references []reference
	doubtful   map[string]bool // the names of states that were refused
	anyName    bool            // a state was refused whose name is not known
}

type reference struct {
	at    ast.Expr
	text  string
	found func(*State)
}

// doubt notes the name of a refused state, or nil if that is not a constant.
func (n *stateNames) doubt(name constant.Value) {
	if name == nil || name.Kind() != constant.String {
		n.anyName = true
		return
	}
	n.doubtful[constant.StringVal(name)] = true
}

// refer arranges for found to be called with the state that e names.
func (b *body) refer(e ast.Expr, found func(*State)) {
	if text, ok := b.text(e, "a state's name"); ok {
		b.names.references = append(b.names.references, reference{e, text, found})
	}
}

// suffix holds the states whose paths end in the same names. It is split further only when asked.
type suffix struct {
	length int
	states []*State
	longer map[string]*suffix
}

func (s *suffix) before(name string) *suffix {
	if s.longer == nil {
		s.longer = map[string]*suffix{}
		for _, state := range s.states {
			above := state
			for i := 0; i < s.length && above != nil; i++ {
				above = above.Parent
			}
			if above == nil || above.Misnamed && above.Name == rootName {
				continue
			}
			if s.longer[above.Name] == nil {
				s.longer[above.Name] = &suffix{length: s.length + 1}
			}
			s.longer[above.Name].states = append(s.longer[above.Name].states, state)
		}
	}
	if found := s.longer[name]; found != nil {
		return found
	}
	return &suffix{}
}

func (s *suffix) fitting(path string) []*State {
	for _, name := range slices.Backward(strings.Split(path, ".")) {
		s = s.before(name)
	}
	return s.states
}

// shortest returns the shortest end of a state's path that fits no other.
func (s *suffix) shortest(state *State) string {
	path := state.Name
	for above := state.Parent; above != nil && len(s.fitting(path)) > 1; above = above.Parent {
		path = above.Name + "." + path
	}
	return path
}

func (b *body) resolveTargets() {
	all := &suffix{states: b.def.States}
	for _, r := range b.names.references {
		switch fitting := all.fitting(r.text); len(fitting) {
		case 0:
			b.unknownTarget(r, all)
		case 1:
			r.found(fitting[0])
		default:
			b.ambiguousTarget(r, all, fitting)
		}
	}
}

func (b *body) ambiguousTarget(r reference, all *suffix, fitting []*State) {
	const enough = 8
	var paths []string
	for _, s := range fitting[:min(len(fitting), enough)] {
		paths = append(paths, strconv.Quote(all.shortest(s)))
	}
	// States with the same path have been reported as duplicates.
	if paths = slices.Compact(paths); len(paths) > 1 {
		b.errorf(diag.AmbiguousTarget, r.at, "%q fits %d states of %s; write %s", r.text, len(fitting), b.def.Title(), diag.Enumerate(paths, "or"))
	}
}

func (b *body) unknownTarget(r reference, all *suffix) {
	parts := strings.Split(r.text, ".")
	if b.names.anyName || b.names.doubtful[r.text] || slices.ContainsFunc(parts, func(p string) bool { return b.names.doubtful[p] }) {
		return
	}
	fault := b.errorf(diag.UnknownTarget, r.at, "%s has no state %q", b.def.Title(), r.text)
	switch meant := b.likelyTarget(parts, all); {
	case meant != "":
		fault.Message += "; did you mean " + strconv.Quote(meant) + "?"
		fault.Replace("Change to "+meant, r.at, strconv.Quote(meant))
	case len(b.def.Links) > 0 || b.def.Kind != load.Tree:
		fault.Message += "; a name reaches only the states of its own function, but Target can be passed through a link"
	}
}

// likelyTarget corrects each name in a path, and failing that, keeps only the last.
func (b *body) likelyTarget(parts []string, all *suffix) string {
	known := make([]string, len(b.def.States))
	for i, s := range b.def.States {
		known[i] = s.Name
	}
	for i, part := range parts {
		if len(all.fitting(part)) == 0 {
			parts[i] = diag.Closest(part, known)
		}
	}
	if whole := strings.Join(parts, "."); len(all.fitting(whole)) == 1 {
		return whole
	}
	last := all.fitting(parts[len(parts)-1])
	switch {
	case len(last) == 0:
		return ""
	case len(parts) > 1 && len(all.fitting(last[0].Path())) == 1:
		return last[0].Path()
	}
	return all.shortest(last[0])
}
