// Package tracefile writes the lines of a trace, for files and for live streams alike.
package tracefile

import (
	"encoding/json"
	"io"
	"slices"
)

// Format is what a header calls the format.
const Format = "stgen-trace"

// The versions. A trace has the oldest whose readers would not misread it.
const (
	oneLeaf     = 1
	withRegions = 2

	Newest = withRegions
)

// State is a state's shape.
type State interface{ IsRegion() bool }

// The kinds of line that are not records.
const (
	HeaderKind   = "header"
	TreeKind     = "tree"
	InstanceKind = "instance"
)

// maxRemembered bounds what a long recording of short-lived instances keeps. An instance may be described twice.
const maxRemembered = 1 << 20

// Description is any line that is not a record. S is the type of a state's shape.
type Description[S any] struct {
	Kind      string `json:"kind"`
	Format    string `json:"format,omitempty"`
	Version   int    `json:"version,omitempty"`
	Continues bool   `json:"continues,omitempty"`
	Client    string `json:"client,omitempty"`
	Run       string `json:"run,omitempty"`
	Instance  int    `json:"instance,omitempty"`
	Tree      int    `json:"tree,omitempty"`
	Name      string `json:"name,omitempty"`
	States    []S    `json:"states,omitempty"`
}

// Instance is what a trace says of an instance before its first record.
type Instance[S any] struct {
	ID         int
	Name, Tree string
	States     []S // the same slice for every instance of a tree
}

// Encoder writes one trace. After its first failure it writes nothing.
type Encoder[S State] struct {
	header    Description[S] // the last one written; until then it has no version
	json      *json.Encoder
	trees     map[*S]int
	instances map[int]identity[S]
	err       error
}

type identity[S any] struct {
	name string
	root *S
}

// NewEncoder writes nothing yet, as the version depends on the trees. The client and the run are "" but in a live stream.
func NewEncoder[S State](w io.Writer, client, run string) *Encoder[S] {
	e := &Encoder[S]{json: json.NewEncoder(w), trees: map[*S]int{}, instances: map[int]identity[S]{}}
	e.json.SetEscapeHTML(false)
	e.header = Description[S]{Kind: HeaderKind, Format: Format, Client: client, Run: run}
	return e
}

// Begin writes the header, unless that has been done.
func (e *Encoder[S]) Begin() { e.require(oneLeaf) }

// require writes a header, unless one of this version or a newer has been written. An old reader stops there.
func (e *Encoder[S]) require(version int) {
	if e.header.Version < version {
		e.header.Continues, e.header.Version = e.header.Version != 0, version
		e.Line(e.header)
	}
}

// Describe writes an instance's line, and its tree's, unless that has been done. It has at least one state.
func (e *Encoder[S]) Describe(in Instance[S]) {
	who := identity[S]{in.Name, &in.States[0]}
	if e.instances[in.ID] == who {
		return
	}
	if e.trees[who.root] == 0 {
		if slices.ContainsFunc(in.States, S.IsRegion) {
			e.require(withRegions)
		}
		e.Begin()
		e.trees[who.root] = len(e.trees) + 1
		e.Line(Description[S]{Kind: TreeKind, Tree: len(e.trees), Name: in.Tree, States: in.States})
	}
	if len(e.instances) >= maxRemembered {
		clear(e.instances)
	}
	e.instances[in.ID] = who
	e.Line(Description[S]{Kind: InstanceKind, Instance: in.ID, Name: in.Name, Tree: e.trees[who.root]})
}

// Line writes a value as one line.
func (e *Encoder[S]) Line(v any) {
	if e.err == nil {
		e.err = e.json.Encode(v)
	}
}

// Err returns the first failure.
func (e *Encoder[S]) Err() error { return e.err }
