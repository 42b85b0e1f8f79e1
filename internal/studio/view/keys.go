package view

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// mostGone is how many things that have vanished from one list are remembered, in case they come back.
	mostGone = 200
	// mostPairs bounds the search for things that have changed; past it, they count as new.
	mostPairs = 100_000
)

// Keys gives each state, item, call and node a number that stays with it while the source changes around it or within
// it, whoever makes the change. What the user has begun in the page belongs to such a key, and never to a position.
type Keys struct {
	last        int
	definitions map[string]*list
}

// list is the states of a definition, the items of a state, or the calls and nodes of an item.
type list struct{ present, gone []*thing }

// thing is what is remembered of something that has a key.
type thing struct {
	sort   string    // only things of one sort can be the same
	labels [2]string // those with the same label are the same; the first is the surer
	parts  []string  // failing that, those that share the most parts are,
	least  int       // if they share this many

	key    int
	within *list
}

// Assign sets the keys of a project, by those of the projects that it was given before.
func (k *Keys) Assign(p *Project) {
	if k.definitions == nil {
		k.definitions = map[string]*list{}
	}
	for _, d := range p.Trees {
		if k.definitions[d.ID] == nil {
			k.definitions[d.ID] = &list{}
		}
		if !d.Stale {
			k.states(k.definitions[d.ID], d.States)
		}
	}
}

func (k *Keys) states(known *list, states []*State) {
	things, items := make([]*thing, len(states)), make([][]*thing, len(states))
	for i, s := range states {
		things[i] = &thing{labels: [2]string{s.ID, s.Name}, least: 1}
		if s.Parent >= 0 {
			things[i].parts = []string{"in " + states[s.Parent].Name}
			things[s.Parent].parts = append(things[s.Parent].parts, "holds "+s.Name)
		}
		for _, item := range s.Items {
			t := itemThing(item)
			items[i], things[i].parts = append(items[i], t), append(things[i].parts, t.labels[0])
		}
	}
	k.follow(known, things)
	for i, s := range states {
		s.Key = things[i].key
		k.follow(things[i].within, items[i])
		for j, t := range items[i] {
			s.Items[j].Key = t.key
			k.pieces(t.within, s.Items[j])
		}
	}
}

func (k *Keys) pieces(known *list, item Item) {
	var things []*thing
	for _, call := range item.Calls {
		things = append(things, written(call.Word, call.Args))
	}
	for _, n := range item.Nodes {
		things = append(things, written(n.Type, n.Fields))
	}
	k.follow(known, things)
	for i := range item.Calls {
		item.Calls[i].Key = things[i].key
	}
	for i := range item.Nodes {
		item.Nodes[i].Key = things[len(item.Calls)+i].key
	}
}

func written(sort string, values []Value) *thing {
	t := &thing{sort: sort}
	for _, v := range values {
		t.parts = append(t.parts, v.Name+":"+strings.Join(strings.Fields(v.Text), ""))
	}
	t.labels[0] = sort + "(" + strings.Join(t.parts, ",") + ")"
	return t
}

// itemThing lets a node change all but its type, and any other statement its name or one of its calls.
func itemThing(item Item) *thing {
	t := &thing{sort: item.Names.Definition + item.Text}
	for _, call := range item.Calls {
		t.parts = append(t.parts, written(call.Word, call.Args).labels[0])
	}
	if item.Kind.IsNode() {
		t = written(item.Nodes[0].Type, item.Nodes[0].Fields)
	}
	if t.sort += string(item.Kind); item.Name != "" {
		t.parts = append(t.parts, item.Name)
	}
	if !item.Kind.IsNode() {
		t.least = len(t.parts) - 1
	}
	t.labels[0] = t.sort + strings.Join(t.parts, ".")
	return t
}

// follow gives each thing the key of the one that it was, or a new key, and makes them the list's present ones.
func (k *Keys) follow(known *list, things []*thing) {
	was, now := known.present, things
	for ; len(was) > 0 && len(now) > 0 && was[0].labels == now[0].labels; was, now = was[1:], now[1:] {
		now[0].succeed(was[0])
	}
	for ; len(was) > 0 && len(now) > 0 && was[len(was)-1].labels == now[len(now)-1].labels; was, now = was[:len(was)-1], now[:len(now)-1] {
		now[len(now)-1].succeed(was[len(was)-1])
	}
	pairByLabel(was, now, 0)
	pairByLabel(was, now, 1)
	pairByParts(unpaired(was, true), unpaired(now, false))
	pairByLabel(known.gone, now, 0)
	for _, t := range unpaired(now, false) {
		k.last++
		t.key, t.within = k.last, &list{}
	}
	gone := unpaired(slices.Concat(was, known.gone), true)
	known.present, known.gone = things, gone[:min(len(gone), mostGone)]
}

// succeed takes over from an earlier thing, which is left without a key.
func (t *thing) succeed(old *thing) { t.key, t.within, old.key = old.key, old.within, 0 }

// unpaired returns the earlier things that still have their keys, or the later ones that have none yet.
func unpaired(things []*thing, earlier bool) []*thing {
	return slices.DeleteFunc(slices.Clone(things), func(t *thing) bool { return t.key != 0 != earlier })
}

func pairByLabel(was, now []*thing, which int) {
	waiting := map[string][]*thing{}
	for _, t := range unpaired(was, true) {
		waiting[t.labels[which]] = append(waiting[t.labels[which]], t)
	}
	for _, t := range unpaired(now, false) {
		if label := t.labels[which]; label != "" && len(waiting[label]) > 0 {
			t.succeed(waiting[label][0])
			waiting[label] = waiting[label][1:]
		}
	}
}

func pairByParts(was, now []*thing) {
	if len(was)*len(now) > mostPairs {
		return
	}
	type pair struct {
		was, now *thing
		shared   int
	}
	var pairs []pair
	for _, a := range was {
		for _, b := range now {
			shared := len(slices.DeleteFunc(slices.Clone(a.parts), func(part string) bool { return !slices.Contains(b.parts, part) }))
			if a.sort == b.sort && shared >= min(a.least, b.least) {
				pairs = append(pairs, pair{a, b, shared})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.shared, a.shared) })
	for _, p := range pairs {
		if p.was.key != 0 && p.now.key == 0 {
			p.now.succeed(p.was)
		}
	}
}
