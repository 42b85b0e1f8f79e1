package snapshot

import (
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/stgen/stgen/internal/engine"
)

// catalog joins a tree's ids to their stable keys. It is built once, so that a snapshot costs only what is active.
type catalog struct {
	*engine.Tree
	ids         map[string]engine.StateID
	remembering []engine.StateID
	nodes       twoWay[place]
	delegates   twoWay[place]
	transitions twoWay[transitionKey]
	digests     map[int]digests                     // by transition
	stateOf     map[int]engine.StateID              // by step
	regions     map[engine.StateID][]engine.StateID // by parallel state
	payloads    payloadTypes
}

// place names a node, a node's field or a variable within a state.
type place struct {
	state engine.StateID
	name  string
}

type transitionKey struct {
	state, target engine.StateID
	text          string
	repeat        int // how many before it in its state have the same text and target
}

type twoWay[K comparable] struct {
	key map[int]K
	id  map[K]int
}

func (w *twoWay[K]) add(id int, key K) {
	if w.key == nil {
		w.key, w.id = map[int]K{}, map[K]int{}
	}
	w.key[id], w.id[key] = key, id
}

var catalogs sync.Map // by *engine.Tree

func catalogOf(tree *engine.Tree) *catalog {
	c, ok := catalogs.Load(tree)
	if !ok {
		c, _ = catalogs.LoadOrStore(tree, newCatalog(tree))
	}
	return c.(*catalog)
}

func newCatalog(tree *engine.Tree) *catalog {
	c := &catalog{
		Tree: tree, ids: map[string]engine.StateID{}, remembering: tree.Remembering(),
		digests: map[int]digests{}, stateOf: map[int]engine.StateID{}, regions: map[engine.StateID][]engine.StateID{},
		payloads: payloadTypes{},
	}
	for i := range tree.States {
		id, s := engine.StateID(i+1), &tree.States[i]
		c.ids[s.Path] = id
		c.addPayload(s.EnterOn)
		if c.isRegion(id) {
			c.regions[s.Parent] = append(c.regions[s.Parent], id)
		}
		for j, step := range slices.Concat(s.Globals, s.Steps) {
			c.stateOf[step.ID] = id
			if kind := nodeKind(step.Kind, j < len(s.Globals)); kind != "" {
				c.nodes.add(step.ID, place{id, kind + " " + step.Key})
			}
		}
	}
	for i, site := range tree.Delegates {
		node := c.nodes.key[site.Step]
		c.delegates.add(i+1, place{node.state, node.name + "." + site.Field})
	}
	for i := range tree.States {
		c.addTransitions(engine.StateID(i + 1))
	}
	return c
}

const conditionKind = "condition"

// nodeKind is the first part of a node's name, or "" for a step that is no node.
func nodeKind(kind engine.StepKind, global bool) string {
	switch {
	case kind == engine.Task && global:
		return "global task"
	case kind == engine.Task:
		return "task"
	case kind == engine.Evaluator:
		return "evaluator"
	case kind == engine.EnterCondition:
		return conditionKind
	}
	return ""
}

func (c *catalog) addPayload(event engine.EventType) {
	if event != nil {
		c.payloads.add(payloadType(event))
	}
}

func payloadType(event engine.EventType) reflect.Type { return reflect.TypeOf(event.Pointer()).Elem() }

func (c *catalog) addTransitions(state engine.StateID) {
	for _, t := range c.state(state).Transitions {
		c.addPayload(t.Event)
		key := transitionKey{state: state, text: c.describe(t)}
		if t.To == engine.Goto || t.To == engine.GotoHistory || t.To == engine.GotoShallowHistory {
			key.target = t.Target
		}
		for c.transitions.id[key] != 0 {
			key.repeat++
		}
		c.transitions.add(t.ID, key)
		c.digests[t.ID] = digests{loose: t.Digest, exact: t.Exact}
	}
}

// These words are part of the format.
var (
	triggerWords = map[engine.Trigger]string{
		engine.OnTick: "OnTick", engine.OnCompleted: "OnCompleted", engine.OnSucceeded: "OnSucceeded",
		engine.OnFailed: "OnFailed", engine.OnTimeout: "OnTimeout", engine.OnEvent: "OnEvent", engine.OnDelegate: "OnDelegate",
		engine.OnTime: "OnTime", engine.OnEvery: "OnEvery",
	}
	destinationWords = map[engine.Destination]string{
		engine.Goto: "Goto", engine.Next: "Next", engine.NextSelectable: "NextSelectable", engine.Back: "Back",
		engine.SucceedTree: "SucceedTree", engine.FailTree: "FailTree", engine.Stay: "Stay", engine.Defer: "Defer",
		engine.GotoHistory: "GotoHistory", engine.GotoShallowHistory: "GotoShallowHistory", engine.BackAndResume: "BackAndResume",
	}
)

// describe leaves out conditions, durations and priorities, which may be tuned without losing a timer.
func (c *catalog) describe(t engine.Transition) string {
	text := triggerWords[t.On]
	if t.Event != nil {
		text += "[" + shortName(payloadType(t.Event)) + "]"
	}
	if t.Tag != "" {
		text += "(" + strconv.QuoteToASCII(t.Tag) + ")"
	}
	if t.On == engine.OnDelegate {
		site := c.Delegates[t.Delegate-1]
		text += "(" + unnumbered(c.nodes.key[site.Step].name) + "." + site.Field + ")"
	}
	switch {
	case t.On.IsTimer():
	case t.With&engine.After != 0:
		text += ".After"
	case t.With&engine.For != 0:
		text += ".For"
	case t.With&engine.Share != 0:
		text += ".Share"
	}
	return text + "." + destinationWords[t.To]
}

func (c *catalog) state(id engine.StateID) *engine.State { return &c.States[id-1] }

// pathTo lists the states from the root down to the given one.
func (c *catalog) pathTo(id engine.StateID) (path []engine.StateID) {
	for ; id != 0; id = c.state(id).Parent {
		path = append(path, id)
	}
	slices.Reverse(path)
	return path
}

func (c *catalog) isRegion(id engine.StateID) bool {
	return id != 0 && c.state(id).Is&engine.Region != 0
}

// regionOf returns the innermost region that is or holds a state, or zero.
func (c *catalog) regionOf(id engine.StateID) engine.StateID {
	for id != 0 && !c.isRegion(id) {
		id = c.state(id).Parent
	}
	return id
}

func (c *catalog) transition(id int) engine.Transition {
	all := c.state(c.transitions.key[id].state).Transitions
	return all[slices.IndexFunc(all, func(t engine.Transition) bool { return t.ID == id })]
}

func (c *catalog) placeRecord(p place) placeRecord { return placeRecord{c.PathOf(p.state), p.name} }

func (c *catalog) transitionRecord(id int) transitionRecord {
	key, d := c.transitions.key[id], c.digests[id]
	return transitionRecord{Transition: key.text, Target: c.PathOf(key.target), Repeat: whole(key.repeat), Digest: d.loose, Exact: d.exact}
}
