package awkward

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The types of expressions. In a form, <type> stands for an expression, [[type]] for the type's name, W for the context
// and K. for the package kit. A form that begins with ? can have no value, and one with #name needs that predeclared name.
var forms = map[string][]string{
	"int": {
		"W.N", "W.Pair[1]", "W.Safe.Coins", "W.Safe.Count()", "W.Level.Twice()", "K.First(W.Split())", "K.Sum()", "W.Size", "W.Inner.HP",
		"K.Same(0x1_0)", "#len K.Same(len(W.Pair))", "?W.HP", "?W.Inner.Inner.N", "?W.Link.Next.HP", "?W.NoSafe.Coins", "?W.Nil.HP",
		"?<foe>.HP", "?<foe>.Next.HP", "?<band>.HP", "<band>.Size", "<foe>.Strength()", "(*K.Foe).Strength(<foe>)", "K.Level.Twice(<level>)",
		"(<int> +~ <int>)", "(<int> -~ -<int>)", "(2 *~ <int>)", "K.Sum(~<int>,~<int>,\n)", "K.Sum(<ints>...)", "K.Same[~[[int]]](<int>)",
		"#len len(<string>)", "#len len(<ints>)", "#min min(<int>, 4,~ <int>)", "[[int]](<level>)", "[[int]](<float>)", "(1 << (<level> % 4) + W.N)",
		"[...][[int]]{1: <int>, 0: <int>}[1]", "map[[[bool]]][[int]]{<bool>: <int>}[W.Yes]", "struct{ a, b [[int]] }{b: <int>}.b",
		"K.Box[[[int]]]{Item: <int>}.Get()", "(&K.Foe{HP: <int>}).HP", "func() [[int]] { return <!int> }()", "?*(&<foe>.HP)",
		"#new *new(<int>)", "K.Same(<foe>).Strength()", "K.Same(<foe>.Strength)()", "(<int> &^ 1)",
	},
	"bool": {
		"W.Yes", "W.No", "#true K.Same(true)", "#false K.Same(false)",
		"(<bool> &&~ !(<bool>))", "(<bool> ||~ !!!<bool>)", "(<bool> && K.Same(<int>) > 2 || K.Same(<bool>))", "!<bool>", "(<int> <~ <int>)",
		"#nil (<foe> != nil)", "#nil (nil == <foe>)", "?#nil (W.Nil == nil || W.Nil.HP > <int>)", "?#nil (W.Some != nil && W.Some.Next.Next.HP > 0)",
		"?#nil (W.Nil != nil && W.Yes || W.Nil.HP > 0)", "?#nil (!(W.Nil == nil) || W.Nil.HP > 0)", "(K.Same(<string>) == <string>+`!`)",
		"[[bool]](<flag>)", "(K.Foe{HP: <int>} == K.Foe{})", "K.Box[[[bool]]]{Item: <bool>}.Item",
		"#nil (<foe> == nil ||~ K.Same(<int>) > 2)", "#nil (K.Same(<func>) != nil)", "(<bool> == (<int> > 3))", "#nil (K.Same(<any>) /* is */ == nil)",
	},
	"flag":   {"W.Flag", "(<flag> && !(<flag>))", "(<flag> || <int> > 2)", "K.Flag(<bool>)", "K.Same[K.Flag](<int> > 2 && <int> < 9)"},
	"level":  {"W.Level", "K.Same[K.Level]('a')", "(<level> + 250)", "K.Level(<int>)"},
	"float":  {"W.Ratio", "K.Same(1e-3)", "([[float]](<int>) /~ 3)", "(<float> * (1 / 2.0))"},
	"string": {"W.Text", "K.Same(`raw // not a comment\n\t/* nor this */ %d \"`)", `K.Same("\x00\u2028 */ %!s")`, "(<string> +~ <string>)", "<string>[:0]", "(<string> + `\n`)"},
	"span":   {"K.Same(K.Second)", "(K.Duration(<int>) * K.Second / 3)", "#max max(<span>, 0)"},
	"ints":   {"[][[int]]{}", "W.Pair[:]", "[][[int]]{~<int>,~ 3: <int>}", "#append append([][[int]]{1}, <int>)", "#make make([][[int]], 2)"},
	"foe": {
		"W.Some", "W.Some", "W.Nil", "W.Foe", "W.Foes[1]", "W.Thing.(*K.Foe)", "W.ByName[<string>]", "W.Foes[<int>&1]", "?<foe>.Next",
		"(&K.Foe{HP: <int>, Next: <foe>})", "<band>.Foe", "<box>.Item", "<box>.Get()", "K.Same(<foe>)", "(*K.Foe)(K.Link(<foe>))", "[]*K.Foe{{HP: <int>}}[0]",
	},
	"band": {"W.Band", "W.Inner.Band", "K.Band{Foe: <foe>,~ Size: <int>}"},
	"box":  {"K.Box[*K.Foe]{}", "K.Crate[*K.Foe]{Item: <foe>}"},
	"any":  {"W.Thing", "[[any]](<int>)", "[[any]](<level>)", "K.Same[[[any]]](<bool>)", "interface{}(<flag>)"},
	"func": {
		"K.Same(K.Level(3).Twice)", "<foe>.Strength", "func() [[int]] { return <!int> }", "K.Same(func() (N [[int]]) {~ N = <!int>; return })",
		"func() [[int]] {\nN := <!int>\nL:\nfor range 2 {\nswitch M := <!any>.(type) {\ncase K.Level:\nN += M.Twice()\ncontinue L\n}\n}\nreturn N\n}",
		"func() [[int]] { const M = 2; type N struct{ M [[int]] }; return N{M: M}.M + func() [[int]] { return <!int> }() }",
	},
}

