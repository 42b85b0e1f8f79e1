package emit

import (
	"encoding/hex"
	"go/scanner"
	"go/token"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/plan"
)

// Snapshots know nodes and transitions by digests of their source, and keep them. So each digest must be the same in
// every release.

// identifyStep adds to the row of a task or an evaluator what snapshots know it by.
func (t *tree) identifyStep(r *row, s *plan.Step) {
	n := s.Node
	if n == nil || s.Kind == plan.EnterCondition {
		return
	}
	literal := asWritten(s.State.Scope.Def.Package, n.Literal)
	if n.Var == nil || n.Var.Name() == "_" {
		t.addDigests(r, "Digest", literal)
		return
	}
	r.add("Digest", digest(n.Var.Name()))
	t.addDigests(r, "Literal", literal)
}

// mayBeHeld says whether a transition may come to wait for a way out.
func (t *tree) mayBeHeld(tr *plan.Transition) bool {
	return tr.Destination != def.Stay && tr.Destination != def.Defer && slices.ContainsFunc(t.program.States, (*plan.State).IsWayOut)
}

// addDigests adds the loose digest of some source under the given key, and the exact one if it is another.
func (t *tree) addDigests(r *row, key, source string) {
	loose := layout.Replace(source)
	r.add(key, digest(loose))
	if exact := withoutLayout(source); exact != loose {
		r.add("Exact", digest(exact))
	}
}

func digest(text string) jen.Code {
	sum := fnv.New32a()
	_, _ = sum.Write([]byte(text))
	return jen.Lit(hex.EncodeToString(sum.Sum(nil)))
}

// layout removes what changes when source is merely broken into lines, and more: to it, {1, 23} is {12, 3}.
var layout = strings.NewReplacer(" ", "", ",", "", ";", "")

// withoutLayout leaves strings whole, and keeps each comma that is neither last in its list nor before a field's name.
// For most literals that gives what layout does, so they need only one digest.
func withoutLayout(source string) string {
	var scan scanner.Scanner
	scan.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	var kinds []token.Token
	var words []string
	for _, kind, word := scan.Scan(); kind != token.EOF; _, kind, word = scan.Scan() {
		if kind.IsOperator() {
			word = kind.String()
		}
		if kind != token.SEMICOLON {
			kinds, words = append(kinds, kind), append(words, word)
		}
	}
	for i := range len(kinds) - 1 {
		last := kinds[i+1] == token.RBRACE || kinds[i+1] == token.RPAREN || kinds[i+1] == token.RBRACK
		beforeName := kinds[i+1] == token.IDENT && i+2 < len(kinds) && kinds[i+2] == token.COLON
		if kinds[i] == token.COMMA && (last || beforeName) {
			words[i] = ""
		}
	}
	return strings.Join(words, "")
}
