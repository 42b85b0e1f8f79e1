package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stgen/stgen/sttest/explore/internal/situation"
)

// What is here names the values to blame: those that differ between equal runs, and those that keep growing.

const (
	mostNamed = 6   // values in one list
	samples   = 256 // situations that are read for values that grow, or fewer if their runs are long
)

// values is empty if the world's Key panics.
func (w *World) values() (all []situation.Value) {
	w.fault = nil
	w.guard(func() { all = situation.Values(&w.memory) })
	return all
}

// valuesAfter is empty if the run fails.
func (e *explorer) valuesAfter(run []step) []situation.Value {
	if w, alike := e.rerun(run, nil); alike {
		return w.values()
	}
	return nil
}

// change is a value that is new, or not as it was.
type change struct {
	situation.Value
	was string
}

func changes(before, after []situation.Value) (all []change) {
	was := map[string]string{}
	for _, v := range before {
		was[v.Name] = v.Text
	}
	for _, v := range after {
		if was[v.Name] != v.Text {
			all = append(all, change{v, was[v.Name]})
		}
	}
	return all
}

// unsteady is the failure of a run that went another way when it was repeated.
func (e *explorer) unsteady(run []step) *failure {
	var detail strings.Builder
	detail.WriteString("These steps went another way when they were taken again in a new world. Look for a variable " +
		"that outlives the set-up, the real clock, random numbers, the order of a map, or a goroutine.")
	differences := changes(e.valuesAfter(run), e.valuesAfter(run))
	for _, c := range differences[:min(len(differences), mostNamed)] {
		fmt.Fprintf(&detail, "\n  %s was %s, and then %s", c.Name, cmp.Or(c.was, "missing"), c.Text)
	}
	return &failure{name: unsteadySetup, detail: detail.String(), run: run}
}

// spread is what one value has been.
type spread struct {
	name, first, last string
	texts             map[string]bool
}

// growing returns the values that vary most among the situations that were seen.
func (s *search) growing() []*spread {
	var all []*spread
	byName := map[string]*spread{}
	taken := min(samples, len(s.nodes), 8+usualMost/int(s.depthOf(int32(len(s.nodes)-1))))
	for i := range taken {
		for _, v := range s.valuesAfter(s.runTo(int32(i * (len(s.nodes) - 1) / max(taken-1, 1)))) {
			if byName[v.Name] == nil {
				byName[v.Name] = &spread{name: v.Name, first: v.Text, texts: map[string]bool{}}
				all = append(all, byName[v.Name])
			}
			byName[v.Name].texts[v.Text], byName[v.Name].last = true, v.Text
		}
	}
	slices.SortStableFunc(all, func(a, b *spread) int { return cmp.Compare(len(b.texts), len(a.texts)) })
	n := 0
	for n < min(len(all), mostNamed) && len(all[n].texts) >= max(min(len(all[0].texts), 4), 2) {
		n++
	}
	return all[:n]
}
