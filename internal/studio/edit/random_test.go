package edit_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/edit"
	"github.com/stgen/stgen/internal/studio/scope"
)

const (
	above = "package lab\n\nimport (\n\tst \"github.com/stgen/stgen/annotations\"\n)\n"
	below = "\n// Below   is  odd.\nvar   _  =  1 /* and */ + 2"
	start = `
//stgen:tree T%d
func tree%[1]d(self *Actor) {
	x := self.X // c1
	look := st.Evaluator(Look{})
	st.OnTick(). // c2
		If(look.Distance > x).
		Goto("A.B")

	// c3
	st.State("A", func() { // c4
		w := st.Task(Walk{
			Goal: x, // c5
		})
		st.Task(Run{}); st.OnFailed().Goto("C")
		st.State("B", func() { st.EnterIf(w.Covered > 1) }) /* c6 */
		st.State("D", func() {}); st.State("E", nil)
	})
	st.State("C", func() { st.State("B", nil) }) // c7
}
`
)

var comments = regexp.MustCompile(`\bc\d\b`)

// Whatever a user does, with the values that the picker offers, the file stays valid Go and keeps its line ends and all
// that is outside the definition. Only taking something away loses a comment, or a transition's target.
func TestRandomEdits(t *testing.T) {
	t.Parallel()
	const trees, rounds = 80, 4
	random, l := rand.New(rand.NewPCG(7, 7)), newLab(t, trees)
	files := make([]string, trees)
	for i := range files {
		files[i] = strings.ReplaceAll(above+fmt.Sprintf(start, i)+below, "\n", []string{"\n", "\r\n"}[i%2])
	}
	_, definitions := l.load(t, files)
	made := map[string]int{}
	for range rounds {
		ops, aimed := make([]edit.Op, trees), make([]int, trees)
		for i, d := range definitions {
			var after string
			ops[i], after = randomEdit(t, random, d)
			aimed[i] = aimless(d)
			made[ops[i].Action]++
			expectRestKept(t, ops[i], files[i], after)
			files[i] = after
		}
		a, edited := l.load(t, files)
		expectValidGo(t, a)
		for i, d := range edited {
			if ops[i].Action != "deleteState" && aimless(d) > aimed[i] {
				t.Errorf("%+v left a Goto with no state:\n%s", ops[i], files[i])
			}
		}
		if definitions = edited; t.Failed() {
			return
		}
	}
	if len(made) < 14 {
		t.Errorf("only these actions were ever made: %v", made)
	}
}

// randomEdit tries ops until one is not refused.
func randomEdit(t *testing.T, random *rand.Rand, d *scope.Definition) (edit.Op, string) {
	t.Helper()
	for {
		op := randomOp(random, d)
		params, _ := edit.Parameters(d, op) // most ops have none
		for _, param := range params {
			op.Args = append(op.Args, append(param.Choices, "")[0])
		}
		changes, err := edit.Apply(d, op)
		if err == nil {
			return op, string(changes[0].After)
		} else if strings.Contains(err.Error(), "syntax error") {
			t.Errorf("%+v: %v, in:\n%s", op, err, d.File.Source)
		}
	}
}

func aimless(d *scope.Definition) (count int) {
	for _, s := range d.States {
		for _, t := range s.Transitions {
			if t.Destination == def.Goto && t.Target == nil {
				count++
			}
		}
	}
	return count
}

func expectRestKept(t *testing.T, op edit.Op, before, after string) {
	t.Helper()
	_, wanted, _ := strings.Cut(before, "// Below")
	sorted := func(text string) []string { return slices.Sorted(slices.Values(comments.FindAllString(text, -1))) }
	removes := op.Action == "deleteState" || op.Action == "remove" || op.Action == "set" && op.Text == ""
	switch crlf := strings.Count(after, "\r\n"); {
	case !strings.HasSuffix(after, "// Below"+wanted):
		t.Errorf("%+v changed what follows the definition:\n%s", op, after)
	case crlf != strings.Count(after, "\r") || crlf != strings.Count(after, "\n")*min(1, strings.Count(before, "\r")):
		t.Errorf("%+v mixed line ends: %q", op, after)
	case !removes && !slices.Equal(sorted(before), sorted(after)):
		t.Errorf("%+v lost a comment, from:\n%s\nto:\n%s", op, before, after)
	}
}

func randomOp(random *rand.Rand, d *scope.Definition) edit.Op {
	among := func(words ...string) string { return words[random.IntN(len(words))] }
	s := d.States[min(random.IntN(len(d.States)), random.IntN(len(d.States)))] // the first have the most in them
	op := edit.Op{Place: body.Place{State: s.Path()}, Target: d.States[random.IntN(len(d.States))].Path(), To: random.IntN(3), On: random.IntN(2) == 0}
	items := slices.DeleteFunc(body.Items(d.Definition, s), func(item body.Item) bool { return item.Kind == body.State || item.Kind == body.Blank })
	if len(items) == 0 || random.IntN(6) == 0 {
		op.Action = among("addState", "renameState", "moveState", "moveState", "deleteState", "setContainer", "setSelect", "add", "add", "add")
		op.Text, op.Word = among("A", "B", "X", "Y"), among("Self", "InOrder")
		switch op.Action {
		case "setContainer":
			op.Word = among("State", "Group")
		case "add":
			op.Kind = body.Kind(among("Task", "Task", "Transition", "EnterIf", "Cooldown", "Listen", "Variable"))
			op.Word = among("OnTick", "OnEvent", "OnTimeout", "OnDelegate")
			op.Text = map[body.Kind]string{body.Task: among("Walk", "Run", "nodes.Delay"), body.Transition: "Goto", body.Variable: "v"}[op.Kind]
		}
		return op
	}
	at := random.IntN(len(items))
	item := items[at]
	op.Kind, op.Index = item.Kind, len(body.OfKind(items[:at], item.Kind))
	switch op.Action = among("remove", "move", "name", "set", "set", "set", "setOption", "addCall", "addCall", "removeCall"); op.Action {
	case "name":
		op.Text = among("p", "q")
	case "setOption":
		op.Word = among(body.Names(body.Option)...)
	case "addCall", "removeCall":
		op.Word = among("If", "If", "Do", "Where", "Priority", "Goto", "Stay", "FailTreeWith", "OnEvent", "OnFailed", "OnTag")
	case "set":
		op.Word, op.Field = among("If", "EnterIf", "Priority", "Do"), ""
		if item.Kind.IsNode() {
			op.Field = body.FieldName(item.Nodes[0].Type.Fields[random.IntN(len(item.Nodes[0].Type.Fields))])
		}
		if slot, err := op.Slot(d.Definition); err == nil {
			fitting := slices.DeleteFunc(d.Choices(slot), func(s scope.Source) bool { return !s.Fits })
			op.Text = append(fitting, scope.Source{})[random.IntN(len(fitting)+1)].Text
		}
	}
	return op
}