var kinds = slices.Sorted(maps.Keys(forms))

// typeNames have Go's own name first, if it has one.
var typeNames = map[string][]string{
	"int": {"int", "K.Int"}, "bool": {"bool", "K.Bool"}, "float": {"float64", "K.Float64"}, "string": {"string", "K.String"},
	"any": {"any", "K.Any", "interface{}"}, "flag": {"K.Flag"}, "level": {"K.Level"}, "span": {"K.Duration"}, "ints": {"[]K.Int"},
	"foe": {"*K.Foe"}, "band": {"K.Band"}, "box": {"K.Box[*K.Foe]", "K.Crate[*K.Foe]"}, "func": {"func() K.Int"},
}

// live follows the name of a link's parameter, which plain Go reads through a function.
const live = "§"

// name is something that an expression can mention.
type name struct {
	text, kind string
	partial    bool // it can have no value
	late       bool // it comes from a task, and so has no value while its state is being selected
}

// scope is a place in a definition.
type scope struct {
	*namer
	kit, world string
	names      []name

	total bool  // only expressions that always have a value will do
	early bool  // nothing late will do
	used  *name // gathers what the expression being written is like
}

func (s scope) inner() scope {
	s.namer, s.names = s.namer.inner(), slices.Clone(s.names)
	return s
}

func (s scope) typeName(kind string) string {
	for {
		if written := pick(s.dice, typeNames[kind]...); s.can(written) {
			return strings.ReplaceAll(written, "K.", s.kit)
		}
	}
}

// value writes an expression, and says what it is like.
func (s scope) value(kind string) name {
	s.used = &name{kind: kind}
	s.used.text = s.expression(kind, 1+s.IntN(3))
	return *s.used
}

func (s scope) expression(kind string, depth int) string {
	fitting := slices.DeleteFunc(slices.Clone(s.names), func(n name) bool {
		return n.kind != kind || n.partial && s.total || n.late && s.early
	})
	if len(fitting) > 0 && (depth == 0 || s.oneIn(3)) && !s.oneIn(4) {
		n := pick(s.dice, fitting...)
		s.used.partial, s.used.late = s.used.partial || n.partial, s.used.late || n.late
		return n.text
	}
	for {
		form, partial := strings.CutPrefix(pick(s.dice, forms[kind]...), "?")
		if rest, ok := strings.CutPrefix(form, "#"); ok {
			var needed string
			if needed, form, _ = strings.Cut(rest, " "); !s.can(needed) {
				continue
			}
		}
		if partial && s.total || depth == 0 && operand.MatchString(form) {
			continue
		}
		s.used.partial = s.used.partial || partial
		return s.fill(form, depth-1)
	}
}

var (
	operand = regexp.MustCompile(`<!?[a-z]+>`)
	blank   = regexp.MustCompile(`<!?[a-z]+>|\[\[[a-z]+\]\]|\bK\.|\bW\b|\.N\b|\b[LMN]\b|~`)
)

// fill fills in a form. <!type> stands in a function literal, L, M and N are its own names, and ~ may become a comment.
func (s scope) fill(form string, depth int) string {
	locals := map[string]string{}
	s.namer = s.namer.inner()
	for _, local := range []string{"L", "M", "N"} {
		locals[local] = s.fresh()
	}
	return blank.ReplaceAllStringFunc(form, func(part string) string {
		switch inside := strings.Trim(part, "<!>[]"); {
		case part == "K.":
			return s.kit
		case part == "W":
			return s.world
		case part == "~":
			return pick(s.dice, "", "", "", "", " /* a \" ` // */ ", " // b */ `\n", " /* two\nlines */ ", "\n//nolint:all // c\n")
		case part[0] == '[':
			return s.typeName(inside)
		case part[0] == '<':
			operandScope := s
			operandScope.total = s.total || part[1] == '!'
			return operandScope.expression(inside, depth)
		}
		return cmp.Or(locals[part], part)
	})
}
