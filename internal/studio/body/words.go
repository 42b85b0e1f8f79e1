package body

import "slices"

// Role says where a word stands, and so where the studio offers it.
type Role string

// The roles.
const (
	Container   Role = "container"   // declares a state; a box in the details switches to it
	Selection   Role = "selection"   // in the list of what a state selects
	Flag        Role = "flag"        // a statement with no values, shown as a box to tick
	Card        Role = "card"        // any other statement
	Option      Role = "option"      // of a task's card
	Wrapper     Role = "wrapper"     // stands around a variable's value; a box on its card
	Trigger     Role = "trigger"     // begins a transition
	Modifier    Role = "modifier"    // continues one
	Destination Role = "destination" // ends one
	Expression  Role = "expression"  // typed in a field, which offers it if it gives the field's type
	Schema      Role = "schema"      // stands outside definitions; the palette obeys it
)

// Look is how a card shows in the outline. Without one, it shows only in the details.
type Look string

// Kin says which states a word can name, seen from the state where it is written.
type Kin uint8

// The kinds of kin.
const (
	AnyState   Kin = iota
	Child          // which goes by its name alone
	Descendant     // any state below
	AnyParent      // a state with children or a link
)

// ability is something that a trigger has, and that a later call of its transition may need.
type ability uint8

const (
	interrupts ability = 1 << iota
	delays
	jitters
	polls
	bringsEvent
	bringsPayload
)

// Word is what the studio knows of one name of annotations. The page gets the exported fields.
type Word struct {
	Name     string `json:"name"`
	Role     Role   `json:"role"`
	Label    string `json:"label,omitempty"`
	Hint     string `json:"hint,omitempty"`
	Argument string `json:"argument,omitempty"` // the label of its field; by default, the parameter's name
	Section  string `json:"section,omitempty"`  // of the details; its first card has a button, and the rest are under More
	Look     Look   `json:"look,omitempty"`

	Repeats    bool `json:"repeats,omitempty"`    // it may stand more than once
	NamesState bool `json:"namesState,omitempty"` // its arguments name states: one is picked, and renaming follows them
	Variadic   bool `json:"variadic,omitempty"`   // adding it again adds an argument, and each is removed by itself
	Asks       bool `json:"asks,omitempty"`       // no value would be a fair start, so its arguments are asked for
	Palette    bool `json:"palette,omitempty"`    // what it holds is picked from the palette
	Global     bool `json:"global,omitempty"`     // of an option: a global task takes it too
	NamesParam bool `json:"namesParam,omitempty"` // of a destination: its argument is a parameter, which is picked
	NoRegion   bool `json:"noRegion,omitempty"`   // a region cannot have it

	// Among narrows NamesState.
	Among Kin `json:"-"`
	// Starter is the arguments with which it is first written. EVENT stands for the parameter that takes a payload.
	Starter string `json:"-"`
	// Gives is the type of an expression, with its full import path.
	Gives string `json:"-"`

	rank       int // of a statement: see Rank
	has, needs ability
}

const second = "time.Second"

