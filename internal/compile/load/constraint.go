package load

import (
	"go/build/constraint"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/compile/diag"
)

// The file name suffixes that the go command takes as constraints.
var (
	systems = strings.Fields(`aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9
		solaris wasip1 windows zos`)
	architectures = strings.Fields(`386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le
		mips64p32 mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm`)

	impliedSystems = map[string]string{"android": "linux", "illumos": "solaris", "ios": "darwin"}
	notUnix        = strings.Fields("js nacl plan9 wasip1 windows zos")
)

// condition is a build constraint: all its terms must hold. With none it always does.
type condition []constraint.Expr

// agreeOnConstraint sets and returns the constraint of the generated file.
func (p *Package) agreeOnConstraint() condition {
	trees := p.Trees()
	if len(trees) == 0 {
		return nil
	}
	first := trees[0]
	agreed := conditionOf(first.File)
	for i, d := range trees[1:] {
		if own := conditionOf(d.File); d.File != trees[i].File && !own.equals(agreed) {
			p.Diagnostics.Errorf(diag.ConstraintsDisagree, d.Comment,
				"tree %s is built %s, but %s in %s is built %s; they share one generated file, so give their files "+
					"the same build constraint, or move one to another package",
				d.Name, own.when(), first.Name, filepath.Base(first.File.Path), agreed.when())
		}
	}
	// The go command leaves out a file that imports "C" when cgo is off.
	if !slices.ContainsFunc(trees, func(d Directive) bool { return !importsC(d.File.Syntax) }) {
		agreed = agreed.with("cgo")
	}
	p.Output.Constraint = agreed.String()
	return agreed
}

// conditionOf returns the constraint of a file's //go:build line and of its name.
func conditionOf(f *File) condition {
	c := writtenCondition(f)
	name, _, _ := strings.Cut(filepath.Base(f.Path), ".")
	parts := strings.Split(strings.TrimSuffix(name, "_test"), "_")[1:]
	last := len(parts) - 1
	switch {
	case last >= 1 && slices.Contains(systems, parts[last-1]) && slices.Contains(architectures, parts[last]):
		return c.with(parts[last-1]).with(parts[last])
	case last >= 0 && (slices.Contains(systems, parts[last]) || slices.Contains(architectures, parts[last])):
		return c.with(parts[last])
	}
	return c
}

func writtenCondition(f *File) condition {
	var legacy condition // of // +build lines
	for _, group := range f.Syntax.Comments {
		if group.Pos() > f.Syntax.Package {
			break
		}
		for _, comment := range group.List {
			expr, err := constraint.Parse(comment.Text)
			if err == nil && constraint.IsGoBuild(comment.Text) {
				return condition{expr}
			} else if err == nil && group != f.Syntax.Doc {
				legacy = append(legacy, expr)
			}
		}
	}
	return legacy
}

func (c condition) with(tag string) condition {
	if slices.ContainsFunc(c, func(term constraint.Expr) bool { return term.String() == tag }) {
		return c
	}
	return append(slices.Clip(c), &constraint.TagExpr{Tag: tag})
}

func (c condition) String() string {
	if len(c) == 0 {
		return ""
	}
	whole := c[0]
	for _, term := range c[1:] {
		whole = &constraint.AndExpr{X: whole, Y: term}
	}
	return whole.String()
}

func (c condition) when() string {
	if len(c) == 0 {
		return "always"
	}
	return "only with " + c.String()
}

func (c condition) holds(has func(tag string) bool) bool {
	return !slices.ContainsFunc(c, func(term constraint.Expr) bool { return !term.Eval(has) })
}

// equals says whether two conditions hold in the same builds, however they are written.
func (c condition) equals(other condition) bool {
	return c.String() == other.String() ||
		!someBuild(slices.Concat(c, other), func(has func(string) bool) bool { return c.holds(has) != other.holds(has) })
}

func (c condition) canHoldWith(other condition) bool {
	both := slices.Concat(c, other)
	return someBuild(both, both.holds)
}

// mostTags bounds the searches that try every choice of tags.
const mostTags = 10

// freeTags returns the tags of c that a build may set as it likes.
func (c condition) freeTags() []string {
	var free []string
	for _, term := range c {
		term.Eval(func(tag string) bool { // Eval visits every tag
			fixed := tag == "unix" || tag == "ignore" || slices.Contains(systems, tag) || slices.Contains(architectures, tag)
			if !fixed && !slices.Contains(free, tag) {
				free = append(free, tag)
			}
			return false
		})
	}
	return free
}

// someBuild says whether test holds for some system, architecture and choice of the other tags that c mentions.
// With too many tags to try, it assumes so.
func someBuild(c condition, test func(has func(tag string) bool) bool) bool {
	free := c.freeTags()
	if len(free) > mostTags {
		return true
	}
	for chosen := range 1 << len(free) {
		for _, system := range systems {
			for _, architecture := range architectures {
				has := func(tag string) bool {
					if i := slices.Index(free, tag); i >= 0 {
						return chosen>>i&1 == 1
					}
					return tag == system || tag == impliedSystems[system] || tag == architecture ||
						tag == "unix" && !slices.Contains(notUnix, system)
				}
				if test(has) {
					return true
				}
			}
		}
	}
	return false
}
