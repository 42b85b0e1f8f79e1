package engine

import (
	"cmp"
	"slices"
)

// This file is the one place that says in which order things happen. The engine interprets the lists that it makes,
// and the generator prints them.

// Order is the operations of a whole tree.
type Order struct {
	States      []StateOrder      // by id
	Transitions []TransitionOrder // by id
	Priorities  []int8            // of the transitions that a scan tries, highest first

	Change []Op // changes the path
	End    []Op // ends a link or the whole tree, but for its globals
}

// StateOrder is what each phase does in one state.
type StateOrder struct {
	// These run from the root down.
	Tick  []Op
	Enter []Op

	// These run from the leaf up.
	Trigger  []Op
	Announce []Op // as a completion becomes pending
	Scan     []Op // once for each priority, of which it tries the transitions
	Timers   []Op // likewise, but earliest first
	Follow   []Op // from the state whose completion is pending
	Exit     []Op

	Complete []Op // as the state completes

	// A target is selected by these three in turn, and any other state by the last two.
	Approach, Check, Descend []Op
}

// TransitionOrder is how a transition is tried and taken.
type TransitionOrder struct {
	Hold   []Op // once it has triggered; if these stop, its For count starts again
	Win    []Op // then these
	Expire []Op // in place of both, when its timer is due
	Take   []Op
}

// OrderOf returns the operations of a tree.
func OrderOf(t *Tree) *Order {
	t.prepare()
	return &t.index.order
}

// ops is a list that is being made.
type ops []Op

func (l *ops) add(code Opcode, id int) { *l = append(*l, Op{code, id}) }

func (l *ops) addIf(so bool, code Opcode, id int) {
	if so {
		l.add(code, id)
	}
}

func (l *ops) addTests(conditions []Condition) {
	for _, c := range conditions {
		l.add(OpTest, c.ID)
	}
}

func (x *index) lower() {
	o := &x.order
	o.States, o.Transitions = make([]StateOrder, len(x.states)), make([]TransitionOrder, len(x.transitions))
	restarts := false
	for i := range x.states {
		s := &x.states[i]
		if s.order = &o.States[i]; i == 0 {
			continue
		}
		*s.order = StateOrder{
			Tick: s.tickOps(), Enter: s.enterOps(), Trigger: s.triggerOps(), Announce: s.announceOps(),
			Follow: s.followOps(), Exit: s.exitOps(), Complete: s.completeOps(),
			Approach: s.approachOps(), Check: s.checkOps(), Descend: s.descendOps(),
		}
		s.order.Scan, s.order.Timers = s.scanOps()
		for _, t := range s.transitions {
			t.order = &o.Transitions[t.ID]
			*t.order = TransitionOrder{Hold: t.holdOps(), Win: x.winOps(t), Expire: x.expireOps(t), Take: t.takeOps()}
			if t.isScanned() {
				o.Priorities = append(o.Priorities, t.Priority)
			}
		}
		if s.parallel {
			o.Priorities = append(o.Priorities, normal)
		}
		restarts = restarts || s.own&needsRestarts != 0
	}
	slices.Sort(o.Priorities)
	o.Priorities = slices.Compact(o.Priorities)
	slices.Reverse(o.Priorities)

	var change ops
	change.add(OpExitStates, 0)
	change.add(OpDropRequests, 0)
	o.End = append(slices.Clone(change), Op{Code: OpDo})
	change.addIf(restarts, OpExitRestarting, 0)
	change.add(OpDo, 0)
	change.addIf(restarts, OpEnterRestarting, 0)
	change.add(OpEnterStates, 0)
	o.Change = change
}

func (s *state) tickOps() (l ops) {
	addTurns := func(steps []*step) {
		for _, n := range steps {
			switch {
			case n.ticksEveryFrame():
				l.add(OpTick, n.ID)
			case n.Has&Ticks != 0:
				l.add(OpTickOnEvents, n.ID)
			case n.Kind == Task:
				l.add(OpHeedHandle, n.ID)
			}
		}
	}
	addTurns(s.globals)
	l.addIf(s.own&needsCompletion != 0, OpHaltIfPending, int(s.id))
	addTurns(s.tasks)
	for _, t := range s.transitions {
		l.addIf(t.hasTimer(), OpWatchTimer, t.ID)
	}
	l.addIf(s.parallel, OpTickRegions, int(s.id))
	return l
}

func (s *state) triggerOps() (l ops) {
	for _, n := range slices.Backward(slices.Concat(s.globals, s.tasks)) {
		l.addIf(n.Has&Triggers != 0, OpCallTrigger, n.ID)
	}
	return l
}

