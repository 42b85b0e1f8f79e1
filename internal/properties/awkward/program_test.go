package awkward

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/stgen/stgen/internal/testmodule/scratch"
)

const (
	home    = "github.com/stgen/stgen"
	kitPath = home + "/internal/testtrees/kit"
)

// pkg is a package being written.
type pkg struct {
	scope
	name, st, runtime, lib string // the last three qualify names
	library                *pkg
	declarations           strings.Builder
}

// writeProgram returns the files of a package with one tree, and of another that the tree links to.
func writeProgram(random *rand.Rand, name string) map[string]string {
	d := &dice{Rand: random}
	for range pick(d, 0, 2, 5, 30) {
		d.shadowed = append(d.shadowed, pick(d, predeclared...))
	}
	library, app := newPackage(d, pick(d, "abi", "time", "runtime", "t", "lib")), newPackage(d, name)
	app.library, app.lib = library, app.fresh()+"."
	tree := pick(d, "shop", "Shop")
	body := app.newBody(app.inner())
	body.world = body.fresh()
	body.state(0)
	fmt.Fprintf(&app.declarations, `
//stgen:tree %[1]s
func definition(%[2]s *%[3]sWorld) {
%[4]s}

func plainly(%[2]s *%[3]sWorld) {
%[5]s}

func Both() (Got, Want %[3]sSeen) {
	A, B := %[3]sNewWorld(), %[3]sNewWorld()
	Tree := &%[1]s{Context: A}
	Tree.Start()
	Tree.Tick(1)
	plainly(B)
	return A.Seen, B.Seen
}
`, tree, body.world, app.kit, body.definition(), body.plain())

	path := name + "/" + pick(d, "lib", "v2", "go-lib")
	library.declarations.WriteString("\nconst Linked = 0\n")
	app.declarations.WriteString("\nconst _ = " + app.lib + "Linked\n")
	return map[string]string{
		name + "/app.go": app.source(importAs(app.lib, scratch.Path+"/"+path)),
		path + "/lib.go": library.source(""),
	}
}

func newPackage(d *dice, name string) *pkg {
	p := &pkg{name: name, scope: scope{namer: &namer{dice: d}}}
	p.kit, p.st, p.runtime = pick(d, p.fresh()+".", p.fresh()+".", ""), pick(d, "st.", "st.", p.fresh()+"."), p.fresh()+"."
	for range d.IntN(12) {
		if name := p.fresh(); name != "nil" { // stgen refuses a package with a nil of its own
			fmt.Fprintf(&p.declarations, pick(d, "var %s = 1\n", "type %s struct{}\n", "func %s() {}\n", "const %s = `c`\n"), name)
		}
	}
	return p
}

func importAs(qualifier, path string) string {
	return fmt.Sprintf("import %s %q\n", cmp.Or(strings.TrimSuffix(qualifier, "."), "."), path)
}

func (p *pkg) source(imports string) string {
	return "package " + p.name + "\n\n" + imports +
		importAs(p.kit, kitPath) + importAs(p.st, home+"/annotations") + importAs(p.runtime, home+"/runtime") +
		fmt.Sprintf("\nvar _, _, _ = %sUse, %sIn, %sNever\n\n", p.kit, p.st, p.runtime) + p.declarations.String()
}

// export declares a type, under a name that another package can use, and returns that name.
func (p *pkg) export(declaration string) string {
	name := fmt.Sprint("Type", p.number())
	fmt.Fprintf(&p.declarations, "\ntype %s %s\n", name, declaration)
	return name
}

// link writes a subtree or a tree, here or in the library, and the call that links it.
func (b *body) link(depth int) {
	owner, qualifier := b.pkg, ""
	if b.library != nil && !b.oneIn(3) {
		owner, qualifier = b.library, b.lib
	}
	linked := owner.newBody(owner.inner())
	linked.world = linked.fresh()
	function := fmt.Sprint("Part", b.number())
	directive, arguments, parameters := "subtree", []argument{}, ""
	if b.oneIn(3) {
		directive = fmt.Sprint("tree Linked", b.number())
		arguments = append(arguments, b.treeArgument(linked))
	} else {
		for range b.IntN(4) {
			arguments = append(arguments, b.subtreeArgument(linked))
		}
	}
	var given, plainGiven, plainParameters string
	for _, a := range arguments {
		parameters += fmt.Sprintf(", %s %s", a.parameter, a.theirType)
		plainParameters += fmt.Sprintf(", %s func() %s", a.parameter, a.theirType)
		given += ", " + a.text
		plainGiven += fmt.Sprintf(", func() %s { return %s }", a.ourType, a.plainText)
	}
	b.both(fmt.Sprintf("%s%s(%s%s)", qualifier, function, b.world, given), fmt.Sprintf("%s%sPlainly(%s%s)", qualifier, function, b.world, plainGiven))
	linked.inTree = directive != "subtree"
	linked.state(depth)
	fmt.Fprintf(&owner.declarations, "\n//stgen:%s\nfunc %s(%s *%sWorld%s) {\n%s}\n\nfunc %[2]sPlainly(%[3]s *%[4]sWorld%[7]s) {\n%[8]s}\n",
		directive, function, linked.world, owner.kit, parameters, linked.definition(), plainParameters, linked.plain())
}

type argument struct {
	parameter, ourType, theirType, text, plainText string
}

func (b *body) subtreeArgument(linked *body) argument {
	v, parameter := b.value(pick(b.dice, kinds...)), linked.fresh()
	if b.oneIn(5) { // a constant must take its parameter's type
		v = pick(b.dice, name{text: "7", kind: "float"}, name{text: "255", kind: "level"}, name{text: "'x'", kind: "any"}, name{text: "1 < 2", kind: "flag"})
	}
	a := argument{parameter, b.typeName(v.kind), linked.typeName(v.kind), v.text, v.text}
	v.text = parameter + live
	linked.names = append(linked.names, v)
	return a
}

func (b *body) treeArgument(linked *body) argument {
	v, parameter := b.value(pick(b.dice, kinds...)), linked.fresh()
	star, address := "", ""
	if b.oneIn(2) {
		star, address = "*", "&"
	}
	ours := b.kit + "Args[" + b.typeName(v.kind) + "]"
	literal := address + ours + "{Given: " + v.text
	a := argument{parameter, star + ours, star + linked.kit + "Args[" + linked.typeName(v.kind) + "]", literal + "}", literal + ", Omitted: 1.5e9}"}
	linked.names = append(linked.names,
		name{parameter + live + ".Given", v.kind, v.partial, v.late}, name{parameter + live + ".Omitted", "span", v.partial, v.late})
	return a
}
