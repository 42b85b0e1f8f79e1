package def

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
)

const rootName = "Root"

var selectionNames = []string{"InOrder", "AtRandom", "HighestUtility", "WeightedRandom", "Self", "FollowTransitions", "Unselectable"}

func (s Selection) String() string { return selectionNames[s] }

func declaresState(word string) bool { return word == "State" || word == "Group" || word == "Region" }

// Path is the state's dotted path within its own function: "Combat.Attack", or "Root".
func (s *State) Path() string {
	if s.Parent == nil || s.Parent.Parent == nil {
		return s.Name
	}
	return s.Parent.Path() + "." + s.Name
}

// Tasks returns the state's own tasks.
func (s *State) Tasks() []*Node {
	var tasks []*Node
	for _, step := range s.Steps {
		if task, ok := step.(*Node); ok {
			tasks = append(tasks, task)
		}
	}
	return tasks
}

// Checks returns the expressions by which the state can refuse to be selected.
func (s *State) Checks() []ast.Expr {
	return slices.DeleteFunc(slices.Concat(s.EnterIfs, []ast.Expr{s.Cooldown}), func(e ast.Expr) bool { return e == nil })
}

// Contains says whether other is the state itself or lies below it.
func (s *State) Contains(other *State) bool {
	for other != nil && other != s {
		other = other.Parent
	}
	return other != nil
}

// Parallel says whether the state's children are regions.
func (s *State) Parallel() bool { return len(s.Children) > 0 && s.Children[0].Region }

// Lane returns the innermost region of the same function that is the state or holds it, or nil.
func (s *State) Lane() *State {
	for s != nil && !s.Region {
		s = s.Parent
	}
	return s
}

// IsWayOut says whether the LeaveVia of the state's parent names it.
func (s *State) IsWayOut() bool { return s.Parent != nil && s.Parent.WayOut == s }

// Choices returns the children that the state's selection tries, which are all but its way out.
func (s *State) Choices() []*State {
	if s.WayOut == nil {
		return s.Children
	}
	return slices.DeleteFunc(slices.Clone(s.Children), (*State).IsWayOut)
}

// draft is a state whose body is being read.
type draft struct {
	*State
	given      once
	childNames map[string]bool
}

// once holds the first call of each word that may be used only once.
type once map[string]*ast.CallExpr

// first says whether a call is the first of its word, and reports it if not.
func (s *source) first(given once, call *ast.CallExpr, word, owner string) bool {
	if earlier := given[word]; earlier != nil {
		s.errorf(diag.RepeatedCall, tail(call), "%s can have only one %s, and has one on line %d; keep one",
			owner, word, s.pkg.Fset.Position(tail(earlier).Pos()).Line)
		return false
	}
	given[word] = call
	return true
}

func (b *body) readState(s *State) {
	b.def.States = append(b.def.States, s)
	d := &draft{State: s, given: once{}, childNames: map[string]bool{}}
	if s.Body != nil {
		for _, statement := range s.Body.List {
			b.statement(d, statement)
		}
	}
	b.checkShape(d)
}

// setting reads a call that can only be a statement.
func (b *body) setting(s *draft, call *ast.CallExpr, word string) {
	here, choosing := site{state: s.State}, site{state: s.State, selecting: word}
	if slices.Contains(onceInState, word) && !b.first(s.given, call, word, "state "+s.Name) {
		return
	}
	switch word {
	case "State", "Group", "Region":
		b.child(s, call, word)
	case "Select":
		how, ok := b.choice(call.Args[0], "a selection", 0, selectionNames)
		s.Select, s.Partial = Selection(how), s.Partial || !ok
	case "EnterIf":
		read := b.expression(call.Args[0], choosing)
		s.EnterIfs, s.EnterIfCalls = append(s.EnterIfs, call.Args[0]), append(s.EnterIfCalls, call)
		s.Conditions = append(s.Conditions, read.conditions...)
		s.needs = s.needs.and(read.needs)
		for _, condition := range read.conditions {
			b.elsewhere = append(b.elsewhere, condition.Type.InEnterIf...)
		}
	case "Utility":
		s.UtilityCall = call
		s.Weight, s.Score = b.value(call.Args[0], choosing), b.value(call.Args[1], choosing)
	case "TickEvery":
		s.TickEvery = b.value(call.Args[0], here)
	case "Cooldown":
		s.Cooldown = b.value(call.Args[0], here)
	case "SkipChecksOnDirectEntry":
		s.SkipChecks = true
	case "WaitForAllTasks":
		s.WaitForAll = true
	case "Disabled":
		s.Disabled, s.given[word] = true, call
	case "LeaveVia":
		s.LeaveViaCall = call
	case "Tag":
		s.Tags = append(s.Tags, b.stateTag(call.Args[0]))
	case "Listen":
		b.listen(s.State, call)
	}
}

