package def

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/diag"
)

// transition reads a chain of calls.
func (b *body) transition(s *draft, whole *ast.CallExpr) {
	calls := b.chain(whole)
	if calls == nil {
		s.Partial = true
		return
	}
	t := &Transition{Call: whole, State: s.State, End: tail(whole)}
	given := once{}
	for _, call := range calls {
		word := Word(b.info, call)
		switch {
		case !b.hasArguments(call, word):
		case words[word].place == asTrigger:
			b.trigger(t, call, word)
		case DestinationNamed(word) != 0:
			b.destination(t, call, word)
		case word == "If" || word == "Where" || word == "Share" || b.first(given, call, word, "a transition"):
			given[word] = call
			b.modifier(t, call, word)
		}
	}
	if t.Trigger == 0 {
		s.Partial = true
		return
	}
	b.checkModifiers(t, given)
	if t.Destination == 0 {
		b.errorf(diag.NoDestination, whole, "this %s transition has no destination; end it with Goto, Next, NextSelectable, Back, SucceedTree, FailTree or Stay", t.Trigger)
	}
	if given["From"] != nil {
		s.Lent = append(s.Lent, t)
	} else {
		s.Transitions = append(s.Transitions, t)
	}
}

// chain returns the calls of a transition, from its trigger on, or nil if it does not begin with one.
func (b *body) chain(last *ast.CallExpr) []*ast.CallExpr {
	var calls []*ast.CallExpr
	for call, word := b.word(last); ; {
		calls = append(calls, call)
		if words[word].place == asTrigger {
			slices.Reverse(calls)
			return calls
		}
		previous, previousWord := b.word(b.receiver(call))
		if place := words[previousWord].place; place != asTrigger && place != inChain {
			if !b.isRefusedTransition(b.receiver(call)) {
				b.misplaced(tail(call), word)
			}
			return nil
		}
		call, word = previous, previousWord
	}
}

// receiver returns what a method is called on, looking through the embedded Destination.
func (b *body) receiver(call *ast.CallExpr) ast.Expr {
	e := ast.Unparen(call.Fun)
	for {
		selector, ok := e.(*ast.SelectorExpr)
		if !ok {
			return e
		}
		e = ast.Unparen(selector.X)
	}
}

// isRefusedTransition says whether e is a variable that holds part of a transition, which has been reported.
func (b *body) isRefusedTransition(e ast.Expr) bool {
	name, _ := e.(*ast.Ident)
	v, _ := b.info.Uses[name].(*types.Var)
	if b.def.Variables[v] == nil || b.def.Variables[v].SetBy == nil {
		return false
	}
	_, word := b.word(b.def.Variables[v].SetBy.Value)
	return word != ""
}

func (b *body) trigger(t *Transition, call *ast.CallExpr, word string) {
	t.Trigger = Trigger(slices.Index(triggerWords, word) + 1)
	switch t.Trigger {
	case OnTimeout:
		t.Timeout = b.value(call.Args[0], site{state: t.State})
	case OnTime:
		t.Time = b.value(call.Args[0], site{state: t.State, deadline: true})
	case OnEvery:
		t.Period = b.value(call.Args[0], site{state: t.State})
	case OnEvent:
		b.typeExpression(call.Fun)
		t.Event = b.typeArgument(call)
	case OnTag:
		t.Tag = b.tag(call.Args[0])
	case OnDelegate:
		t.Delegate = b.delegate(call.Args[0], word)
	}
}

func (b *body) destination(t *Transition, call *ast.CallExpr, word string) {
	switch t.Destination = DestinationNamed(word); {
	case word == GotoTarget:
		b.gotoTarget(t, call.Args[0])
	case t.Destination == Goto || t.Destination.IsHistory():
		b.refer(call.Args[0], func(target *State) { t.Target = target })
	case word == FailTreeWith:
		t.Cause = b.value(call.Args[0], site{state: t.State})
	}
}

func (b *body) tag(e ast.Expr) string {
	tag, ok := b.text(e, "an event's tag")
	if ok && tag == "" {
		b.errorf(diag.EmptyTag, e, "an event's tag cannot be empty; for events with any tag or none, use OnEvent without Tagged")
	}
	return tag
}

