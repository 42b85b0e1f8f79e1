package snapshot

import (
	"encoding/json"
	"fmt"
	"time"
)

// The types in this file are the format, which docs/snapshot-format.md describes. A field of type any holds a value as
// the encoder writes it.

type fileRecord struct {
	Format  string  `json:"format"`
	Version float64 `json:"version"`
	treeRecord
	Checksum *string `json:"checksum,omitzero"`
}

type treeRecord struct {
	Tree       string          `json:"tree"`
	Ended      *verdictRecord  `json:"ended,omitzero"` // stands alone
	Elapsed    duration        `json:"elapsed,omitzero"`
	Delta      duration        `json:"delta,omitzero"`
	Epoch      *epochRecord    `json:"epoch,omitzero"`
	Random     string          `json:"random,omitzero"`
	Paused     bool            `json:"paused,omitzero"`
	Woken      bool            `json:"woken,omitzero"`
	Path       []stateRecord   `json:"path,omitzero"`
	Inactive   []stateRecord   `json:"inactive,omitzero"` // only their variables and nodes
	History    []pastRecord    `json:"history,omitzero"`
	Requests   []requestRecord `json:"requests,omitzero"`
	Events     []eventRecord   `json:"events,omitzero"`
	Broadcasts []placeRecord   `json:"broadcasts,omitzero"`

	altered bool // its checksum does not match
}

type epochRecord struct {
	Time   string `json:"time"`
	Zone   string `json:"zone"`
	Offset whole  `json:"offset,omitzero"`
	Hosted bool   `json:"hosted,omitzero"`
}

type stateRecord struct {
	State      string         `json:"state"`
	Entered    *duration      `json:"entered,omitzero"`
	Completion *verdictRecord `json:"completion,omitzero"`
	Announced  bool           `json:"announced,omitzero"`
	Pending    *verdictRecord `json:"pending,omitzero"`
	Variables  map[string]any `json:"variables,omitzero"`
	Nodes      []nodeRecord   `json:"nodes,omitzero"`
	Waits      []waitRecord   `json:"waits,omitzero"`
	composedRecord
}

// composedRecord is what version 2 adds to a state.
type composedRecord struct {
	Region   bool           `json:"region,omitzero"`
	Done     *verdictRecord `json:"done,omitzero"`
	Joined   string         `json:"joined,omitzero"`
	Stands   bool           `json:"stands,omitzero"`
	Told     bool           `json:"told,omitzero"`
	Finished bool           `json:"finished,omitzero"`
	Bare     bool           `json:"bare,omitzero"`
	Held     *holdRecord    `json:"held,omitzero"`
}

type holdRecord struct {
	By         string         `json:"by"`
	Transition *firedRecord   `json:"of,omitzero"`
	To         string         `json:"to,omitzero"`
	Priority   whole          `json:"priority,omitzero"`
	Trigger    *eventRecord   `json:"trigger,omitzero"`
	Spares     string         `json:"spares,omitzero"`
	Leaf       string         `json:"leaf,omitzero"`
	Completing string         `json:"completing,omitzero"`
	Pending    *verdictRecord `json:"pending,omitzero"`
	Follows    bool           `json:"follows,omitzero"`
}

type verdictRecord struct {
	Status string `json:"status"`
	Cause  any    `json:"cause,omitzero"`
}

type nodeRecord struct {
	Node       string         `json:"node"`
	Digest     string         `json:"digest,omitzero"`
	Exact      string         `json:"exact,omitzero"`
	Status     string         `json:"status,omitzero"`
	Uncalled   bool           `json:"uncalled,omitzero"`
	PassedOver bool           `json:"passedOver,omitzero"`
	Finishing  *verdictRecord `json:"finishing,omitzero"`
	Call       string         `json:"call,omitzero"`
	Fields     map[string]any `json:"fields,omitzero"`
	Bindings   map[string]any `json:"bindings,omitzero"`
	Data       map[string]any `json:"data,omitzero"` // not nil if it persists
}

// transitionRecord names a transition within its state.
type transitionRecord struct {
	Transition string `json:"transition"`
	Target     string `json:"target,omitzero"`
	Repeat     whole  `json:"repeat,omitzero"`
	Digest     string `json:"digest,omitzero"`
	Exact      string `json:"exact,omitzero"`
}

type waitRecord struct {
	transitionRecord
	Due       *duration    `json:"due,omitzero"`
	Period    duration     `json:"period,omitzero"`
	Trigger   *eventRecord `json:"trigger,omitzero"`
	HeldSince *duration    `json:"heldSince,omitzero"`
	Marked    bool         `json:"marked,omitzero"`

	TimerStands bool `json:"timerStands,omitzero"`
	MarkStands  bool `json:"markStands,omitzero"`
}

type pastRecord struct {
	State  string    `json:"state"`
	Exited *duration `json:"exited,omitzero"`
	Back   string    `json:"back,omitzero"`

	Origin   *string `json:"thenBack,omitzero"`
	Last     string  `json:"last,omitzero"`
	Replaced string  `json:"replaced,omitzero"`
}

type requestRecord struct {
	To       string       `json:"to"`
	Priority whole        `json:"priority,omitzero"`
	By       *placeRecord `json:"by,omitzero"`
}

// placeRecord names a node, a node's field or a variable.
type placeRecord struct {
	State string `json:"state"`
	Name  string `json:"name"`
}

type eventRecord struct {
	Tag     any           `json:"tag,omitzero"`
	Origin  any           `json:"origin,omitzero"`
	Payload any           `json:"payload,omitzero"`
	Carried bool          `json:"carried,omitzero"`
	Fired   []firedRecord `json:"fired,omitzero"`

	Deferred bool         `json:"deferred,omitzero"`
	Taken    bool         `json:"taken,omitzero"`
	Lanes    []laneRecord `json:"lanes,omitzero"`
}

// laneRecord is how an event stands in one lane.
type laneRecord struct {
	Region    string `json:"region,omitzero"`
	InBatch   bool   `json:"inBatch,omitzero"`
	Kept      bool   `json:"kept,omitzero"`
	Carried   bool   `json:"carried,omitzero"`
	Recalled  bool   `json:"recalled,omitzero"`
	Lent      bool   `json:"lent,omitzero"`
	Owed      bool   `json:"owed,omitzero"`
	Overtaken bool   `json:"overtaken,omitzero"`
	Taken     bool   `json:"taken,omitzero"`
	PutOffBy  string `json:"putOffBy,omitzero"`
	Lingers   bool   `json:"lingers,omitzero"`
}

// firedRecord names a transition within its tree.
type firedRecord struct {
	State string `json:"state"`
	transitionRecord
}

// duration is a tree's time, written as Go writes it, which is exact.
type duration time.Duration

func (d duration) MarshalJSON() ([]byte, error) { return json.Marshal(time.Duration(d).String()) }

func (d *duration) UnmarshalJSON(data []byte) error {
	var text string
	err := json.Unmarshal(data, &text)
	parsed, parseErr := time.ParseDuration(text)
	if err != nil || parseErr != nil || parsed < 0 {
		return fmt.Errorf("%.60s is not a time such as \"1m30s\"", data)
	}
	*d = duration(parsed)
	return nil
}

// whole is a small integer, which a tool may have written again as 1.0.
type whole int32

func (w *whole) UnmarshalJSON(data []byte) error {
	var f float64
	if err := json.Unmarshal(data, &f); err != nil || f != float64(int32(f)) {
		return fmt.Errorf("%.60s is not a small whole number", data)
	}
	*w = whole(f)
	return nil
}
