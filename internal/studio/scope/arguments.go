package scope

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/stgen/stgen/internal/compile/def"
	"github.com/stgen/stgen/internal/studio/body"
)

// Parameter is something that a new call needs a value for, with the values in scope that would do.
type Parameter struct {
	Name    string   `json:"name"`
	Type    string   `json:"type"`
	Choices []string `json:"choices"`
}

// Parameters describes those of the function that a link at a site would call, or else those of a word.
func (d *Definition) Parameters(site Site, function string) ([]Parameter, error) {
	params := []Parameter{}
	called := d.function(site.Kind, function)
	if called == nil {
		return nil, fmt.Errorf("%s cannot call %s here", d.Title(), function)
	}
	for v := range called.Type().Underlying().(*types.Signature).Params().Variables() {
		site.Type = v.Type()
		param := Parameter{Name: v.Name(), Type: d.Type(v.Type()), Choices: []string{}}
		for _, source := range d.Sources(site) {
			if source.Fits {
				param.Choices = append(param.Choices, source.Text)
			}
		}
		params = append(params, param)
	}
	return params, nil
}

func (d *Definition) function(kind body.Kind, name string) types.Object {
	if kind == body.Link {
		for text, to := range d.linkable {
			if text == name {
				return to
			}
		}
		return nil
	}
	i := slices.IndexFunc(d.packages, func(p *types.Package) bool { return p.Path() == def.AnnotationsPath })
	if i < 0 {
		return nil
	}
	if word, ok := d.packages[i].Scope().Lookup(name).(*types.Func); ok {
		return word
	}
	return nil
}
