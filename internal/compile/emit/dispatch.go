package emit

import (
	"strconv"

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
	byCode  map[string]*dispatchCase
}

type dispatchCase struct {
	ids     []jen.Code
	comment string // about the first of them
	body    []jen.Code
}

func (t *tree) newDispatch(subject string) *dispatch {
	b := t.newBlock()
	return &dispatch{tree: t, block: b, subject: b.local(subject), byState: subject == "state", byCode: map[string]*dispatchCase{}}
}

// readerIn returns a reader for one case.
func (d *dispatch) readerIn(s *plan.State) reader { return d.reader(s, d.block.inner()) }

func (d *dispatch) add(id int, comment string, body ...jen.Code) {
	if len(body) == 0 {
		return
	}
	code := spell(body...)
	if d.byCode[code] == nil {
		d.byCode[code] = &dispatchCase{comment: comment, body: body}
		d.cases = append(d.cases, d.byCode[code])
	}
	c, label := d.byCode[code], jen.Id(strconv.Itoa(id))
	if d.byState {
		label = jen.Id(d.program.States[id-1].Const)
	}
	c.ids = append(c.ids, label)
}

func (d *dispatch) addStep(s *plan.Step, body ...jen.Code) {
	d.add(s.ID, s.Key+" in "+whereIs(s.State), body...)
}

func (d *dispatch) addTransition(t *plan.Transition, body ...jen.Code) {
	d.add(t.ID, describe(t)+" in "+whereIs(t.From), body...)
}

// whereIs names a state and its source file.
func whereIs(s *plan.State) string { return s.Path + " (" + fileOf(s.Scope.Def) + ")" }

func describe(t *plan.Transition) string {
	if t.To == nil {
		return t.Trigger.String() + " then " + t.Destination.String()
	}
	return t.Trigger.String() + " to " + t.To.Path
}

// declare returns the method. After the id come any further parameters, and after the switch its last statements.
func (d *dispatch) declare(name, doc string, further []jen.Code, results jen.Code, last ...jen.Code) jen.Code {
	idType, subject := d.builtin("int"), d.subject
	if d.byState {
		idType, subject = d.abi("StateID"), call(d.stateType, subject)
	}
	var body []jen.Code
	if len(d.cases) > 0 {
		body = append(body, jen.Switch(jen.Id(subject)).BlockFunc(func(g *jen.Group) {
			for _, c := range d.cases {
				g.Add(c.declare(d.byState))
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

func (c *dispatchCase) declare(byState bool) jen.Code {
	declared := jen.Id("case").Add(wrapped(c.ids)).Op(":")
	if !byState {
		comment := oneLine(c.comment)
		if len(c.ids) > 1 {
			comment += ", and the like"
		}
		declared.Id("// " + comment)
	}
	for _, statement := range c.body {
		declared.Line().Add(statement)
	}
	return declared
}

// wrapped lists the labels of a case, a few to a line.
func wrapped(labels []jen.Code) jen.Code {
	const perLine = 16
	list := jen.Null()
	for i, label := range labels {
		if i > 0 {
			list.Op(",")
		}
		if i > 0 && i%perLine == 0 {
			list.Line()
		}
		list.Add(label)
	}
	return list
}
