// Package view describes definitions and diagnostics for the studio's page. web/src/model.ts is generated from its types.
package view

import "github.com/stgen/stgen/internal/studio/body"

// Project is all that the page shows of the source.
type Project struct {
	Trees    []*Definition `json:"trees"`    // subtrees too
	Packages []string      `json:"packages"` // the import paths of those that can take a new tree
	Problems []Problem     `json:"problems"`
	Failure  string        `json:"failure,omitempty"` // why the packages could not be loaded at all

	// Files holds the contents of each file that a Location names.
	Files map[string][]byte `json:"-"`
}

// Definition is a tree or a subtree.
type Definition struct {
	ID        string   `json:"id"`
	Name      string   `json:"name"`
	Package   string   `json:"package"`
	Subtree   bool     `json:"subtree,omitempty"`
	Signature string   `json:"signature"`
	Params    []Param  `json:"params,omitempty"`
	File      string   `json:"file"`
	Version   string   `json:"version"`            // of the file's contents
	ReadOnly  bool     `json:"readOnly,omitempty"` // it lies outside the packages named
	Stale     bool     `json:"stale,omitempty"`    // its source cannot be read now, so this is how it last was
	States    []*State `json:"states"`             // in preorder

	dir string
}

// Param is a parameter of a definition.
type Param struct {
	Name    string `json:"name"`
	IsState bool   `json:"isState,omitempty"` // so a transition can go to it
}

// State is a state as written. Its key, and those of what it holds, are set by Keys.
type State struct {
	Key    int    `json:"key"`
	ID     string `json:"id"`
	Name   string `json:"name"`
	Parent int    `json:"parent"` // an index of States, or -1
	Word   string `json:"word"`   // that declares it
	Select string `json:"select"`
	Lines  [2]int `json:"lines"`
	Items  []Item `json:"items"`
}

// Item is a statement of a state's body, other than a child.
type Item struct {
	Key   int       `json:"key"`
	Kind  body.Kind `json:"kind"`
	Index int       `json:"index"` // among those of its kind
	Name  string    `json:"name,omitempty"`
	Lines [2]int    `json:"lines"`
	Calls []Call    `json:"calls"`
	Nodes []Node    `json:"nodes,omitempty"`

	Text     string   `json:"text,omitempty"`     // of what has no other form
	Names    Named    `json:"names"`              // what a link calls, the state that a transition tries first, or a way out
	From     []Loan   `json:"from,omitempty"`     // the states that have this transition in place of its own
	Mentions []string `json:"mentions,omitempty"` // the IDs of the states that Target hands to a node
}

// Named is something that is settled when code is generated. At most one field is set.
type Named struct {
	Definition string `json:"definition,omitempty"` // an ID
	State      string `json:"state,omitempty"`      // an ID
	Param      string `json:"param,omitempty"`      // so it is whatever the link to this definition passes
}

// Loan is a state that a From names, with what the transition tries first from there.
type Loan struct {
	State  string `json:"state"`
	Target string `json:"target,omitempty"`
}

// Call is one call of an item.
type Call struct {
	Key  int     `json:"key"`
	Word string  `json:"word"`
	Args []Value `json:"args"`
}

// Node is a use of a node type.
type Node struct {
	Key     int       `json:"key"`
	Type    string    `json:"type"`
	At      *Location `json:"at,omitempty"`
	Options []string  `json:"options,omitempty"`
	Fields  []Value   `json:"fields"`
}

// Value is an argument, or a node's field.
type Value struct {
	Name     string `json:"name"`
	Type     string `json:"type"`
	Text     string `json:"text"`
	Role     string `json:"role,omitempty"`
	Required bool   `json:"required,omitempty"`
	Fallback string `json:"fallback,omitempty"` // what a field gets if it is not set
	Reads    []Read `json:"reads,omitempty"`
	Passes   *Named `json:"passes,omitempty"` // of a link's argument
}

// Read is one source of a value.
type Read struct {
	Text   string    `json:"text"`
	Origin string    `json:"origin"`
	At     *Location `json:"at,omitempty"`
}

// Location is a line of a file.
type Location struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Problem is a diagnostic, with the state and the item that it lies in, if any.
type Problem struct {
	Location
	Column  int    `json:"column"`
	Code    string `json:"code"`
	Warning bool   `json:"warning,omitempty"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"` // the title of a fix that the studio can apply

	Definition string    `json:"definition,omitempty"`
	State      string    `json:"state,omitempty"`
	Kind       body.Kind `json:"kind,omitempty"`
	Index      int       `json:"index"`
}
