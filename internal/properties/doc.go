// Package properties tests what must hold of every tree, on the random trees of internal/testtrees/random.
//
// The tests are seeded, and quick unless a flag asks for more:
//
//	-seeds N     play N scripts to each tree
//	-fresh N     also grow N new sets of trees, from the seed -from on, and test each
//	-trees N     test the one set of trees that grows from the seed N
//	-plain N     the size of such a set, with -composed N
//	-mutants     break rules of the engine and the generator one at a time, and expect each break to be noticed
//	-update      record the runs in testdata/runs.txt anew
//	-logs DIR    write the logs behind testdata/runs.txt to DIR, to compare two versions
package properties
