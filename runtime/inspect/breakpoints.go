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
	Text       string     `json:"text"` // of a transition of State, which unlike its id outlasts an edit of the tree
	Instance   int        `json:"instance"`
	Tree       string     `json:"tree"`
}

func (c *client) breaksAt(r trace.Record) bool {
	if len(c.breakpoints) == 0 {
		return false
	}
	if r.Kind != trace.Taken && r.Kind != trace.Followed {
		return c.has(breakpoint{On: r.Kind, State: r.State}, r.Instance)
	}
	return r.Transition != 0 && (c.has(breakpoint{On: trace.Taken, Transition: r.Transition}, r.Instance) ||
		c.has(breakpoint{On: trace.Taken, State: r.State, Text: transitionText(r)}, r.Instance))
}

func transitionText(r trace.Record) string {
	for i := range r.Instance.Shape.States {
		for _, t := range r.Instance.Shape.States[i].Transitions {
			if t.ID == r.Transition {
				return t.Text
			}
		}
	}
	return ""
}

// has says whether a breakpoint is set for an instance, for its tree, or for all.
func (c *client) has(b breakpoint, in *trace.Instance) bool {
	for _, b.Instance = range [...]int{0, in.ID} {
		for _, b.Tree = range [...]string{"", in.Shape.Name} {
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
		Lenient     bool         `json:"lenient"`
	}
	return h.command(w, r, &body, func(c *client, _ *chores) *failure {
		if len(body.Breakpoints) > maxBreakpoints {
			return fail(http.StatusBadRequest, "a client may have %d breakpoints, not %d", maxBreakpoints, len(body.Breakpoints))
		}
		shapes := map[*trace.Shape]bool{}
		for _, s := range c.seats {
			shapes[s.watch.entry.instance.Shape] = true
		}
		set := map[breakpoint]bool{}
		for i, b := range body.Breakpoints {
			switch {
			case b.On != trace.Taken:
				b.Text = ""
			case b.Text != "":
				b.Transition = 0
			default:
				b.State = "" // the id says it all
			}
			fault := b.fault()
			if fault == "" && !body.Lenient {
				fault = c.misfit(b, shapes)
			}
			if fault != "" {
				return fail(http.StatusBadRequest, "breakpoint %d %s", i+1, fault)
			}
			set[b] = true
		}
		c.breakpoints = set
		return nil
	})
}

// fault says why a breakpoint could never be hit in any tree, or is "".
func (b breakpoint) fault() string {
	switch {
	case b.On != trace.Entered && b.On != trace.Exited && b.On != trace.Taken:
		return `needs "on" to be "entered", "exited" or "taken"`
	case b.On == trace.Taken && b.Transition == 0 && b.State == "":
		return `needs a "transition", or a "state" and a "text"`
	case b.On != trace.Taken && (b.State == "" || b.Transition != 0):
		return `needs a "state", and no "transition"`
	}
	return ""
}

// misfit says why a breakpoint cannot be hit in the trees that the client watches now, or is "".
func (c *client) misfit(b breakpoint, shapes map[*trace.Shape]bool) string {
	switch {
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
		if s.Path == b.State && b.On != trace.Taken {
			return true
		}
		for _, t := range s.Transitions {
			if t.ID == b.Transition || s.Path == b.State && t.Text == b.Text {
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
		return h.command(w, r, &body, func(c *client, _ *chores) *failure {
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
