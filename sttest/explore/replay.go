package explore

import (
	"fmt"
	"strings"
	"testing"
)

const impossibleStep = "a step that cannot be taken"

// Replay takes the named steps, as a report gives them, in the world that setup builds. It fails the test if that breaks
// an Always, if an AlwaysReachable is out of reach at the end, or if a step cannot be taken. So once a tree is mended,
// remove the steps that it no longer allows.
//
// If the start makes choices, the first step is "start", with its choices in brackets.
func Replay(t testing.TB, setup func(*World), steps []string, options ...Option) {
	t.Helper()
	if len(steps) == 0 || !isNamed(steps[0], "start") {
		steps = append([]string{"start"}, steps...)
	}
	e := newExplorer(setup, options)
	run, last, f := e.follow(steps)
	known := true
	if f == nil {
		f, known = e.wayOn(run, last, e.most)
	}
	if f != nil {
		_, report := e.describe(f)
		t.Errorf("%s", report)
	} else if !known {
		t.Errorf("The search from the last step gave up before each AlwaysReachable had held, so nothing is proved.")
	}
}

func isNamed(step, name string) bool { return step == name || strings.HasPrefix(step, name+" [") }

func (e *explorer) follow(steps []string) (run []step, last sight, f *failure) {
	w := e.newWorld(e.watch)
	for _, text := range steps {
		m, rest, f := findMove(w, text)
		if f != nil {
			return w.run, last, f.at(w.run)
		}
		last, f = e.advance(w, m, func(c choice, _ []choice) int {
			for i := range c.n {
				if after, ok := strings.CutPrefix(rest, c.label(i)); ok {
					rest = after
					return i
				}
			}
			w.abandon(impossibleStep, fmt.Sprintf("The step %q does not say how a choice goes, such as%s.", text, c.label(0)))
			return 0
		})
		if f == nil && rest != "" {
			f = &failure{name: impossibleStep, detail: fmt.Sprintf("The step %q did not come to the choice%s.", text, rest)}
		}
		if f != nil {
			return w.run, last, f.at(w.run)
		}
	}
	return w.run, last, nil
}

// findMove returns the move that a step names, and the choices that follow its name.
func findMove(w *World, step string) (found move, choices string, f *failure) {
	moves, f := movesOf(w)
	if f != nil {
		return found, "", f
	}
	var possible strings.Builder
	longest := ""
	for _, m := range moves {
		name := w.nameOf(m)
		if isNamed(step, name) && len(name) > len(longest) {
			found, longest = m, name
		}
		possible.WriteString("\n  " + name)
	}
	if longest == "" {
		detail := fmt.Sprintf("The next step is %q, and only these can be taken:%s", step, &possible)
		if len(moves) == 0 {
			detail = fmt.Sprintf("The next step is %q, and none can be taken.", step)
		}
		return found, "", &failure{name: impossibleStep, detail: detail}
	}
	return found, step[len(longest):], nil
}
