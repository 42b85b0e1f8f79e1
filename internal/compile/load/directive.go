package load

import (
	"go/ast"
	"go/token"

	"github.com/stgen/stgen/internal/compile/diag"
)

// attempt is a remark where it was found.
type attempt struct {
	remark
	comment *ast.Comment
	decl    *ast.FuncDecl // nil if it stands on no function
}

func (a attempt) Pos() token.Pos { return a.comment.Pos() }
func (a attempt) End() token.Pos { return a.comment.Pos() + token.Pos(a.length) }

func attemptsIn(file *ast.File) []attempt {
	documented := map[*ast.CommentGroup]*ast.FuncDecl{}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Doc != nil {
			documented[decl.Doc] = decl
		}
	}
	var attempts []attempt
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if r, ok := parseRemark(comment.Text); ok && (!r.inexact || documented[group] != nil) {
				attempts = append(attempts, attempt{r, comment, documented[group]})
			}
		}
	}
	return attempts
}

// readDirectives fills Directives and Refused.
func (p *Package) readDirectives(others []*File) {
	for _, f := range p.Files {
		p.readFileDirectives(f)
	}
	for _, f := range others {
		if !isTest(f.Path) {
			continue
		}
		for _, a := range attemptsIn(f.Syntax) {
			p.Diagnostics.Errorf(diag.MisplacedDirective, a,
				"a definition cannot be in a test file, which generated code cannot see; move it to an ordinary file")
		}
	}
}

func (p *Package) readFileDirectives(f *File) {
	var previous *ast.FuncDecl
	for _, a := range attemptsIn(f.Syntax) {
		switch {
		case f.broken: // a syntax error can part a comment from its function, or cut a body short
			if a.decl != nil {
				p.Refused = append(p.Refused, a.decl)
			}
			continue
		case a.decl == nil:
			p.Diagnostics.Errorf(diag.MisplacedDirective, a,
				"a directive must stand directly above a function declaration, with no blank line between them")
			continue
		case a.decl == previous:
			p.Diagnostics.Errorf(diag.MisplacedDirective, a,
				"%s already has a directive, and a function can have only one", a.decl.Name.Name)
			continue
		}
		previous = a.decl
		d := Directive{Kind: a.kind, Name: a.name, Comment: a.comment, Decl: a.decl, File: f}
		if d.Kind == Subtree && d.Name == "" {
			d.Name = Raise(d.Decl.Name.Name)
		}
		if faults := a.faults(d); len(faults) > 0 {
			p.Diagnostics = append(p.Diagnostics, faults...)
			p.Refused = append(p.Refused, d.Decl)
		} else {
			p.Directives = append(p.Directives, d)
		}
	}
}

func (a attempt) faults(d Directive) diag.List {
	var faults diag.List
	switch {
	case a.fault != "":
		fault := faults.Errorf(diag.MalformedDirective, a, "%s", a.fault)
		if a.better != "" {
			fault.Replace("Write "+a.better, a, a.better)
		}
	case d.Kind == Schema:
		faults = schemaFaults(d.Decl)
	default:
		faults = signatureFaults(d)
		if fault := d.Kind.nameFault(d.Name); fault != "" && len(faults) == 0 {
			faults.Errorf(diag.MalformedDirective, a, "%s; give it another, as in //stgen:subtree Patrol", fault)
		}
	}
	return faults
}

func schemaFaults(decl *ast.FuncDecl) diag.List {
	faults := bodyFaults(decl, "schema")
	if decl.Recv == nil {
		faults.Errorf(diag.DefinitionSignature, decl.Name,
			"a schema must be a method of a context type, as in func (*World) %s()", decl.Name.Name)
	} else if decl.Type.Params.NumFields() > 0 {
		faults.Errorf(diag.DefinitionSignature, decl.Type.Params, "a schema cannot have parameters")
	}
	return faults
}

func signatureFaults(d Directive) diag.List {
	decl, what := d.Decl, verbs[d.Kind]
	faults := bodyFaults(decl, what)
	refuse := func(at diag.Span, format string, args ...any) {
		faults.Errorf(diag.DefinitionSignature, at, format, args...)
	}
	if decl.Recv != nil {
		refuse(decl.Recv, "a %s cannot be a method; make the receiver its first parameter", what)
	} else if name := decl.Name.Name; name == "_" || name == "init" {
		refuse(decl.Name, "the function of a %s cannot be named %s, since nothing could refer to it", what, name)
	}
	if decl.Type.TypeParams != nil {
		refuse(decl.Type.TypeParams, "a %s cannot be generic; its nodes can", what)
	}
	parameters := parameterTypes(decl)
	for _, parameter := range parameters {
		if _, variadic := parameter.(*ast.Ellipsis); variadic {
			refuse(parameter, "a %s cannot be variadic; take a slice", what)
		}
	}
	if d.Kind == Tree && len(parameters) > 2 {
		refuse(decl.Type.Params, "a tree takes at most two parameters, a context and a struct, but %s takes %d; "+
			"put the others in that struct", decl.Name.Name, len(parameters))
	}
	return faults
}

func bodyFaults(decl *ast.FuncDecl, what string) diag.List {
	var faults diag.List
	if decl.Type.Results.NumFields() > 0 {
		faults.Errorf(diag.DefinitionSignature, decl.Type.Results, "a %s cannot have results: it is read, never run", what)
	}
	if decl.Body == nil {
		faults.Errorf(diag.DefinitionSignature, decl.Name, "a %s needs a body", what)
	}
	return faults
}

// parameterTypes returns one type for each parameter, though several may share it in the source.
func parameterTypes(decl *ast.FuncDecl) []ast.Expr {
	var list []ast.Expr
	for _, field := range decl.Type.Params.List {
		for range max(len(field.Names), 1) {
			list = append(list, field.Type)
		}
	}
	return list
}
