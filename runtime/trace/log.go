package trace

import (
	"context"
	"log/slog"
	"runtime"
	"time"
)

// NewLog returns a tracer that writes to a logger or, given nil, to slog's default. The message is the record's kind,
// and the source is the call of NewLog.
//
// Failures, the transition limit, and events lost to a full or clogged queue are logged at Warn. Starts, ends,
// transitions that are taken, held or given up, the leaves that a tick settles in, deferred events, other dropped
// events, tuning, and becoming a follower or a leader are at Info. The rest is at Debug.
func NewLog(logger *slog.Logger) Tracer {
	var caller [1]uintptr
	runtime.Callers(2, caller[:])
	return Func(func(r Record) {
		l := logger
		if l == nil {
			l = slog.Default()
		}
		if ctx, level := context.Background(), r.level(); l.Enabled(ctx, level) {
			entry := slog.NewRecord(time.Now(), level, string(r.Kind), caller[0])
			entry.AddAttrs(r.attributes()...)
			_ = l.Handler().Handle(ctx, entry) // as slog itself does
		}
	})
}

func (r Record) level() slog.Level {
	switch {
	case r.Kind == Limit, r.Reason == ReasonQueueFull, r.Reason == ReasonStuck, r.Reason == ReasonNoRoom,
		r.Status == "Failed" && (r.Kind == Finished || r.Kind == Ended):
		return slog.LevelWarn
	case r.Kind == Attached, r.Kind == Started, r.Kind == Ended, r.Kind == Taken, r.Kind == Settled, r.Kind == Tuned,
		r.Kind == Waiting, r.Kind == GivenUp, r.Kind == Overtaken, r.Kind == Deferred, r.Kind == Follower, r.Kind == Leader,
		r.Kind == Dropped && r.Reason != ReasonDelayed:
		return slog.LevelInfo
	}
	return slog.LevelDebug
}

func (r Record) attributes() []slog.Attr {
	all := []slog.Attr{
		slog.String("instance", r.instanceName()), slog.Int64("tick", r.Tick), slog.Duration("elapsed", r.Time),
	}
	add := func(so bool, attribute slog.Attr) {
		if so {
			all = append(all, attribute)
		}
	}
	add(r.State != "", slog.String("state", r.State))
	add(r.Transition != 0, slog.String("transition", r.transitionName()))
	add(r.stepName() != "", slog.String("node", r.stepName()))
	add(r.To != "", slog.String("to", r.To))
	add(r.Leaving != "", slog.String("leaving", r.Leaving))
	add(len(r.Leaves) > 0, slog.Any("leaves", r.Leaves))
	add(r.Resumed, slog.Bool("resumed", true))
	add(r.Earlier, slog.Bool("earlier", true))
	add(r.Sustained, slog.Bool("sustained", true))
	add(r.Restored, slog.Bool("restored", true))
	add(r.Status != "", slog.String("status", r.Status))
	add(r.Error != "", slog.String("error", r.Error))
	add(r.Reason != "", slog.String("reason", string(r.Reason)))
	add(r.Condition != "", slog.String("condition", r.Condition))
	add(r.Kind == Scored, slog.Float64("utility", r.Utility))
	add(r.Kind == Requested, slog.Int("priority", r.Priority))
	add(r.Kind == Timer, slog.Duration("delay", r.Delay))
	add(r.Count != 0, slog.Int("count", r.Count))
	if e := r.Event; e != nil {
		all = append(all, group("event", []slog.Attr{slog.Int64("id", e.ID)},
			Field{"type", e.Type}, Field{"tag", e.Tag}, Field{"origin", e.Origin}, Field{"payload", e.Payload}))
	}
	add(len(r.Fields) > 0, group("fields", nil, r.Fields...))
	return all
}

func group(name string, members []slog.Attr, fields ...Field) slog.Attr {
	for _, f := range fields {
		if f.Value != "" {
			members = append(members, slog.String(f.Name, f.Value))
		}
	}
	return slog.GroupAttrs(name, members...)
}
