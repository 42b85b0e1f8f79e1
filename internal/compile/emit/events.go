package emit

import (
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/load"
	"github.com/stgen/stgen/internal/compile/plan"
)

// places names what an instance keeps the payloads of events in.
type places struct {
	structName, field string
	list              []place // in the order of their kinds
	tag               string  // the struct's field for the tag, if the tree listens for any
}

type place struct {
	kind, field string
	of          jen.Code
}

func (t *tree) namePlaces() {
	p, name := t.program, t.program.Tree.Def.Name
	if !p.HasPlaces() {
		return
	}
	t.places = places{structName: t.global(name + "Payloads"), field: t.members.fresh("events")}
	fields := &namespace{taken: map[string]bool{}}
	add := func(noun string, of jen.Code) {
		t.places.list = append(t.places.list, place{t.global(name + "Event" + load.Raise(noun)), fields.fresh(unexport(noun)), of})
	}
	for _, payload := range p.Places {
		add(nounOf(payload), jen.Id(t.typeName(payload)))
	}
	if p.HasTags {
		add("None", t.abiName("NoPayload"))
		t.places.tag = fields.fresh("tag")
	}
}

// side is the places of one side.
func (t *tree) side(side string) *jen.Statement { return t.own(t.places.field).Index(t.abiName(side)) }

// placeDeclarations declares the kinds of event, and the struct of their places.
func (t *tree) placeDeclarations() []jen.Code {
	if !t.program.HasPlaces() {
		return nil
	}
	var kinds []string
	var fields []jen.Code
	for _, p := range t.places.list {
		kinds, fields = append(kinds, p.kind), append(fields, jen.Id(p.field).Add(p.of))
	}
	if t.places.tag != "" {
		fields = append(fields, jen.Id(t.places.tag).Add(t.builtinName("string")))
	}
	name := t.program.Tree.Def.Name
	return []jen.Code{
		jen.Commentf("The kinds of event that a %s has places for.", name).Line().Add(t.enumerate(kinds, nil, t.abiName("FirstKind"))),
		jen.Commentf("%s holds the payload of one event, so that it needs no queue.", t.places.structName).Line().
			Type().Id(t.places.structName).Struct(fields...),
	}
}

// placeMethod declares Place, if the tree has places.
func (t *tree) placeMethod() []jen.Code {
	if !t.program.HasPlaces() {
		return nil
	}
	b := t.newBlock()
	of, side, places := jen.Id(b.local("of")), jen.Id(b.local("side")), jen.Id(b.local("places"))
	tag := jen.Nil()
	if t.places.tag != "" {
		tag = address(jen.Add(places).Dot(t.places.tag))
	}
	var cases []jen.Code
	for _, p := range t.places.list {
		cases = append(cases, jen.Case(jen.Op("*").Add(p.of)).Block(jen.Return(jen.Id(p.kind), address(jen.Add(places).Dot(p.field)), tag)))
	}
	anything := jen.Any()
	if t.pkg.Shadows("any") {
		anything = jen.Interface()
	}
	return []jen.Code{t.method("Place", "gives the kind of a payload type, the place for it, and that for a tag.",
		jen.Params(jen.Add(of).Add(anything), jen.Add(side).Add(t.abiName("Side"))).
			Params(t.abiName("EventKind"), anything, jen.Op("*").Add(t.builtinName("string"))),
		jen.Add(places).Op(":=").Add(address(t.own(t.places.field).Index(side))),
		jen.Switch(jen.Add(of).Assert(jen.Type())).Block(cases...),
		jen.Return(jen.Lit(0), jen.Nil(), tag))}
}

// takePosted moves the payload that a sender has left into hand.
func (t *tree) takePosted() []jen.Code {
	code := []jen.Code{assign(t.side("InHand"), t.side("Posted"))}
	if t.program.PlacesHoldPointers() {
		code = append(code, assign(t.side("Posted"), jen.Id(t.places.structName).Values()))
	}
	return code
}

// placeOf returns the place for a payload type, or nil.
func (t *tree) placeOf(payload types.Type) *place {
	if i := t.program.PlaceOf(payload); i >= 0 {
		return &t.places.list[i]
	}
	return nil
}

// listensFor returns the guards by which an event of the given kind is one that a transition listens for: first those
// that need only its kind and tag, and then those that need it to be the trigger.
func (t *tree) listensFor(tr *plan.Transition, kind jen.Code) (listens, matches []step) {
	listens = []step{check(nonZero(kind))}
	if tr.Event != nil {
		if p := t.placeOf(tr.Event); p != nil {
			listens[0] = check(jen.Add(kind).Op("==").Id(p.kind))
		} else if matches = []step{t.brings(tr.Event)}; !types.IsInterface(tr.Event) {
			listens[0] = check(jen.Add(kind).Op("==").Add(t.abiName("OtherKind")))
		}
	}
	if tr.Tag != "" {
		listens = append(listens, check(t.abiCall("HasTag", t.side("InHand").Dot(t.places.tag), jen.Lit(tr.Tag))))
	}
	return slices.Clip(listens), matches
}

// brings is a guard that there is a triggering event of the given type.
func (t *tree) brings(payload types.Type) step {
	if p := t.placeOf(payload); p != nil {
		return check(t.coreCall("TriggerKind").Op("==").Id(p.kind))
	}
	return check(t.abiName("Brings").Index(jen.Id(t.typeName(payload))).Call(t.corePointer()))
}

// trigger is the payload of the triggering event, or zero. With sure, there is known to be one of that type.
func (t *tree) trigger(payload types.Type, sure bool) jen.Code {
	p := t.placeOf(payload)
	switch {
	case p == nil:
		return t.abiName("Trigger").Index(jen.Id(t.typeName(payload))).Call(t.corePointer())
	case sure:
		return t.side("InHand").Dot(p.field)
	}
	return t.abiCall("PayloadIn", t.corePointer(), jen.Id(p.kind), address(t.side("InHand").Dot(p.field)))
}
