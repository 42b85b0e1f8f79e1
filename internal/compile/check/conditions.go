package check

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"time"

	"github.com/stgen/stgen/internal/compile/def"
)

// conditionsOf returns the conditions of a transition that can be false.
func (f *flow) conditionsOf(t *def.Transition) []ast.Expr {
	var all []ast.Expr
	for _, c := range t.Conditions {
		if !f.isTrue(c.Value) {
			all = append(all, c.Value)
		}
	}
	return all
}

// mayCoverAll says whether one of some alternatives, each a list of conditions, may be meant to hold at all times.
// That takes two which test the same thing, as n < 3 and n >= 3 do.
func (f *flow) mayCoverAll(alternatives [][]ast.Expr) bool {
	testedBy := map[string]int{}
	for i, conditions := range alternatives {
		for _, subject := range f.subjects(conditions...) {
			if first, known := testedBy[subject]; known && first != i {
				return true
			}
			testedBy[subject] = i
		}
	}
	return false
}

// subjects spells what conditions test or compare.
func (f *flow) subjects(conditions ...ast.Expr) (all []string) {
	for _, e := range conditions {
		if typed := f.def.Package.Info.Types[e]; typed.Value != nil || typed.IsNil() {
			continue
		}
		switch e := ast.Unparen(e).(type) {
		case *ast.UnaryExpr:
			all = append(all, f.subjects(e.X)...)
		case *ast.BinaryExpr:
			all = append(all, f.subjects(e.X, e.Y)...)
		default:
			all = append(all, types.ExprString(e))
		}
	}
	return all
}

// asksWhere says whether a transition's conditions use In or InTag, so that it may be meant for only some of the states below it.
func (f *flow) asksWhere(t *def.Transition) bool {
	return slices.ContainsFunc(t.Conditions, func(c def.Condition) bool { return callsWord(f.def.Package.Info, c.Value, "In", "InTag") })
}

func callsWord(info *types.Info, e ast.Expr, words ...string) bool {
	for n := range ast.Preorder(e) {
		if call, ok := n.(*ast.CallExpr); ok && slices.Contains(words, def.Word(info, call)) {
			return true
		}
	}
	return false
}

// leastWait returns how long a transition's state has surely been active by the time that it is taken.
func (f *flow) leastWait(t *def.Transition) (least time.Duration) {
	for _, e := range []ast.Expr{t.Timeout, t.Period, t.After, t.For} {
		if value := f.def.Package.Info.Types[e].Value; value != nil {
			nanoseconds, _ := constant.Int64Val(constant.ToInt(value))
			least = max(least, time.Duration(nanoseconds))
		}
	}
	return least
}

// mayBeCooling says whether a state's Cooldown can still hold when it has been inactive for a time.
func (f *flow) mayBeCooling(s *def.State, inactive time.Duration) bool {
	value := f.def.Package.Info.Types[s.Cooldown].Value
	return s.Cooldown != nil && (value == nil || constant.Compare(value, token.GTR, constant.MakeInt64(int64(inactive))))
}
