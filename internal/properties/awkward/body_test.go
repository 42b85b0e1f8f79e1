package awkward

import (
	"fmt"
	"regexp"
	"strings"
)

// body is the body of a state, written both as a definition and as plain Go.
type body struct {
	*pkg
	scope
	inTree        bool
	written, asGo *strings.Builder
}

func (p *pkg) newBody(s scope) *body {
	return &body{pkg: p, scope: s, inTree: true, written: &strings.Builder{}, asGo: &strings.Builder{}}
}

func (b *body) definition() string { return strings.ReplaceAll(b.written.String(), live, "") }

func (b *body) plain() string { return strings.ReplaceAll(b.asGo.String(), live, "()") }

func (b *body) both(definition, plain string) {
	b.written.WriteString(definition + "\n")
	b.asGo.WriteString(plain + "\n")
}

// child writes a state. What it declares is out of reach afterwards.
func (b *body) child(name string, write func(*body)) {
	child := *b
	child.scope, child.inTree = b.inner(), false
	b.both(fmt.Sprintf("%sState(%q, func() {", b.st, name), "{")
	write(&child)
	b.both("})", "}")
}

// state writes one that is active for the whole test, as is one child or link of it.
func (b *body) state(depth int) {
	links := depth > 0 && depth < 5 && !b.inTree && b.oneIn(2)
	for range b.IntN(4) {
		b.declare()
	}
	for range 1 + b.IntN(3) {
		b.peekOnTick()
	}
	if links {
		b.link(depth + 1)
		return
	}
	for range 1 + b.IntN(3) {
		if b.task(); !b.inTree && b.oneIn(3) {
			b.declare()
		}
	}
	b.child(pick(b.dice, "Peek", "nil", "String", "état"), (*body).peekOnSelection)
	if depth < 4 {
		b.child(pick(b.dice, "On", "type_", "t", "日本"), func(b *body) { b.state(depth + 1) })
	} else {
		b.child("Last", func(*body) {})
	}
	if b.oneIn(2) {
		name := fmt.Sprint("Unused", b.number())
		b.child(name, func(b *body) { b.unused(name) })
	}
}

func (b *body) lazily(v name) string {
	return fmt.Sprintf("func() %s { return %s }", b.typeName(v.kind), v.text)
}

func (b *body) declare() {
	v, first, second := b.value(pick(b.dice, kinds...)), b.fresh(), b.fresh()
	declared := name{text: first, kind: v.kind, late: v.late}
	switch b.IntN(8) {
	case 0:
		if b.can("iota") {
			constants := fmt.Sprintf("const (\n_ = iota * 1.5\n%s\n%s, _ %sLevel = 1 << iota, iota\n)", first, second, b.kit)
			b.both(constants, constants)
			b.names = append(b.names, name{text: b.kit + "Same[" + b.typeName("int") + "](" + first + " * 4)", kind: "int"},
				name{text: b.kit + "Same(" + second + ")", kind: "level"})
		}
		return
	case 1:
		constants := fmt.Sprintf("const %s, %s = 1 << 70, `a\n` + \"b\"", first, second)
		b.both(constants, constants)
		b.names = append(b.names, name{text: b.kit + "Same(" + first + " >> 68)", kind: "int"}, name{text: b.kit + "Same(" + second + ")", kind: "string"})
		return
	case 2:
		pair := fmt.Sprintf("%s, %s := %s\n_ = %[2]s", first, second, pick(b.dice, b.world+".Split()", b.world+".N, "+b.world+".Some"))
		b.both(pair, pair)
		b.names, declared = append(b.names, name{text: second, kind: "foe"}), name{text: first, kind: "int"}
	case 3:
		safe := fmt.Sprintf("var %s %sSafe\n_ = %[1]s.Coins", first, b.kit)
		b.both(safe, safe)
		b.names = append(b.names, name{text: first + pick(b.dice, ".Coins", ".Count()"), kind: "int"})
		return
	case 4:
		b.both(fmt.Sprintf("var %s %s = %s", first, b.typeName(v.kind), v.text), fmt.Sprintf("%s := %sOrZero(%s)", first, b.kit, b.lazily(v)))
	default:
		b.both(first+" := "+v.text, fmt.Sprintf("%s := %sOrZero(%s)", first, b.kit, b.lazily(v)))
	}
	b.both("_ = "+first, "_ = "+first)
	b.names = append(b.names, declared)
}

// literal spells a node of the kit, or a type that is made from it.
func (b *body) literal(node string, id int, v name) string {
	generic := b.kit + node + "[" + b.typeName(v.kind) + "]"
	fields := fmt.Sprintf("{ID: %d, V: %s}", id, v.text)
	switch {
	case node == "Locked":
	case b.oneIn(5):
		return b.export("= "+generic) + fields
	case b.oneIn(4):
		return b.export("struct{ "+generic+"; own [2]"+b.kit+"Int }") + "{" + node + ": " + generic + fields + "}"
	}
	return generic + fields
}

func (b *body) task() {
	v, id, node, task := b.value(pick(b.dice, kinds...)), b.number(), pick(b.dice, "Sink", "Sink", "Once", "Locked"), b.fresh()
	if node == "Once" { // what its function literals mention is copied, which a lock must not be, and must have a value
		node = "Sink"
		if !strings.Contains(v.text, "func()") || !strings.Contains(v.text, ".Co") {
			node = "Once"
		}
	}
	call := b.st + "Task(" + b.literal(node, id, v) + ")"
	b.both("", fmt.Sprintf("%s := struct{ V %s }{%sOrZero(%s)}\n%s.Seen.Add(%d, %[1]s.V)", task, b.typeName(v.kind), b.kit, b.lazily(v), b.world, id))
	if node == "Locked" {
		b.both(call, "")
		return
	}
	b.both(fmt.Sprintf("%s := %s\n_ = %[1]s.V", task, call), "")
	b.names = append(b.names, name{text: task + ".V", kind: v.kind, late: true})
}

