package sttemporal

import (
	"encoding/json"
	"errors"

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

// len counts the signals that the tree has not been sent.
func (in *inbox) len() int { return len(in.backlog) + in.channel.Len() }

// size is that of the backlog, in bytes.
func (in *inbox) size() (n int) {
	for _, signal := range in.backlog {
		n += len(signal)
	}
	return n
}

// receive moves a signal from the channel to the backlog, and says whether there was one.
func (in *inbox) receive() bool {
	for {
		var signal json.RawMessage
		if !in.channel.ReceiveAsync(&signal) {
			return false
		}
		// The SDK hands over a []byte as it is, and a checkpoint can hold only JSON.
		if json.Valid(signal) {
			in.backlog = append(in.backlog, signal)
			return true
		}
		in.refuse(errors.New("it is not JSON; send a sttemporal.Event"))
	}
}

// drain moves every signal to the backlog.
func (in *inbox) drain() {
	for in.receive() {
	}
}

// deliver sends the tree at most so many events, and says whether it sent any. It leaves the rest in the channel, so
// that the SDK can warn of them if the tree ends.
func (in *inbox) deliver(most int) bool {
	sent := 0
	for ; sent < most && (len(in.backlog) > 0 || in.receive()); in.backlog = in.backlog[1:] {
		event, err := in.types.decode(in.backlog[0])
		if err != nil {
			in.refuse(err)
			continue
		}
		if runtime.SendEvent(in.tree, event) != nil {
			break // the queue is full
		}
		sent++
	}
	return sent > 0
}

// refuse does not stop the workflow, since anyone may send anything.
func (in *inbox) refuse(why error) {
	in.refused = why.Error()
	in.log.Error("A signal was refused", "Signal", EventSignal, "Error", why)
}
