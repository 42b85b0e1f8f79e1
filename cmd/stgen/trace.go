package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/tracetrim"
	"github.com/stgen/stgen/runtime/trace"
)

// traceQuery is what was asked of a trace.
type traceQuery struct {
	instance, event, why string
	until                time.Duration // less than 0 for no end
	data                 bool
	live                 bool // print each record as it comes

	others []string // some of the instances that were passed over
	found  bool     // some record was of the instance asked for
}

func defineTrace(flags *flag.FlagSet) action {
	q := traceQuery{until: -1}
	flags.StringVar(&q.instance, "instance", "", "read only the instance with this `name` or number")
	flags.StringVar(&q.why, "why", "", "say why this `state` is active at the end, or why it is not")
	flags.StringVar(&q.event, "event", "", "follow only the events with this `text` in their type, tag, origin or payload")
	flags.BoolVar(&q.data, "data", true, "print node data; -data=false leaves it out")
	flags.Func("until", "leave out what came after this `time` of the tree's own, as 1m30s", func(text string) (err error) {
		if q.until, err = time.ParseDuration(text); err != nil || q.until < 0 {
			return errors.New("want a duration of 0 or more, as 1m30s")
		}
		return nil
	})
	return func(ctx context.Context, args []string) error {
		if len(args) != 1 {
			return usageErrorf("trace takes one file, or - for the standard input")
		} else if q.why != "" && q.event != "" {
			return usageErrorf("give -why or -event, not both")
		}
		out := bufio.NewWriter(os.Stdout)
		if q.live = args[0] == "-"; q.live {
			return cmp.Or(q.answer(ctx, "the standard input", untilDone(ctx, os.Stdin), out), out.Flush())
		}
		in, err := os.Open(args[0])
		if err != nil {
			return err
		}
		return cmp.Or(q.answer(ctx, args[0], in, out), out.Flush(), in.Close())
	}
}

// untilDone lets an interrupt end a read of a stream that has fallen silent.
func untilDone(ctx context.Context, in io.Reader) io.Reader {
	r, w := io.Pipe()
	context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(w, in)
		w.CloseWithError(err)
	}()
	return r
}

// answer leaves out to be flushed, which also reports any write that failed.
func (q *traceQuery) answer(ctx context.Context, name string, in io.Reader, out *bufio.Writer) error {
	var first *trace.Instance // nil until a record is wanted
	var history tracetrim.History
	printer := trace.NewPrinter(out)
	for r, err := range trace.Read(in) {
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if !q.wants(r) {
			continue
		}
		switch first = cmp.Or(first, r.Instance); {
		case q.why == "":
			printer.Trace(r)
		case r.Instance == first:
			history.Add(r)
		default:
			return usageErrorf("%s has more than one instance, such as %q (number %d) and %q (number %d); pick one with -instance",
				name, first.Name, first.ID, r.Instance.Name, r.Instance.ID)
		}
		if q.live {
			if err := out.Flush(); err != nil {
				return err
			}
		}
	}
	switch {
	case !q.found && len(q.others) > 0:
		return fmt.Errorf("%s has no instance %q; it has %s", name, q.instance, diag.Enumerate(q.others, "and"))
	case first == nil && q.event != "":
		return fmt.Errorf("no event in %s has the text %q; if it was sent, then Send returned an error, or no tick followed", name, q.event)
	case first == nil:
		_, err := fmt.Fprintf(out, "%s has no records to show\n", name)
		return err
	case q.why == "":
		return nil
	}
	text, err := trace.Explain(history.Records(), q.why)
	if err != nil {
		return withNearestState(err, q.why, first)
	}
	_, err = io.WriteString(out, text)
	return err
}

// withNearestState adds to an error the state that a name misspells, if there is one.
func withNearestState(err error, name string, in *trace.Instance) error {
	if in == nil || in.Shape == nil {
		return err
	}
	var names []string
	for _, state := range in.Shape.States {
		for end, more := state.Path, true; more; _, end, more = strings.Cut(end, ".") {
			names = append(names, end)
		}
	}
	if near := diag.Closest(name, names); near != "" && !slices.Contains(names, name) {
		return fmt.Errorf("%w; did you mean %q?", err, near)
	}
	return err
}

func (q *traceQuery) wants(r trace.Record) bool {
	if in := r.Instance; q.instance != "" && q.instance != in.Name && q.instance != strconv.Itoa(in.ID) {
		if name := strconv.Quote(in.Name); len(q.others) < 10 && !slices.Contains(q.others, name) {
			q.others = append(q.others, name)
		}
		return false
	}
	q.found = true
	switch {
	case q.until >= 0 && r.Time > q.until:
		return false
	case q.event != "":
		return r.Event != nil && strings.Contains(r.Event.String(), q.event)
	}
	return r.Kind != trace.Data || q.data && q.why == ""
}
