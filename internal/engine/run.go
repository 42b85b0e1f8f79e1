package engine

// run is one call into the engine: an instance, and what the call has found so far. It lives on the stack.
type run struct {
	Instance
	compiled Compiled // the twin's own phases, or nil if it has none or they are not to be used

	lane      int  // the one at work
	outermost Lane // the record of lane 0

	scan     scan
	choice   choice
	winner   winner
	moving   moving
	starting *state    // the root of the tree whose first selection is under way
	within   int       // the depth of the region that is being selected, or zero
	forced   []StateID // the leaves that Force was given
	due      Stamp     // of the timer that is being tried
	returned Status    // by the node that compiled code has just called

	again       bool // the transition just taken lets the next round be full
	scanned     bool // rounds have run, so the events that are left have had their chance
	onlyFollows bool // they are those of Start
	isPutOff    bool // the transition just tried must wait for a way out
	leadsOut    bool // the winner is for a lane above to take
	timersWait  bool // an event has yet to reach the region whose turn it is

	// Compiled code has begun the turns of the outermost lane's regions.
	turnsUnderWay bool
	turnsLeft     []*state
}

// join begins a call. Compiled phases are used only if the given twin has them itself.
func (r *run) join(twin Twin) {
	r.Instance = twin.Instance()
	r.compiled, _ = twin.(Compiled)
}

// mayCompile says whether a compiled phase may stand in for the engine's. Those tell observers nothing.
func (r *run) mayCompile() bool { return r.compiled != nil && !r.observed() }

func (r *run) state(id StateID) *state { return &r.Tree.index.states[id] }

func (r *run) leaf() *state { return r.state(r.Core.leaf) }

func (r *run) root() *state { return r.state(Root) }

func (r *run) stateOrNil(id StateID) *state {
	if id == 0 || int(id) >= len(r.Tree.index.states) {
		return nil
	}
	return r.state(id)
}

func (r *run) running() bool { return r.Core.status == Running }

// callOf describes a call to a node that has been entered.
func (r *run) callOf(n *step) Call {
	c := n.call
	if c.Role == RoleTask && !r.Progress[n.Slot].IsRunning() {
		c.Role = RoleOnlooker
	}
	return c
}

// goesOn ends the tree if a node has asked for that, and says whether it still runs. A region leaves the ending to the
// outermost lane.
func (r *run) goesOn() bool {
	if r.Core.flags&stopAsked != 0 {
		r.stop()
		return false
	}
	return r.Core.status == Running
}

func (r *run) stop() {
	if r.running() && r.lane == 0 {
		r.endTree(r.root(), Verdict{Status: Stopped}, nil)
		r.endChange()
	}
}

// settle ends a call into the engine.
func (r *run) settle() Status {
	c := r.Core
	if r.goesOn() {
		r.noteWhatWaits()
	}
	if r.observed() {
		c.call = Call{}
		r.note(Note{Kind: Settled, State: c.leaf, Status: c.status})
	}
	c.rest()
	return c.status
}

// noteWhatWaits leaves the flags as the next tick must find them.
func (r *run) noteWhatWaits() {
	c := r.Core
	if r.scanned && (c.has(batched) || c.mail.Load().hand != 0) {
		r.carryEvents()
	}
	if c.has(marked) {
		c.set(marked, r.anyMarks())
	}
	if len(r.Lanes) > 0 {
		c.set(completed, c.completing != 0 || r.regionsHaveWork())
		if c.hasTrays() {
			r.tray(0).traffic = 0
		}
	}
}

// rest tidies up after a call that may have reached nodes, and leaves the instance idle.
func (c *Core) rest() {
	if c.has(unsettled) {
		c.forgetFailure()
		c.forgetAsker()
		c.recycleEvents()
		c.sendAnswers()
	}
	c.call = Call{}
	c.flags &^= busy | unsettled
	if c.has(requested) {
		c.wake()
	}
}
