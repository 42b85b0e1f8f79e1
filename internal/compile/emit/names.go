package emit

import (
	"go/token"
	"strconv"
	"strings"
	"unicode"
)

// namespace hands out identifiers that nothing else in it has.
type namespace struct {
	taken  map[string]bool
	outer  *namespace
	counts map[string]int // the last number tried after each name
}

func (n *namespace) reserve(names ...string) {
	for _, name := range names {
		n.taken[name] = true
	}
}

func (n *namespace) has(name string) bool {
	return n != nil && (n.taken[name] || n.outer.has(name))
}

// fresh takes the first of the wanted names that is free, or else the first with a number.
func (n *namespace) fresh(wanted ...string) string {
	return n.freshExcept(func(string) bool { return false }, wanted...)
}

func (n *namespace) freshExcept(unfit func(string) bool, wanted ...string) string {
	free := func(name string) bool { return name != "_" && !token.IsKeyword(name) && !n.has(name) && !unfit(name) }
	for _, name := range wanted {
		if free(name) {
			n.reserve(name)
			return name
		}
	}
	if n.counts == nil {
		n.counts = map[string]int{}
	}
	for {
		n.counts[wanted[0]]++
		if name := wanted[0] + strconv.Itoa(n.counts[wanted[0]]+1); free(name) {
			n.reserve(name)
			return name
		}
	}
}

// global names a declaration of the package.
func (f *file) global(wanted string) string {
	return f.names.freshExcept(func(name string) bool {
		_, imported := f.pkg.Elsewhere[name]
		return imported || f.locals[name]
	}, unexport(wanted))
}

// block is the scope of a function, or of one case in it.
type block struct {
	file  *file
	names namespace
}

func (f *file) newBlock() *block {
	return &block{file: f, names: namespace{taken: map[string]bool{}, outer: f.names}}
}

func (b *block) inner() *block {
	inner := b.file.newBlock()
	inner.names.outer = &b.names
	return inner
}

func (b *block) local(wanted string) string {
	name := b.names.fresh(unexport(wanted))
	b.file.locals[name] = true
	return name
}

// unexport lowers a name's first word: HTTPGet gives httpGet.
func unexport(name string) string {
	letters := []rune(name)
	for i := 0; i < len(letters) && unicode.IsUpper(letters[i]); i++ {
		if i > 0 && i+1 < len(letters) && unicode.IsLower(letters[i+1]) {
			break
		}
		letters[i] = unicode.ToLower(letters[i])
	}
	if token.IsExported(string(letters)) { // some capitals have no lower case
		return "_" + name
	}
	return string(letters)
}

// oneLine makes users' text fit for a line comment.
func oneLine(text string) string {
	const longest = 110
	letters := []rune(strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text))
	if len(letters) > longest {
		return string(letters[:longest]) + "…"
	}
	return string(letters)
}
