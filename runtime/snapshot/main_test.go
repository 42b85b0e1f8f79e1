package snapshot_test

import (
	"os"
	"testing"

	"github.com/stgen/stgen/internal/testtrees/ondemand"
	"github.com/stgen/stgen/internal/testtrees/random/grow"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/releases"
)

func TestMain(m *testing.M) {
	const trees = "github.com/stgen/stgen/runtime/snapshot/internal/testtrees/"
	ondemand.Test(m, grow.Usual,
		ondemand.Package{Path: trees + "large", Source: func() ([]byte, error) { return os.ReadFile("internal/testtrees/large/testdata/trees.go") }},
		ondemand.Package{Path: trees + "releases", Source: releases.Source})
}
