package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/plan"
)

// followMethod declares what follows the completions that the fast tick makes pending, if it makes any.
func (t *tree) followMethod() []jen.Code {
	if !slices.ContainsFunc(t.program.States, func(s *plan.State) bool { return s.Follows }) {
		return nil
	}
	b := t.newBlock()
	p := t.newPass("follow", b.local("leaf"))
	p.count = func(s *plan.State) int {
		if !s.Follows {
			return 0
		}
		if s.IsRoot() && s.Above != nil {
			return len(completionsOf(s)) + 1
		}
		return len(completionsOf(s))
	}
	p.up = p.completions
	body := p.run(b)
	last := "Unfollowed"
	if root := t.program.States[0]; t.program.ReturnsToRoot && !p.returns {
		var code []jen.Code
		code, p.returns = attempt(t.reader(root, b).route("0", root))
		body = append(append(body, jen.Comment("The return to the root")), code...)
		last = "Stranded"
	}
	if !p.returns {
		body = append(body, jen.Return(jen.Id(t.core(last, t.self))))
	}
	return []jen.Code{t.method("follow", "takes the transition that the leaf's completion leads to.",
		jen.Params(jen.Id(p.leaf).Id(t.stateType)).Id(t.runtime("Status")), body...)}
}

func completionsOf(s *plan.State) []*plan.Transition {
	return keep(s.Transitions, func(tr *plan.Transition) bool { return tr.Trigger.IsCompletion() })
}

func (p *pass) completions(r reader) (code []jen.Code) {
	for _, tr := range completionsOf(r.state) {
		var steps []step
		if tr.Trigger != def.OnCompleted {
			outcome := map[def.Trigger]string{def.OnSucceeded: "Succeeded", def.OnFailed: "Failed"}[tr.Trigger]
			steps = append(steps, guard(r.core("Context")+".Outcome() == "+r.runtime(outcome)))
		}
		taking, take := r.take(tr)
		tried, certain := attempt(slices.Concat(steps, r.allHold(tr.If), taking), take)
		if code = append(append(code, jen.Comment(oneLine(describe(tr)))), tried...); certain {
			p.returnsAt(r.state)
			return code
		}
	}
	if r.state.IsRoot() && r.state.Above != nil {
		code = append(code, r.endLink("0")...)
	}
	return code
}

// expireMethod declares what tries the timers that the fast tick watches, if it watches any.
func (t *tree) expireMethod() []jen.Code {
	if !t.watchesTimers() {
		return nil
	}
	b := t.newBlock()
	p := t.newPass("expire", b.local("leaf"))
	p.count = func(s *plan.State) int {
		if s.Timeout == nil {
			return 0
		}
		return 1
	}
	p.up = func(r reader) []jen.Code {
		tr := r.state.Timeout
		taking, take := r.take(tr)
		code, certain := attempt(append(r.allHold(tr.If), taking...), take)
		if certain {
			p.returnsAt(r.state)
		}
		return append([]jen.Code{jen.Comment(oneLine(describe(tr))), set(t.stamp(tr.Stamp), "0")}, code...)
	}
	body := p.run(b)
	if !p.returns {
		body = append(body, jen.Return(jen.Id(t.core("Settle", t.self))))
	}
	return []jen.Code{t.method("expire", "tries the leaf's timer, which is due.", jen.Params(jen.Id(p.leaf).Id(t.stateType)).Id(t.runtime("Status")), body...)}
}
