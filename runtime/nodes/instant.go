package nodes

import "github.com/stgen/stgen/runtime"

// Succeed succeeds as it enters.
type Succeed struct{}

// Enter succeeds.
func (*Succeed) Enter(*runtime.Context) runtime.Status { return runtime.Succeeded }

// Fail fails as it enters.
type Fail struct {
	Err error `st:"parameter"` // the cause; nil stands for ErrFailed
}

// Enter fails.
func (f *Fail) Enter(c *runtime.Context) runtime.Status { return c.Fail(f.Err) }

// Try calls a function as it enters, and fails with its error or else succeeds. For slow work, use [Go].
type Try struct {
	Func func(*runtime.Context) error `st:"input"` // nil fails with ErrNoValue
}

// Enter calls the function.
func (t *Try) Enter(c *runtime.Context) runtime.Status {
	if t.Func == nil {
		return c.Fail(runtime.ErrNoValue)
	}
	return statusOf(c, t.Func(c))
}

// Send sends an event as it enters. It succeeds, or fails with the error of [runtime.SendEvent].
// For a tag with no payload, use Send[any].
type Send[E any] struct {
	To      runtime.Receiver `st:"parameter"` // nil stands for the task's own tree
	Tag     string           `st:"parameter"`
	Origin  string           `st:"parameter"`
	Payload E                `st:"parameter"`
}

// Enter sends the event.
func (s *Send[E]) Enter(c *runtime.Context) runtime.Status {
	to := s.To
	if to == nil {
		to = c
	} else if isNil(to) {
		return c.Fail(runtime.ErrNoValue)
	}
	return statusOf(c, runtime.SendEvent(to, runtime.Event[E]{Tag: s.Tag, Origin: s.Origin, Payload: s.Payload}))
}

func statusOf(c *runtime.Context, err error) runtime.Status {
	if err != nil {
		return c.Fail(err)
	}
	return runtime.Succeeded
}

// isNil says whether r is nil or holds a nil pointer. Without reflect, the only way to tell is to try it.
func isNil(r runtime.Receiver) (is bool) {
	if r == nil {
		return true
	}
	defer func() { is = recover() != nil }()
	r.Stgen()
	return false
}