func (s *state) completeOps() (l ops) {
	for _, t := range s.transitions {
		l.addIf(t.hasTimer() && (t.On == OnTimeout || t.On == OnTime), OpCancelTimeout, t.ID)
	}
	return l
}

func (s *state) announceOps() (l ops) {
	for _, n := range slices.Backward(s.steps) {
		l.addIf(n.Has&HearsCompleted != 0, OpCallCompleted, n.ID)
	}
	return l
}

func (s *state) scanOps() (scan, timers ops) {
	for _, t := range s.transitions {
		if t.isScanned() {
			scan.addIf(t.On == OnTick, OpTryTick, t.ID)
			scan.addIf(t.On == OnEvent, OpTryEvent, t.ID)
			scan.addIf(t.On == OnDelegate, OpTryMark, t.ID)
			timers.addIf(t.hasTimer(), OpTryTimer, t.ID)
		}
	}
	return scan, timers
}

func (s *state) followOps() (l ops) {
	for _, t := range s.transitions {
		l.addIf(t.onCompletion() && s.Select != FollowTransitions, OpTryCompletion, t.ID)
	}
	l.addIf(s.Is&WayOut != 0, OpFinishWayOut, int(s.id))
	l.addIf(s.Is&Region != 0, OpEndRegion, int(s.id))
	l.addIf(s.root == s && s.parent != nil, OpEndLink, int(s.id))
	l.addIf(s.parent == nil, OpReturnToRoot, int(s.id))
	return l
}

func (t *transition) holdOps() (l ops) {
	scanned := t.isScanned()
	l.addIf(scanned && t.On == OnTick, OpNotSkipped, t.ID)
	l.addIf(scanned && t.With&After != 0, OpTimerUnset, t.ID)
	l.addIf(scanned && t.With&Share != 0, OpNotFired, t.ID)
	l.addTests(t.If)
	l.addIf(t.mayBeThere(), OpNotThere, t.ID)
	return l
}

func (x *index) winOps(t *transition) (l ops) {
	l.addIf(t.isScanned() && t.With&For != 0, OpHeld, t.ID)
	l.addIf(t.isScanned() && t.With&After != 0, OpDelay, t.ID)
	l.addIf(t.To == Defer, OpMayDefer, t.ID)
	return append(l, x.selectOps(t)...)
}

func (x *index) selectOps(t *transition) (l ops) {
	far := t.state.Select != FollowTransitions && !t.keepsPath() && (x.mayChangeLane(t) || x.mayMeetWayOut(t))
	l.addIf(far, OpSelectFar, t.ID)
	l.addIf(!far && t.changesPath(), OpSelect, t.ID)
	return l
}

func (x *index) mayChangeLane(t *transition) bool {
	return t.target != nil && t.target.lane != t.state.lane
}

// mayMeetWayOut says whether a transition may exit a state that has a way out.
func (x *index) mayMeetWayOut(t *transition) bool {
	return slices.ContainsFunc(x.leftVia, func(s *state) bool {
		staysInside := (t.To == Goto || t.To == Next) && t.target != s && s.holds(t.Target) &&
			!slices.ContainsFunc(x.states[t.Target:t.target.last+1], func(s state) bool { return s.Select == FollowTransitions })
		return !staysInside && s.coexistsWith(t.state)
	})
}

// coexistsWith says whether two states can be active at once.
func (s *state) coexistsWith(other *state) bool {
	shared := s
	for !shared.holds(other.id) {
		shared = shared.parent
	}
	return shared == s || shared == other || shared.parallel
}

func (x *index) expireOps(t *transition) (l ops) {
	if !t.hasTimer() {
		return nil
	}
	l.addIf(t.mayBeThere(), OpNotThere, t.ID)
	if t.On.IsTimer() {
		l.addTests(t.If)
	}
	return append(l, x.selectOps(t)...)
}

func (t *transition) takeOps() (l ops) {
	l.addIf(t.To == Defer, OpDeferEvent, t.ID)
	l.addIf(t.On == OnEvent && t.With&Share == 0 && t.To != Defer, OpUseEvent, t.ID)
	l.addIf(t.On == OnEvent && t.With&Share != 0, OpShareEvent, t.ID)
	l.addIf(t.goesBack(), OpGoBack, t.ID)
	l.addIf(t.changesPath(), OpChangePath, t.ID)
	l.addIf(t.endsTree(), OpEndTree, t.ID)
	l.addIf(t.To == Stay, OpStay, t.ID)
	// Otherwise a stream of such winners could keep the rest of a full round from ever being tried.
	l.addIf(t.keepsPath() && (t.On == OnEvent || t.On == OnDelegate || t.hasTimer()), OpScanAgain, t.ID)
	return l
}

