package node

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stgen/stgen/internal/compile/diag"
)

// The keys of a struct tag that stgen reads.
const (
	roleKey    = "st"
	defaultKey = "default"
)

var (
	roleWords   = []string{"input", "parameter", "output", "context", "external"}
	optionWords = []string{"optional", "once"}

	// rolesWith lists the roles that take each option.
	rolesWith = map[string][]Role{"optional": {Input, Context, External}, "once": {Input, Parameter, Context}}

	wellFormedPair = regexp.MustCompile(`^([^\x00- :"\x7f]+):("(?:[^"\\]|\\.)*")`)
	meantKey       = regexp.MustCompile(`(?i)(?:^|[\s,;"])(st|default)\s*(?:[:="]|$)`)
)

func (r Role) String() string { return roleWords[r-1] }

// tagError is a mistake in a tag. If a word is at fault and its replacement is known, it holds both.
type tagError struct {
	message      string
	wrong, right string
}

func tagErrorf(format string, args ...any) *tagError {
	return &tagError{message: fmt.Sprintf(format, args...)}
}

// lookup returns the value of one key in a struct tag. It reads as reflect.StructTag does, but does not pass in
// silence over a key that is written wrongly, or twice.
func lookup(tag, key string) (value string, found bool, _ *tagError) {
	for tag = strings.TrimSpace(tag); tag != ""; tag = strings.TrimSpace(tag) {
		pair := wellFormedPair.FindStringSubmatch(tag)
		if pair == nil {
			return value, found, misspeltKey(tag, key)
		}
		tag = tag[len(pair[0]):]
		if pair[1] != key {
			if err := misspeltKey(pair[1]+":", key); err != nil {
				return "", false, err
			}
			continue
		}
		if found {
			return "", false, tagErrorf("the key %s is there twice; keep one", key)
		}
		text, err := strconv.Unquote(pair[2])
		if err != nil {
			return "", false, tagErrorf("the value of %s is not a valid Go string; write a backslash as \\\\", key)
		}
		value, found = text, true
	}
	return value, found, nil
}

// misspeltKey looks for an attempt at the key in text that is not in the conventional form.
func misspeltKey(text, key string) *tagError {
	for _, match := range meantKey.FindAllStringSubmatch(text, -1) {
		if strings.EqualFold(match[1], key) {
			return tagErrorf(`write each pair as key:"value", with only spaces between pairs, as in %s`,
				map[string]string{roleKey: `st:"parameter"`, defaultKey: `default:"1"`}[key])
		}
	}
	return nil
}

// parseRole reads the value of an st tag into f.
func parseRole(value string, f *Field) *tagError {
	words := strings.Split(value, ",")
	first := strings.TrimSpace(words[0])
	f.Role = Role(slices.Index(roleWords, strings.ToLower(first)) + 1)
	if f.Role == 0 {
		if first == "" || slices.Contains(optionWords, strings.ToLower(first)) {
			return tagErrorf("it must begin with %s", diag.Enumerate(roleWords, "or"))
		}
		return unknownWord(first, roleWords)
	}
	for _, word := range words[1:] {
		if err := parseOption(strings.TrimSpace(word), f); err != nil {
			return err
		}
	}
	return nil
}

func parseOption(written string, f *Field) *tagError {
	word := strings.ToLower(written)
	set := map[string]*bool{"optional": &f.Optional, "once": &f.Once}[word]
	switch {
	case word == "":
		return tagErrorf("a comma is followed by nothing; remove it")
	case slices.Contains(roleWords, word):
		return tagErrorf("a field has one role, so it cannot be both %s and %s", f.Role, word)
	case set == nil:
		return unknownWord(written, optionWords)
	case *set:
		return tagErrorf("%s is there twice; keep one", word)
	case !slices.Contains(rolesWith[word], f.Role):
		var roles []string
		for _, role := range rolesWith[word] {
			roles = append(roles, role.String())
		}
		return tagErrorf("%s does not go with %s, only with %s; remove it", word, f.Role, diag.Enumerate(roles, "or"))
	}
	*set = true
	return nil
}

func unknownWord(word string, known []string) *tagError {
	right := diag.Closest(word, known)
	for _, candidate := range known {
		if right == "" && len(word) > 1 && strings.HasPrefix(candidate, strings.ToLower(word)) {
			right = candidate
		}
	}
	if right == "" {
		return tagErrorf("unknown word %q; use %s", word, diag.Enumerate(known, "or"))
	}
	return &tagError{message: fmt.Sprintf("unknown word %q; did you mean %q?", word, right), wrong: word, right: right}
}
