package explore

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/stgen/stgen/internal/calls"
	"github.com/stgen/stgen/internal/engine"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/sttest/explore/internal/situation"
)

// World is the trees of one run, what can happen to them, and what is promised of them. A set-up function fills it in.
// That function is called for every run, so it must build everything afresh and do the same each time.
//
// Only Choose may be called once the set-up has returned. A method that is misused panics, which fails the search.
type World struct {
	setup    func(*World)
	settings *settings
	watch    func(*World, *situation.Tree) // if set, it is given each tree before they start

	memory   situation.World
	holders  []*calls.Holder // by tree
	declared []declaredStep
	promises []promise
	started  bool

	run []step // all that it has taken
	chooser
	remarks []string // on the step under way
}

// declaredStep is an event for a tree, or else a function.
type declaredStep struct {
	name  string
	do    func()
	to    int
	event runtime.Event[any]
}

type promise struct {
	kind  promiseKind
	name  string
	holds func() bool
}

type promiseKind uint8

const (
	always promiseKind = iota
	sometimes
	alwaysReachable
)

func (k promiseKind) String() string { return [...]string{"Always", "Sometimes", "AlwaysReachable"}[k] }

// seed is given to every tree, for nodes that draw from the random stream themselves.
const seed = 1

func (w *World) need(method string, ok bool, problem string) {
	if w.started {
		problem = "is for the set-up, and not for a step or a promise"
	} else if ok {
		return
	}
	panic("explore: World." + method + " " + problem)
}

// Add adds a tree, under a name for reports. The trees are started in the order added, once the set-up has returned.
// One that is running by then goes on as it is. A tree that a nodes.Run runs is not added.
func (w *World) Add(name string, tree runtime.Machine) {
	w.need("Add", name != "" && tree != nil, "needs a name and a tree")
	in := engine.Ref(tree.Stgen()).Instance()
	for _, t := range w.memory.Trees {
		w.need("Add", t.Name != name && t.Core != in.Core, "was given the same name or the same tree twice")
	}
	w.need("Add", !engine.WaitsForCall(in), "was given a tree that has begun a call: add it before it starts")
	tree.Seed(seed)
	engine.Steer(in, func(question string, answers ...string) int { return w.choose(name, question, len(answers), answers) })
	w.memory.Trees = append(w.memory.Trees, &situation.Tree{Name: name, Machine: tree, Instance: in})
	w.holders = append(w.holders, calls.Hold(in.Core))
}

// Send declares an event that can come at any time, and any number of times, to a tree that has been added.
// For one that comes only so often, or only sometimes, send it from a Step.
func (w *World) Send(to runtime.Machine, payload any) {
	w.need("Send", payload != nil, "needs a payload")
	w.declareEvent("Send", to, runtime.Event[any]{Payload: payload})
}

// SendTag is Send for an event that has a tag and no payload.
func (w *World) SendTag(to runtime.Machine, tag string) {
	w.declareEvent("SendTag", to, runtime.Event[any]{Tag: tag})
}

func (w *World) declareEvent(method string, to runtime.Machine, event runtime.Event[any]) {
	w.need(method, to != nil, "needs a tree")
	core := engine.Ref(to.Stgen()).Instance().Core
	i := slices.IndexFunc(w.memory.Trees, func(t *situation.Tree) bool { return t.Core == core })
	w.need(method, i >= 0, "was given a tree that has not been added")
	w.declared = append(w.declared, declaredStep{to: i, event: event})
}

// Step declares something else that can happen at any time, and any number of times, such as a change to a tree's
// context. Where it cannot happen, do should change nothing.
func (w *World) Step(name string, do func()) {
	w.need("Step", name != "" && do != nil, "needs a name and a function")
	w.declared = append(w.declared, declaredStep{name: name, do: do})
}

// Choose returns a number from 0 to n-1, and the search tries each. Call it wherever the real world could go several
// ways: in a fake, a node, a Step or the set-up, but not in a promise or a Key.
func (w *World) Choose(name string, n int) int {
	if n <= 0 {
		panic(fmt.Sprintf("explore: World.Choose(%q) needs more than 0 outcomes, not %d", name, n))
	}
	return w.choose("", name, n, nil)
}

// Track makes what the pointers reach part of a situation. It is for memory that affects the run or a promise, and that
// no tree's context or parameters reach, such as a variable that only closures hold. Maps and slices will do too.
func (w *World) Track(pointers ...any) {
	for _, p := range pointers {
		kind := reflect.ValueOf(p).Kind()
		w.need("Track", kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice || kind == reflect.Chan,
			"needs pointers: a copy of a value would never change")
	}
	w.memory.Tracked = append(w.memory.Tracked, pointers...)
}

// Key replaces the comparison of all that contexts, parameters and Track reach, for a world with counters or clocks.
// Situations are then the same if the key's results are, and the trees' own states, timers, events and data.
// What the key leaves out must make no difference to what can happen, or the search will miss runs.
func (w *World) Key(key func() any) {
	w.need("Key", key != nil && w.memory.Key == nil, "needs a function, and may be called once")
	w.memory.Key = key
}

// Always promises that something holds in every situation.
func (w *World) Always(name string, holds func() bool) { w.promise(always, name, holds) }

// Sometimes promises that something holds in at least one situation.
func (w *World) Sometimes(name string, holds func() bool) { w.promise(sometimes, name, holds) }

// AlwaysReachable promises that from every situation some steps lead to one where something holds. A deadlock breaks
// it, and so does a loop with no way out.
func (w *World) AlwaysReachable(name string, holds func() bool) {
	w.promise(alwaysReachable, name, holds)
}

func (w *World) promise(kind promiseKind, name string, holds func() bool) {
	w.need(kind.String(), name != "" && holds != nil, "needs a name and a function")
	w.promises = append(w.promises, promise{kind, name, holds})
}

// declaredName tells apart steps that would have the same name.
func (w *World) declaredName(i int) string {
	name, earlier := w.plainName(w.declared[i]), 0
	for _, other := range w.declared[:i] {
		if w.plainName(other) == name {
			earlier++
		}
	}
	return numbered(name, earlier)
}

func numbered(name string, earlier int) string {
	if earlier > 0 {
		name += " #" + strconv.Itoa(earlier+1)
	}
	return name
}

func (w *World) plainName(s declaredStep) string {
	if s.do != nil {
		return s.name
	}
	what := s.event.Tag
	if s.event.Payload != nil {
		what = spell(reflect.ValueOf(s.event.Payload), 2)
	}
	return w.memory.Trees[s.to].Name + " gets " + what
}
