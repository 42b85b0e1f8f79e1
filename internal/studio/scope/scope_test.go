package scope_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/scope"
	"github.com/stgen/stgen/internal/testmodule"
)

const module = `
-- kit/kit.go --
package kit

import "github.com/stgen/stgen/runtime"

// Wave says hello. It is polite.
type Wave struct{}

func (*Wave) Enter(*runtime.Context) {}
func (*Wave) Polite()                {}

type hidden struct{}

func (*hidden) Enter(*runtime.Context) {}
-- above/above.go --
package above

import (
	_ "example.com/m"
	"github.com/stgen/stgen/runtime"
)

type Cyclic struct{}

func (*Cyclic) Enter(*runtime.Context) {}
-- m.go --
package m

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

type Gait int

const (
	Slow Gait = iota
	Fast
)

const half = 0.5

type Actor struct {
	Steps int
	Name  string
}

func (*Actor) Age() int { return 0 }

type Hit struct{}

type Count struct {
	From  int              ` + "`st:\"parameter\"`" + `
	How   Gait             ` + "`st:\"parameter\"`" + `
	Into  *int             ` + "`st:\"parameter\"`" + `
	Total int              ` + "`st:\"output\"`" + `
	Done  runtime.Delegate ` + "`st:\"output\"`" + `
	own   int
}

func (*Count) Tick(*runtime.Context) runtime.Status { return runtime.Running }

type Box[T any] struct{}

func (*Box[T]) Enter(*runtime.Context) {}

type Look struct{ Seen int ` + "`st:\"output\"`" + ` }

func (*Look) Start(*runtime.Context) {}

type Weak struct{ Below int ` + "`st:\"parameter\"`" + ` }

func (*Weak) Test(*runtime.Context) bool { return false }
func (*Weak) Enter(*runtime.Context)     {}

//stgen:tree Free
func free(self *Actor) {
	n := 1
	look := st.Evaluator(Look{})
	st.State("Before", func() { st.Task(Count{From: look.Seen}) })
	st.State("Outer", func() {
		outer := st.Task(Count{Into: &n})
		st.EnterIf(st.Test(Weak{}))
		st.OnDelegate(outer.Done).Stay()
		st.OnEvent[Hit]().Stay()
		st.State("Inner", func() {
			look := "hides the evaluator"
			_ = look
			st.Task(Count{})
			st.Task(Count{})
			st.Task(Count{})
		})
	})
}

type Court struct{}

//stgen:schema
func (*Court) rules() {
	st.AllowNodes[interface{ Polite() }]()
	st.Forbid(st.Evaluators)
}

//stgen:tree Strict
func strict(*Court) { manners() }

//stgen:subtree
func manners() {}
`

func TestWhatADefinitionCanName(t *testing.T) {
	a, err := compile.Analyze(t.Context(), compile.Config{Dir: testmodule.New(t, module), Patterns: []string{"./..."}})
	if err != nil {
		t.Fatal(err)
	}
	definitions := a.Packages[0].Definitions
	free, strict, manners := scope.Of(a, definitions[0]), scope.Of(a, definitions[1]), scope.Of(a, definitions[2])

	for name, c := range map[string]struct {
		place body.Place
		want  []string
	}{
		"earlier tasks, the states around, and globals that nothing hides": {
			body.Place{State: "Outer.Inner", Kind: body.Task, Index: 1, Field: "From"},
			[]string{"count2.Total", "count2.From", "outer.Total", "outer.From", "n", "self.Steps", "self.Age()"},
		},
		"not a condition's own tasks": {
			body.Place{State: "Outer", Kind: body.EnterIf, Field: "Below"},
			[]string{"look.Seen", "n", "self.Steps", "self.Age()"},
		},
		"constants of the type": {body.Place{State: "Before", Kind: body.Task, Field: "How"}, []string{"Fast", "Slow"}},
		"addresses":             {body.Place{State: "Before", Kind: body.Task, Field: "Into"}, []string{"&n"}},
		"delegates":             {body.Place{State: "Outer", Kind: body.Transition, Word: "OnDelegate"}, []string{"outer.Done"}},
		"event types": {
			body.Place{State: "Outer", Kind: body.Transition, Index: 1, Word: "OnEvent"},
			[]string{"Actor", "Court", "Gait", "Hit", "any"},
		},
	} {
		slot, err := c.place.Slot(free.Definition)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, source := range free.Choices(slot) {
			if source.Fits {
				got = append(got, source.Text)
			}
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}

	wave := scope.Entry{Text: "kit.Wave", Doc: "Wave says hello."}
	for _, c := range []struct {
		in   *scope.Definition
		kind body.Kind
		want []scope.Entry
	}{
		{free, body.Task, []scope.Entry{{Text: "Box", TypeParams: []string{"T"}}, {Text: "Count"}, wave}},
		{free, body.Evaluator, []scope.Entry{{Text: "Look"}}},
		{free, body.EnterIf, []scope.Entry{{Text: "Weak"}}},
		{free, body.Link, []scope.Entry{{Text: "strict"}, {Text: "manners"}}},
		{strict, body.Task, []scope.Entry{wave}},
		{manners, body.Task, []scope.Entry{wave}},
		{manners, body.Link, []scope.Entry{{Text: "free"}}},
	} {
		if diff := cmp.Diff(c.want, c.in.Palette().Entries[c.kind]); diff != "" {
			t.Errorf("the palette of %s for %s (-want +got):\n%s", c.in.Name, c.kind, diff)
		}
	}
	if got := strict.Palette().Forbidden; !slices.Equal(got, []string{"Evaluators"}) {
		t.Errorf("the schema forbids %v, want Evaluators", got)
	}
}
