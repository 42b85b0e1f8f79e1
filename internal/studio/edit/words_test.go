package edit_test

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
	"github.com/stgen/stgen/internal/studio/edit"
	"github.com/stgen/stgen/internal/studio/view"
)

const roomForAWord = `package lab

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)

//stgen:tree T%d
func tree%[1]d(self *Actor, done runtime.StateID) {
	st.State("A", func() {
		tries := 0
		_ = tries
		st.Select(st.Self)
		st.Task(Walk{})
		st.%s.Stay()
		st.State("B", nil)
	})
	st.State("C", nil)
}
`

func TestEveryWordOfAnnotationsHasARow(t *testing.T) {
	t.Parallel()
	_, definitions := newLab(t, 1).load(t, []string{fmt.Sprintf(roomForAWord, 0, "OnTick()")})
	imports := definitions[0].Package.Types.Imports()
	annotations := imports[slices.IndexFunc(imports, func(p *types.Package) bool { return p.Path() == def.AnnotationsPath })].Scope()
	names := []string{string(body.Link), string(body.Variable), string(body.Transition)}
	for _, name := range annotations.Names() {
		switch o := annotations.Lookup(name); o.(type) {
		case *types.TypeName:
			for method := range types.NewMethodSet(o.Type()).Methods() {
				if method.Obj().Exported() {
					names = append(names, method.Obj().Name())
				}
			}
		default:
			if o.Exported() {
				names = append(names, name)
			}
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if body.WordNamed(name).Role == "" {
			t.Errorf("%s has no place in the studio; add a row to Words in internal/studio/body/words.go", name)
		}
	}
	for _, word := range body.Words {
		if !slices.Contains(names, word.Name) {
			t.Errorf("the studio has a row for %s, and annotations has no such word", word.Name)
		}
	}
}

// The row is all that the page goes by, so this does to each word what the page would.
func TestEveryWordCanBeWrittenAndIsThenShown(t *testing.T) {
	t.Parallel()
	var words []body.Word
	var ops []edit.Op
	var files []string
	for _, word := range body.Words {
		if op, trigger := opFor(word); op.Action != "" {
			words, ops, files = append(words, word), append(ops, op), append(files, fmt.Sprintf(roomForAWord, len(files), trigger))
		}
	}
	l := newLab(t, len(files))
	_, definitions := l.load(t, files)
	for i, op := range ops {
		if words[i].Asks {
			params, err := edit.Parameters(definitions[i], op)
			if err != nil {
				t.Fatalf("%s: %v", words[i].Name, err)
			}
			for _, param := range params {
				op.Args = append(op.Args, append(param.Choices, "1")[0])
			}
		}
		changes, err := edit.Apply(definitions[i], op)
		if err != nil {
			t.Fatalf("%s: %v", words[i].Name, err)
		}
		files[i] = string(changes[0].After)
	}
	a, definitions := l.load(t, files)
	expectValidGo(t, a)
	shown := view.Describe(a, nil, l.dir, &view.Project{}).Trees
	for i, word := range words {
		d := shown[slices.IndexFunc(shown, func(d *view.Definition) bool { return d.ID == body.DefinitionID(definitions[i].Definition) })]
		if !slices.Contains(wordsIn(d), word.Name) {
			t.Errorf("%s is not shown in:\n%s", word.Name, files[i])
		}
	}
}

// opFor returns the op that writes a word, if there is one, and a trigger that the word can follow.
func opFor(word body.Word) (op edit.Op, trigger string) {
	op, trigger = edit.Op{Place: body.Place{State: "A", Word: word.Name}, Target: "A.B", On: true}, "OnTick()"
	switch word.Role {
	case body.Container:
		op.Action, op.State = "setContainer", "A.B"
	case body.Selection:
		op.Action = "setSelect"
	case body.Option:
		op.Action, op.Kind = "setOption", body.Task
	case body.Wrapper:
		op.Action, op.Kind = "setWrapper", body.Variable
	case body.Trigger, body.Modifier, body.Destination:
		if word.NamesParam {
			op.Target = "done"
		} else if word.Among == body.AnyParent {
			op.Target = "A"
		}
		if op.Action = "addCall"; !slices.Contains(body.Followers("OnTick"), word.Name) {
			trigger = "OnEvent[Hit]()"
		}
	case body.Flag, body.Card:
		op.Action, op.Kind, op.Word = "add", body.Kind(word.Name), "OnFailed"
		op.Text = map[body.Kind]string{
			body.Task: "Run", body.GlobalTask: "Run", body.Evaluator: "Look", body.Link: "errand", body.Variable: "v", body.Transition: "Stay",
		}[op.Kind]
		switch {
		case word.Section == "Globals":
			op.State = "Root"
		case op.Kind == body.Link:
			op.State = "C"
		case op.Kind == body.Select:
			op.Action = ""
		}
	case body.Expression, body.Schema:
	}
	return op, trigger
}

func wordsIn(d *view.Definition) (words []string) {
	for _, s := range d.States {
		if words = append(words, s.Word); strings.HasSuffix(s.ID, "A") {
			words = append(words, s.Select)
		}
		for _, item := range s.Items {
			words = append(words, string(item.Kind))
			for _, call := range item.Calls {
				words = append(words, call.Word)
			}
			for _, n := range item.Nodes {
				words = append(words, n.Options...)
			}
		}
	}
	return words
}
