package sttemporal

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/stgen/stgen/internal/durable"
	"github.com/stgen/stgen/runtime"
)

// Event is the argument of [EventSignal]. The tree gets a payload of the same type, as encoding/json copies it.
// A sender in another language writes the type's name, without its package:
//
//	{"type": "Paid", "payload": {"Cents": 1200}}
//	{"tag": "order.cancel", "origin": "support"}
type Event struct {
	Tag     string
	Origin  string
	Payload any // nil for a tag alone
}

// envelope is an Event as histories hold it.
type envelope struct {
	Type    string          `json:"type,omitempty"`
	Package string          `json:"package,omitempty"` // read only if two types have the same name
	Payload json.RawMessage `json:"payload,omitempty"`
	Tag     string          `json:"tag,omitempty"`
	Origin  string          `json:"origin,omitempty"`
}

// MarshalJSON writes the event with the name of its payload's type.
func (e Event) MarshalJSON() (_ []byte, err error) {
	wire := envelope{Tag: e.Tag, Origin: e.Origin}
	if e.Payload != nil {
		t := reflect.TypeOf(e.Payload)
		wire.Type, wire.Package = nameOf(t), packageOf(t)
		if wire.Payload, err = json.Marshal(e.Payload); err != nil {
			return nil, err
		}
	}
	return json.Marshal(wire)
}

var qualifier = regexp.MustCompile(`[\pL\pN_./~%-]+\.`)

// nameOf leaves packages out, so that a type may move while workflows run.
func nameOf(t reflect.Type) string { return qualifier.ReplaceAllString(t.String(), "") }

func packageOf(t reflect.Type) string {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		return packageOf(t.Elem())
	}
	return t.PkgPath()
}

// payloadTypes holds the types that a signal may carry, by name.
type payloadTypes map[string][]reflect.Type

func payloadsOf(tree runtime.Machine, examples []any) payloadTypes {
	types := payloadTypes{}
	add := func(t reflect.Type) {
		if t != nil && t.Kind() != reflect.Interface && !slices.Contains(types[nameOf(t)], t) {
			types[nameOf(t)] = append(types[nameOf(t)], t)
		}
	}
	for _, pointer := range durable.Payloads(tree) {
		add(reflect.TypeOf(pointer).Elem())
	}
	for _, example := range examples {
		add(reflect.TypeOf(example))
	}
	return types
}

func (p payloadTypes) find(name, pkg string) (reflect.Type, error) {
	found := p[name]
	if len(found) == 0 {
		return nil, fmt.Errorf("the definition names no event type %.100q, and nor does Options.Snapshot.Events", name)
	}
	if len(found) > 1 {
		found = slices.DeleteFunc(slices.Clone(found), func(t reflect.Type) bool { return packageOf(t) != pkg })
	}
	if len(found) != 1 {
		return nil, fmt.Errorf(`several event types are called %s, and the "package" %.200q does not pick one`, name, pkg)
	}
	return found[0], nil
}

func (p payloadTypes) decode(signal json.RawMessage) (event runtime.Event[any], err error) {
	var wire envelope
	if err := json.Unmarshal(signal, &wire); err != nil {
		return event, fmt.Errorf(`it is not an object with a "type" or a "tag": %.200s`, err.Error())
	}
	event.Tag, event.Origin = wire.Tag, wire.Origin
	hasPayload := len(wire.Payload) > 0 && strings.TrimSpace(string(wire.Payload)) != "null"
	switch {
	case wire.Type != "":
	case hasPayload:
		return event, errors.New(`it has a "payload" and no "type"; send a sttemporal.Event`)
	case wire.Tag == "":
		return event, errors.New(`it has no "type" and no "tag"; send a sttemporal.Event`)
	default:
		return event, nil
	}
	t, err := p.find(wire.Type, wire.Package)
	if err != nil {
		return event, err
	}
	payload := reflect.New(t)
	if hasPayload {
		if err := json.Unmarshal(wire.Payload, payload.Interface()); err != nil {
			return event, fmt.Errorf("its payload is no %s: %.200s", wire.Type, err.Error())
		}
	}
	event.Payload = payload.Elem().Interface()
	return event, nil
}
