// Package explore tries every order in which things can happen to trees, and finds the shortest run that breaks a
// promise. It runs the real trees and their real Go code, so there is no second model to write.
//
// A set-up function builds a [World]: the trees, what can happen to them, and the promises. The search then takes
// steps. A step is a declared event, a declared [World.Step], the return of one nodes.Async, or time passing until the
// earliest NextTick. After each, trees that have work waiting are ticked, with no time, until none has any. Every
// outcome of [World.Choose], of a random selection and of a nodes.Chance is tried, and both ends of a Jitter or a
// RandomDeviation.
//
// The search does not go on from a situation that it has seen before. Two situations are the same if the trees' active
// states, the time left on their timers, their waiting events and the data of their active nodes and variables are,
// and so is all memory that their contexts, their parameters and [World.Track] reach. Functions are not compared, and
// so neither is what only a closure holds, nor are locks, loggers, files, connections and contexts.
// A struct's field can say how it is compared:
//
//	log []string      `explore:"-"`        // not at all
//	due time.Duration `explore:"deadline"` // in a node, a moment of Context.Elapsed: by the time left until it
//	end time.Time     `explore:"deadline"` // a moment of Context.Now: likewise
//
// Time moves only from timer to timer, and goroutines that your own code starts are not interleaved.
package explore
