package emit

import (
	"go/types"

	"github.com/dave/jennifer/jen"
)

// setting gives a field of a struct its value.
type setting struct {
	path []*types.Var
	code jen.Code
}

// structLiteral makes a literal with the given fields, and returns those of embedded structs, which it cannot set:
// their types may be out of reach.
func (f *file) structLiteral(t types.Type, fields []setting) (literal jen.Code, nested []setting) {
	var elements []jen.Code
	for _, s := range fields {
		if len(s.path) == 1 {
			elements = append(elements, keyed(s.path[0].Name(), s.code))
		} else {
			nested = append(nested, s)
		}
	}
	if fitsOnALine(elements) {
		return f.typeCode(t).Values(elements...), nested
	}
	return f.typeCode(t).Add(lines(elements)), nested
}

// fitsOnALine measures the elements of a literal as they will be formatted.
func fitsOnALine(elements []jen.Code) bool {
	const longest = len("T{}") + 90
	var width counter
	return len(elements) == 0 || jen.Id("T").Values(elements...).Render(&width) == nil && int(width) <= longest
}

// counter counts the bytes that are written to it.
type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

// setNested holds a struct in a new variable, and sets the fields that its literal could not.
func (f *file) setNested(v *value, name string, t types.Type, nested []setting) {
	v.hold(name)
	for _, s := range nested {
		v.steps = append(v.steps, statement(assign(f.field(v.code, t, s.path), s.code)))
	}
}
