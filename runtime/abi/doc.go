// Package abi is what generated code calls. It is not for people: use the package runtime.
//
// Generated files are committed, and must work with every later release. So nothing here is ever removed or changed,
// tables are keyed literals in which zero means the old behaviour, and new abilities are optional interfaces.
//
// A generated tick goes on for as long as these calls allow it. When one refuses, the tick hands its [Position] to the
// engine, which finishes it. A scan looks for a winner, which is the transition to take. docs/architecture.md has more.
//
// The promise of compatibility is to generated code alone. The methods of the engine's types, and the fields of an
// [Instance], can be reached from here but are no part of it.
package abi

// Version1OrElseUpgradeStgen is mentioned by every generated file that needs version 1 of this package. A file from a
// newer stgen mentions a later one, so that with an older runtime the compiler's error says what to do:
// upgrade the module github.com/stgen/stgen with go get.
const Version1OrElseUpgradeStgen = true

// Version2OrElseUpgradeStgen is mentioned by every generated file that needs version 2 of this package.
const Version2OrElseUpgradeStgen = true
