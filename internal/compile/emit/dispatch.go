package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/stgen/stgen/internal/compile/plan"
)

// dispatch is a method of the twin that switches on an id. Ids with the same code share a case.
type dispatch struct {
	*tree
	block   *block
	subject string // the parameter that holds the id
	byState bool
	cases   []*dispatchCase
	byCode  map[identity]*dispatchCase
}

type dispatchCase struct {
	ids  []jen.Code
	body []jen.Code
}

func (t *tree) newDispatch(subject string) *dispatch {
	b := t.newBlock()
	return &dispatch{tree: t, block: b, subject: b.local(subject), byState: subject == "state", byCode: map[identity]*dispatchCase{}}
}

// readerIn returns a reader for one case.
func (d *dispatch) readerIn(s *plan.State) reader { return d.reader(s, d.block.inner()) }

func (d *dispatch) add(id jen.Code, body ...jen.Code) {
	if len(body) == 0 {
		return
	}
	code := identify(body...)
	if d.byCode[code] == nil {
		d.byCode[code] = &dispatchCase{body: body}
		d.cases = append(d.cases, d.byCode[code])
	}
	d.byCode[code].ids = append(d.byCode[code].ids, id)
}

func (d *dispatch) addState(s *plan.State, body ...jen.Code) { d.add(stateName(s), body...) }

func (d *dispatch) addStep(s *plan.Step, body ...jen.Code) { d.add(d.ids.step(s), body...) }

func (d *dispatch) addTransition(t *plan.Transition, body ...jen.Code) {
	d.add(d.ids.transition(t), body...)
}

func describe(t *plan.Transition) string {
	if t.To == nil {
		return t.Trigger.String() + " then " + t.Destination.String()
	}
	return t.Trigger.String() + " to " + t.To.Path
}

// declare returns the method. After the id come any further parameters, and after the switch its last statements.
func (d *dispatch) declare(name, doc string, further []jen.Code, results jen.Code, last ...jen.Code) jen.Code {
	idType, subject := d.builtin("int"), jen.Id(d.subject)
	if d.byState {
		idType, subject = d.abi("StateID"), d.asState(subject)
	}
	var body []jen.Code
	if len(d.cases) > 0 {
		body = append(body, jen.Switch(subject).BlockFunc(func(g *jen.Group) {
			for _, c := range d.cases {
				g.Case(wrapped(c.ids)).Block(c.body...)
			}
		}))
	}
	signature := jen.Params(append([]jen.Code{jen.Id(d.subject).Id(idType)}, further...)...).Add(results)
	return d.method(name, doc, signature, append(body, last...)...)
}

// optional is declare for a method that a twin has only if its tables call for it.
func (d *dispatch) optional(name, doc string, further []jen.Code, results jen.Code, last ...jen.Code) []jen.Code {
	if len(d.cases) == 0 {
		return nil
	}
	return []jen.Code{d.declare(name, doc, further, results, last...)}
}

// wrapped lists the labels of a case: a few on one line, or else one to a line, so that an edit changes only its own.
func wrapped(labels []jen.Code) jen.Code {
	const few = 3
	list := jen.Add(labels[0])
	for _, label := range labels[1:] {
		if list.Op(","); len(labels) > few {
			list.Line()
		}
		list.Add(label)
	}
	return list
}
