// Package sqlstore keeps trees in the rows of a SQLite or PostgreSQL table, so that a tree that waits costs no memory
// and outlives its process. It imports no driver.
//
// [Store.Update] loads a tree, brings it up to the present, applies a command and stores it again, in one transaction.
// [Store.Read] loads one only to look at it. [Store.Run] fires the timers that fall due, and makes the calls of
// nodes.Async and nodes.Go: each after the commit that decided on it, and at least once.
package sqlstore
