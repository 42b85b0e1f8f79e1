package explore

import "strconv"

// mostChoices is how many choices one step may make. A step that makes more is taken to go on for ever.
const mostChoices = 1000

// choice is a question that was asked during a step, and its answer.
type choice struct {
	tree, question string
	answers        []string // nil if they are only numbers
	n, picked      int
}

// label is how a step's name shows that the choice went the given way.
func (c choice) label(picked int) string {
	answer := strconv.Itoa(picked)
	if c.answers != nil {
		answer = c.answers[picked]
	}
	if c.tree == "" {
		return " [" + c.question + ": " + answer + "]"
	}
	return " [" + c.question + " in " + c.tree + ": " + answer + "]"
}

// picker answers a choice, which follows those that have been made in the same step.
type picker func(c choice, made []choice) int

// chooser makes the choices of a world's steps.
type chooser struct {
	pick picker // nil between steps
	made []choice
	// fault is kept besides being thrown, because the code that is choosing may recover.
	fault *failure
}

func (c *chooser) choose(tree, question string, n int, answers []string) int {
	switch {
	case c.pick == nil && tree != "":
		return 0 // a promise has asked what a tree would do
	case c.pick == nil:
		panic("explore: World.Choose is for the set-up and for steps, and not for a promise, a Key or another world")
	case n == 1:
		return 0
	case len(c.made) == mostChoices:
		c.abandon(endlessWork, "The last step has made "+strconv.Itoa(mostChoices)+" choices, and asks again: "+question+".")
	}
	next := choice{tree: tree, question: question, answers: answers, n: n}
	next.picked = c.pick(next, c.made)
	c.made = append(c.made, next)
	return next.picked
}

// abandon ends the step under way.
func (c *chooser) abandon(name, detail string) {
	c.fault = &failure{name: name, detail: detail}
	panic(c.fault)
}

// following answers with the given picks, and with 0 where they run out or do not fit.
func following(picks []int) picker {
	if len(picks) == 0 {
		return pickFirst
	}
	return func(c choice, made []choice) int {
		if i := len(made); i < len(picks) && picks[i] < c.n {
			return picks[i]
		}
		return 0
	}
}

func pickFirst(choice, []choice) int { return 0 }

func picksOf(made []choice) (picks []int) {
	for _, c := range made {
		picks = append(picks, c.picked)
	}
	return picks
}

// nextPicks returns the picks that lead to a step's next outcome, or nil if all have been tried.
func nextPicks(made []choice) []int {
	for i := len(made) - 1; i >= 0; i-- {
		if made[i].picked+1 < made[i].n {
			return append(picksOf(made[:i]), made[i].picked+1)
		}
	}
	return nil
}
