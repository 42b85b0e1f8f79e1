package load

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/diag"
)

const namespace = "stgen"

// verbs is indexed by DirectiveKind.
var verbs = []string{Tree: "tree", Subtree: "subtree", Schema: "schema"}

// remark is a comment that is a directive, or tries to be one.
type remark struct {
	kind    DirectiveKind // zero if there is no telling
	name    string        // "" if none is given, or it cannot be used
	fault   string        // "" if the comment is well formed
	better  string        // a well-formed comment to put in its place, if one is plain
	inexact bool          // it does not begin //stgen:, so away from a function it may be prose
	length  int           // of the comment, without a further comment after it
}

// cutNamespace removes "stgen:", in any letter case and with any spaces, from the start of a comment's text.
func cutNamespace(text string) (string, bool) {
	text = strings.TrimLeft(text, " \t")
	if len(text) < len(namespace) || !strings.EqualFold(text[:len(namespace)], namespace) {
		return "", false
	}
	return strings.CutPrefix(strings.TrimLeft(text[len(namespace):], " \t"), ":")
}

// parseRemark reads a comment, markers included, and reports whether it is meant as a directive.
func parseRemark(comment string) (remark, bool) {
	body, isLine := strings.CutPrefix(comment, "//")
	length := len(comment)
	if isLine {
		body, _, _ = strings.Cut(body, "//")
		length = len("//") + len(strings.TrimRight(body, " \t"))
	} else {
		body = strings.TrimSuffix(strings.TrimPrefix(comment, "/*"), "*/")
	}
	rest, found := cutNamespace(body)
	words := append(strings.Fields(rest), "")
	verb, arguments := words[0], words[1:max(1, len(words)-1)]
	if !found || verb == diag.IgnoreVerb {
		return remark{}, false
	}
	r := remark{kind: kindOf(verb), inexact: !strings.HasPrefix(comment, "//"+namespace+":"), length: length}
	if r.inexact && (!slices.Contains(verbs[1:], strings.ToLower(verb)) || len(arguments) > 1) {
		return remark{}, false
	}
	if r.kind == 0 {
		r.fault = fmt.Sprintf("unknown directive //stgen:%s; use //stgen:tree, //stgen:subtree or //stgen:schema", verb)
		return r, true
	}
	r.name, r.fault = r.kind.readArguments(arguments)
	if exact := "//stgen:" + verbs[r.kind]; !strings.HasPrefix(comment, exact) || verb != verbs[r.kind] {
		if r.fault == "" {
			r.better = strings.TrimSpace(exact + " " + r.name)
		}
		r.fault = fmt.Sprintf("a directive is written %s, in lower case and with no spaces", exact)
		if !strings.EqualFold(verb, verbs[r.kind]) {
			r.fault = fmt.Sprintf("unknown directive //stgen:%s; did you mean %s?", verb, exact)
		}
	}
	return r, true
}

// kindOf returns the kind that a verb names or misspells, or zero.
func kindOf(verb string) DirectiveKind {
	if !slices.Contains(verbs, verb) {
		verb = diag.Closest(verb, verbs[1:])
	}
	return DirectiveKind(slices.Index(verbs, verb))
}

func (k DirectiveKind) readArguments(arguments []string) (name, fault string) {
	switch {
	case k == Schema && len(arguments) > 0:
		return "", "//stgen:schema takes no name"
	case len(arguments) > 1:
		return "", fmt.Sprintf("//stgen:%s takes one name, not %d words", verbs[k], len(arguments))
	case len(arguments) == 0 && k == Tree:
		return "", "//stgen:tree needs a name for the generated type, as in //stgen:tree Guard"
	case len(arguments) == 0:
		return "", ""
	}
	if fault := k.nameFault(arguments[0]); fault != "" {
		return "", fault
	}
	return arguments[0], ""
}

// nameFault says why a tree or subtree cannot have the name, or returns "".
func (k DirectiveKind) nameFault(name string) string {
	var reason string
	switch {
	case !token.IsIdentifier(name) || name == "_":
		reason = "the name must be a Go identifier other than _"
	case k == Subtree && name == "Root":
		reason = "its name becomes the name of a state, and Root is reserved"
	case k == Tree && (name == "init" || types.Universe.Lookup(name) != nil):
		reason = "Go already gives that name a meaning"
	default:
		return ""
	}
	return fmt.Sprintf("a %s cannot be named %q: %s", verbs[k], name, reason)
}
