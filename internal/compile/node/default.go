package node

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"time"

	"github.com/stgen/stgen/internal/compile/diag"
)

// evaluate reads the default of a field. It returns nil if that is at fault.
func (s *study) evaluate(field *types.Var, text string) *Default {
	if IsInvalid(field.Type()) {
		return nil
	}
	d, err := parseDefault(text, field.Type(), func() scope { return s.scopeOf(field) })
	if err == nil {
		err = s.mentionsGenerated(d)
	}
	if err != nil {
		s.found.Errorf(diag.BadDefault, s.tagOf(field), "default %q does not fit %s, of type %s: %v",
			text, field.Name(), typeName(field, field.Type()), err)
		return nil
	}
	return d
}

func (s *study) mentionsGenerated(d *Default) error {
	first := ""
	for _, o := range d.Uses {
		if s.sources.IsGenerated(o) && (first == "" || o.Name() < first) {
			first = o.Name()
		}
	}
	if first != "" {
		return fmt.Errorf("%s is generated, and a default cannot mention generated names", first)
	}
	return nil
}

// scope is where the names in a default are looked up. The zero value holds only Go's own names.
type scope struct {
	pkg   *types.Package
	pos   token.Pos
	field types.Type // the field's type as pkg knows it, if that differs
}

func (s *study) scopeOf(field *types.Var) scope {
	d := s.declarationOf(field)
	if d.pkg == nil {
		return scope{}
	}
	in := scope{pkg: d.pkg.Types, pos: d.file.Name.Pos()}
	if own := d.pkg.Info.Defs[d.name]; own != nil && sameName(own.Type(), field.Type()) {
		in.field = own.Type()
	}
	return in
}

// sameName compares types of which one may be a private copy.
func sameName(a, b types.Type) bool {
	return types.TypeString(types.Unalias(a), nil) == types.TypeString(types.Unalias(b), nil)
}

// parseDefault evaluates a default for a field of type t. It asks for the scope only if the text has names in it.
func parseDefault(text string, t types.Type, findScope func() scope) (*Default, error) {
	basic, isBasic := t.Underlying().(*types.Basic)
	switch {
	case isBasic && basic.Info()&types.IsString != 0:
		return stringDefault(text, t, findScope), nil
	case !isBasic && !types.IsInterface(t):
		return nil, errors.New("only a number, a string, a bool or an interface can hold a constant; set the field in the literal")
	case strings.TrimSpace(text) == "":
		return nil, errors.New("it is empty; without the tag the field starts as zero")
	}
	advice := "write a Go constant expression"
	if IsNamed(t, "time", "Duration") {
		if d, err := time.ParseDuration(strings.TrimSpace(text)); err == nil {
			return &Default{Text: text, Value: constant.MakeInt64(int64(d)), Type: t}, nil
		}
		advice = "write a duration such as 1.5s, or a Go constant expression"
	}
	syntax, err := parser.ParseExpr(strings.TrimSpace(text))
	if err != nil {
		return nil, errors.New(advice)
	}
	var in scope
	if hasNames(syntax) {
		in = findScope()
	}
	d, err := in.constant(text, syntax)
	if err != nil {
		return nil, err
	}
	return d, in.fit(d, t)
}

func stringDefault(text string, t types.Type, findScope func() scope) *Default {
	_, defined := types.Unalias(t).(*types.Named)
	qualifier, name, qualified := strings.Cut(text, ".")
	if defined && token.IsIdentifier(qualifier) && (!qualified || token.IsIdentifier(name)) {
		if syntax, err := parser.ParseExpr(text); err == nil {
			if d, err := findScope().constant(text, syntax); err == nil && sameName(d.Type, t) {
				d.Type = t
				return d
			}
		}
	}
	return &Default{Text: text, Value: constant.MakeString(text), Type: t}
}

func hasNames(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if _, ok := n.(*ast.Ident); ok {
			return true
		}
	}
	return false
}

func (in scope) constant(text string, syntax ast.Expr) (*Default, error) {
	for n := range ast.Preorder(syntax) {
		if _, ok := n.(*ast.FuncLit); ok {
			return nil, errors.New("a function is not a constant")
		}
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	if err := types.CheckExpr(token.NewFileSet(), in.pkg, in.pos, syntax, info); err != nil {
		return nil, in.explain(err)
	}
	result := info.Types[syntax]
	if result.Value == nil || result.Value.Kind() == constant.Unknown {
		return nil, errors.New("it is not a constant")
	}
	return &Default{Text: text, Value: result.Value, Type: result.Type, Syntax: syntax, Uses: info.Uses}, nil
}

// explain drops the position of a type error, and suggests a constant in place of an undefined name.
func (in scope) explain(err error) error {
	var fault types.Error
	if !errors.As(err, &fault) {
		return err
	}
	if name, undefined := strings.CutPrefix(fault.Msg, "undefined: "); undefined && in.pkg != nil {
		constants := []string{"true", "false"}
		for _, candidate := range in.pkg.Scope().Names() {
			if _, ok := in.pkg.Scope().Lookup(candidate).(*types.Const); ok {
				constants = append(constants, candidate)
			}
		}
		if meant := diag.Closest(name, constants); meant != "" {
			return fmt.Errorf("%s; did you mean %s?", fault.Msg, meant)
		}
	}
	return errors.New(fault.Msg)
}

// fit has go/types assign the constant to the field's type, and keeps the value and type that it then has.
func (in scope) fit(d *Default, t types.Type) error {
	target := t
	if in.field != nil {
		target = in.field
	}
	if sameName(d.Type, t) {
		d.Type = t
		return nil
	}
	scratch := types.NewPackage("scratch", "scratch")
	accept := types.NewSignatureType(nil, nil, nil, types.NewTuple(types.NewParam(0, scratch, "", target)), nil, false)
	scratch.Scope().Insert(types.NewFunc(0, scratch, "accept", accept))
	scratch.Scope().Insert(types.NewConst(0, scratch, "value", d.Type, d.Value))
	value := ast.NewIdent("value")
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	call := &ast.CallExpr{Fun: ast.NewIdent("accept"), Args: []ast.Expr{value}}
	if err := types.CheckExpr(token.NewFileSet(), scratch, token.NoPos, call, info); err != nil {
		switch {
		case strings.HasSuffix(err.Error(), "(overflows)"):
			return errors.New("it is out of range")
		case strings.HasSuffix(err.Error(), "(truncated)"):
			return errors.New("it would be truncated")
		}
		return fmt.Errorf("its type is %s", diag.TypeName(in.pkg, types.Default(d.Type)))
	}
	d.Value = info.Types[value].Value
	if types.IsInterface(t) {
		d.Type = types.Default(d.Type)
	}
	return nil
}
