package engine

import "slices"

// index is what the engine derives from a tree's tables, once, when its first instance starts.
type index struct {
	states      []state // by id; states[0] stands for no state
	steps       []*step // by id
	transitions []*transition
	conditions  []string // their texts, by id
	lanes       []lane
	goingBack   []*state // those that have a Back
	leftVia     []*state // those that have a way out
	order       Order

	revisitsRegions bool // some transition may go back to the last leaves of regions
}

type state struct {
	id, last  StateID // its descendants have the ids between these
	own, upTo needs   // of this state, and of the path down to it
	depth     int     // the root's is 1
	lane      int
	parallel  bool
	order     *StateOrder
	parent    *state
	up        *state // its parent, unless that is in another lane
	next      *state // its next sibling
	wayOut    *state
	path      []*state // from the root down to this state
	children  []*state
	root      *state // of the tree or subtree that declares it

	globals, steps []*step
	tasks          []*step
	tasksFrom      int // the least slot that its tasks and all nodes below them can have
	transitions    []*transition
	State
}

// needs lets the engine skip what a state or a path does not use.
type needs uint16

const (
	needsTickScan needs = 1 << iota
	needsEventScan
	needsTimers
	needsMarks
	needsCompletion
	needsCompleted
	needsTriggers
	needsRestarts
	needsBack
	needsFrames // whatever its nodes and timers do
	needsPacing

	needsAcrossLanes = needsCompleted | needsRestarts | needsPacing
)

type step struct {
	call   Call
	state  *state
	global bool
	Step
}

type transition struct {
	state, target *state
	order         *TransitionOrder
	Transition
}

func (s *state) holds(id StateID) bool { return s.id <= id && id <= s.last }

func (s *state) linksTree() bool { return len(s.children) == 1 && s.children[0].Is&LinkedRoot != 0 }

func (n *step) isNode() bool { return n.Kind <= EnterCondition }

// ticksEveryFrame says whether the node is ticked whether or not events came.
func (n *step) ticksEveryFrame() bool { return n.Has&(Ticks|OnlyOnEvents) == Ticks }

func (t *Transition) onCompletion() bool {
	return t.On == OnCompleted || t.On == OnSucceeded || t.On == OnFailed
}

// IsTimer says whether the trigger is a timer that is set as its state is entered.
func (on Trigger) IsTimer() bool { return on == OnTimeout || on == OnTime || on == OnEvery }

// changesPath says whether the transition's destination is a state, which must be selected.
func (t *Transition) changesPath() bool {
	return !t.keepsPath() && !t.endsTree()
}

func (t *Transition) keepsPath() bool { return t.To == Stay || t.To == Defer }

func (t *Transition) endsTree() bool { return t.To == SucceedTree || t.To == FailTree }

func (t *Transition) goesBack() bool { return t.To == Back || t.To == BackAndResume }

// isScanned says whether scans try the transition while its state is active.
func (t *transition) isScanned() bool {
	return t.state.Select != FollowTransitions && !t.onCompletion()
}

func (t *transition) hasTimer() bool {
	return t.isScanned() && (t.On.IsTimer() || t.With&After != 0)
}

// mayBeThere says whether the transition is an OnTick that names a state below its own. To one that is active, history
// is a Goto.
func (t *transition) mayBeThere() bool {
	names := t.To == Goto || t.To == GotoHistory || t.To == GotoShallowHistory
	return t.isScanned() && t.On == OnTick && names && t.target != t.state && t.state.holds(t.Target)
}

// prepare builds the index unless that has been done.
func (t *Tree) prepare() { t.once.Do(func() { t.index.build(t.States) }) }

func (x *index) build(table []State) {
	x.states = make([]state, len(table)+1)
	x.lanes = []lane{{root: &x.states[Root]}}
	for i := range table {
		x.addState(StateID(i+1), &table[i])
	}
	for i := 1; i < len(x.states); i++ {
		s := &x.states[i]
		x.addSteps(s)
		x.addTransitions(s)
		s.upTo = s.own
		if s.up != nil {
			s.upTo |= s.up.upTo
		} else if s.parent != nil {
			s.upTo |= s.parent.upTo & needsAcrossLanes
		}
		if s.own&needsBack != 0 {
			x.goingBack = append(x.goingBack, s)
		}
		if s.wayOut != nil {
			x.leftVia = append(x.leftVia, s)
		}
	}
	x.lower()
}

func (x *index) addState(id StateID, row *State) {
	s := &x.states[id]
	s.State, s.id, s.root, s.own = *row, id, s, when(row.Is&HasTickEvery != 0, needsPacing)
	x.addConditions(row.EnterIf)
	if row.Parent != 0 {
		parent := &x.states[row.Parent]
		if n := len(parent.children); n > 0 {
			parent.children[n-1].next = s
		}
		parent.children = append(parent.children, s)
		s.parent, s.path = parent, slices.Clip(parent.path)
		if row.Is&(SubtreeRoot|LinkedRoot) != 0 {
			parent.own |= needsCompletion
		} else {
			s.root = parent.root
		}
		x.placeInLane(s)
	}
	s.path = append(s.path, s)
	s.depth = len(s.path)
	for _, above := range s.path {
		above.last = id
	}
}

