package sttemporal

import (
	"encoding/json"

	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/workflow"

	"github.com/stgen/stgen/runtime"
)

// inbox holds signals until the tree has room for them.
type inbox struct {
	tree    runtime.Machine
	types   payloadTypes
	log     log.Logger
	channel workflow.ReceiveChannel

	backlog []json.RawMessage // taken from the channel, or from the last run
	refused string
}

func newInbox(ctx workflow.Context, tree runtime.Machine, examples []any) inbox {
	return inbox{
		tree: tree, types: payloadsOf(tree, examples),
		log: workflow.GetLogger(ctx), channel: workflow.GetSignalChannel(ctx, EventSignal),
	}
}

func (in *inbox) hasNews() bool { return in.channel.Len() > 0 }

// drain returns every signal that the tree has not been sent.
func (in *inbox) drain() []json.RawMessage {
	for {
		var signal json.RawMessage
		if !in.channel.ReceiveAsync(&signal) {
			return in.backlog
		}
		in.backlog = append(in.backlog, signal)
	}
}

// deliver sends the tree at most so many events, and says whether it sent any.
func (in *inbox) deliver(most int) bool {
	sent := 0
	for in.drain(); sent < most && len(in.backlog) > 0; in.backlog = in.backlog[1:] {
		event, err := in.types.decode(in.backlog[0])
		if err != nil {
			// Anyone may send anything, so this must not stop the workflow.
			in.refused = err.Error()
			in.log.Error("A signal was refused", "Signal", EventSignal, "Error", err)
			continue
		}
		if runtime.SendEvent(in.tree, event) != nil {
			break // the queue is full
		}
		sent++
	}
	return sent > 0
}
