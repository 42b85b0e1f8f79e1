package check

// facts derives all that follows from some rules, in time linear in their size.
type facts[F comparable] struct {
	holds   map[F]bool
	waiting map[F][]*inference[F]
}

// inference is a rule that still lacks some of its premises.
type inference[F comparable] struct {
	conclusion F
	lacking    int
}

func newFacts[F comparable]() facts[F] {
	return facts[F]{holds: map[F]bool{}, waiting: map[F][]*inference[F]{}}
}

// derive makes the conclusion hold as soon as all the premises do.
func (f facts[F]) derive(conclusion F, premises ...F) {
	rule := &inference[F]{conclusion: conclusion}
	for _, premise := range premises {
		if !f.holds[premise] {
			rule.lacking++
			f.waiting[premise] = append(f.waiting[premise], rule)
		}
	}
	for ready := []*inference[F]{rule}; len(ready) > 0; ready = ready[1:] {
		derived := ready[0].conclusion
		if ready[0].lacking > 0 || f.holds[derived] {
			continue
		}
		f.holds[derived] = true
		for _, waiting := range f.waiting[derived] {
			if waiting.lacking--; waiting.lacking == 0 {
				ready = append(ready, waiting)
			}
		}
	}
}