func (s *state) approachOps() (l ops) {
	above := s.parent
	if above == nil {
		return nil
	}
	l = slices.Clip(above.order.Approach)
	l.addIf(above.Is&Disabled != 0 || above.Is&SkipsChecks == 0 && len(above.order.Check) > 0, OpCheckAncestor, int(above.id))
	l.addIf(above.linksTree(), OpStopAtLink, int(above.id))
	l.addIf(above.parallel, OpOpenRegions, int(above.id))
	return l
}

func (s *state) checkOps() (l ops) {
	if s.Is&Disabled != 0 {
		return ops{{OpRefuse, int(s.id)}}
	}
	l.addIf(s.EnterOn != nil, OpNeedEvent, int(s.id))
	l.addIf(s.Is&HasCooldown != 0, OpCooled, int(s.id))
	l.addTests(s.EnterIf)
	return l
}

func (s *state) descendOps() (l ops) {
	switch {
	case s.Select == Unselectable:
	case s.Select == FollowTransitions:
		byPriority := func(a, b *transition) int { return cmp.Compare(b.Priority, a.Priority) }
		for _, t := range slices.SortedStableFunc(slices.Values(s.transitions), byPriority) {
			l.add(OpTryFollowed, t.ID)
		}
	case len(s.children) == 0 || s.Select == Self || s.linksTree():
		l.add(OpChooseLeaf, int(s.id))
	case s.parallel:
		l.add(OpTryRegions, int(s.id))
	case s.Select == InOrder:
		for _, child := range s.children {
			l.addIf(child != s.wayOut, OpTryChild, int(child.id))
		}
	default:
		l.add(OpPickChild, int(s.id))
	}
	return l
}

func (s *state) exitOps() (l ops) {
	l.addIf(s.parallel, OpExitRegions, int(s.id))
	for _, n := range slices.Backward(s.steps) {
		l.addIf(n.Kind == Task && n.Has&KeepOnReselect == 0, OpExitTask, n.ID)
		l.addIf(n.Kind == Task && n.Has&KeepOnReselect != 0, OpExitUnlessKept, n.ID)
		l.addIf(n.Kind == EnterCondition, OpExitCondition, n.ID)
	}
	l.addIf(s.own&needsCompletion != 0, OpForgetCompletion, int(s.id))
	for _, t := range s.transitions {
		l.addIf(t.hasTimer() && t.On == OnEvent, OpDropDelayedEvent, t.ID)
		l.addIf(t.hasTimer() || t.isScanned() && t.With&For != 0, OpClearStamp, t.ID)
		l.addIf(t.isScanned() && t.On == OnDelegate, OpClearMark, t.ID)
	}
	l.addIf(s.Is&HasCooldown != 0, OpStartCooldown, int(s.id))
	l.addIf(s.Is&Remembers != 0, OpRecordLeaf, int(s.id))
	l.addIf(s.Is&WayOut != 0, OpLeaveWayOut, int(s.id))
	l.add(OpLeaveState, int(s.id))
	l.addIf(s.Is&LinkedRoot != 0 && slices.ContainsFunc(s.globals, (*step).isNode), OpStopGlobals, int(s.id))
	return l
}

func (s *state) enterOps() (l ops) {
	l.addIf(s.own&needsBack != 0, OpRecordBack, int(s.id))
	l.addIf(s.Is&WayOut != 0, OpRecordReplaced, int(s.id))
	l.addIf(s.Is&KeepsTime != 0, OpRecordEntry, int(s.id))
	for _, n := range s.steps {
		l.addIf(n.Kind == EnterCondition, OpEnterCondition, n.ID)
		l.addIf(!n.isNode(), OpSetVariables, n.ID)
		l.addIf(n.Kind == Task && n.Has&KeepOnReselect == 0, OpEnterTask, n.ID)
		l.addIf(n.Kind == Task && n.Has&KeepOnReselect != 0, OpEnterUnlessKept, n.ID)
	}
	for _, t := range s.transitions {
		l.addIf(t.hasTimer() && t.On.IsTimer(), OpSetTimeout, t.ID)
	}
	l.addIf(s.linksTree(), OpStartLink, int(s.id))
	l.addIf(s.parallel, OpEnterRegions, int(s.id))
	return l
}
