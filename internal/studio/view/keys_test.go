package view

import (
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/studio/body"
)

// sketch makes a project from "A: Tick If=x Goto=B, Tick Stay; A.B:", which is states with their transitions' calls.
// It also returns the key of the state, transition or call that has a * before it.
func sketch(text string) (*Project, *int) {
	d := &Definition{ID: "d", States: []*State{{ID: "Root", Name: "Root", Parent: -1}}}
	var marked *int
	index := map[string]int{}
	unmarked := func(text string, key *int) string {
		rest, found := strings.CutPrefix(strings.TrimSpace(text), "*")
		if found {
			marked = key
		}
		return rest
	}
	for state := range strings.SplitSeq(text, ";") {
		id, items, _ := strings.Cut(state, ":")
		s := &State{Items: make([]Item, 0, len(items))}
		s.ID = unmarked(id, &s.Key)
		dot := strings.LastIndex(s.ID, ".")
		s.Name, s.Parent, index[s.ID] = s.ID[dot+1:], index[s.ID[:max(dot, 0)]], len(d.States)
		for item := range strings.FieldsFuncSeq(items, func(r rune) bool { return r == ',' }) {
			s.Items = append(s.Items, Item{Kind: body.Transition})
			added := &s.Items[len(s.Items)-1]
			calls := strings.Fields(unmarked(item, &added.Key))
			added.Calls = make([]Call, len(calls))
			for i, call := range calls {
				word, arg, _ := strings.Cut(unmarked(call, &added.Calls[i].Key), "=")
				added.Calls[i].Word, added.Calls[i].Args = word, []Value{{Text: arg}}
			}
		}
		d.States = append(d.States, s)
	}
	return &Project{Trees: []*Definition{d}}, marked
}

func TestAKeyStaysWithWhatItWasGivenTo(t *testing.T) {
	for name, c := range map[string]struct {
		versions []string
		same     bool
	}{
		"one is added above":     {[]string{"A: *Tick If=x Goto=B", "A: Tick If=y Goto=B, *Tick If=x Goto=B"}, true},
		"it moves":               {[]string{"A: *Tick If=x Stay, Tick If=y Stay", "A: Tick If=y Stay, *Tick If=x Stay"}, true},
		"it changes as well":     {[]string{"A: *Tick If=x Goto=B", "A: Tick If=y Goto=C, *Tick If=z Goto=B"}, true},
		"it becomes a copy":      {[]string{"A: *Tick If=x Stay, Tick If=y Stay", "A: *Tick If=y Stay, Tick If=y Stay"}, true},
		"a call is added before": {[]string{"A: Tick *If=x Stay", "A: Tick If=y *If=x Stay"}, true},
		"its state is renamed":   {[]string{"A: *Tick Stay; B:", "New:; Z: *Tick Stay; B:"}, true},
		"its state moves":        {[]string{"A:; A.B: *Tick Stay; C:", "A:; C:; C.B: *Tick Stay"}, true},
		"a parent is renamed":    {[]string{"A:; *A.X:; B:; B.X:", "Z:; *Z.X:; B:; B.X:"}, true},
		"it goes and comes back": {[]string{"A: *Tick Stay, Tag Back", "A: Tag Back", "B:", "A: Tag Back, *Tick Stay"}, true},
		"another replaces it":    {[]string{"A: *Tick If=x Goto=B", "A: *Tick If=y Goto=C"}, false},
		"a later state is new":   {[]string{"*A:; B:", "B:", "*C:; B:"}, false},
	} {
		var keys Keys
		var marked []int
		for _, version := range c.versions {
			p, key := sketch(version)
			if keys.Assign(p); key != nil {
				marked = append(marked, *key)
			}
		}
		if len(marked) != 2 || marked[0] == marked[1] != c.same {
			t.Errorf("%s: the keys are %v, want the same: %t", name, marked, c.same)
		}
	}
}
