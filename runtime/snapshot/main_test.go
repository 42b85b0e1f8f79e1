package snapshot_test

import (
	"testing"

	"github.com/stgen/stgen/internal/testtrees/ondemand"
	"github.com/stgen/stgen/internal/testtrees/random/grow"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/edited"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/large"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/releases"
	"github.com/stgen/stgen/runtime/snapshot/internal/testtrees/shops"
)

func TestMain(m *testing.M) {
	const trees = "github.com/stgen/stgen/runtime/snapshot/internal/testtrees"
	ondemand.Test(m, grow.Usual,
		ondemand.Written(trees, testtrees.Source),
		ondemand.Written(trees+"/edited", edited.Source),
		ondemand.Written(trees+"/large", large.Source),
		ondemand.Package{Path: trees + "/releases", Source: releases.Source},
		ondemand.Package{Path: trees + "/shops", Source: shops.Source})
}
