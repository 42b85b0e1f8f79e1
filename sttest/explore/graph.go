package explore

import "slices"

// graph says which situations lead to which, and where each promise holds.
type graph struct {
	next  []int32 // the successors of one node after another
	ends  []int32 // in next, by node, for those whose steps have all been tried
	holds []bool  // by node, and then by promise
}

// link is for the first node that is not closed.
func (g *graph) link(from, to int32) {
	if from != origin {
		g.next = append(g.next, to)
	}
}

func (g *graph) closeNode() { g.ends = append(g.ends, int32(len(g.next))) }

// firstStranded finds the first node from which no steps lead to one where a promise holds. A node that is not closed
// might lead anywhere.
func (g *graph) firstStranded(nodes, promise int) (at int32, found bool) {
	previous, start := make([][]int32, nodes), int32(0)
	for from, end := range g.ends {
		for _, to := range g.next[start:end] {
			previous[to] = append(previous[to], int32(from))
		}
		start = end
	}
	leads, promises := make([]bool, nodes), len(g.holds)/nodes
	var queue []int32
	for i := range leads {
		if leads[i] = i >= len(g.ends) || g.holds[i*promises+promise]; leads[i] {
			queue = append(queue, int32(i))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, from := range previous[queue[0]] {
			if !leads[from] {
				leads[from], queue = true, append(queue, from)
			}
		}
	}
	i := slices.Index(leads, false)
	return int32(i), i >= 0
}
