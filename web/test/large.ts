/** The source of a tree for the game, with groups of 99 states that each have a condition, a task and a transition. */
export function largeTree(groups: number): string {
  const state = (group: number, i: number) => `
		st.State("S${group}x${i}", func() {
			st.EnterIf(self.Health > ${i})
			st.Task(MoveTo{Goal: ${i}, Speed: p.Speed})
			st.OnSucceeded().Goto("S${(group + 1) % groups}x${i}")
		})`;
  const group = (n: number) =>
    `\n\tst.Group("G${n}", func() {${Array.from({ length: 99 }, (_, i) => state(n, i)).join("")}\n\t})`;
  return `package game

import st "github.com/stgen/stgen/annotations"

//stgen:tree Large
func largeTree(self *Actor, p Tuning) {
	st.OnCompleted().Goto("Root")${Array.from({ length: groups }, (_, n) => group(n)).join("")}
}
`;
}
