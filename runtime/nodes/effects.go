package nodes

import (
	"context"
	"log/slog"
	goruntime "runtime"
	"time"

	"github.com/stgen/stgen/runtime"
)

// These tasks return no status, so that one can stand beside a state's real work without ending it.

// Log writes a record as it enters. It never completes its state.
type Log struct {
	Message string       `st:"input"`
	Args    []any        `st:"parameter"` // keys and values, as for slog.Info
	Level   slog.Level   `st:"parameter"`
	Logger  *slog.Logger `st:"parameter"` // nil stands for slog.Default()
}

// Enter writes the record. Its source is the caller, which is the generated code of the tree.
func (l *Log) Enter(*runtime.Context) {
	logger := l.Logger
	if logger == nil {
		logger = slog.Default()
	}
	if ctx := context.Background(); logger.Enabled(ctx, l.Level) {
		var caller [1]uintptr
		goruntime.Callers(2, caller[:])
		record := slog.NewRecord(time.Now(), l.Level, l.Message, caller[0])
		record.Add(l.Args...)
		_ = logger.Handler().Handle(ctx, record) // as slog itself does
	}
}

// Persist keeps a restore from writing the record again.
func (*Log) Persist(*runtime.Context, *runtime.Archive) {}

// Set assigns Value to *Variable as it enters. It never completes its state.
type Set[T any] struct {
	Variable *T `st:"input"` // nil sets nothing
	Value    T  `st:"input"`
}

// Enter assigns the value.
func (s *Set[T]) Enter(*runtime.Context) {
	if s.Variable != nil {
		*s.Variable = s.Value
	}
}

// Persist keeps a restore from assigning the value again.
func (*Set[T]) Persist(*runtime.Context, *runtime.Archive) {}

// Call calls a function as it enters. It never completes its state; [Try] does.
type Call struct {
	Func func(*runtime.Context) `st:"input"` // nil calls nothing
}

// Enter calls the function.
func (t *Call) Enter(c *runtime.Context) {
	if t.Func != nil {
		t.Func(c)
	}
}

// Persist keeps a restore from calling the function again.
func (*Call) Persist(*runtime.Context, *runtime.Archive) {}
