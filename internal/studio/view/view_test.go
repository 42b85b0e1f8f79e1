package view

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stgen/stgen/internal/compile"
	"github.com/stgen/stgen/internal/testmodule"
)

const module = `-- m.go --
package m

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

type Map struct{}

type Actor struct{ Name string }

func (*Actor) Map() *Map { return nil }

const most = 9

type Walk struct {
	Name    string  "st:\"context\""
	Map     *Map    "st:\"external\""
	Goal    float64 "st:\"input\""
	Speed   float64 "st:\"parameter\" default:\"2\""
	Covered float64 "st:\"output\""
}

func (*Walk) Tick(*runtime.Context) {}

//stgen:tree Guard
func guard(self *Actor, p struct{ Far float64 }) {
	home := 0.0
	st.State("Out", func() {
		first := st.Task(Walk{Goal: home})
		st.Task(Walk{Goal: min(first.Covered+p.Far+home+home, most)})
	})
}
`

func TestEachFieldSaysWhereItsValueComesFrom(t *testing.T) {
	dir := testmodule.New(t, module)
	a, err := compile.Analyze(t.Context(), compile.Config{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	at := func(line int) *Location { return &Location{File: "m.go", Line: line} }
	want := Node{Type: "Walk", At: at(16), Fields: []Value{
		{Name: "Name", Type: "string", Role: "context", Fallback: "self.Name", Reads: []Read{{"self.Name", "field of the context", at(10)}}},
		{Name: "Map", Type: "*Map", Role: "external", Fallback: "self.Map()", Reads: []Read{{"self.Map()", "method of the context, called at Start", at(12)}}},
		{Name: "Goal", Type: "float64", Role: "input", Required: true, Text: "min(first.Covered+p.Far+home+home, most)", Reads: []Read{
			{"first.Covered", "output of task Walk in Out", at(30)},
			{"p.Far", "tree's parameters", at(27)},
			{"home", "global variable", at(28)},
			{"most", "constant 9", at(14)},
		}},
		{Name: "Speed", Type: "float64", Role: "parameter", Fallback: "2"},
		{Name: "Covered", Type: "float64", Role: "output"},
	}}
	got := Describe(a, a.Diagnostics(), dir, &Project{}).Trees[0].States[1].Items[1].Nodes[0]
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
