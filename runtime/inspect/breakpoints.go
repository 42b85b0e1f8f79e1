package inspect

import (
	"net/http"

	"github.com/stgen/stgen/runtime/trace"
)

// breakpoint is a place at which a client holds a tree.
type breakpoint struct {
	On         trace.Kind `json:"on"`
	State      string     `json:"state"`
	Transition int        `json:"transition"`
	Instance   int        `json:"instance"`
	Tree       string     `json:"tree"`
}

func (c *client) breaksAt(r trace.Record) bool {
	if len(c.breakpoints) == 0 {
		return false
	}
	b := breakpoint{On: r.Kind, State: r.State}
	if r.Kind == trace.Taken {
		b.State, b.Transition = "", r.Transition
	}
	for _, b.Instance = range [...]int{0, r.Instance.ID} {
		for _, b.Tree = range [...]string{"", r.Instance.Shape.Name} {
			if c.breakpoints[b] {
				return true
			}
		}
	}
	return false
}

func (h *Handler) serveBreakpoints(w http.ResponseWriter, r *http.Request) *failure {
	var body struct {
		Breakpoints []breakpoint `json:"breakpoints"`
	}
	return h.command(w, r, &body, func(c *client) *failure {
		if len(body.Breakpoints) > maxBreakpoints {
			return fail(http.StatusBadRequest, "a client may have %d breakpoints, not %d", maxBreakpoints, len(body.Breakpoints))
		}
		shapes := map[*trace.Shape]bool{}
		for _, s := range c.seats {
			shapes[s.watch.entry.instance.Shape] = true
		}
		set := map[breakpoint]bool{}
		for i, b := range body.Breakpoints {
			if b.On == trace.Taken {
				b.State = "" // the id says it all
			}
			if fault := c.faultOf(b, shapes); fault != "" {
				return fail(http.StatusBadRequest, "breakpoint %d %s", i+1, fault)
			}
			set[b] = true
		}
		c.breakpoints = set
		return nil
	})
}

// faultOf says why a breakpoint could never be hit in the trees that the client watches, or is "".
func (c *client) faultOf(b breakpoint, shapes map[*trace.Shape]bool) string {
	switch {
	case b.On != trace.Entered && b.On != trace.Exited && b.On != trace.Taken:
		return `needs "on" to be "entered", "exited" or "taken"`
	case b.On == trace.Taken && b.Transition == 0:
		return `needs a "transition"`
	case b.On != trace.Taken && (b.State == "" || b.Transition != 0):
		return `needs a "state", and no "transition"`
	case b.Instance != 0 && c.seats[b.Instance] == nil:
		return "names an instance that this client does not watch"
	case b.Instance != 0:
		shapes = map[*trace.Shape]bool{c.seats[b.Instance].watch.entry.instance.Shape: true}
	}
	for shape := range shapes {
		if b.fits(shape) {
			return ""
		}
	}
	return "fits no state or transition of the instances that this client watches"
}

func (b breakpoint) fits(shape *trace.Shape) bool {
	if b.Tree != "" && b.Tree != shape.Name {
		return false
	}
	for _, s := range shape.States {
		if s.Path == b.State {
			return true
		}
		for _, t := range s.Transitions {
			if t.ID == b.Transition {
				return true
			}
		}
	}
	return false
}

// serveResume answers step and continue.
func (h *Handler) serveResume(step bool) route {
	return func(w http.ResponseWriter, r *http.Request) *failure {
		var body struct {
			Instance int `json:"instance"`
		}
		return h.command(w, r, &body, func(c *client) *failure {
			s := c.seats[body.Instance]
			switch {
			case s == nil:
				return fail(http.StatusNotFound, "this client does not watch instance %d", body.Instance)
			case !step && !s.holds && !s.stepping:
				return fail(http.StatusConflict, "this client does not hold instance %d", body.Instance)
			}
			s.release()
			s.stepping = step
			return nil
		})
	}
}