func (b *body) stateTag(e ast.Expr) string {
	tag, ok := b.text(e, "a state's tag")
	if ok && tag == "" {
		b.errorf(diag.EmptyTag, e, "a state's tag cannot be empty")
	}
	return tag
}

func (b *body) child(parent *draft, call *ast.CallExpr, word string) {
	s := &State{Call: call, Parent: parent.State, Group: word == "Group", Region: word == "Region", At: call.Args[0]}
	b.nameState(s, parent)
	if literal, ok := ast.Unparen(call.Args[1]).(*ast.FuncLit); ok {
		s.Body = literal.Body
	} else if !b.isNil(call.Args[1]) {
		s.Partial = true
		b.notALiteralBody(s, call.Args[1])
	}
	if n := len(parent.Children); n > 0 {
		parent.Children[n-1].Sibling = s
	}
	parent.Children = append(parent.Children, s)
	b.readState(s)
}

func (b *body) notALiteralBody(s *State, e ast.Expr) {
	fault := b.errorf(diag.BodyNotLiteral, e, "the body of state %s must be a function literal or nil", s.Name)
	if b.reader.definitionOf(b.info.Uses[calledName(&ast.CallExpr{Fun: e})]) == nil {
		fault.Message += "; to share a body, mark its function //stgen:subtree and call that inside the literal"
		return
	}
	wrapped := "func() { " + b.pkg.Text(e) + "() }"
	fault.Message += "; write " + wrapped
	fault.Replace("Call it in a function literal", e, wrapped)
}

func (b *body) nameState(s *State, parent *draft) {
	written := s.Call.Args[0]
	name, ok := b.text(written, "a state's name")
	s.Name = name
	switch {
	case !ok:
		s.Name = brief(written)
		b.names.doubt(nil)
	case name == rootName:
		b.errorf(diag.BadStateName, written, `a state cannot be named "Root": that is the function's own body; choose another name`)
	case name == "_" || !token.IsIdentifier(name):
		fault := b.errorf(diag.BadStateName, written, "state name %q must be a Go identifier other than _, since it becomes part of a constant", name)
		if mended := identifierLike(name); mended != "" {
			fault.Message += "; did you mean " + strconv.Quote(mended) + "?"
			fault.Replace("Rename to "+mended, written, strconv.Quote(mended))
		}
		b.names.doubt(b.info.Types[written].Value)
	case parent.childNames[name]:
		b.errorf(diag.DuplicateState, written, "%s already has a child named %q; rename one of them", parent.Path(), name)
	default:
		parent.childNames[name] = true
		return
	}
	s.Misnamed = true
}

// identifierLike turns "run away" into "RunAway". It returns "" if that gives no valid name.
func identifierLike(name string) string {
	var joined strings.Builder
	for _, part := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		joined.WriteString(load.Raise(part))
	}
	if !token.IsIdentifier(joined.String()) || joined.String() == rootName {
		return ""
	}
	return joined.String()
}

// declare reads a call that may be given a name: a node or a payload.
func (b *body) declare(s *draft, call *ast.CallExpr, word string, name *ast.Ident) {
	switch v := b.declaredBy(call, word, name); {
	case word == "EnterOn":
		b.payload(s, call, v)
	case b.hasArguments(call, word):
		b.statefulNode(s, call, word, v)
	}
}

// declaredBy returns the variable that names what a call declares, or nil.
func (b *body) declaredBy(call *ast.CallExpr, word string, name *ast.Ident) *types.Var {
	v := b.variableOf(name)
	if t := b.info.TypeOf(call); v != nil && t != nil && !types.Identical(v.Type(), t) {
		b.errorf(diag.NotANode, name, "%s names what %s declares, so it cannot have another type; write %s := …", v.Name(), word, v.Name())
		return nil
	}
	return v
}

func (b *body) payload(s *draft, call *ast.CallExpr, v *types.Var) {
	b.typeExpression(call.Fun)
	if !b.first(s.given, call, "EnterOn", "state "+s.Name) {
		return
	}
	s.EnterOn = &Payload{Call: call, Type: b.typeArgument(call)}
	if v != nil {
		s.EnterOn.Variable = &Variable{Var: v, State: s.State}
		b.def.Variables[v] = s.EnterOn.Variable
	}
}
