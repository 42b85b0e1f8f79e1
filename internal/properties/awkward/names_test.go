package awkward

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// predeclared are the names of Go's own that a program may give another meaning.
var predeclared = strings.Fields(`any append bool byte cap copy error false float64 int iota len make max min new nil
	panic string true uint16 uint64 uint8 int8`)

// tempting are names that generated code would like to use.
var tempting = strings.Fields(`t tree self abi runtime time kit lib core leaf dt status ok result holds complete reached step
	state context params value none given err from to target transition condition delay jitter weight score span there
	stamps progress closure tick move in sink foe world wake seed priority s text listener archive größe 世界 x_ t2 ok2
	Context Params Tick State Start Enter Test Fields Instance Do Prepare shopTwin shopData shopTables`)

// dice makes the choices for one program.
type dice struct {
	*rand.Rand
	shadowed []string // the predeclared names that are not to be used as such
	count    int
}

func (d *dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d *dice) number() int {
	d.count++
	return d.count
}

func pick[T any](d *dice, from ...T) T { return from[d.IntN(len(from))] }

func (d *dice) can(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return slices.Contains(d.shadowed, name) })
}

// namer hands out names that differ from each other.
type namer struct {
	*dice
	taken []string
}

func (n *namer) fresh() string {
	name := pick(n.dice, tempting...)
	if len(n.shadowed) > 0 && n.oneIn(2) {
		name = pick(n.dice, n.shadowed...)
	}
	if slices.Contains(n.taken, name) {
		name = fmt.Sprint(name, "_", n.number())
	}
	n.taken = append(n.taken, name)
	return name
}

// inner is for a block, whose names can be used again after it.
func (n *namer) inner() *namer { return &namer{n.dice, slices.Clone(n.taken)} }
