// Package abi is what generated code calls. It is not for people: use the package runtime.
//
// Generated files are committed, and must work with every later release. So nothing here is ever removed or changed,
// tables are keyed literals in which zero means the old behaviour, and new abilities are optional interfaces.
package abi

// Version1OrElseUpgradeStgen is mentioned by every generated file that needs version 1 of this package. A file from a
// newer stgen mentions a later one, so that with an older runtime the compiler's error says what to do.
const Version1OrElseUpgradeStgen = true
