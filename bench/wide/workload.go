// Package wide is a workload of 200 leaves in 20 groups, each leaf with a task and two transitions.
// About one tick in twelve takes a transition.
//
// It belongs to a benchmark, and is no part of stgen's API: any release may change it.
package wide

import (
	"bytes"
	_ "embed"
	"text/template"

	"github.com/stgen/stgen/bench/contest"
	"github.com/stgen/stgen/internal/testtrees/ondemand"
)

// Workload ticks each agent once in a round. It has contenders only in a program that asks for Trees.
var Workload = contest.Workload{Name: "wide", Agents: 10_000, Contenders: contenders}

// Trees are the tree and the switch that does the same, which are too large to commit.
var Trees = ondemand.Package{Path: "github.com/stgen/stgen/bench/wide", Source: source}

//go:embed trees.tmpl
var pattern string

const groups, leavesInGroup = 20, 10

type leaf struct {
	Number, Speed  int
	Next, Startled int // the leaves that it goes to
}

type group struct {
	Number int
	Leaves []leaf
}

func source() ([]byte, error) {
	const all = groups * leavesInGroup
	tree := make([]group, groups)
	for n := range all {
		g := &tree[n/leavesInGroup]
		g.Number = n / leavesInGroup
		g.Leaves = append(g.Leaves, leaf{Number: n, Speed: n + 2, Next: (n + 1) % all, Startled: (n*21 + 13) % all})
	}
	var text bytes.Buffer
	err := template.Must(template.New("").Parse(pattern)).Execute(&text, tree)
	return text.Bytes(), err
}
