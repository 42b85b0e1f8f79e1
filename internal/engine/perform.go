package engine

// performAll performs operations in order, and returns the one that said to stop, or nil.
func (r *run) performAll(list []Op) *Op {
	for i := range list {
		if !r.perform(list[i]) {
			return &list[i]
		}
	}
	return nil
}

// perform does one operation, and reports whether its list goes on.
func (r *run) perform(op Op) bool {
	c, x, id := r.Core, &r.Tree.index, op.ID
	switch op.Code {
	case OpTick:
		return r.turn(x.steps[id], true)
	case OpTickOnEvents:
		return r.turn(x.steps[id], c.HasNewEvents())
	case OpHeedHandle:
		return r.turn(x.steps[id], false)
	case OpHaltIfPending:
		return !r.haltsAt(&x.states[id])
	case OpWatchTimer: // each of the engine's scans looks for itself
	case OpTickRegions:
		r.tickRegions(r.regionsOf(&x.states[id]))

	case OpCallTrigger:
		r.callTrigger(x.steps[id])
	case OpCancelTimeout, OpClearStamp:
		r.Stamps[x.transitions[id].Stamp] = 0
	case OpCallCompleted:
		r.callCompleted(x.steps[id])

	case OpTryTick:
		return !r.tryTick(x.transitions[id])
	case OpTryEvent:
		return !r.tryEvent(x.transitions[id])
	case OpTryMark:
		t := x.transitions[id]
		return !r.Progress[t.Mark].TakeMark() || !r.wins(t, ByMark)
	case OpTryTimer:
		return !r.tryTimer(x.transitions[id])
	case OpTryCompletion:
		t := x.transitions[id]
		return !t.follows(c.outcome) || !r.wins(t, ByCondition)
	case OpFinishWayOut:
		return r.finishWayOut(&x.states[id])
	case OpEndLink, OpEndRegion:
		r.winner = winner{by: ByEnd}
		return false
	case OpReturnToRoot:
		if r.winner = (winner{by: ByEnd}); r.selectAfresh(r.root()) {
			r.winner.by = ByReturn
		}
		return false

	case OpNotSkipped:
		return r.scan.there&x.transitions[id].state.depthBit() == 0
	case OpTimerUnset:
		return !r.Stamps[x.transitions[id].Stamp].IsSet()
	case OpNotFired:
		return !c.Trigger().original().hasFired(id)
	case OpTest:
		return r.Twin.Test(id)
	case OpNotThere:
		return !r.active(x.transitions[id].target)
	case OpHeld:
		span, _ := r.Twin.(Delayer).Delay(id)
		return c.Held(&r.Stamps[x.transitions[id].Stamp], span)
	case OpDelay:
		return !r.setDelay(x.transitions[id])
	case OpMayDefer:
		return c.mayDefer()
	case OpSelect:
		return r.selectDestination(x.transitions[id])
	case OpSelectFar:
		t := x.transitions[id]
		return (t.endsTree() || r.selectDestination(t)) && r.mayWin(t)

	case OpUseEvent, OpShareEvent:
		r.useEvent(x.transitions[id])
	case OpDeferEvent:
		r.deferEvent(x.transitions[id], 0)
	case OpGoBack:
		r.goBack(x.transitions[id].state)
	case OpChangePath, OpEndTree:
		r.carryOut()
	case OpStay:
		r.do(x.transitions[id])
	case OpScanAgain:
		r.again = r.winner.by != ByCondition

	case OpCheckAncestor:
		s := &x.states[id]
		return r.active(s) || r.passes(s)
	case OpStopAtLink:
		inner := x.states[id].children[0]
		return r.active(inner) && !r.reselects(inner.parent) || inner == r.starting
	case OpOpenRegions:
		return !r.selectsRegions(&x.states[id])
	case OpRefuse:
		return false
	case OpNeedEvent:
		e := c.Trigger()
		return e != nil && x.states[id].EnterOn.matches(e) || r.resumes(&x.states[id])
	case OpCooled:
		return r.resumes(&x.states[id]) || !r.coolingDown(&x.states[id])

	case OpChooseLeaf:
		r.choose(&x.states[id])
		return false
	case OpTryChild:
		return !r.try(&x.states[id])
	case OpPickChild:
		return !r.pickChild(&x.states[id])
	case OpTryRegions:
		return !r.selectRegions(&x.states[id], nil, nil)
	case OpTryFollowed:
		return !r.tryFollowed(x.transitions[id])

	case OpExitStates:
		r.exitBelow(r.choice.keep)
	case OpDropRequests:
		r.dropRequestsBelow(r.leaf())
	case OpExitRestarting:
		r.exitRestarting()
	case OpDo:
		r.do(r.moving.transition)
	case OpEnterRestarting:
		return r.enterRestarting()
	case OpEnterStates:
		r.enterStates()

	case OpExitRegions:
		r.exitRegions(&x.states[id])
	case OpExitTask, OpExitCondition:
		r.exitNode(x.steps[id])
	case OpExitUnlessKept:
		if n := x.steps[id]; c.Change() == Changed || !r.Progress[n.Slot].IsRunning() {
			r.exitNode(n)
		}
	case OpForgetCompletion:
		r.forgetCompletion(&x.states[id])
	case OpDropDelayedEvent:
		c.releaseDelayed(x.transitions[id].Stamp)
	case OpClearMark:
		r.Progress[x.transitions[id].Mark] = 0
	case OpStartCooldown:
		r.Stamps[x.states[id].Exited] = c.Now()
	case OpRecordLeaf:
		r.recordLeaf(&x.states[id])
	case OpLeaveWayOut:
		r.leaveWayOut(&x.states[id])
	case OpLeaveState:
		r.leaveState(&x.states[id])
	case OpStopGlobals:
		if s := &x.states[id]; c.Change() == Changed {
			c.leaf = s.Parent
			r.stopGlobals(s)
		}

	case OpRecordBack:
		r.recordBack(&x.states[id])
	case OpRecordReplaced:
		r.recordReplaced(&x.states[id])
	case OpRecordEntry:
		r.Stamps[x.states[id].Entered] = c.Now()
	case OpEnterCondition, OpSetVariables, OpEnterTask:
		return r.goesOnEntering(x.steps[id], r.enterStep(x.steps[id]))
	case OpEnterUnlessKept:
		n := x.steps[id]
		return r.Progress[n.Slot] != 0 || r.goesOnEntering(n, r.enterStep(n))
	case OpSetTimeout:
		r.setTimeout(x.transitions[id])
	case OpStartLink:
		if r.forced == nil || r.choice.inside != nil {
			r.startTree(x.states[id].children[0], r.choice.inside)
		}
		return false
	case OpEnterRegions:
		r.enterRegions(&x.states[id])

	case OpLackInput:
		return r.goesOnEntering(x.steps[id], r.lackInput(x.steps[id]))
	case OpEndEnter:
		return r.goesOnEntering(x.steps[id], r.endEnter(x.steps[id], r.returned))
	default:
		panic("stgen: the engine has no such operation")
	}
	return true
}
