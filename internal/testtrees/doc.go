// Package testtrees has below it the trees that the tests of several packages share. CONTRIBUTING.md says where others go.
package testtrees
