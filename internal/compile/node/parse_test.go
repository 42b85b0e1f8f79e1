package node

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stgen/stgen/internal/outline"
)

func FuzzTag(f *testing.F) {
	for _, seed := range []string{
		`st:"input"`, `json:"a" st:" Parameter , ONCE " default:"1"`, `st:input`, `st:"input" st:"output"`, `st:"\x"`, `st:"context,,"`, `a:"\"" st:"output"`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, tag string) {
		value, found, err := lookup(tag, roleKey)
		if err != nil {
			return
		}
		if want, ok := reflect.StructTag(tag).Lookup(roleKey); ok && (!found || value != want) {
			t.Fatalf("got %q, %t, but reflect reads %q", value, found, want)
		}
		var field Field
		if !found || parseRole(value, &field) != nil {
			return
		}
		if !strings.Contains(strings.ToLower(value), field.Role.String()) {
			t.Errorf("got role %s", field.Role)
		}
		if field.Optional && (field.Role == Parameter || field.Role == Output) || field.Once && (field.Role == Output || field.Role == External) {
			t.Errorf("accepted %+v", field)
		}
	})
}

// declarations gives defaults a scope, and fields their types.
const declarations = `package game
type Mood string
type Level int8
const (calm Mood = "at ease"; top Level = 9; half = 0.5; word = "word")
var count int`

func testScope(t testing.TB) scope {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "game.go", declarations, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("game", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return scope{pkg: pkg, pos: file.Name.Pos()}
}

func (in scope) typeNamed(name string) types.Type {
	if name == "Duration" {
		return types.NewNamed(types.NewTypeName(0, types.NewPackage("time", "time"), name, nil), types.Typ[types.Int64], nil)
	}
	_, o := in.pkg.Scope().LookupParent(name, token.NoPos)
	return o.Type()
}

var defaultCases = []struct{ of, text, want string }{ // want is "" for a refusal
	{"int", " 1 << 4 ", "16"},
	{"int", "half * 4", "2"},
	{"int", "half", ""},
	{"int", "count", ""},
	{"int", "top", ""},
	{"Level", "top - 1", "8"},
	{"Level", "128", ""},
	{"uint8", "'a'", "97"},
	{"float64", "1 / 2", "0"},
	{"complex64", "2i", "(0 + 2i)"},
	{"bool", "half < 1", "true"},
	{"bool", "True", ""},
	{"string", "word", `"word"`},
	{"string", ` "a" `, `" \"a\" "`},
	{"string", "calm", `"calm"`},
	{"Mood", "calm", `"at ease"`},
	{"Mood", "word", `"word"`},
	{"Mood", "", `""`},
	{"Duration", "1.5s", "1500000000"},
	{"Duration", "7", "7"},
	{"Duration", "1.5", ""},
	{"any", "top", "9"},
	{"any", "func() {}", ""},
	{"error", "nil", ""},
}

func TestDefaults(t *testing.T) {
	in := testScope(t)
	for _, c := range defaultCases {
		got := ""
		if d, err := parseDefault(c.text, in.typeNamed(c.of), func() scope { return in }); err == nil {
			got = d.Value.String()
		}
		if got != c.want {
			t.Errorf("default %q of a %s: got %q, want %q", c.text, c.of, got, c.want)
		}
	}
}

func FuzzDefault(f *testing.F) {
	in := testScope(f)
	for i, c := range defaultCases {
		f.Add(uint8(i), c.text)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		field := in.typeNamed(defaultCases[int(which)%len(defaultCases)].of)
		d, err := parseDefault(text, field, func() scope { return in })
		if err != nil {
			return
		}
		if d.Value == nil || d.Value.Kind() == constant.Unknown {
			t.Fatalf("accepted %q with no value", text)
		}
		basic, _ := field.Underlying().(*types.Basic)
		if basic != nil && (basic.Info()&types.IsString != 0) != (d.Value.Kind() == constant.String) ||
			basic != nil && basic.Info()&types.IsInteger != 0 && d.Value.Kind() != constant.Int {
			t.Errorf("accepted %s for a %s", d.Value, field)
		}
	})
}

func TestOutlinesCoverEveryMethodThatANodeMayLack(t *testing.T) {
	for kind, methods := range methodsOf {
		var optional []string
		for _, m := range methods {
			if m.bit != Test && m.bit != Score {
				optional = append(optional, m.name)
			}
		}
		if listed := outline.Methods[kind.String()]; !slices.Equal(listed, optional) {
			t.Errorf("the outline of a %s has %v, want %v", kind, listed, optional)
		}
	}
}