// Words has a row for each name of annotations, and for the statements that no one name stands for. Menus keep its
// order, and so do the modifiers of a transition. Selections and options are in the order of their constants.
var Words = []Word{
	{Name: "State", Role: Container, rank: 6},
	{Name: "Group", Role: Container, Label: "Group", Hint: "It only holds other states."},
	{Name: "Region", Role: Container, Label: "Region", Hint: "It is active together with its siblings, which are regions too."},

	{Name: "Select", Role: Card, rank: 2},
	{Name: "InOrder", Role: Selection, Label: "Children in order"},
	{Name: "AtRandom", Role: Selection, Label: "Children at random"},
	{Name: "HighestUtility", Role: Selection, Label: "Children by highest utility"},
	{Name: "WeightedRandom", Role: Selection, Label: "Children at random, by utility"},
	{Name: "Self", Role: Selection, Label: "Itself"},
	{Name: "FollowTransitions", Role: Selection, Label: "Where its transitions lead", NoRegion: true},
	{Name: "Unselectable", Role: Selection, Label: "Nothing: it is unselectable", NoRegion: true},

	{Name: "WaitForAllTasks", Role: Flag, rank: 4, Label: "Wait for all tasks", Hint: "Complete when all counted tasks have finished, not when the first has."},
	{Name: "SkipChecksOnDirectEntry", Role: Flag, rank: 2, Label: "Skip checks on direct entry", Hint: "Waive its checks when the target is a state below it."},
	{Name: "Disabled", Role: Flag, rank: 2, Label: "Disabled", Hint: "Never select it, or anything below it.", NoRegion: true},

	{Name: "Evaluator", Role: Card, rank: 1, Section: "Globals", Label: "evaluator", Look: "evaluator", Repeats: true, Palette: true},
	{Name: "GlobalTask", Role: Card, rank: 1, Section: "Globals", Label: "global task", Look: "task", Repeats: true, Palette: true},
	{Name: "EnterIf", Role: Card, rank: 2, Section: "Entering", Label: "condition", Look: "condition", Argument: "If", Repeats: true, Palette: true, NoRegion: true},
	{Name: "EnterOn", Role: Card, rank: 1, Section: "Entering", Label: "entering event", Look: "event", Argument: "Type", NoRegion: true},
	{Name: "Utility", Role: Card, rank: 2, Section: "Entering", Label: "utility", Look: "utility", Palette: true, NoRegion: true},
	{Name: "Cooldown", Role: Card, rank: 2, Section: "Entering", Label: "cooldown", Argument: "Time", Starter: second, NoRegion: true},
	{Name: "Task", Role: Card, rank: 3, Section: "Tasks", Label: "task", Look: "task", Repeats: true, Palette: true},
	{Name: string(Link), Role: Card, rank: 3, Section: "Tasks", Label: "link", Look: "link", Palette: true, Asks: true},
	{Name: string(Variable), Role: Card, rank: 1, Section: "Tasks", Label: "variable", Look: "variable", Repeats: true},
	{Name: "Listen", Role: Card, rank: 4, Section: "Tasks", Label: "listener", Repeats: true, Asks: true},
	{Name: "TickEvery", Role: Card, rank: 2, Section: "Tasks", Label: "tick interval", Argument: "Time", Starter: second},
	{Name: "Tag", Role: Card, rank: 2, Section: "Tasks", Label: "tag", Hint: "A mark on this state, which InTag finds", Look: "tag", Argument: "Tag", Starter: `"tag"`, Repeats: true},
	{Name: string(Transition), Role: Card, rank: 5, Section: "Transitions", Label: "transition", Repeats: true},
	{Name: "LeaveVia", Role: Card, rank: 4, Section: "Transitions", Label: "way out", Hint: "A child that must finish before this state is left", Look: "wayOut", Argument: "Child", NamesState: true, Among: Child},

	{Name: "Background", Role: Option, Hint: "Its finishing does not complete the state.", Global: true},
	{Name: "KeepOnReselect", Role: Option, Hint: "It keeps running when its state is selected again."},
	{Name: "RestartOnChildChange", Role: Option, Hint: "It restarts on every transition below its state."},
	{Name: "NoTick", Role: Option, Hint: "Its Tick is never called.", Global: true},
	{Name: "OnlyOnEvents", Role: Option, Hint: "It is ticked only when events came.", Global: true},

	{Name: "Keep", Role: Wrapper, Label: "Keep", Hint: "It keeps its value when history or BackAndResume comes back to its state."},

	{Name: "OnCompleted", Role: Trigger, Label: "completed"},
	{Name: "OnSucceeded", Role: Trigger, Label: "succeeded"},
	{Name: "OnFailed", Role: Trigger, Label: "failed"},
	{Name: "OnTick", Role: Trigger, Label: "tick", has: interrupts | delays | jitters | polls},
	{Name: "OnTimeout", Role: Trigger, Label: "timeout", Argument: "Timeout", Starter: second, has: interrupts | jitters},
	{Name: "OnTime", Role: Trigger, Label: "time", Argument: "Time", Starter: "time.Time{}", has: interrupts},
	{Name: "OnEvery", Role: Trigger, Label: "every", Argument: "Period", Starter: second, has: interrupts},
	{Name: "OnEvent", Role: Trigger, Label: "event", Argument: "Type", has: interrupts | delays | jitters | bringsEvent | bringsPayload},
	{Name: "OnTag", Role: Trigger, Label: "tag", Argument: "Tag", Starter: `"tag"`, has: interrupts | delays | jitters | bringsEvent},
	{Name: "OnDelegate", Role: Trigger, Label: "delegate", Argument: "Delegate", Asks: true, has: interrupts | delays | jitters},

	{Name: "From", Role: Modifier, Hint: "A state below this one, which has the transition in its place", NamesState: true, Variadic: true, Among: Descendant},
	{Name: "Tagged", Role: Modifier, Starter: `"tag"`, needs: bringsPayload},
	{Name: "Where", Role: Modifier, Starter: "func(EVENT) bool { return true }", Repeats: true, needs: bringsPayload},
	{Name: "If", Role: Modifier, Starter: "true", Repeats: true},
	{Name: "For", Role: Modifier, Starter: second, needs: polls},
	{Name: "After", Role: Modifier, Starter: second, needs: delays},
	{Name: "Jitter", Role: Modifier, Starter: second, needs: jitters},
	{Name: "Priority", Role: Modifier, Starter: "runtime.High", needs: interrupts},
	{Name: "Share", Role: Modifier, needs: bringsEvent},
	{Name: "Do", Role: Modifier, Starter: "func(c *runtime.Context, EVENT) {}"},

	{Name: "Goto", Role: Destination, NamesState: true},
	{Name: "GotoHistory", Role: Destination, Label: "history", Hint: "The last active leaf of a state", NamesState: true, Among: AnyParent},
	{Name: "GotoShallowHistory", Role: Destination, Label: "shallow history", Hint: "The last active child of a state", NamesState: true, Among: AnyParent},
	{Name: "GotoTarget", Role: Destination, Label: "passed target", Hint: "The state that this parameter names", Argument: "Parameter", NamesParam: true},
	{Name: "Next", Role: Destination, Label: "next", Hint: "The next sibling"},
	{Name: "NextSelectable", Role: Destination, Label: "next selectable", Hint: "The first later sibling that can be selected"},
	{Name: "Back", Role: Destination, Label: "back", Hint: "The leaf that was active before this state"},
	{Name: "BackAndResume", Role: Destination, Label: "back and resume", Hint: "Back, with what was kept there"},
	{Name: "SucceedTree", Role: Destination, Label: "succeed", Hint: "End this tree or subtree as Succeeded"},
	{Name: "FailTree", Role: Destination, Label: "fail", Hint: "End this tree or subtree as Failed"},
	{Name: "FailTreeWith", Role: Destination, Label: "fail", Hint: "FailTree, and name the cause", Argument: "Cause", Starter: "nil"},
	{Name: "Stay", Role: Destination, Label: "stay", Hint: "Change no state; only run the Do"},
	{Name: "Defer", Role: Destination, Label: "defer", Hint: "Keep the event until the active states change", needs: bringsEvent},

	{Name: "Test", Role: Expression},
	{Name: "Score", Role: Expression},
	{Name: "Forced", Role: Expression},
	{Name: "In", Role: Expression, Gives: "bool", Hint: "whether a state is active", NamesState: true},
	{Name: "InTag", Role: Expression, Gives: "bool", Hint: "whether an active state has a tag", Starter: `"tag"`},
	{Name: "Target", Role: Expression, Gives: "github.com/stgen/stgen/runtime.StateID", Hint: "state", NamesState: true},
	{Name: "Err", Role: Expression, Gives: "error", Hint: "cause of the failure"},
	{Name: "TimeInState", Role: Expression, Gives: "time.Duration", Hint: "time since this state was entered"},
	{Name: "Elapsed", Role: Expression, Gives: "time.Duration", Hint: "time since the tree started"},
	{Name: "Now", Role: Expression, Gives: "time.Time", Hint: "clock time"},

	{Name: "Forbid", Role: Schema},
	{Name: "Evaluators", Role: Schema},
	{Name: "EnterConditions", Role: Schema},
	{Name: "MultipleTasks", Role: Schema},
	{Name: "AllowNodes", Role: Schema},
	{Name: "AllowExternal", Role: Schema},
	{Name: "ScheduledTick", Role: Schema},
}

var wordsByName = func() map[string]Word {
	byName := map[string]Word{}
	for _, w := range Words {
		byName[w.Name] = w
	}
	return byName
}()

// WordNamed returns a word's row, which is zero if it has none.
func WordNamed(name string) Word { return wordsByName[name] }

// Names lists the words of a role.
func Names(role Role) []string {
	var names []string
	for _, w := range Words {
		if w.Role == role {
			names = append(names, w.Name)
		}
	}
	return names
}

// Followers lists the modifiers, and then the destinations, that may follow a trigger.
func Followers(trigger string) []string {
	return slices.DeleteFunc(slices.Concat(Names(Modifier), Names(Destination)), func(name string) bool {
		return WordNamed(name).needs&^WordNamed(trigger).has != 0
	})
}

// Rank orders the kinds as a body is best written, so that each can read those before it. It is 0 for a kind that
// cannot be added.
func Rank(kind Kind) int { return WordNamed(string(kind)).rank }
