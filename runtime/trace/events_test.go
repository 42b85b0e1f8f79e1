package trace_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stgen/stgen/internal/testtrees/traced"
	"github.com/stgen/stgen/runtime"
	"github.com/stgen/stgen/runtime/trace"
)

func startMail(t *testing.T, tags ...string) (*traced.Mail, *tape) {
	tree := traced.NewMail(new(traced.World))
	p := record(tree)
	tree.Start()
	p.next()
	for _, tag := range tags {
		must(t, runtime.SendTag(tree, tag))
	}
	return tree, p
}

func TestWhereAnEventWent(t *testing.T) {
	for name, test := range map[string]struct {
		tags []string
		want string
	}{
		"unclaimed": {[]string{"junk"}, `dropped event 1 tagged "junk": no transition took it`},
		"shared":    {[]string{"shared"}, `handled event 1 tagged "shared" in Root`},
		"overtaken": {[]string{"spin", "urgent"}, `
			handled event 2 tagged "urgent" in Root
			dropped event 1 tagged "spin": a younger event changed the path`},
		"ended": {[]string{"quit", "spin"}, `
			handled event 1 tagged "quit" in Root
			dropped event 2 tagged "spin": the tree ended`},
		"stuck": {[]string{"spin", "junk"}, `
			handled event 1 tagged "spin" in Idle
			limit five transitions in a row; the tick ends in Spin
			limit five transitions in a row; the tick ends in Spin
			dropped event 2 tagged "junk": it was carried over the transition limit twice`},
	} {
		t.Run(name, func(t *testing.T) {
			tree, p := startMail(t, test.tags...)
			tree.Tick(0)
			tree.Tick(0)
			p.expect(t, test.want, trace.Handled, trace.Dropped, trace.Limit)
		})
	}
}

func TestAnEventKeepsItsNumberThroughATimer(t *testing.T) {
	tree, p := startMail(t)
	must(t, runtime.SendEvent(tree, runtime.Event[traced.Ping]{Tag: "a.b", Origin: "me", Payload: traced.Ping{N: 1}}))
	tree.Tick(0)
	must(t, runtime.Send(tree, traced.Ping{N: 2}))
	tree.Tick(0)
	tree.Tick(time.Second)
	var got tape
	for _, r := range p.next() {
		if r.Event != nil {
			got.Trace(r)
		}
	}
	got.expect(t, `
		received event 1 traced.Ping{N: 1} tagged "a.b" from "me"
		timer Idle OnEvent[traced.Ping].After.Goto(Alert) on event 1: due in 1s
		dropped event 1 traced.Ping{N: 1} tagged "a.b" from "me": it set a timer, which keeps a copy
		received event 2 traced.Ping{N: 2}
		declined Idle OnEvent[traced.Ping].After.Goto(Alert) on event 2: its timer is already set
		dropped event 2 traced.Ping{N: 2}: no transition took it
		taken Idle OnEvent[traced.Ping].After.Goto(Alert) on event 1 -> Alert`)
}

func TestAnEventThatFindsTheQueueFull(t *testing.T) {
	tree, p := startMail(t)
	for range 64 {
		must(t, runtime.SendTag(tree, "shared"))
	}
	if err := runtime.Send(tree, 65); !errors.Is(err, runtime.ErrQueueFull) {
		t.Fatal(err)
	}
	tree.Tick(0)
	p.expect(t, "dropped event 1 int(65): the queue was full", trace.Dropped)
}

func TestNoDataHidesPayloads(t *testing.T) {
	tree, _ := startMail(t)
	p := record(tree, trace.NoData())
	must(t, runtime.Send(tree, "a secret"))
	tree.Tick(0)
	p.expect(t, "received event 1 string", trace.Received, trace.Data)
}
