package diag

// The codes of mistakes in node types, and in their literals.
var (
	BadTag = define(Explanation{
		Code:  "bad-tag",
		Title: "a field's st or default tag is malformed",
		Text: `
An st tag is one role (input, parameter, output, context or external), then options, separated by commas. input,
context and external take optional; input, parameter and context take once. Letter case does not matter.`,
		Wrong: `
type Walk struct {
	Speed float64 ~st:"parametre"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
		Right: `
type Walk struct {
	Speed float64 ~st:"parameter"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
	})

	BadDefault = define(Explanation{
		Code:  "bad-default",
		Title: "a default does not fit its field",
		Text: `
A default is a Go constant expression, in the scope of the file that declares the struct. For a field of a string
kind it is the text itself, unless it names a constant of the field's own type. For a time.Duration it may also be
written as 1.5s.`,
		Wrong: `
type Walk struct {
	Rest time.Duration ~st:"parameter" default:"2 seconds"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
		Right: `
type Walk struct {
	Rest time.Duration ~st:"parameter" default:"2s"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
	})

	MisplacedDefault = define(Explanation{
		Code:  "misplaced-default",
		Title: "a default is on a field that could never use it",
		Text: `
On a node, only a parameter or an optional field can have a default. A required field always has a source, and an
output or an untagged field starts as zero.`,
		Wrong: `
type Walk struct {
	Speed float64 ~default:"2"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
		Right: `
type Walk struct {
	Speed float64 ~st:"parameter" default:"2"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
	})

	EmbeddedPointer = define(Explanation{
		Code:  "embedded-pointer",
		Title: "tagged fields lie behind an embedded pointer",
		Text: `
A node starts as zero, so an embedded pointer is nil when stgen comes to set the fields behind it. The same goes for
the defaults of a tree's parameters.`,
		Wrong: `
type Mover struct {
	Speed float64 ~st:"parameter"~
}

type Walk struct {
	*Mover
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
		Right: `
type Mover struct {
	Speed float64 ~st:"parameter"~
}

type Walk struct {
	Mover
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
	})

	MethodSignature = define(Explanation{
		Code:  "method-signature",
		Title: "a node method has the wrong signature",
		Text: `
Every node method but NextTick takes a *runtime.Context first. A task's Enter and Tick return a runtime.Status or
nothing, Test a bool, Score a float64, NextTick a time.Duration, and the others nothing. Completed also takes a
runtime.Status, and Persist a *runtime.Archive.`,
		Wrong: `
type Walk struct{}

func (*Walk) Enter() {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
		Right: `
type Walk struct{}

func (*Walk) Enter(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
	})

	NoMethods = define(Explanation{
		Code:  "no-methods",
		Title: "a task or evaluator has no method that stgen would call",
		Text: `
A task needs one of Enter, Tick, Exit, Completed, TriggerTransitions and NextTick; an evaluator one of Start, Tick,
Stop and NextTick. A state that only waits needs no task.`,
		Wrong: `
type Walk struct{}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
		Right: `
type Walk struct{}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
	})

	NotANode = define(Explanation{
		Code:  "not-a-node",
		Title: "a node is not a keyed literal of a named struct",
		Text: `
stgen takes a node's literal apart, and copies each field from its expression while the tree runs. So the literal
must be written in the call, with no &, and name its fields. The fields of an embedded struct are set by a nested
literal.`,
		Wrong: `
type Walk struct {
	Speed float64 ~st:"parameter"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(&Walk{Speed: 2})
}`,
		Right: `
type Walk struct {
	Speed float64 ~st:"parameter"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{Speed: 2})
}`,
	})

	MissingInput = define(Explanation{
		Code:  "missing-input",
		Title: "a node's literal leaves out an input",
		Text: `
Each input must be set. A field that may be left out is a parameter, or is tagged st:"input,optional".`,
		Wrong: `
type Walk struct {
	Goal float64 ~st:"input"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
		Right: `
type Walk struct {
	Goal float64 ~st:"input"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{Goal: 10})
}`,
	})

	NotSettable = define(Explanation{
		Code:  "not-settable",
		Title: "a node's literal sets an output or an external",
		Text: `
A node writes its outputs itself, and gets its externals from the methods of the tree's context.`,
		Wrong: `
type Walk struct {
	Distance float64 ~st:"output"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{Distance: 10})
}`,
		Right: `
type Walk struct {
	Distance float64 ~st:"output"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{})
}`,
	})

	PrivateField = define(Explanation{
		Code:  "private-field",
		Title: "a definition sets or reads a field that has no st tag",
		Text: `
An untagged field is the node's own state, and is zero at each Enter. The tags are the whole of what a node shares
with a tree.`,
		Wrong: `
type Walk struct {
	Speed float64
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{Speed: 2})
}`,
		Right: `
type Walk struct {
	Speed float64 ~st:"parameter"~
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	st.Task(Walk{Speed: 2})
}`,
	})

	WholeNode = define(Explanation{
		Code:  "whole-node",
		Title: "an expression uses a node as a whole",
		Text: `
Only the tagged fields of a task or evaluator can be read. A node cannot be copied or passed on, and only Listen
takes one of its methods.`,
		Wrong: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

func (l *Look) Done() bool { return l.Found }

//stgen:tree Guard
func guard() {
	look := st.Task(Look{})
	st.OnTick().If(look.Done()).SucceedTree()
}`,
		Right: `
type Look struct {
	Found bool ~st:"output"~
}

func (*Look) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	look := st.Task(Look{})
	st.OnTick().If(look.Found).SucceedTree()
}`,
	})

	NoSource = define(Explanation{
		Code:  "no-source",
		Title: "the tree's context has nothing for a context or external field",
		Text: `
A context field that is not set gets the context's assignable field of the same name, else the context itself, else
its one assignable field. An external gets the result of the context's method that takes nothing and returns exactly
that type, with or without an error. The nodes of a subtree use the context of each tree that links to it.`,
		Wrong: `
type Actor struct{ Name string }

type World struct{ Hero, Villain *Actor }

type Follow struct {
	Leader *Actor ~st:"context"~
}

func (*Follow) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard(w *World) {
	st.Task(Follow{})
}`,
		Right: `
type Actor struct{ Name string }

type World struct{ Hero, Villain *Actor }

type Follow struct {
	Leader *Actor ~st:"context"~
}

func (*Follow) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard(w *World) {
	st.Task(Follow{Leader: w.Hero})
}`,
	})

	TwoProviders = define(Explanation{
		Code:  "two-providers",
		Title: "two methods of the context could provide an external",
		Text: `
An external is found by its type alone, so only one method that takes nothing may return it. Give the results
different types, or make the field an input.`,
		Wrong: `
type World struct{}

func (*World) Zone() *time.Location { return time.Local }

func (*World) ServerZone() *time.Location { return time.UTC }

type Wait struct {
	Zone *time.Location ~st:"external"~
}

func (*Wait) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard(w *World) {
	st.Task(Wait{})
}`,
		Right: `
type World struct{}

func (*World) Zone() *time.Location { return time.Local }

type Wait struct {
	Zone *time.Location ~st:"external"~
}

func (*Wait) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard(w *World) {
	st.Task(Wait{})
}`,
	})

	OnceAssigns = define(Explanation{
		Code:  "once-assigns",
		Title: "a function in a once field assigns to a variable of the tree",
		Text: `
A function literal in a once field keeps a copy of each variable, parameter and node field that it mentions, so that
it can run on another goroutine. An assignment would change only that copy.`,
		Wrong: `
type Job struct {
	Run func() ~st:"parameter,once"~
}

func (*Job) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	runs := 0
	st.Task(Job{Run: func() { runs++ }})
}`,
		Right: `
type Job struct {
	Run func() ~st:"parameter"~
}

func (*Job) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	runs := 0
	st.Task(Job{Run: func() { runs++ }})
}`,
	})

	CopiesLock = define(Explanation{
		Code:  "copies-lock",
		Title: "generated code would copy a value that holds a lock",
		Text: `
Context and external fields are copies, and so is all that a function literal in a once field mentions. A copy of
a mutex, a wait group or an atomic value shares nothing with its original, and go vet refuses it.`,
		Wrong: `
-- guard.go --
package game

import (
	"sync/atomic"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

type World struct{ Steps atomic.Int64 }

type Walk struct {
	Steps atomic.Int64 ~st:"context"~
}

func (w *Walk) Tick(*runtime.Context) { w.Steps.Add(1) }

//stgen:tree Guard
func guard(w *World) { st.Task(Walk{}) }`,
		Right: `
-- guard.go --
package game

import (
	"sync/atomic"

	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

type World struct{ Steps *atomic.Int64 }

type Walk struct {
	Steps *atomic.Int64 ~st:"context"~
}

func (w *Walk) Tick(*runtime.Context) { w.Steps.Add(1) }

//stgen:tree Guard
func guard(w *World) { st.Task(Walk{}) }`,
	})

	NotADelegate = define(Explanation{
		Code:  "not-a-delegate",
		Title: "Listen or OnDelegate is given something other than node.Field",
		Text: `
Delegates are wired up when code is generated, so the argument must be exactly a runtime.Delegate output of a named
task or evaluator.`,
		Wrong: `
type Bell struct {
	Rang runtime.Delegate ~st:"output"~
}

func (*Bell) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	bell := st.Evaluator(Bell{})
	rang := bell.Rang
	st.OnDelegate(rang).SucceedTree()
}`,
		Right: `
type Bell struct {
	Rang runtime.Delegate ~st:"output"~
}

func (*Bell) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	bell := st.Evaluator(Bell{})
	st.OnDelegate(bell.Rang).SucceedTree()
}`,
	})

	NotAListener = define(Explanation{
		Code:  "not-a-listener",
		Title: "Listen is given something other than task.Method",
		Text: `
A listener is a method of a named task, which listens from its Enter to its Exit. Any other function goes in the Do
of an OnDelegate.`,
		Wrong: `
type Bell struct {
	Rang runtime.Delegate ~st:"output"~
}

func (*Bell) Tick(*runtime.Context) {}

func bark(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	bell := st.Task(Bell{})
	st.Listen(bell.Rang, bark)
}`,
		Right: `
type Bell struct {
	Rang runtime.Delegate ~st:"output"~
}

func (*Bell) Tick(*runtime.Context) {}

func bark(*runtime.Context) {}

//stgen:tree Guard
func guard() {
	bell := st.Task(Bell{})
	st.OnDelegate(bell.Rang).Do(bark).Stay()
}`,
	})
)
