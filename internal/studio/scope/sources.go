package scope

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
	"github.com/stgen/stgen/internal/studio/body"
)

// A value's fields are followed this deep, and until the list is this long.
const (
	deepest     = 2
	mostSources = 2000
)

// Source is an expression that a binding could be.
type Source struct {
	Text   string `json:"text"`
	Type   string `json:"type"`
	Origin string `json:"origin"`
	Fits   bool   `json:"fits"` // if not, it is in scope, and good only as a part of an expression
}

// Site is where a value is wanted.
type Site struct {
	State *def.State
	Kind  body.Kind // of the item
	Pos   token.Pos // of the item
	Type  types.Type
}

type gatherer struct {
	*Definition
	site   Site
	hidden map[string]bool // by a declaration further in
	found  []Source
}

// Choices lists what could stand in a slot.
func (d *Definition) Choices(slot body.Slot) []Source {
	if slot.Call.TakesType() {
		return d.eventTypes()
	}
	if word := body.WordNamed(slot.Call.Word); word.NamesState {
		var names []Source
		for _, name := range d.stateNames(word, slot.State) {
			names = append(names, Source{Text: name, Type: "string", Origin: "state", Fits: true})
		}
		return names
	}
	return d.Sources(Site{slot.State, slot.Item.Kind, slot.Item.Stmt.Pos(), slot.Type})
}

// Sources lists the values that are in scope at a site, nearest first.
func (d *Definition) Sources(site Site) []Source {
	g := &gatherer{Definition: d, site: site, hidden: map[string]bool{}}
	for s := site.State; s != nil; s = s.Parent {
		for _, item := range slices.Backward(body.Items(d.Definition, s)) {
			if item.Stmt.End() <= site.Pos {
				g.item(s, item)
			}
		}
	}
	for _, param := range d.Params {
		g.variable(param)
	}
	if !g.wantsExactly() {
		g.packageLevel()
		g.builtIn()
	}
	return g.found
}

// wantsExactly says whether the site is of Listen or OnDelegate, which take only node.Field and node.Method.
func (g *gatherer) wantsExactly() bool {
	return g.site.Kind == body.Listen || g.site.Kind == body.Transition && IsRuntime(g.site.Type, "Delegate")
}

func (g *gatherer) item(s *def.State, item body.Item) {
	if item.Kind.IsNode() {
		g.node(s, item.Nodes[0])
		return
	}
	if item.Kind == body.EnterOn && s.EnterOn != nil && s.EnterOn.Variable == nil {
		if name := g.implied[item.Calls[0].Syntax]; g.claim(name) && !g.wantsExactly() {
			g.value(name, s.EnterOn.Type, payloadOrigin(s), 0)
		}
	}
	for _, name := range item.Names {
		if v, ok := g.Package.Info.Defs[name].(*types.Var); ok && g.Nodes[v] == nil {
			g.variable(v)
		}
	}
}

// claim says whether a name still means what is being looked at, and hides it from the scopes further out.
func (g *gatherer) claim(name string) bool {
	free := name != "" && name != "_" && !g.hidden[name]
	g.hidden[name] = true
	return free
}

func (g *gatherer) node(s *def.State, n *def.Node) {
	name := g.Node(n)
	if !g.claim(name) || !n.Global && !g.readsTasksOf(s) {
		return
	}
	for _, role := range []node.Role{node.Output, node.Input, node.Parameter, node.Context, node.External} {
		for _, f := range n.Type.Fields {
			if f.Role == role && g.selects(n.Written, f.Var()) && (!g.wantsExactly() || f.IsDelegate && role == node.Output) {
				g.value(name+"."+f.Var().Name(), f.Var().Type(), FieldOrigin(n, f), 1)
			}
		}
	}
	if g.site.Kind == body.Listen && n.Type.Kind == node.Task {
		for m := range types.NewMethodSet(types.NewPointer(n.Written)).Methods() {
			if g.selects(n.Written, m.Obj()) && !slices.Contains(node.Task.MethodNames(), m.Obj().Name()) {
				g.add(name+"."+m.Obj().Name(), m.Type(), "method of "+NodeTitle(n))
			}
		}
	}
}

func (g *gatherer) readsTasksOf(s *def.State) bool {
	switch g.site.Kind {
	case body.EnterIf, body.Utility:
		return s != g.site.State
	case body.Evaluator, body.GlobalTask:
		return false
	case body.Variable:
		return g.site.State.Parent != nil || g.Kind != load.Tree
	}
	return true
}

func (g *gatherer) variable(v *types.Var) {
	if !g.claim(v.Name()) || g.wantsExactly() {
		return
	}
	origin := VariableOrigin(g.Definition.Definition, v)
	g.value(v.Name(), v.Type(), origin, 0)
	if pointer := types.NewPointer(v.Type()); g.Variables[v] != nil && g.site.Type != nil && types.Identical(pointer, g.site.Type) {
		g.add("&"+v.Name(), pointer, "address of a "+origin)
	}
}

// value adds a value, its fields, and the results of its methods that take nothing.
func (g *gatherer) value(text string, t types.Type, origin string, depth int) {
	g.add(text, t, origin)
	if depth >= deepest || len(g.found) >= mostSources || node.IsInvalid(t) || g.wantsExactly() {
		return
	}
	if node.StructOf(t) != nil {
		for _, path := range node.VisibleFields(g.Package.Types, t) {
			if field := path[len(path)-1]; g.selects(t, field) {
				g.value(text+"."+field.Name(), field.Type(), origin, depth+1)
			}
		}
	}
	if depth > 0 {
		return
	}
	for m := range types.NewMethodSet(t).Methods() {
		if s := m.Type().(*types.Signature); s.Params().Len() == 0 && s.Results().Len() == 1 && g.selects(t, m.Obj()) {
			g.add(text+"."+m.Obj().Name()+"()", s.Results().At(0).Type(), "method of the "+origin)
		}
	}
}

// selects says whether this package reaches a field or method of t by its name alone.
func (g *gatherer) selects(t types.Type, member types.Object) bool {
	found, _, _ := types.LookupFieldOrMethod(t, true, g.Package.Types, member.Name())
	return found != nil && found.Pos() == member.Pos() && member.Name() != "_"
}

func (g *gatherer) fits(t types.Type) bool {
	return g.site.Type == nil || !node.IsInvalid(t) && types.AssignableTo(t, g.site.Type)
}

func (g *gatherer) add(text string, t types.Type, origin string) {
	g.found = append(g.found, Source{Text: text, Type: g.Type(t), Origin: origin, Fits: g.fits(t)})
}

// IsRuntime says whether a type is the one of that name in package runtime.
func IsRuntime(t types.Type, name string) bool {
	named, ok := t.(interface{ Obj() *types.TypeName })
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == def.RuntimePath
}
