package situation

import (
	"reflect"
	"slices"
	"time"

	"github.com/stgen/stgen/internal/engine"
)

// How long a world has run is no part of a situation, so moments are written as the time left until them.

var durationType, timeType = reflect.TypeFor[time.Duration](), reflect.TypeFor[time.Time]()

func (w *writer) span(d time.Duration) {
	if w.number(uint64(d)); w.listing {
		w.list(d.String())
	}
}

// deadline writes a field that has that tag. All deadlines that have passed are the same.
func (w *writer) deadline(field reflect.Value) {
	switch {
	case field.Type() == timeType && len(w.world.Trees) > 0:
		clock, t := w.clock(), field.Interface().(time.Time)
		if clock == nil {
			clock = w.world.Trees[0].Core
		}
		if w.present(!t.IsZero()) {
			w.span(max(t.Sub(clock.ClockTime()), 0))
		}
	case field.Type() == durationType && w.tree.Core != nil && time.Duration(field.Int()) != engine.Never:
		w.span(max(time.Duration(field.Int())-w.tree.Core.Elapsed(), 0))
	default:
		w.value(field)
	}
}

// clockTime takes a time that is still to come for a deadline, if a tree has an OnTime that might wait for it.
func (w *writer) clockTime(t *time.Time) {
	var left time.Duration
	if clock := w.clock(); clock != nil && !w.inImage {
		left = t.Sub(clock.ClockTime())
	}
	if w.flag(0 < left && left < engine.Never) {
		w.number(uint64(left))
	} else {
		w.number(uint64(t.Unix()))
		w.number(uint64(t.Nanosecond()))
	}
	if w.listing {
		w.list(t.Format(time.RFC3339Nano))
	}
}

// clock returns the nearest tree that has an OnTime, or nil.
func (w *writer) clock() *engine.Core {
	if w.tree.Core != nil && len(layoutOf(w.tree).onTimes) > 0 {
		return w.tree.Core
	}
	for _, t := range w.world.Trees {
		if len(layoutOf(t.Instance).onTimes) > 0 {
			return t.Core
		}
	}
	return nil
}

// resolveOnTimes gives each OnTime that has yet to be tried the moment at which it is due as things stand.
func resolveOnTimes(in engine.Instance, image *engine.Image, transitions []int) {
	for _, id := range transitions {
		if due := image.Waits[id].Due; due != nil {
			*due = engine.Never
			if t := in.Twin.(engine.Scheduler).Time(id); !t.IsZero() {
				*due = max(t.Sub(in.Core.Epoch().Time), in.Core.Elapsed())
			}
		}
	}
}

// rankOverdue keeps only the order of timers that are past due, as they can stay for any time behind a way out.
// The phase of an OnEvery still counts.
func rankOverdue(in engine.Instance, image *engine.Image) {
	var overdue []*time.Duration
	for _, wait := range image.Waits {
		switch {
		case !wait.TimerStands || wait.Due == nil:
		case wait.Period > 0:
			*wait.Due = in.Core.Elapsed() - (in.Core.Elapsed()-*wait.Due)%wait.Period
		default:
			overdue = append(overdue, wait.Due)
		}
	}
	moments := make([]time.Duration, len(overdue))
	for i, due := range overdue {
		moments[i] = *due
	}
	slices.Sort(moments)
	for _, due := range overdue {
		*due = in.Core.Elapsed() - time.Duration(len(moments)-slices.Index(moments, *due))
	}
}

// forgetCooled makes a state that has cooled down like one that never exited.
func forgetCooled(in engine.Instance, image *engine.Image) {
	for i := range image.Pasts {
		if past := &image.Pasts[i]; past.Exited != nil && CooldownLeft(in, past.State) == 0 {
			past.Exited = nil
		}
	}
	image.Pasts = slices.DeleteFunc(image.Pasts, func(past engine.Past) bool {
		past.State = 0
		return reflect.ValueOf(past).IsZero()
	})
}

// CooldownLeft is how long a state of a running tree has yet to cool down.
func CooldownLeft(in engine.Instance, id engine.StateID) time.Duration {
	s := &in.Tree.States[id-1]
	if s.Is&engine.HasCooldown == 0 || !in.Stamps[s.Exited].IsSet() {
		return 0
	}
	return max(max(in.Twin.(engine.Cooler).Cooldown(id), 0)-in.Core.Since(in.Stamps[s.Exited]), 0)
}