func (b *body) modifier(t *Transition, call *ast.CallExpr, word string) {
	here := site{state: t.State}
	switch word {
	case "From":
		b.from(t, call)
	case "If":
		t.Conditions = append(t.Conditions, Condition{Value: b.value(call.Args[0], here)})
	case "Where":
		b.where(t, call.Args[0])
	case "Tagged":
		t.Tag = b.tag(call.Args[0])
	case "Priority":
		priority, _ := b.number(call.Args[0], "a priority")
		t.Priority = int8(priority)
	case "Share":
		t.Share = true
	case "After":
		t.After = b.value(call.Args[0], here)
	case "Jitter":
		t.Jitter = b.value(call.Args[0], here)
	case "For":
		t.For = b.value(call.Args[0], here)
	case "Do":
		here.action = call.Args[0]
		t.Do = b.value(call.Args[0], here)
		if b.isNil(t.Do) {
			b.errorf(diag.NilAction, t.Do, "Do needs a function, and nil would panic; remove the Do").Fix = removal(call)
		}
	}
}

// removal is the fix that takes a call out of its chain.
func removal(call *ast.CallExpr) *diag.Fix {
	method := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	return &diag.Fix{Title: "Remove the " + method.Sel.Name, Edits: []diag.Edit{{Pos: method.X.End(), End: call.End()}}}
}

func (b *body) where(t *Transition, e ast.Expr) {
	const rule = "Where must be a function literal with a single return of its condition"
	literal, ok := ast.Unparen(e).(*ast.FuncLit)
	if !ok {
		fault := b.errorf(diag.BadWhere, e, rule)
		if name := calledName(&ast.CallExpr{Fun: e}); name != nil && !b.isNil(e) && t.Event != nil {
			wrapped := "func(event " + b.typeName(t.Event) + ") bool { return " + b.pkg.Text(e) + "(event) }"
			fault.Message += "; write " + wrapped
			fault.Replace("Call it in a function literal", e, wrapped)
		}
		return
	}
	var result *ast.ReturnStmt
	if len(literal.Body.List) == 1 {
		result, _ = literal.Body.List[0].(*ast.ReturnStmt)
	}
	signature, _ := b.info.TypeOf(literal).(*types.Signature)
	if result == nil || len(result.Results) != 1 || signature == nil || signature.Params().Len() != 1 || signature.Results().Len() != 1 {
		b.errorf(diag.BadWhere, literal, rule+"; move the rest into a function, and call that")
		return
	}
	for n := range ast.Preorder(result) {
		if name, ok := n.(*ast.Ident); ok && b.info.Uses[name] == signature.Results().At(0) {
			b.errorf(diag.BadWhere, name, rule+", which cannot mention the result %s", name.Name)
		}
	}
	b.typeExpression(literal.Type)
	condition := Condition{Value: b.value(result.Results[0], site{state: t.State})}
	if event := signature.Params().At(0); event.Name() != "" && event.Name() != "_" {
		condition.Event = event
	}
	t.Conditions = append(t.Conditions, condition)
}

func (b *body) checkModifiers(t *Transition, given once) {
	refuse := func(word, format string, args ...any) {
		if call := given[word]; call != nil {
			b.errorf(diag.BadModifier, tail(call), format, args...)
		}
	}
	switch {
	case t.Destination == Defer && !t.Trigger.IsEvent():
		b.errorf(diag.BadDefer, t.End, "Defer keeps an event for later, and %s has no event; use it with OnEvent or OnTag", t.Trigger)
		return
	case t.Destination == Defer:
		for _, word := range []string{"After", "Jitter", "For", "Share", "Do"} {
			if call := given[word]; call != nil {
				b.errorf(diag.BadDefer, tail(call), "Defer only keeps the event for later, so it cannot go with %s; remove that", word).Fix = removal(call)
			}
		}
		return
	case t.Trigger == OnTime || t.Trigger == OnEvery:
		for _, word := range []string{"After", "Jitter", "For"} {
			refuse(word, "%s is due at an exact moment, so it cannot have %s; change its argument instead", t.Trigger, word)
		}
		b.checkShare(t, given)
		return
	case t.Trigger != OnTick:
		refuse("For", "For counts how long a condition has held, so it goes only with OnTick, not %s; for a delay, use After", t.Trigger)
	case t.After != nil:
		refuse("For", "For cannot go with After; keep For to wait while the condition holds, or After to wait regardless")
	}
	if t.Trigger == OnTimeout {
		refuse("After", "OnTimeout is already a delay, so it cannot have After; add the two durations")
	} else if t.After == nil {
		refuse("Jitter", "Jitter lengthens a delay, so it needs After or OnTimeout; add After(0) for a delay that is wholly random")
	}
	b.checkShare(t, given)
}

func (b *body) checkShare(t *Transition, given once) {
	if call := given["Share"]; call != nil && !t.Trigger.IsEvent() {
		b.errorf(diag.BadModifier, tail(call), "Share leaves an event for other transitions, and %s has no event; remove it", t.Trigger).Fix = removal(call)
	}
}