// peek spells a condition that never holds, and notes a value if its first part does.
func (b *body) peek() string {
	first, v, id := b.value("bool"), b.value(pick(b.dice, kinds...)), b.number()
	b.both("", fmt.Sprintf("%sTry(func() %s { if (%s) { %s.Seen.Add(%d, (%s)()) }; return 0 })",
		b.kit, b.typeName("int"), first.text, b.world, id, b.lazily(v)))
	if b.oneIn(4) {
		first.text = fmt.Sprintf("%sTest(%sIs{So: %s})", b.st, b.kit, first.text)
	}
	return fmt.Sprintf(pick(b.dice, "%s && %s", "!(!%s || !%s)"), first.text, b.st+"Test("+b.literal("Peek", id, v)+")")
}

func (b *body) peekOnTick() {
	b.both(b.st+"OnTick().If("+b.peek()+")"+pick(b.dice, "", ".For("+b.value("span").text+")", ".Priority(3)")+".Stay()", "")
}

func (b *body) peekOnSelection() {
	b.early = true
	b.declare()
	b.both(b.st+"EnterIf("+b.peek()+")", "")
}

var payloads = []string{"K.Box[*K.Foe]", "*K.Foe", "struct{ Field [[int]] `k:\"v\"` }", "func()", "<-chan K.Band", "*K.Safe", "[[any]]", "interface{ Twice() [[int]] }"}

// unusedForms are lines of a state that is never selected: they need only compile. S. and R. are stgen's packages, and E a payload.
var unusedForms = []string{
	"S.Cooldown(<span>)", "S.TickEvery(<span>)", "S.Utility(<float>, S.Score(K.Is{So: <bool>}) * <float>)",
	"S.OnTimeout(<span>).Jitter(<span>).If(<bool>).Goto(`Root`)",
	"S.OnTick().If(S.TimeInState() > <span> || S.In(`Unused`) && <bool>).For(<span>).Goto(`Unused`)",
	"S.OnTick().If(S.Forced(1 > 2, <bool>) || <bool>).If(<bool>).After(<span>).Back()",
	"S.OnEvent[E]().Where(func(N E) [[bool]] { return <bool> && K.Same[[[any]]](N) != <any> }).Goto(`Root`)",
	"S.OnEvent[E]().Where(func(E) [[bool]] { return <bool> }).Tagged(\"a.\\\"\\n\").After(<span>).Stay()",
	"S.OnEvent[*K.Foe]().Where(func(N *K.Foe) (M [[bool]]) { return N.Next.HP > <int> }).Share().Goto(`Unused`)",
	"S.OnEvent[E]().Do(func(N *R.Context, M E) {~ defer K.Use(N, M, <!any>); W.Seen.Add(0, <!func>) }).Goto(`Root`)",
	"S.OnTag(`a`).Do(func(*R.Context) { if (<!bool>) { return }; go func(N [[int]]) { K.Use(N) }(<!int>) }).FailTree()",
	"S.OnTick().If(W.N == 1).If(W.N == 2).If(W.N == 1).Goto(`Root`)",
	"S.OnEvent[K.Foe]().Where(func(N K.Foe) [[bool]] { return N.HP == 1 }).Where(func(N K.Foe) [[bool]] { return N.HP == 2 }).Goto(`Unused`)",
	"S.EnterIf(W.Level == 1)\nS.EnterIf(W.Level == 2)\nS.EnterIf(W.Yes)\nS.EnterIf(W.Yes)",
	"S.OnSucceeded().If(1 < 2).Stay()\nS.OnFailed().If(2 < 1).Goto(`Unused`)\nS.OnTick().If(1 < 2).Priority(-1).Goto(`Root`)",
	"S.State(`Short`, func() {\nS.OnTimeout(<span>).If(<bool>).Goto(`Root`)\nS.Task(K.Job[[[int]]]{Need: <int>})\nS.OnCompleted().SucceedTree()\n})",
	"S.State(`Best`, func() {\nS.Select(S.HighestUtility)\nS.State(`A`, func() { S.Utility(<float>, 1); S.EnterIf(<bool>) })\nS.State(`B`, func() { S.Utility(1, <float>) })\n})",
	"S.OnCompleted().If(<bool>).Do(func(_ *R.Context) {}).Goto(`Root`)",
	"S.State(`Heard`, func() {\nN := S.EnterOn[E]()\nS.EnterIf(K.Same[[[any]]](N) != <any>)\nS.Task(K.Job[E]{Need: N})\n})",
	"S.State(`Writes`, func() {\nN := <int>\nS.Task(K.Job[*[[int]]]{Need: &N})\nS.OnTick().Do(func(*R.Context) { N++; N, _ = <!int>, N }).Stay()\n})",
	"S.State(`Rings`, func() {\nN := S.Task(K.Job[[[any]]]{Need: <foe>})\nS.Listen(N.Done, N.Hear)\nS.OnDelegate(N.Done).If(<bool>).Goto(`Rings`)\n})",
}

func (b *body) unused(state string) {
	b.used = &name{}
	for _, form := range unusedForms {
		if b.oneIn(3) {
			form = regexp.MustCompile(`\bE\b`).ReplaceAllLiteralString(form, pick(b.dice, payloads...))
			form = regexp.MustCompile(`\bS\.`).ReplaceAllLiteralString(strings.ReplaceAll(form, "*R.", "*"+b.runtime), b.st)
			b.both(b.fill(strings.NewReplacer("Unused", state, "Rings", state+"Rings").Replace(form), 2), "")
		}
	}
}
