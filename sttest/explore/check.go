package explore

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stgen/stgen/sttest"
)

// Result is what a search found.
type Result struct {
	Situations int  // the different ones that were seen
	Complete   bool // every one was seen, which walks never claim

	// Broken is the name of the first promise that failed, or "". Any other failure is one of "a panic", "work that
	// never ends", "a call that blocks", "a snapshot that fails" and "a set-up that does not behave the same each time".
	Broken string
	// Steps lead to that failure. Each has its choices in brackets. A Sometimes has no steps.
	Steps []string

	Unreached []sttest.Gap // the states and transitions of the added trees that no step reached
	Report    string       // all of it in words, as Check prints it
}

// Check searches the world that setup builds. It fails the test if a promise is broken, or if the search had to give
// up before it had seen every situation. With go test -v, a long search shows its progress.
func Check(t testing.TB, setup func(*World), options ...Option) {
	t.Helper()
	e := newExplorer(setup, options)
	if testing.Testing() && testing.Verbose() {
		e.progress = t.Logf
	}
	if r := e.explore(); r.Broken != "" || !r.Complete && e.walks == 0 {
		t.Errorf("%s", r.Report)
	} else {
		t.Logf("%s", r.Report)
	}
}

// Search is Check for a program that judges the result itself. Broken is "" also if the search gave up, so only
// Complete says that the promises hold.
func Search(setup func(*World), options ...Option) Result {
	return newExplorer(setup, options).explore()
}

func (e *explorer) explore() (r Result) {
	var f *failure
	var summary string
	if e.walks > 0 {
		r.Situations, f = e.walkAll()
		summary = fmt.Sprintf("No promise broke in %d random walks of up to %d steps, through %d situations. "+
			"Other runs were not tried.", e.walks, e.stride, r.Situations)
	} else {
		s := e.newSearch(e.most)
		f = s.all()
		r.Situations, r.Complete = len(s.nodes), s.cut == notCut && len(s.nodes) > 0 && len(s.ends) == len(s.nodes)
		if f == nil {
			summary = s.summary()
		}
	}
	r.Unreached = e.gaps()
	if f != nil {
		f = e.confirm(f)
		r.Broken = f.name
		r.Steps, summary = e.describe(f)
	}
	if f == nil || len(f.run) == 0 { // a search that stops at a failure has had no chance to reach the rest
		summary = paragraphs(summary, describeGaps(r.Unreached), e.describeDraws())
	}
	r.Report = summary
	return r
}

// confirm makes sure that the run of a failure fails again.
func (e *explorer) confirm(f *failure) *failure {
	isReachability := slices.ContainsFunc(e.promises, func(p promise) bool { return p.kind == alwaysReachable && p.name == f.name })
	if len(f.run) == 0 || isReachability || f.name == unsteadySetup || f.name == blockedCall {
		return f
	}
	if _, _, again := e.walk(nil, along(f.run)); again == nil || again.name != f.name {
		return e.unsteady(f.run)
	}
	return f
}

func (e *explorer) describe(f *failure) (steps []string, report string) {
	if len(f.run) == 0 {
		return nil, f.detail
	}
	told, traced := e.narrateAndTrace(f.run)
	steps = told.steps()
	headline := "Found " + f.name
	if slices.ContainsFunc(e.promises, func(p promise) bool { return p.name == f.name }) {
		headline = fmt.Sprintf("The promise %q is broken", f.name)
	}
	switch len(steps) {
	case 0:
		headline += " at the start:"
	case 1:
		headline += " after 1 step:"
	default:
		headline += fmt.Sprintf(" after %d steps:", len(steps))
	}
	return steps, paragraphs(headline, told.String(), f.detail, "To take these steps in a test:\n\n  "+told.replayLine(e.settings), traced)
}

func (s *search) summary() string {
	var why string
	switch s.cut {
	case tooMany:
		why = fmt.Sprintf("it may see only %d situations", s.limit)
	case tooLong:
		why = fmt.Sprintf("after %d situations, its runs have grown too long to repeat", len(s.nodes))
	case tooManyOutcomes:
		why = fmt.Sprintf("the choices of one step can go more than %d ways", max(s.limit, usualMost))
	default:
		return fmt.Sprintf("Every promise holds, in all %d situations.", len(s.nodes))
	}
	var values strings.Builder
	for _, v := range s.growing() {
		if values.Len() == 0 {
			values.WriteString("These values kept growing, or varied the most:")
		}
		fmt.Fprintf(&values, "\n  %s, from %.*s to %.*s", v.name, longestLine, v.first, longestLine, v.last)
	}
	return paragraphs("The search did not finish, so nothing is proved: "+why+".", values.String(),
		"Give such a value a bound, or leave it out with World.Key or the tag `explore:\"-\"`. "+
			"For a world that is only large, set MaxSituations, a longer Frame, or Walks.")
}

func describeGaps(gaps []sttest.Gap) (text string) {
	for i, gap := range gaps {
		if i == 0 {
			text = "Never reached:"
		}
		text += fmt.Sprintf("\n  %s: %v", gap.Tree, gap)
	}
	return text
}

func (e *explorer) describeDraws() string {
	if e.drawing == "" {
		return ""
	}
	return "A node of " + e.drawing + " draws from Context.Rand, and other numbers than those it drew were not tried. " +
		"To try each outcome, let it ask World.Choose."
}

func paragraphs(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(p string) bool { return p == "" }), "\n\n")
}
