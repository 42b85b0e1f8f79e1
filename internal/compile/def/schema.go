package def

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/diag"
	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/node"
)

// Feature mirrors annotations.Feature.
type Feature uint8

// The features that a schema can forbid.
const (
	Evaluators Feature = iota + 1
	EnterConditions
	MultipleTasks
)

var (
	featureNames = []string{"Evaluators", "EnterConditions", "MultipleTasks"}
	policyNames  = []string{"SleepDefault", "SleepAllowed", "SleepDenied"}
)

func (f Feature) String() string { return featureNames[f-1] }

// Schema is a method that holds rules for the trees of its receiver's type.
type Schema struct {
	Package          *load.Package
	Context          *types.TypeName // nil if the receiver is at fault
	Forbidden        []Feature
	Nodes, Externals []types.Type // that it allows
	Sleep            uint8        // a runtime.SleepPolicy
	Frozen           []Frozen     // the constants behind Sleep
	Diagnostics      diag.List
}

func (r *Reader) schema(p *load.Package, directive load.Directive, method *types.Func) *Schema {
	s, schema := newSource(r.sources, p, directive.Decl), &Schema{Package: p}
	if receiver := method.Signature().Recv(); receiver != nil {
		schema.Context = declaredName(receiver.Type())
	}
	given := once{}
	for _, statement := range directive.Decl.Body.List {
		switch statement := statement.(type) {
		case *ast.EmptyStmt:
			continue
		case *ast.DeclStmt:
			if statement.Decl.(*ast.GenDecl).Tok == token.CONST {
				continue
			}
		case *ast.ExprStmt:
			if call, word := s.word(statement.X); words[word].place == inSchema {
				s.rule(schema, call, word, given)
				continue
			}
		}
		s.errorf(diag.BadStatement, statement, "a schema holds only constants and calls of Forbid, AllowNodes, AllowExternal and ScheduledTick")
	}
	schema.Diagnostics = s.finish()
	return schema
}

func (s *source) rule(schema *Schema, call *ast.CallExpr, word string, given once) {
	if !s.hasArguments(call, word) {
		return
	}
	switch word {
	case "Forbid":
		for _, e := range call.Args {
			if i, ok := s.choice(e, "a feature", 1, featureNames); ok {
				schema.Forbidden = append(schema.Forbidden, Feature(i+1))
			}
		}
	case "AllowNodes":
		schema.Nodes = append(schema.Nodes, s.typeArgument(call))
	case "AllowExternal":
		schema.Externals = append(schema.Externals, s.typeArgument(call))
	case "ScheduledTick":
		if s.first(given, call, word, "a schema") {
			s.frozen = nil // the other rules leave nothing in generated code
			policy, _ := s.choice(call.Args[0], "a sleep policy", 0, policyNames)
			schema.Sleep, schema.Frozen = uint8(policy), s.frozen
		}
	}
}

// declaredName returns the name of the defined type that t is or points to, or nil.
func declaredName(t types.Type) *types.TypeName {
	if named, ok := types.Unalias(node.Deref(t)).(*types.Named); ok {
		return named.Origin().Obj()
	}
	return nil
}

// SchemasOf returns the schemas of a tree's context type and of the types that it embeds, outermost first.
func (r *Reader) SchemasOf(tree *Definition) []*Schema {
	if len(tree.Params) == 0 {
		return nil
	}
	var schemas []*Schema
	var seen []*types.TypeName
	for queue := []types.Type{tree.Params[0].Type()}; len(queue) > 0; queue = queue[1:] {
		if name := declaredName(queue[0]); name != nil {
			if slices.Contains(seen, name) {
				continue
			}
			seen = append(seen, name)
			schemas = append(schemas, r.schemasOn(name)...)
		}
		if s := node.StructOf(queue[0]); s != nil {
			for field := range s.Fields() {
				if field.Embedded() {
					queue = append(queue, field.Type())
				}
			}
		}
	}
	return schemas
}

func (r *Reader) schemasOn(name *types.TypeName) []*Schema {
	if name.Pkg() == nil || r.sources.Package(name.Pkg()) == nil {
		return nil
	}
	all := r.Package(r.sources.Package(name.Pkg())).Schemas
	return slices.DeleteFunc(slices.Clone(all), func(s *Schema) bool { return s.Context != name })
}
