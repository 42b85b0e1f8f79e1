package emit

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/compile/node"
)

// fieldSource is where one field of a node gets its value.
type fieldSource struct {
	field     *node.Field
	fixed     bool // it is copied only the first time, whatever the field's tag
	bound     bool // it is not merely the default
	isContext bool // it is the instance's own context
	lower     func(reader) value
}

// sourcesOf lists the fields of a node that do not stay zero: first those that its literal leaves out, and then the
// others as they were written, which is the order in which Go would evaluate them.
func (r reader) sourcesOf(n *def.Node) []fieldSource {
	var implied, written []fieldSource
	for _, b := range r.state.Scope.Bindings[n] {
		s := fieldSource{field: b.Field, bound: true}
		switch e := n.Set[b.Field]; {
		case e != nil:
			s.isContext = r.isContext(e)
			s.fixed, s.lower = r.isFixed(e), func(r reader) value {
				if n.Type.Kind >= node.Condition {
					return r.about(e).lowerKept(e)
				}
				if b.Field.Once {
					r.copies = &copies{}
				}
				return r.lowerKept(e)
			}
			written = append(written, s)
			continue
		case b.WholeContext:
			s.isContext, s.lower = isOwnContext(r.state.Scope.Host, 0), reader.context
		case b.ContextField != nil:
			s.lower = func(r reader) value { return r.contextMember(b.ContextField) }
		case b.External != nil:
			s.lower = func(r reader) value { return r.external(b.External, b.Field) }
		case b.Field.Default != nil:
			s = r.defaultSource(b.Field)
		default:
			continue
		}
		implied = append(implied, s)
	}
	slices.SortFunc(written, func(a, b fieldSource) int { return cmp.Compare(n.Set[a.field].Pos(), n.Set[b.field].Pos()) })
	return append(implied, written...)
}

func (r reader) defaultSource(f *node.Field) fieldSource {
	return fieldSource{field: f, fixed: true, lower: func(r reader) value { return value{code: r.defaultOf(f)} }}
}

// context reads the context that the state's nodes use.
func (r reader) context() value { return r.parameter(r.state.Scope.Host, 0) }

// contextMember selects a field or a method of that context.
func (r reader) contextMember(member types.Object) value {
	owner := r.state.Scope.Host.Def.Params[0].Type()
	_, index, _ := types.LookupFieldOrMethod(owner, true, member.Pkg(), member.Name())
	v := r.context()
	if _, isMethod := member.(*types.Func); isMethod {
		index = index[:len(index)-1]
		if v.calls { // the method may need an address
			v.hold(r.block.local("context"))
		}
	}
	if !r.plain {
		r.guardPath(&v, owner, node.PathOf(owner, index), nil)
	}
	return v.selecting(member.Name())
}