func (x *index) placeInLane(s *state) {
	if s.Is&WayOut != 0 {
		s.parent.wayOut = s
	}
	if s.Is&Region == 0 {
		s.lane, s.up = s.parent.lane, s.parent
		return
	}
	s.lane, x.lanes = len(x.lanes), append(x.lanes, lane{root: s, above: s.parent.lane})
	s.parent.parallel = true
	s.parent.own |= needsCompletion
}

func (x *index) addConditions(rows []Condition) {
	for _, row := range rows {
		x.conditions = put(x.conditions, row.ID, row.Text)
	}
}

func (x *index) addSteps(s *state) {
	if s.parent != nil {
		s.tasksFrom = slotAfter(s.parent.steps, s.parent.tasksFrom)
	}
	if s.Is&Region != 0 && s != s.parent.children[0] {
		s.tasksFrom = max(s.tasksFrom, x.lanes[s.parent.children[slices.Index(s.parent.children, s)-1].lane].slotsTo)
	}
	for _, row := range s.Globals {
		s.globals = append(s.globals, x.addStep(s, row, true))
	}
	s.tasksFrom = slotAfter(s.globals, s.tasksFrom)
	for _, row := range s.Steps {
		n := x.addStep(s, row, false)
		s.steps = append(s.steps, n)
		if n.Kind == Task {
			s.tasks = append(s.tasks, n)
		}
	}
	for _, above := range s.path {
		l := &x.lanes[above.lane]
		l.slotsTo = max(l.slotsTo, slotAfter(s.steps, s.tasksFrom))
	}
}

func slotAfter(steps []*step, least int) int {
	for _, n := range steps {
		if n.isNode() {
			least = n.Slot + 1
		}
	}
	return least
}

func (x *index) addStep(s *state, row Step, global bool) *step {
	n := &step{Step: row, state: s, global: global}
	switch row.Kind {
	case Task:
		n.call = Call{Slot: uint16(row.Slot), Role: RoleTask}
	case Evaluator:
		n.call = Call{Slot: uint16(row.Slot), Role: RoleOnlooker}
		s.own |= when(n.ticksEveryFrame() && row.Has&Sleeps == 0, needsFrames)
	default:
	}
	s.own |= when(row.Has&Triggers != 0, needsTriggers)
	if !global {
		s.own |= when(row.Has&Counted != 0, needsCompletion) |
			when(row.Has&HearsCompleted != 0, needsCompleted) |
			when(row.Has&RestartOnChildChange != 0, needsRestarts)
	}
	x.steps = put(x.steps, row.ID, n)
	return n
}

func (x *index) addTransitions(s *state) {
	for _, row := range s.Transitions {
		t := &transition{Transition: row, state: s}
		if row.Target != 0 {
			t.target = &x.states[row.Target]
		}
		x.transitions, s.transitions = put(x.transitions, row.ID, t), append(s.transitions, t)
		x.addConditions(row.If)
		x.revisitsRegions = x.revisitsRegions || row.goesBack() || row.To == GotoHistory
		s.own |= when(row.goesBack(), needsBack) | when(t.hasTimer(), needsTimers)
		if t.isScanned() {
			s.own |= when(t.On == OnTick, needsTickScan) | when(t.On == OnTick && !t.hasTimer(), needsFrames) |
				when(t.On == OnEvent, needsEventScan) | when(t.On == OnDelegate, needsMarks)
		}
	}
}

func when[Bits needs | Progress](so bool, bits Bits) Bits {
	if so {
		return bits
	}
	return 0
}

// put stores v at i, and grows the list if it must.
func put[T any](list []T, i int, v T) []T {
	if i >= len(list) {
		list = append(list, make([]T, i+1-len(list))...)
	}
	list[i] = v
	return list
}

// Holds says whether s is on the path that ends at leaf, which is an instance's active leaf or zero.
func (t *Tree) Holds(s, leaf StateID) bool {
	// The index exists whenever leaf is not zero.
	return s != 0 && s <= leaf && leaf <= t.index.states[s].last
}

// PathOf returns the dotted path of a state, or "" if there is no such state.
func (t *Tree) PathOf(s StateID) string {
	if s == 0 || int(s) > len(t.States) {
		return ""
	}
	return t.States[s-1].Path
}

// Find returns the state with the given path, or zero.
func (t *Tree) Find(path string) StateID {
	return StateID(slices.IndexFunc(t.States, func(s State) bool { return s.Path == path }) + 1)
}
