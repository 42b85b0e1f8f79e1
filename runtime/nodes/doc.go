// Package nodes holds ready-made tasks, conditions and considerations. None keeps its tree awake, and all can be
// saved in a snapshot.
//
//   - [Delay], [Async], [Go] and [Run] take time, and then finish.
//   - [Succeed], [Fail], [Try] and [Send] finish as they enter. Give one st.Background if it must not complete its state.
//   - [Log], [Set] and [Call] act as they enter, and never complete their state.
//   - [Chance] and [Near] are conditions, for st.Test.
//   - [Linear], [Power], [Logistic] and [Piecewise] are considerations, for st.Score.
//
// A node's tagged fields, defaults and methods are written into the generated files that use it, so they never change.
package nodes
