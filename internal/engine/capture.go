package engine

import "slices"

// Capture hands use the image of an instance that is running and not busy. The instance is busy meanwhile, so that
// the nodes whose Persist is called cannot change the path. Remembering is the result of Tree.Remembering.
func Capture(in Instance, remembering []StateID, use func(*Image) error) error {
	r := run{Instance: in}
	c := r.Core
	img := &Image{
		Leaf: c.leaf, Elapsed: c.elapsed, Delta: c.delta, Epoch: c.Epoch(), Random: c.Rand().state, Paused: c.has(paused),
		Completing: c.completing, Pending: Verdict{c.outcome, c.storedCause()},
		States: map[StateID]StateImage{}, Nodes: map[int]NodeImage{}, Waits: map[int]WaitImage{},
	}
	for s := range r.activeStates {
		r.captureState(img, s)
		r.captureWaits(img, s)
		if s.Is&Region != 0 {
			r.captureRegion(img, s)
		}
	}
	r.captureHolds(img)
	r.capturePasts(img, remembering)
	slices.Sort(img.Idle)
	r.captureRequests(img)
	r.captureMailbox(img)

	c.occupy()
	defer c.rest()
	return use(img)
}

func (r *run) captureRegion(img *Image, region *state) {
	l := r.record(region.lane)
	saved := RegionImage{Leaf: l.leaf, Completing: l.completing, Pending: Verdict{Status: l.outcome}, Done: r.doneOf(region.lane)}
	if l.outcome == Failed && r.Core.hasTrays() {
		saved.Pending.Cause = r.tray(region.lane).cause
	}
	if img.Regions == nil {
		img.Regions = map[StateID]RegionImage{}
	}
	img.Regions[region.id] = saved
}

func (r *run) captureState(img *Image, s *state) {
	var is StateImage
	if s.Is&KeepsTime != 0 {
		is.Entered = r.Stamps[s.Entered].moment()
	}
	if s.own&needsCompletion != 0 {
		p := r.Progress[s.Completion]
		is.Completion.Status, is.HadTurn, is.Stands, is.Told = p.status(), p&hadTurn != 0, p&stands != 0, p&told != 0
		if x := r.Core.peekExtras(); x != nil && p.status() == Failed && (is.Stands || !is.HadTurn) && s.Completion < len(x.causes) {
			is.Completion.Cause = x.causes[s.Completion]
		}
	}
	if s.parallel {
		is.Joined = r.Progress[s.Join].status()
	}
	is.Finished = s.Is&WayOut != 0 && r.Progress[s.Finished] != 0
	is.Bare = s == r.leafOf(s.lane) && s.picksChild() && r.regionsOf(s) == nil && !r.hasCompleted(s)
	img.States[s.id] = is
	for n := range s.nodes {
		p := r.Progress[n.Slot]
		img.Nodes[n.ID] = NodeImage{
			Status: p.status(), Uncalled: p&uncalled != 0, PassedOver: p&passedOver != 0,
			Persisted: p.entered() && p&noExit == 0 && n.Has&Persists != 0,
		}
	}
}

func (r *run) captureWaits(img *Image, s *state) {
	for _, t := range s.transitions {
		var w WaitImage
		switch {
		case !t.isScanned():
			continue
		case t.hasTimer() && r.Stamps[t.Stamp].stands():
			w.Due, w.TimerStands = (r.Stamps[t.Stamp] &^ standingBit).moment(), true
		case t.hasTimer():
			w.Due = r.Stamps[t.Stamp].deadline()
		case t.With&For != 0:
			w.HeldSince = r.Stamps[t.Stamp].moment()
		}
		if x := r.Core.peekExtras(); w.Due != nil && t.On == OnEvent && x != nil && t.Stamp < len(x.delayed) && x.delayed[t.Stamp] != nil {
			w.Trigger = new(x.delayed[t.Stamp].image())
		}
		if t.On == OnEvery {
			w.Period = r.Stamps[t.Period].time()
		}
		if t.On == OnDelegate {
			w.Marked, w.MarkStands = r.Progress[t.Mark]&^markStands != 0, r.Progress[t.Mark]&markStands != 0
		}
		if w != (WaitImage{}) || t.On.IsTimer() {
			img.Waits[t.ID] = w
		}
	}
}

func (r *run) captureRequests(img *Image) {
	if !r.Core.has(requested) {
		return
	}
	steps := map[int]int{} // by slot
	for s := range r.activeStates {
		for n := range s.nodes {
			steps[n.Slot] = n.ID
		}
	}
	for _, q := range r.Core.backlog().requests {
		img.Requests = append(img.Requests, RequestImage{To: q.to, Priority: q.priority, Step: steps[q.slot]})
	}
}

// captureMailbox reads under one lock all that other goroutines can change, so that it is of one moment.
func (r *run) captureMailbox(img *Image) {
	m := r.Core.mailbox()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.spillLocked()
	img.Woken = m.signal.Load()&handleCalled != 0
	b := m.more.Load()
	if b == nil {
		return
	}
	img.Events = r.captureHeldEvents()
	carried := len(img.Events)
	for e := b.waiting; e != nil; e = e.next {
		img.Events = append(img.Events, e.image())
	}
	slices.Reverse(img.Events[carried:])
	if x := b.more.Load(); x != nil {
		for _, d := range x.broadcasts {
			if id := d.Site(r.Core); id != 0 {
				img.Broadcasts = append(img.Broadcasts, id)
			}
		}
	}
	for s := range r.activeStates {
		for n := range s.nodes {
			if node, run := img.Nodes[n.ID], b.handleIn(uint16(n.Slot)); node.Persisted && run != nil {
				node.Finishing = run.asked()
				img.Nodes[n.ID] = node
			}
		}
	}
}
