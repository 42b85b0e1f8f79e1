package check

import (
	"go/ast"
	"go/types"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/diag"
)

// checkArguments holds a link's arguments to what is asked of them. One that is passed on is judged where it comes from.
func (p *pass) checkArguments(d *def.Definition, l *def.Link) {
	for i, argument := range l.Args {
		if d.ParamNamed(argument) != nil {
			continue
		}
		demand, to, name, text := l.DemandOn(i), l.To.Title(), l.To.Params[i].Name(), types.ExprString(argument)
		call, _ := ast.Unparen(argument).(*ast.CallExpr)
		switch {
		case demand&def.ASubtree != 0 && l.Passed[i] == nil:
			p.found.Errorf(diag.NotASubtree, argument, "%s links to its parameter %s, so the argument must name a subtree or a tree, and %s does not; "+
				"pass a function that is marked //stgen:subtree", to, name, text)
			p.intact[d] = false
		case demand&def.AValue != 0:
			p.found.Errorf(diag.NotASubtree, argument, "%s is a definition, which is never run, but %s uses its parameter %s as a value; "+
				"there it can only be linked, by a call that is a statement, or passed on", text, to, name)
		case demand&def.ATarget != 0 && (call == nil || def.Word(d.Package.Info, call) != "Target"):
			p.found.Errorf(diag.NotATarget, argument, "%s gives its parameter %s to GotoTarget, so the argument must be a call of Target, and %s is not; "+
				"write the Target here", to, name, text)
		case demand&def.AFixedTime != 0 && callsWord(d.Package.Info, argument, "Now"):
			p.found.Errorf(diag.MovingDeadline, argument, "an OnTime in %s reads its parameter %s again in every tick, so with Now it would move along with the clock; "+
				"put the time in a variable first", to, name)
		}
	}
}
