package emit

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/plan"
)

// dataField is a field of an instance's data.
type dataField struct {
	name string
	of   types.Type
}

// addField adds a field to the instance, and returns its selector.
func (t *tree) addField(wanted string, of types.Type) jen.Code {
	name := t.members.fresh(unexport(wanted))
	t.fields = append(t.fields, dataField{name, of})
	return t.own(name)
}

func (t *tree) addSlots() {
	for _, s := range t.program.Slots {
		t.slots[s] = t.addField(cmp.Or(s.Variable, nodesName(s.Nodes)), s.Type)
	}
}

func (t *tree) slot(s *plan.Slot) jen.Code { return t.slots[s] }

// nodesName names a slot as the user named its nodes, if they agree, and else after their types.
func nodesName(nodes []*def.Node) string {
	if len(nodes) == 0 {
		return ""
	}
	first := nodes[0].Var
	if first != nil && first.Name() != "_" &&
		!slices.ContainsFunc(nodes, func(n *def.Node) bool { return n.Var == nil || n.Var.Name() != first.Name() }) {
		return first.Name()
	}
	var kinds []string
	for _, n := range nodes {
		if kind := load.Raise(nounOf(n.Written)); !slices.Contains(kinds, kind) {
			if kinds = append(kinds, kind); len(kinds) > 2 {
				return kinds[0] + "OrOther"
			}
		}
	}
	return strings.Join(kinds, "Or")
}

// dataType puts what every tick reads first, and then the fields by rising alignment, which wastes the least.
func (t *tree) dataType() jen.Code {
	sizes := plan.Sizes
	slices.SortStableFunc(t.fields, func(a, b dataField) int { return cmp.Compare(sizes.Alignof(a.of), sizes.Alignof(b.of)) })
	return jen.Commentf("%s is an instance's own data. States that exclude each other share fields.", t.data).Line().
		Type().Id(t.data).StructFunc(func(g *jen.Group) {
		g.Id(t.coreField).Id(t.abi("Core"))
		if t.program.Stamps > 0 {
			g.Id(t.stampsField).Index(jen.Lit(t.program.Stamps)).Id(t.abi("Stamp"))
		}
		if t.program.Lanes > 0 {
			g.Id(t.lanesField).Index(jen.Lit(t.program.Lanes)).Id(t.abi("Lane"))
		}
		if t.program.Progress > 0 {
			g.Id(t.progressField).Index(jen.Lit(t.program.Progress)).Id(t.abi("Progress"))
		}
		if t.program.HasPlaces() {
			g.Id(t.places.field).Index(jen.Lit(2)).Id(t.places.structName)
		}
		for _, f := range t.fields {
			g.Id(f.name).Id(t.typeName(f.of))
		}
	})
}
