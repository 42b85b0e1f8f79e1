package sttemporal

import (
	"encoding/json"
	"fmt"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/runtime/snapshot"
)

// Beyond these, no activity starts beside another, so that activities that always overlap cannot put off continuing
// as new until the server ends the workflow, at 51,200 events or 50 MB.
const (
	drainEvents = 20_000
	drainBytes  = 20 << 20
)

const checkpointVersion = 1

// checkpoint is what one run hands to the next. It is stored, so every later release must read it.
type checkpoint struct {
	Version int               `json:"version"`
	Time    time.Time         `json:"time"`           // of the workflow
	Owed    time.Duration     `json:"owed,omitempty"` // to the tree at that time, in nanoseconds
	Signals []json.RawMessage `json:"signals,omitempty"`
	Refused string            `json:"refused,omitempty"`
	Tree    json.RawMessage   `json:"tree"`

	Dropped     int    `json:"dropped,omitempty"`
	LastDropped string `json:"lastDropped,omitempty"`
}

// wantsToContinue says whether a client has asked for it, or the history is long and the run has got somewhere.
func (h *host) wantsToContinue(advanced bool) bool {
	info, after := workflow.GetInfo(h.ctx), h.options.ContinueAfter
	long := info.GetContinueAsNewSuggested() || after > 0 && info.GetCurrentHistoryLength() >= after
	return long && advanced || h.hurry.Len() > 0
}

// isQuiet says whether closing this run would cut nothing short.
func (h *host) isQuiet() bool {
	return !h.jobs.anyRunning() && len(h.asked) == 0 && workflow.AllHandlersFinished(h.ctx)
}

func (h *host) isDraining() bool {
	info := workflow.GetInfo(h.ctx)
	return info.GetCurrentHistoryLength() >= drainEvents || info.GetCurrentHistorySize() >= drainBytes
}

func (h *host) save() json.RawMessage {
	tree, err := snapshot.Save(h.tree, h.options.Snapshot)
	var data []byte
	if err == nil {
		h.inbox.drain()
		data, err = json.Marshal(checkpoint{
			Version: checkpointVersion, Time: h.clock.seen, Owed: h.clock.owed,
			Signals: h.inbox.backlog, Refused: h.inbox.refused, Tree: tree,
			Dropped: h.drops.count, LastDropped: h.drops.last,
		})
	}
	if err != nil {
		panic(fmt.Sprintf("%scannot continue as new: %v", h.where(), err))
	}
	for h.hurry.ReceiveAsync(nil) { // or the SDK would warn of unhandled signals
	}
	return data
}

func (h *host) restore(data json.RawMessage) {
	var saved checkpoint
	if err := json.Unmarshal(data, &saved); err != nil {
		panic(fmt.Sprintf("%sInput.Checkpoint is damaged: %v", h.where(), err))
	}
	if saved.Version != checkpointVersion {
		panic(fmt.Sprintf("%sInput.Checkpoint has version %d, and this release reads %d", h.where(), saved.Version, checkpointVersion))
	}
	h.drops.count, h.drops.last = saved.Dropped, saved.LastDropped
	report, err := snapshot.Restore(h.tree, saved.Tree, h.options.Snapshot)
	if err != nil {
		panic(fmt.Sprintf("%s%v; see Options.Snapshot for a tree that has been edited", h.where(), err))
	}
	h.clock.seen, h.clock.owed, h.clock.paused = saved.Time, saved.Owed, h.tree.IsPaused()
	h.inbox.backlog, h.inbox.refused = saved.Signals, saved.Refused

	log := workflow.GetLogger(h.ctx)
	if len(report.Lost) > 0 {
		log.Warn("The edited tree has no place for some of what was saved", "Lost", report.Lost)
	}
	if len(report.Inexact) > 0 {
		log.Warn("Some of what was saved may not have come back as it was", "Inexact", report.Inexact)
	}
	if len(report.Restarted) > 0 {
		log.Info("Nodes without Persist have started afresh", "Restarted", report.Restarted)
	}
}
