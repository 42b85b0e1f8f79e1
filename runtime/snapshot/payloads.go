package snapshot

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/engine"
)

// payloadTypes holds the types that events can be restored as, by short name.
type payloadTypes map[string][]reflect.Type

func (p payloadTypes) add(t reflect.Type) {
	if name := shortName(t); t.Kind() != reflect.Interface && !slices.Contains(p[name], t) {
		p[name] = append(p[name], t)
	}
}

// qualifier matches a package's name or path before a type's name.
var qualifier = regexp.MustCompile(`[\pL\pN_./~%-]+\.`)

// shortName is a type as Go writes it, without packages, so that types may move.
func shortName(t reflect.Type) string {
	if name := t.Name(); name != "" && !strings.Contains(name, "[") {
		return name
	}
	return strings.ReplaceAll(qualifier.ReplaceAllString(t.String(), ""), "interface {}", "any")
}

// fullName tells apart types that have the same short name.
func fullName(t reflect.Type) string {
	switch {
	case t.PkgPath() != "":
		return t.PkgPath() + "." + t.Name()
	case t.Kind() == reflect.Pointer:
		return "*" + fullName(t.Elem())
	}
	return t.String()
}

// findType returns the one known type with a short name or, if there are several, with the full name too.
func (s *site) findType(short, full string) (reflect.Type, error) {
	found := slices.Clone(s.tree.payloads[short])
	for _, t := range s.types[short] {
		if !slices.Contains(found, t) {
			found = append(found, t)
		}
	}
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(t reflect.Type) bool { return fullName(t) != full })
	}
	switch len(found) {
	case 0:
		return nil, unknownPayload(full)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("more than one payload type is called %s", full)
}

func unknownPayload(name string) error {
	return fmt.Errorf("the definition does not name the payload type %.200s: add an example of it to Options.Events", name)
}

// knows returns nil if a payload of the type would be restored as that type.
func (s *site) knows(t reflect.Type) error {
	found, err := s.findType(shortName(t), fullName(t))
	if err == nil && found != t {
		return unknownPayload(fullName(t))
	}
	return err
}

func (e *encoder) payload(event engine.EventImage) (any, error) {
	if event.Payload == nil {
		return nil, nil
	}
	v := reflect.ValueOf(event.Payload)
	unknown := e.knows(v.Type())
	if unknown == nil {
		return e.typed(v)
	}
	if err, ok := event.Payload.(error); ok && event.Boxed {
		return e.error(err), nil
	}
	return nil, unknown
}

// storedPayload saves an EnterOn payload. One of an interface type needs no Refs if it needed none as an event.
func (e *encoder) storedPayload(v reflect.Value) (any, error) {
	if v.Kind() == reflect.Interface && !v.IsNil() && e.knows(v.Elem().Type()) == nil {
		return e.typed(v.Elem())
	}
	return e.value(v)
}

func (e *encoder) typed(v reflect.Value) (any, error) {
	name := shortName(v.Type())
	value, err := e.value(v)
	if err != nil {
		return nil, within(name, err)
	}
	return object{"$type": name, "full": fullName(v.Type()), "value": value}, nil
}

func (d *decoder) typed(members object) (reflect.Value, error) {
	short, _ := members["$type"].(string)
	full, _ := members["full"].(string)
	t, err := d.findType(short, full)
	if err != nil {
		return reflect.Value{}, err
	}
	v := reflect.New(t).Elem()
	d.depth-- // as in the encoder, the type's name is no level of the value
	defer func() { d.depth++ }()
	if err := d.value(v, members["value"]); err != nil {
		return v, within(" ("+short+")", err)
	}
	return v, nil
}
